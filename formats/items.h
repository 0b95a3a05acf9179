#pragma once

#include <string>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// Values as they are typed on a command line. An item is the name of a Boolean feature that is
// true, or `NAME=VALUE`. Each function throws InputError with the nearest name or value.
namespace querist {

/// A feature that no item names is unknown, as with `NAME=?`. But with `others_are_off`, a Boolean
/// one is false.
Instance instance_of_items(const std::vector<std::string>& items, const Schema& schema,
                           bool others_are_off);

/// With each that is no item, but an argument of a program's `command` filled in, turned into the
/// item that it stands for: `-O2` is `level=2` where the command has `-O{level}`.
std::vector<std::string> arguments_as_items(std::vector<std::string> typed,
                                            const std::vector<std::string>& command,
                                            const Schema& schema);

/// In normal form. An item may also be a condition such as `Copies>=50` or `Paper!=A3`.
Conjunction conjunction_of_items(const std::vector<std::string>& items, const Schema& schema);

}  // namespace querist
