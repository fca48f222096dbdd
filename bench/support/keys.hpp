#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <hopsort/keys.hpp>

namespace hopsort::bench {

/// Calls body(T{}, name) for each key type, with its name such as "i32".
template <class Body>
void for_each_key_type(const Body& body) {
  for (std::size_t type = 0; type < kKeyTypeNames.size(); ++type) {
    std::visit([&]<class T>(const std::vector<T>&) { body(T{}, std::string(kKeyTypeNames[type])); },
               no_keys(static_cast<KeyType>(type)));
  }
}

/// 0, length, 2 length, ... up to rows * length.
std::vector<std::size_t> row_offsets(std::size_t rows, std::size_t length);

/// Lengths drawn evenly from 1 to 2 * mean_length - 1, for `key_count` keys in all.
std::vector<std::size_t> random_offsets(std::size_t key_count, std::size_t mean_length);

enum class Signs { any, not_negative };

/// Random keys in segments, and the checks of what a sort made of them. The checks throw CheckFailed.
template <Key T>
class Workload {
 public:
  explicit Workload(std::vector<std::size_t> offsets, Signs signs = Signs::any);

  std::span<T> keys() { return keys_; }
  std::span<const std::size_t> offsets() const { return offsets_; }

  /// Draws new keys. Floats are finite, as the peers order nothing else alike.
  void refresh();
  /// Each segment of keys() must be in order, and hold the keys that refresh() put there.
  void check_sorted() const;
  /// `order` must be the stable argsort of each segment of keys().
  void check_order(std::span<const std::uint32_t> order) const;

 private:
  std::uint64_t checksum(bool must_be_sorted) const;

  std::vector<std::size_t> offsets_;
  std::vector<T> keys_;
  Signs signs_;
  std::uint64_t refreshes_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace hopsort::bench
