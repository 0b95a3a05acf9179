#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <span>

#include "querist/formats/json.h"

namespace querist {

template <typename Items>
boost::json::array json_list(const Items& items, const Schema& schema) {
  boost::json::array list;
  for (const auto& item : items) list.push_back(to_json(item, schema));
  return list;
}

/// The list of objects under a key of a document. Its items go straight to text, since as values
/// they would take many times the room and the time.
struct LongList {
  std::string_view key;
  std::size_t size = 0;
  std::function<void(std::string& text, std::size_t place)> append;
};

/// Each item has what to_json() gives, and a rule also what was learned of it. The lists refer to
/// `rules` and `schema`.
LongList long_list(std::string_view key, const std::vector<LearnedRule>& rules,
                   const Schema& schema);
LongList long_list(std::string_view key, std::vector<Constraint> constraints, const Schema& schema);

/// As json_text(), with each list in the place of what `json` has under its key.
std::string json_text(const boost::json::object& json, std::span<const LongList> lists);

}  // namespace querist
