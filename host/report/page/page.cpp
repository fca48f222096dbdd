#include "host/report/page/page.hpp"

namespace hopsort {

std::string fill_page(std::string_view file, const Json& data, PageParts parts) {
  // Without a "<", no name in the data can end its script element.
  std::string json;
  for (const char letter : dump_json(data)) {
    if (letter == '<') {
      json += "\\u003c";
    } else {
      json += letter;
    }
  }
  parts.insert({
      {"data", json},
#include "page_files.inc"
  });

  std::string page;
  std::string_view rest = parts.at(file);
  for (std::size_t start = rest.find("{{"); start != std::string_view::npos; start = rest.find("{{")) {
    const std::size_t end = rest.find("}}", start);
    page += rest.substr(0, start);
    page += parts.at(rest.substr(start + 2, end - start - 2));
    rest.remove_prefix(end + 2);
  }
  return page += rest;
}

}  // namespace hopsort
