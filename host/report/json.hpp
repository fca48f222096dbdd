#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace hopsort {

using Json = nlohmann::ordered_json;

/// A name from a file need not be UTF-8; what is not becomes U+FFFD. An indent of -1 gives one line.
inline std::string dump_json(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hopsort
