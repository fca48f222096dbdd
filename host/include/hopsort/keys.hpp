#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace hopsort {

/// The six key types. Floats order as -inf < ... < -0.0 < +0.0 < ... < +inf < every NaN.
template <class T>
concept Key = std::same_as<T, std::int32_t> || std::same_as<T, std::uint32_t> || std::same_as<T, float> ||
              std::same_as<T, std::int64_t> || std::same_as<T, std::uint64_t> || std::same_as<T, double>;

enum class KeyType { i32, u32, f32, i64, u64, f64 };
inline constexpr std::array<std::string_view, 6> kKeyTypeNames = {"i32", "u32", "f32", "i64", "u64", "f64"};

/// Keys of any one type. The alternatives are in the order of KeyType.
using Keys = std::variant<std::vector<std::int32_t>, std::vector<std::uint32_t>, std::vector<float>,
                          std::vector<std::int64_t>, std::vector<std::uint64_t>, std::vector<double>>;

inline KeyType key_type(const Keys& keys) { return static_cast<KeyType>(keys.index()); }

inline std::size_t key_count(const Keys& keys) {
  return std::visit([](const auto& typed) { return typed.size(); }, keys);
}

/// An empty list of that type.
inline Keys no_keys(KeyType type) {
  const std::array<Keys, 6> lists = {Keys(std::in_place_index<0>), Keys(std::in_place_index<1>),
                                     Keys(std::in_place_index<2>), Keys(std::in_place_index<3>),
                                     Keys(std::in_place_index<4>), Keys(std::in_place_index<5>)};
  return lists.at(static_cast<std::size_t>(type));
}

}  // namespace hopsort
