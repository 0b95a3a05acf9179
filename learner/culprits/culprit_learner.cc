#include "querist/learner/culprits/culprit_learner.h"

#include <algorithm>
#include <numeric>

namespace querist {
namespace {

constexpr std::size_t kMostFailuresRepaired = 4;

class CulpritLearner final : public Learner {
 public:
  CulpritLearner(Context& context, FailingCase failing, std::shared_ptr<Diagnosis> found)
      : context_(context), case_(std::move(failing)), found_(std::move(found)) {
    *found_ = {};
  }

  void run() override {
    ItemSet all(context_.schema.size());
    std::iota(all.begin(), all.end(), 0);
    const Classification first = ask(all);
    found_->label = first.label;
    found_->note = first.note;
    if (first.label == Label::kNegative && case_.is_same_failure(first.note, first.note)) {
      // What works shows how long a run may take, and so makes each further hang cheap.
      const bool always_hangs = first.note.starts_with(name_of(Outcome::Kind::kTimeout)) &&
                                case_.is_same_failure(first.note, ask({}).note);
      const ItemSet fails = always_hangs ? ItemSet() : narrow(all, first.note);
      if (!always_hangs) context_.recheck({{Example{instance_of(fails), Label::kNegative}}}, {});
      found_->fails = found_->culprits = fails;
      repair(all, fails);
      leave_out_what_is_needed(fails);
    }
    is_over_ = true;
  }

  [[nodiscard]] Result result() const override {
    Result result{.learner = "why", .status = is_over_ ? Status::kApproximate : Status::kStopped};
    result.findings.emplace<LearnedConstraints>();
    return result;
  }
  [[nodiscard]] std::vector<std::string> outline() const override { return {}; }
  [[nodiscard]] std::string progress() const override {
    return found_->fails ? "looking for a change that works" : "looking for the culprits";
  }

 private:
  [[nodiscard]] Instance instance_of(const ItemSet& on) const {
    AttributeSet attributes(context_.schema.size());
    for (const std::size_t feature : on) attributes.insert(feature);
    return Instance(std::move(attributes));
  }

  Classification ask(const ItemSet& on) {
    const Instance instance = instance_of(on);
    return context_.membership->classify({&instance, 1}, {}).front();
  }

  /// The features of `whole` that are in the chosen groups.
  [[nodiscard]] ItemSet features_in(const ItemSet& groups, const ItemSet& whole) const {
    ItemSet features;
    for (const std::size_t group : groups) {
      std::ranges::set_intersection(case_.groups[group], whole, std::back_inserter(features));
    }
    return features;
  }

  ItemSet narrow(const ItemSet& whole, const std::string& note) {
    bool has_met_another = false;
    const auto fails = [&](const ItemSet& on) {
      const Classification answer = ask(on);
      const bool is_same =
          answer.label == Label::kNegative && case_.is_same_failure(note, answer.note);
      has_met_another = has_met_another || (!is_same && answer.label != Label::kPositive);
      return is_same;
    };
    const ItemSet named = case_.named_in(note);
    ItemSet groups;
    ItemSet suspects;
    for (std::size_t group = 0; group < case_.groups.size(); ++group) {
      if (features_in({group}, whole).empty()) continue;
      groups.push_back(group);
      if (!features_in({group}, named).empty()) suspects.push_back(group);
    }
    groups = narrow_failure(groups, suspects,
                            [&](const ItemSet& on) { return fails(features_in(on, whole)); });
    ItemSet kept = features_in(groups, whole);
    // An option may have been kept only because one that has gone since could not do without it.
    for (ItemSet before; std::exchange(before, kept) != kept;) {
      for (const std::size_t group : groups) {
        const ItemSet own = features_in({group}, kept);
        if (has_met_another && !own.empty() && fails(without(kept, own))) kept = without(kept, own);
        for (const std::size_t feature : own) {
          if (features_in({group}, kept).size() > 1 && fails(without(kept, {feature})))
            kept = without(kept, {feature});
        }
      }
    }
    return kept;
  }

  /// Drops one culprit of each failure in turn. Those that the message names come first, and of
  /// them the last, which tends to be the new one.
  void repair(ItemSet whole, ItemSet culprits) {
    for (std::size_t round = 0; round < kMostFailuresRepaired && !culprits.empty(); ++round) {
      const ItemSet named =
          case_.named_in(round == 0 ? found_->note : found_->further_notes.back());
      std::vector<std::size_t> in_turn(culprits.rbegin(), culprits.rend());
      std::ranges::stable_partition(
          in_turn, [&](std::size_t each) { return std::ranges::binary_search(named, each); });
      for (const std::size_t culprit : in_turn) {
        if (ask(without(whole, {culprit})).label != Label::kPositive) continue;
        found_->works = without(whole, {culprit});
        return;
      }
      const auto gets_further = [&](std::size_t culprit) {
        return ask(without(culprits, {culprit})).label == Label::kPositive;
      };
      const auto best = std::ranges::find_if(in_turn, gets_further);
      whole = without(whole, {best != in_turn.end() ? *best : in_turn.front()});
      const Classification next = ask(whole);
      if (next.label != Label::kNegative) return;
      found_->further_notes.push_back(next.note);
      culprits = narrow(whole, next.note);
    }
  }

  /// Such as tar's -c. Without it the program complains, whether or not the culprits are there.
  void leave_out_what_is_needed(const ItemSet& fails) {
    if (!found_->works) return;
    const ItemSet mended = without(fails, without(fails, *found_->works));
    const ItemSet named = case_.named_in(found_->note);
    for (const std::size_t feature : without(mended, named)) {
      const auto has_worked_without = [&](const Example& example) {
        return example.label == Label::kPositive && example.instance[feature] == 0;
      };
      if (std::ranges::any_of(context_.examples, has_worked_without)) continue;
      const auto fails_without = [&](const ItemSet& on) {
        return ask(without(on, {feature})).label == Label::kNegative;
      };
      if (fails_without(mended) && fails_without(*found_->works))
        found_->culprits = without(found_->culprits, {feature});
    }
  }

  Context& context_;
  FailingCase case_;
  std::shared_ptr<Diagnosis> found_;
  bool is_over_ = false;
};

}  // namespace

LearnerFactory culprit_learner(FailingCase failing, std::shared_ptr<Diagnosis> found) {
  return [failing = std::move(failing), found = std::move(found)](Context& context) {
    return std::make_unique<CulpritLearner>(context, failing, found);
  };
}

}  // namespace querist
