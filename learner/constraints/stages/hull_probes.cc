// Only a refusal that no constraint on other features explains speaks for a constraint. Such
// refusals are wanted with every combination of its own values and every value of the other
// features, and then with as many pairs as a few more questions hold.
#include "querist/learner/constraints/stages/hull_probes.h"

#include "querist/learner/constraints/stages/leanings.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

/// The instances that one constraint forbids and `others` allow, and the refusals among them.
class OwnRegion {
 public:
  OwnRegion(Inquiry& inquiry, const Conjunction& never, Constraints others)
      : inquiry_(inquiry),
        never_(never),
        outside_(with_complement(std::move(others), never, inquiry.schema)),
        solver_(inquiry.schema, outside_, inquiry.context.checkpoint),
        held_(cells_to_cover(inquiry.schema, inquiry.working.constraints(),
                             constraint_tuning::kMostValuesCovered, constraint_tuning::kParts)),
        cells_(inquiry.schema.size()) {
    for (const RefusedCase& refusal : inquiry.cases.refusals) {
      if (covers(never, refusal.instance) &&
          classify(outside_, refusal.instance) == Label::kPositive)
        add(refusal.instance);
    }
    for (std::uint32_t cell = 0; cell < held_.cell_count(); ++cell) {
      const std::size_t feature = held_.feature_of(cell);
      if (allowed_values(never, feature, inquiry.schema).contains(held_.values_of(cell).min))
        cells_[feature].push_back(cell);
    }
  }

  void probe_near(const Instance& wanted) {
    if (const auto probe = solver_.find_near(wanted)) keep(*probe);
  }

  void probe_own_values() {
    double count = 1;
    std::vector<Combination> own_cells;
    for (const auto& [feature, values] : never_.conditions) {
      Combination& cells = own_cells.emplace_back(cells_[feature]);
      const bool is_wide = inquiry_.schema[feature].is_ordered() &&
                           values.count() > constraint_tuning::kMostValuesCovered;
      if (is_wide) cells = {cells.front(), cells.back()};
      count *= static_cast<double>(cells.size());
    }
    const bool lists_all = count <= static_cast<double>(constraint_tuning::kMostOwnCombinations);
    Random draws(never_.conditions.size());  // The same in each round.
    for (std::size_t number = 0;
         number < constraint_tuning::kMostOwnCombinations && static_cast<double>(number) < count;
         ++number) {
      Combination own;
      std::size_t rest = number;
      for (const Combination& cells : own_cells) {
        own.push_back(cells[lists_all ? rest % cells.size() : draws.below(cells.size())]);
        rest /= cells.size();
      }
      want(std::move(own));
    }
    for (const Combination& cells : cells_) {
      const bool is_ordered = inquiry_.schema[held_.feature_of(cells.front())].is_ordered();
      if (!is_ordered && cells.size() > constraint_tuning::kValuesToTrust) continue;
      for (const std::uint32_t cell : cells) want({cell});
    }
    while (pack()) {
    }
  }

  /// Constraints that share a feature tend to share more, so one may hide in this one's values.
  void probe_neighbours(std::size_t refusals_wanted) {
    if (refusals_ >= refusals_wanted) return;
    const Scope own = features_of(never_);
    std::set<std::size_t> neighbours;
    for (const Conjunction& other : inquiry_.working.constraints().forbidden) {
      const Scope scope = features_of(other);
      if (std::ranges::find_first_of(scope, own) != scope.end())
        neighbours.insert(scope.begin(), scope.end());
    }
    for (const std::size_t feature : own) {
      for (const std::size_t neighbour : neighbours) {
        if (neighbour == feature || cells_[feature].size() * cells_[neighbour].size() >
                                        constraint_tuning::kMostOwnCombinations)
          continue;
        for (const std::uint32_t a : cells_[feature]) {
          for (const std::uint32_t b : cells_[neighbour]) want({std::min(a, b), std::max(a, b)});
        }
      }
    }
    while (refusals_ < refusals_wanted && pack()) {
    }
  }

  void probe_pairs(std::size_t refusals_wanted) {
    if (refusals_ >= refusals_wanted) return;
    Random& random = inquiry_.random;
    const std::vector<Conjunction>& all = inquiry_.working.constraints().forbidden;
    const auto any_cell = [&](std::size_t feature) {
      return cells_[feature][random.below(cells_[feature].size())];
    };
    const auto named_cell = [&](const Conjunction& never) {
      const Scope scope = features_of(never);
      return any_cell(scope[random.below(scope.size())]);
    };
    for (std::size_t i = 0; i < constraint_tuning::kPairsInsideDrawn; ++i) {
      // A hidden constraint is mostly about this one's features and those of other constraints.
      const std::uint32_t a = named_cell(i % 2 == 0 ? never_ : all[random.below(all.size())]);
      const std::uint32_t b = i % 4 < 2 ? named_cell(all[random.below(all.size())])
                                        : any_cell(random.below(cells_.size()));
      if (held_.feature_of(a) != held_.feature_of(b)) want({std::min(a, b), std::max(a, b)});
    }
    while (refusals_ < refusals_wanted && pack()) {
    }
  }

