#include "querist/cli/votes.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>

namespace querist::cli {
namespace {

std::ptrdiff_t votes_for(Label label, std::span<const Vote> votes) {
  return std::ranges::count(votes, label, &Vote::label);
}

}  // namespace

std::string decision_of(const Vote& vote) {
  return vote.label == Label::kUnknown ? "undecided" : std::string(name_of(vote.label));
}

std::string vote_text(const Vote& vote) {
  if (vote.label != Label::kUnknown || !vote.share) return decision_of(vote);
  // Rounding must not make a split vote look unanimous.
  const double percent = 100 * *vote.share;
  if (percent > 99) return "undecided (over 99%)";
  if (percent < 1) return "undecided (under 1%)";
  return fmt::format("undecided ({}{:.0f}%)", vote.is_estimate ? "about " : "", percent);
}

boost::json::object vote_json(const Vote& vote) {
  boost::json::object json{
      {"label", decision_of(vote)}, {"share", nullptr}, {"share_is_estimate", vote.is_estimate}};
  if (vote.share) json["share"] = *vote.share;
  if (vote.yes) json["votes"] = vote.yes->value.get_str();
  return json;
}

std::string tally_text(std::span<const Vote> votes) {
  return fmt::format("{} yes, {} no, {} undecided", votes_for(Label::kPositive, votes),
                     votes_for(Label::kNegative, votes), votes_for(Label::kUnknown, votes));
}

boost::json::object tally_json(std::span<const Vote> votes) {
  return {{"yes", votes_for(Label::kPositive, votes)},
          {"no", votes_for(Label::kNegative, votes)},
          {"undecided", votes_for(Label::kUnknown, votes)}};
}

}  // namespace querist::cli
