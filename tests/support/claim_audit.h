#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "querist/tests/support/drawn_runs.h"

// Holds what a result claims against the labels of all instances. A claim must be true unless an
// assumption that the result names is false.
namespace querist::testing {

/// Claims that may be false by chance, and how many were.
struct ChanceTally {
  void add(bool is_false) {
    ++made;
    wrong += is_false ? 1 : 0;
  }

  std::size_t made = 0;
  std::size_t wrong = 0;
};

struct AuditTotals {
  std::vector<std::string> false_claims;
  std::map<Status, std::size_t> results;
  ChanceTally repeats;  ///< Each is made with 95% confidence at most.
  ChanceTally bounds;   ///< Likewise.
  /// Runs of candidate elimination on a target outside its language that ended either way, and
  /// those that were called exact.
  ChanceTally outside_language;
  ChanceTally troubled;  ///< Exact constraints of a program with flakes, outages or state.
  std::size_t changes_refused = 0;
};

class ClaimAudit {
 public:
  ClaimAudit(const DrawnRun& run, const DrawnRun::Outcome& outcome, AuditTotals& totals)
      : run_(run),
        target_(run.target),
        outcome_(outcome),
        result_(outcome.result),
        totals_(totals) {}

  void check_all() {
    ++totals_.results[result_.status];
    check_counts();
    require(!outcome_.has_seen_noise || !assumes(kEveryAnswerIsRight),
            "it assumes that every answer is right, and has seen one that is not");
    if (result_.guarantee.statement.find("repeated until") != std::string::npos) {
      rests_on_chance_ = true;
    }
    const std::size_t before = failures_;
    if (!has_false_assumption()) check_status();
    if (run_.is_troubled && !run_.has_changed && result_.status == Status::kExact &&
        form_of(result_) == Form::kConstraints) {
      // Controls leave it no excuse that some answer was wrong.
      const Constraints learned = forbidden_by(constraints_of(result_));
      totals_.troubled.add(
          count([&](auto& x) { return classify(learned, x) != label_of(target_.accepts(x)); }) > 0);
    }
    check_certain();
    if (rests_on_chance_) totals_.repeats.add(failures_ > before);
  }

 private:
  void require(bool holds, std::string_view claim) {
    if (holds) return;
    totals_.false_claims.push_back(
        fmt::format("{} ({}): {}", run_.story, name_of(result_.status), claim));
  }

  /// For what a wrong label would belie.
  void expect(bool holds, std::string_view claim) {
    failures_ += holds ? 0 : 1;
    if (!rests_on_chance_) require(holds, claim);
  }

  [[nodiscard]] bool assumes(std::string_view start) const {
    return std::ranges::any_of(result_.guarantee.assumes,
                               [&](auto& text) { return text.starts_with(start); });
  }

  template <typename Test>
  [[nodiscard]] std::size_t count(Test test) const {
    return static_cast<std::size_t>(std::ranges::count_if(target_.instances, test));
  }

  [[nodiscard]] bool is_in_envelope(const Instance& x) const {
    std::vector<Value> shared(x.size(), 1);
    bool has_positive = false;
    for (const Instance& y : target_.instances) {
      if (!target_.accepts(y) || !x.true_attributes().is_subset_of(y.true_attributes())) continue;
      has_positive = true;
      for (std::size_t i = 0; i < x.size(); ++i) shared[i] &= y[i];
    }
    return has_positive && shared == x.values();
  }

  [[nodiscard]] bool is_horn() const {
    return count([&](auto& x) { return is_in_envelope(x) != target_.accepts(x); }) == 0;
  }

  [[nodiscard]] bool is_in_language() const {
    const Language language = findings_if<ConceptFindings>(result_)->language;
    if (language == Language::kUnbiased) return true;
    Conjunction hull = Conjunction::nothing();
    for (const Instance& x : target_.instances) {
      if (target_.accepts(x)) hull = generalised(hull, x, target_.schema, language);
    }
    return count([&](auto& x) { return DrawnTarget::is_covered(hull, x) != target_.accepts(x); }) ==
           0;
  }

  [[nodiscard]] bool has_false_assumption() const {
    const std::uint64_t wrong = run_.wrong_answers();
    return (wrong > 0 && (assumes(kEveryAnswerIsRight) || assumes("the witnesses' labels") ||
                          assumes("what most runs"))) ||
           (wrong > 1 && assumes("at most 1 answer")) ||
           (assumes("the target is a conjunction") && !is_in_language());
  }

  void check_counts() {
    const QueryCounts& counts = result_.queries;
    require(run_.is_sampled || counts.membership == outcome_.asked, "the oracle counted otherwise");
    require(counts.checks <= counts.membership && counts.repeated <= counts.membership,
            "a part exceeds the whole");
    require(counts.controls <= counts.membership && (run_.is_troubled || counts.controls == 0),
            "it counts controls wrongly");
    require(run_.has_noise || run_.is_troubled || counts.checks <= EliminationSettings::kChecks,
            "too many checks");
  }

