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

/// With the words of a program's command line turned into the items that they stand for. `-O2` is
/// `level=2` where `command` has `-O{level}`, the two words `-n 1` are the feature of that name,
/// and the fixed words of `command` are left out. Any other word stays as it is.
std::vector<std::string> arguments_as_items(const std::vector<std::string>& typed,
                                            const std::vector<std::string>& command,
                                            const Schema& schema);

/// In normal form. An item may also be a condition such as `Copies>=50` or `Paper!=A3`.
Conjunction conjunction_of_items(const std::vector<std::string>& items, const Schema& schema);

}  // namespace querist