  std::deque<Instance> probes;

 private:
  static Constraints with_complement(Constraints others, const Conjunction& never,
                                     const Schema& schema) {
    for (const auto& [feature, values] : never.conditions) {
      others.forbidden.push_back({{{feature, ValueSet::all_of(schema[feature]) - values}}});
    }
    return others;
  }

  void add(const Instance& instance) {
    held_.add(instance);
    ++refusals_;
  }

  void keep(const Instance& probe) {
    add(probe);
    probes.push_back(probe);
  }

  void want(Combination cells) {
    if (!held_.is_held(cells)) wanted_.push_back({std::move(cells)});
  }

  bool pack() {
    const auto packed =
        pack_row(wanted_, held_, {outside_, solver_, {}},
                 random_instance(inquiry_.schema, inquiry_.random), cells_.size(), inquiry_.random);
    if (packed) keep(packed->row);
    return packed.has_value();
  }

  Inquiry& inquiry_;
  const Conjunction& never_;
  Constraints outside_;
  ConstraintSolver solver_;
  HeldCombinations held_;
  std::vector<Combination> cells_;  // For each feature, those that the constraint covers.
  std::vector<WantedCombination> wanted_;
  std::size_t refusals_ = 0;
};

}  // namespace

void HullProbes::start() {
  probes_.clear();
  waiting_ = inquiry_.working.irredundant();
  needed_ = {waiting_.begin(), waiting_.end()};
  if (inquiry_.causes.has_shared_messages()) return;
  // "Only one of these options" is one message, and at first looks like an option that never works.
  std::erase_if(waiting_, [&](Causes::Id id) {
    return inquiry_.causes.all().at(id).likeliest().conditions.size() > 1;
  });
}

void HullProbes::plan_for(const Cause& cause) {
  const Schema& schema = inquiry_.schema;
  probed_ = cause.likeliest();
  const Scope scope = features_of(probed_);
  // Constraints on the same features are not avoided, since they could hide each other's faults.
  Constraints others = inquiry_.background;
  for (const auto& [id, other] : inquiry_.causes.all()) {
    const bool is_new = id > *needed_.rbegin();
    if ((needed_.contains(id) || is_new) && features_of(other.likeliest()) != scope)
      others.forbidden.push_back(other.likeliest());
  }
  OwnRegion region(inquiry_, probed_, std::move(others));
  if (scope.size() == 1 && tried_when_safest_.insert(probed_).second) {
    // A value that needs several others works just where all of them are at their safest.
    for (const bool is_last : {false, true}) {
      region.probe_near(leaning_instance(inquiry_.working.constraints(),
                                         extreme_instance(schema, is_last), schema, false));
    }
  }
  region.probe_own_values();
  const std::size_t wanted = scope.size() == 1 ? constraint_tuning::kRefusalsWantedOfAValue
                                               : constraint_tuning::kRefusalsWanted;
  const double effort = inquiry_.causes.is_mute(cause) ? 1 : constraint_tuning::kEffortWithMessages;
  const auto share_of = [&](std::size_t refusals) {
    return static_cast<std::size_t>(effort * static_cast<double>(refusals));
  };
  region.probe_neighbours(share_of(constraint_tuning::kRefusalsWithNeighbours));
  region.probe_pairs(share_of(wanted));
  probes_ = std::move(region.probes);
}

std::optional<Instance> HullProbes::next() {
  const auto& causes = inquiry_.causes.all();
  for (;;) {
    if (!causes.contains(probed_id_) || causes.at(probed_id_).likeliest() != probed_)
      probes_.clear();
    while (!probes_.empty()) {
      Instance probe = std::move(probes_.front());
      probes_.pop_front();
      if (inquiry_.is_new(probe)) return probe;
    }
    if (waiting_.empty()) return std::nullopt;
    probed_id_ = waiting_.back();
    waiting_.pop_back();
    const auto cause = causes.find(probed_id_);
    if (cause != causes.end() && !cause->second.presumed && !cause->second.is_a_relation())
      plan_for(cause->second);
  }
}

}  // namespace querist
