// A refusal is crossed with a positive. The outcome is then improved along one feature at a time:
// at telling values, and by bisection wherever the suspects' verdict turns between two of them.
#include "querist/learner/constraints/relations/dispute.h"

#include <cmath>
#include <map>
#include <numeric>

#include "querist/learner/constraints/relations/walk.h"

namespace querist::constraints {
namespace {

class DisagreementSearch {
 public:
  DisagreementSearch(Inquiry& inquiry, Causes::Id id, double least_doubt)
      : inquiry_(inquiry),
        cause_(inquiry.causes.all().at(id)),
        walk_(inquiry, [id](Causes::Id other, const Cause&) { return other == id; }),
        doubt_(least_doubt) {}

  std::optional<Instance> run() {
    constexpr int kStarts = 12;
    // A formula is settled by cases all along its border, and not by many at one place.
    const int near_starts = cause_.rests_on_a_search() ? 0 : kStarts / 3;
    for (int start = 0; start < near_starts + 2 && near_starts > 0 && !is_content(); ++start)
      cross(start == 0);
    for (int start = 0; start < kStarts && !is_content(); ++start) {
      inquiry_.context.checkpoint();
      // Rivals that agree near the answers may part far from them.
      if (const auto refusal = start < near_starts ? std::nullopt : walk_.start()) {
        score_ = -1;
        rate(walk_.scattered(*refusal, 0.5));
      } else {
        cross(false);
      }
      for (const std::size_t feature : features_at_stake()) {
        if (!is_content()) improve_along(feature);
      }
    }
    return best_;
  }

 private:
  static constexpr double kGoodEnough = 0.4;
  static constexpr std::uint64_t kValuesOfALine = 24;

  [[nodiscard]] bool is_content() const { return doubt_ >= kGoodEnough; }

  /// Notes how good a question `instance` is, and returns the weight that covers it.
  double rate(const Instance& instance) {
    constexpr double kTrespass = 0.05;
    const double share = cause_.suspicion.share_that_covers(instance);
    const double doubt = std::min(share, 1 - share);
    if (doubt <= score_) return share;
    const std::size_t trespasses = walk_.trespasses(instance);
    const double score = doubt * std::pow(kTrespass, trespasses);
    if (score <= score_) return share;
    if (trespasses == 0 && doubt > doubt_ && inquiry_.is_new(instance)) {
      doubt_ = doubt;
      best_ = instance;
    }
    score_ = score;
    at_ = instance;
    return share;
  }

  void cross(bool takes_the_latest) {
    Random& random = inquiry_.random;
    const std::size_t place =
        takes_the_latest ? cause_.refusals.size() - 1 : random.below(cause_.refusals.size());
    Instance child = inquiry_.cases.refusals[cause_.refusals[place]].instance;
    const Instance& positive =
        takes_the_latest ? inquiry_.cases.positives.back() : inquiry_.any_positive();
    std::vector<std::size_t> order(child.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    score_ = -1;
    rate(child);
    for (const std::size_t feature : order) {
      if (child[feature] == positive[feature]) continue;
      Instance next = child.with(feature, positive[feature]);
      if (rate(next) >= 0.5) child = std::move(next);
    }
  }

  /// Those of the heaviest suspect and of a few others, twice over.
  std::vector<std::size_t> features_at_stake() {
    Random& random = inquiry_.random;
    const std::vector<Suspect>& suspects = cause_.suspicion.suspects();
    std::vector<std::size_t> features;
    for (const std::size_t among : {std::size_t{1}, std::size_t{4}, suspects.size()}) {
      const Suspect& suspect = suspects[random.below(std::min(among, suspects.size()))];
      for (const Exclusion& each : suspect.exclusions) features.push_back(each.feature);
      if (suspect.limit) std::ranges::copy(suspect.limit->term.features, back_inserter(features));
    }
    random.shuffle(features);
    return features;
  }

  void improve_along(std::size_t feature) {
    const Feature& declared = inquiry_.schema[feature];
    const Instance from = at_;
    std::map<Value, double> shares;
    const auto share_at = [&](Value value) {
      const auto [place, is_new] = shares.try_emplace(value);
      if (is_new) place->second = rate(from.with(feature, value));
      return place->second;
    };
    if (declared.value_count() <= kValuesOfALine) {
      std::vector<Value> values = ValueSet::all_of(declared).values();
      inquiry_.random.shuffle(values);
      for (const Value value : values) share_at(value);
      return;
    }
    share_at(from[feature]);
    for (std::uint64_t i = 0; i < kValuesOfALine; ++i)
      share_at(telling_value(inquiry_, from, feature));
    for (auto low = shares.begin(); declared.is_ordered() && std::next(low) != shares.end();) {
      const auto high = std::next(low);
      const bool turns = (low->second < 0.5) != (high->second < 0.5);
      if (turns && high->first - low->first > 1 && shares.size() < 4 * kValuesOfALine) {
        share_at(std::midpoint(low->first, high->first));
      } else {
        ++low;
      }
    }
  }

  Inquiry& inquiry_;
  const Cause& cause_;
  BorderWalk walk_;
  Instance at_;  // The best of this start, even if another constraint forbids it.
  double score_ = 0;
  std::optional<Instance> best_;
  double doubt_;
};

}  // namespace

std::optional<Instance> most_disputed(Inquiry& inquiry, Causes::Id id, double least_doubt) {
  return DisagreementSearch(inquiry, id, least_doubt).run();
}

}  // namespace querist::constraints
