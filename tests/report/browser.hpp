#pragma once

#include <sys/types.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "host/io/descriptor.hpp"

namespace hopsort::testing {

/// One tab of headless Chromium, driven through the DevTools protocol on a pair of pipes. Failures throw.
class Browser {
 public:
  /// Keeps its profile in `folder`.
  explicit Browser(const std::string& folder);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  void open(const std::string& path);
  /// The value of a JavaScript expression, or of the promise that it gives.
  nlohmann::json evaluate(const std::string& expression);
  /// Such as "End" or " ".
  void press(const std::string& key);

  /// Every exception, console message and logged error, and every request for anything but the page.
  const std::vector<std::string>& complaints() const { return complaints_; }

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  nlohmann::json receive();

  pid_t process_ = 0;
  Descriptor requests_;
  Descriptor replies_;
  std::string unread_;
  std::string session_;
  std::string address_;
  int last_id_ = 0;
  std::vector<std::string> complaints_;
};

}  // namespace hopsort::testing
