#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "host/report/json.hpp"

namespace hopsort {

inline constexpr std::size_t kMaxPageBytes = 2'000'000;
inline constexpr std::size_t kLongestPageName = 80;

using PageParts = std::map<std::string_view, std::string_view>;

/// One of this folder's HTML files, with each {{name}} replaced: by the file of that name, by the data,
/// or by one of `parts`, which must be safe markup.
std::string fill_page(std::string_view file, const Json& data, PageParts parts = {});

}  // namespace hopsort
