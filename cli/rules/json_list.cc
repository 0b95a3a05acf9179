#include "querist/cli/rules/json_list.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/formats/json.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {

void JsonListPrinter::open() {
  is_open_ = true;
  fmt::print("{{\n  \"format_version\": {},\n  {}: [", kJsonFormatVersion, json_quoted(key_));
}

void JsonListPrinter::add(const boost::json::value& item) {
  const bool is_first = !is_open_;
  if (is_first) open();
  fmt::print("{}\n    {}", is_first ? "" : ",", trimmed(json_line(item)));
}

void JsonListPrinter::finish(const boost::json::object& others) {
  const bool is_empty = !is_open_;
  if (is_empty) open();
  fmt::print("{}]", is_empty ? "" : "\n  ");
  for (const auto& [key, value] : others) {
    fmt::print(",\n  {}: {}", json_quoted(key), trimmed(json_line(value)));
  }
  fmt::print("\n}}\n");
}

}  // namespace querist::cli
