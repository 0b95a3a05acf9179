#pragma once

#include <boost/json/value.hpp>

#include "querist/formats/json.h"

namespace querist {

template <typename Items>
boost::json::array json_list(const Items& items, const Schema& schema) {
  boost::json::array list;
  for (const auto& item : items) list.push_back(to_json(item, schema));
  return list;
}

}  // namespace querist