  void check_status() {
    const Constraints learned = forbidden_by(constraints_of(result_));
    const auto allows = [&](const Instance& x) { return classify(learned, x) == Label::kPositive; };
    const std::size_t errors = count([&](auto& x) { return allows(x) != target_.accepts(x); });
    const bool is_right = run_.wrong_answers() == 0;
    const bool is_proved = result_.guarantee.kind == GuaranteeKind::kProved;
    if (result_.status == Status::kEnvelope ||
        (result_.status == Status::kExact && assumes("the target is Horn"))) {
      if (is_proved)
        expect(count([&](auto& x) { return allows(x) != is_in_envelope(x); }) == 0,
               "it is not the envelope");
      if (result_.status == Status::kEnvelope &&
          (is_right || result_.guarantee.kind != GuaranteeKind::kNone)) {
        expect(!is_horn(), "the target is Horn");
      }
    } else if (result_.status == Status::kExact) {
      expect(errors == 0, "it is not the target");
    } else if (result_.status == Status::kInconsistent && is_right) {
      require(form_of(result_) == Form::kConcept && !is_in_language(), "a hypothesis fits");
    }
    const bool says_allowed_works =
        form_of(result_) == Form::kRules
            ? result_.learner == "horn" && assumes("the target is Horn") && is_horn()
            : result_.guarantee.statement.starts_with("Whatever meets S");
    if (says_allowed_works) {
      expect(count([&](auto& x) { return allows(x) && !target_.accepts(x); }) == 0,
             "it allows a negative");
    }
    if (const auto& bound = result_.guarantee.pac; bound && bound->distribution == "uniform") {
      totals_.bounds.add(static_cast<double>(errors) >
                         bound->epsilon * static_cast<double>(target_.instances.size()));
    }
    if (result_.guarantee.strength) check_strength(learned, *result_.guarantee.strength);
  }

  void check_strength(const Constraints& learned, std::uint64_t strength) {
    for (const Conjunction& never : target_.forbidden.forbidden) {
      if (never.conditions.size() > strength) continue;
      expect(count([&](auto& x) {
               return DrawnTarget::is_covered(never, x) && classify(learned, x) == Label::kPositive;
             }) == 0,
             "a short constraint is missing");
    }
  }

  void check_certain() {
    // Until an oracle is seen to err, its proof stands under the assumption that it does not.
    if (run_.wrong_answers() > 0 && assumes(kEveryAnswerIsRight)) return;
    for (const Constraint& constraint : constraints_of(result_)) {
      require(!constraint.certain || count([&](auto& x) {
                                       return DrawnTarget::is_covered(constraint.never, x) &&
                                              target_.accepts(x);
                                     }) == 0,
              "a positive breaks what is marked as certain");
    }
  }

  friend AuditTotals audit_runs(std::uint64_t first_seed, std::uint64_t runs);

  const DrawnRun& run_;
  const DrawnTarget& target_;
  const DrawnRun::Outcome& outcome_;
  const Result& result_;
  AuditTotals& totals_;
  bool rests_on_chance_ = false;
  std::size_t failures_ = 0;
};

/// Each seed runs to its end, and is also stopped midway; one in eight then resumes from a store.
inline AuditTotals audit_runs(std::uint64_t first_seed, std::uint64_t runs) {
  constexpr std::uint64_t kRunsPerStore = 8;
  AuditTotals totals;
  for (std::uint64_t seed = first_seed; seed < first_seed + runs; ++seed) {
    DrawnRun run(seed);
    try {
      const DrawnRun::Outcome whole = run.to_the_end();
      ClaimAudit audit(run, whole, totals);
      audit.check_all();
      const Status status = whole.result.status;
      if (whole.result.learner == "candidate-elimination" && !run.has_noise && !run.is_troubled &&
          !audit.is_in_language() &&
          (status == Status::kExact || status == Status::kInconsistent)) {
        totals.outside_language.add(status == Status::kExact);
      }
      if (seed % (run.is_troubled ? 2 : kRunsPerStore) != 0) {
        const DrawnRun::Outcome part = run.stopped();
        ClaimAudit(run, part, totals).check_all();
        audit.require(!run.budget || part.result.queries.asked() <= *run.budget, "it overspent");
        continue;
      }
      const auto [part, rest] = run.stopped_and_resumed();
      ClaimAudit(run, part, totals).check_all();
      ClaimAudit(run, rest, totals).check_all();
      // A new sampling service has not seen what the old one asked.
      if (run.has_noise || run.is_sampled || run.is_troubled) continue;
      audit.require(
          rest.result.status == status && rest.result.queries.total == whole.result.queries.total,
          "a resumed run ends otherwise");
    } catch (const ChangedOracle&) {
      ++totals.changes_refused;
    } catch (const Error& error) {
      totals.false_claims.push_back(run.story + ": " + error.what());
    }
  }
  return totals;
}

}  // namespace querist::testing
