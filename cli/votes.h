#pragma once

#include <boost/json/fwd.hpp>
#include <span>
#include <string>

#include "querist/logic/concepts/version_space/classifier.h"

// How `classify` and `concepts bias` show votes.
namespace querist::cli {

/// "yes", "no" or "undecided".
std::string decision_of(const Vote& vote);
/// The decision, with the share where it is open: "undecided (33%)".
std::string vote_text(const Vote& vote);
/// `{"label": "undecided", "share": 0.5, "votes": "3", "share_is_estimate": false}`
boost::json::object vote_json(const Vote& vote);

/// "1 yes, 1 no, 2 undecided".
std::string tally_text(std::span<const Vote> votes);
boost::json::object tally_json(std::span<const Vote> votes);

}  // namespace querist::cli
