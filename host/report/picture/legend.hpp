#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "host/report/picture/svg.hpp"

namespace hopsort {

/// One line of samples and words, written from the left.
class Legend {
 public:
  static constexpr double kHeight = 34;

  /// `markup` draws in 0 <= x <= width, around y = 0.
  void add_sample(std::string_view markup, double width) {
    body_ += fmt::format("<g transform=\"translate({})\">{}</g>\n", rounded(width_), markup);
    width_ += width + 7;
  }

  void add_words(std::string_view words, double space_after = 16) {
    body_ += fmt::format("<text x=\"{}\" y=\"4.5\">{}</text>\n", rounded(width_), words);
    width_ += kLetterWidth * static_cast<double>(words.size()) + space_after;
  }

  /// Centres the line under the box, and makes the box hold it. Large pictures get larger letters.
  std::string place_under(Box& box) const {
    if (body_.empty()) return "";
    const double scale = std::max(1.0, std::max(box.width(), box.height()) / 800);
    const Point start((box.low.real() + box.high.real() - scale * width_) / 2,
                      box.high.imag() + scale * kHeight * 0.7);
    box.include(start);
    box.include(start + scale * Point(width_, kHeight * 0.3));
    return fmt::format("<g fill=\"{}\" transform=\"translate({} {}) scale({:.2f})\">\n{}</g>\n", kMutedInk,
                       rounded(start.real()), rounded(start.imag()), scale, body_);
  }

 private:
  static constexpr double kLetterWidth = 7;
  std::string body_;
  double width_ = 0;
};

}  // namespace hopsort
