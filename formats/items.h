#pragma once

#include <string>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// Values as they are typed on a command line. An item is the name of a Boolean feature that is
// true, or `NAME=VALUE`. Each function throws InputError with the nearest name or value.
namespace querist {

/// A feature that no item names has its value in `unnamed`. `NAME=?` makes one unknown.
Instance instance_of_items(const std::vector<std::string>& items, const Schema& schema,
                           const Instance& unnamed);

/// Whether `word` names a feature, alone or before a value.
bool is_item(const std::string& word, const Schema& schema);

/// In normal form. An item may also be a condition such as `Copies>=50` or `Paper!=A3`.
Conjunction conjunction_of_items(const std::vector<std::string>& items, const Schema& schema);

}  // namespace querist
