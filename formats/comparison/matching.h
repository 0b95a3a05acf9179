#pragma once

#include <string>
#include <string_view>

#include "querist/formats/comparison.h"
#include "querist/logic/hypothesis.h"

// Matches the features and values of two files by name.
namespace querist {

/// A comparison that has just its schema and its notes. `first` and `second` name the files. Throws
/// InputError where a feature of both has no value in common.
Comparison joint_features(const Schema& of_first, const std::string& first, const Schema& of_second,
                          const std::string& second);

/// The same rules over the features of `to`. Throws InputError, which names `source`, where a rule
/// has an attribute that is not a Boolean feature there.
HornTheory renumbered(const HornTheory& rules, const Schema& from, const Schema& to,
                      std::string_view source);

}  // namespace querist
