#include <fmt/compile.h>

#include <algorithm>
#include <charconv>

#include "host/io/key_file.hpp"
#include "kernels/cpu/memory.hpp"
#include "kernels/cpu/parallel.hpp"

namespace hopsort {
namespace {

constexpr std::size_t kLongestLine = sizeof "-1.2345678901234567e-308";
constexpr std::size_t kKeysPerPiece = std::size_t{1} << 15;
constexpr std::size_t kPiecesPerBatch = 32;

/// Floats get the fewest digits that read back as the same key, and whole ones no exponent below 10^16.
template <Key T>
char* print_line(char* out, T key) {
  if constexpr (std::is_floating_point_v<T>) {
    out = fmt::format_to(out, FMT_COMPILE("{}"), key);
  } else {
    out = std::to_chars(out, out + kLongestLine, key).ptr;
  }
  *out = '\n';
  return out + 1;
}

template <Key T>
void write_lines(const std::vector<T>& keys, OutputFile& file) {
  constexpr std::size_t kKeysPerBatch = kKeysPerPiece * kPiecesPerBatch;
  Buffer<char> text(std::min(keys.size(), kKeysPerBatch) * kLongestLine);
  for (std::size_t first = 0; first < keys.size(); first += kKeysPerBatch) {
    std::array<std::string_view, kPiecesPerBatch> pieces;
    parallel_for(std::min(kKeysPerBatch, keys.size() - first), kKeysPerPiece,
                 [&](std::size_t begin, std::size_t end) {
                   char* const start = text.data() + begin * kLongestLine;
                   char* out = start;
                   for (std::size_t i = first + begin; i < first + end; ++i) out = print_line(out, keys[i]);
                   pieces[begin / kKeysPerPiece] = {start, out};
                 });
    for (const std::string_view piece : pieces) file.write(piece);
  }
}

}  // namespace

void write_text_keys(const Keys& keys, OutputFile& file) {
  std::visit([&](const auto& typed) { write_lines(typed, file); }, keys);
}

}  // namespace hopsort
