#include <fmt/core.h>

#include <algorithm>
#include <boost/json/parser.hpp>
#include <cmath>

#include "querist/formats/json.h"
#include "querist/formats/json/lists.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist {
namespace {

void append_json(std::string& text, const boost::json::value& json);

/// Puts `first` after the opening bracket and `between` after each comma.
template <typename Items, typename AppendItem>
void append_items(std::string& text, const Items& items, std::string_view first,
                  std::string_view between, AppendItem append_item) {
  for (const auto& item : items) {
    if (&item != items.begin()) text += ',';
    for (const char c : &item == items.begin() ? first : between) text += c;
    append_item(item);
  }
}

void append_json(std::string& text, const boost::json::value& json) {
  if (const auto* object = json.if_object()) {
    text += '{';
    append_items(text, *object, "", " ", [&](const auto& member) {
      append_json_quoted(text, member.key());
      text += ": ";
      append_json(text, member.value());
    });
    text += '}';
  } else if (const auto* array = json.if_array()) {
    text += '[';
    append_items(text, *array, "", " ", [&](const auto& item) { append_json(text, item); });
    text += ']';
  } else if (const auto* string = json.if_string()) {
    append_json_quoted(text, *string);
  } else if (const auto* truth = json.if_bool()) {
    text += *truth ? "true" : "false";
  } else if (const auto* whole = json.if_int64()) {
    text += std::to_string(*whole);
  } else if (const auto* count = json.if_uint64()) {
    text += std::to_string(*count);
  } else {
    const double* number = json.if_double();
    text += number != nullptr && std::isfinite(*number) ? fmt::format("{}", *number) : "null";
  }
}

void append_spread(std::string& text, const boost::json::value& json, const std::string& indent) {
  const auto* array = json.if_array();
  if (array == nullptr || array->empty() || !array->front().is_object()) {
    append_json(text, json);
    return;
  }
  text += '[';
  const std::string line = indent + "  ";
  append_items(text, *array, line, line, [&](const auto& item) { append_json(text, item); });
  text += indent + ']';
}

void append_long_list(std::string& text, const LongList& list) {
  text += '[';
  for (std::size_t i = 0; i < list.size; ++i) {
    text += i == 0 ? "\n    " : ",\n    ";
    list.append(text, i);
  }
  text += list.size == 0 ? "]" : "\n  ]";
}

/// From a sample, and on the generous side: it saves a growing text from being copied.
std::size_t likely_length(const LongList& list) {
  constexpr std::size_t kSampled = 32;
  std::string sample;
  const std::size_t step = list.size / kSampled;
  for (std::size_t i = 0; step > 1 && i < kSampled; ++i)
    list.append(sample, (i * step) + (step / 2));
  return 2 * sample.size() * step;
}

}  // namespace

boost::json::value parse_json(std::string_view text, const std::string& source) {
  constexpr std::size_t kDeepest = 128;  // Room for the parentheses of a relation.
  boost::json::parse_options options;
  options.max_depth = kDeepest;
  boost::json::parser parser({}, options);
  boost::json::error_code error;
  const std::size_t parsed = parser.write(text.data(), text.size(), error);
  if (error) {
    const auto line_ends = std::ranges::count(text.substr(0, parsed), '\n');
    fail_at(source, static_cast<std::size_t>(line_ends) + 1,
            "this is not JSON: " + error.message());
  }
  return parser.release();
}

std::string json_text(const boost::json::object& json, std::span<const LongList> lists) {
  std::string text = "{";
  std::size_t length = 0;
  for (const LongList& list : lists) length += likely_length(list);
  text.reserve(length);
  append_items(text, json, "\n  ", "\n  ", [&](const auto& member) {
    text += json_quoted(member.key()) + ": ";
    const auto list = std::ranges::find(lists, std::string_view(member.key()), &LongList::key);
    if (list != lists.end()) {
      append_long_list(text, *list);
    } else {
      append_spread(text, member.value(), "\n  ");
    }
  });
  text += "\n}\n";
  return text;
}

std::string json_text(const boost::json::value& json) {
  if (const auto* object = json.if_object()) return json_text(*object, {});
  std::string text;
  append_spread(text, json, "\n");
  return text + '\n';
}

std::string json_line(const boost::json::value& json) {
  std::string text;
  append_json(text, json);
  return text + '\n';
}

}  // namespace querist
