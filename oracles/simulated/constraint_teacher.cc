// Two lists of constraints differ just where one allows an instance that a constraint of the other
// covers. The teacher draws such a constraint evenly from both lists, and a SAT solver finds the
// instance, near the values that the policy wants: the least, any, or the greatest.

#include "querist/oracles/simulated/constraint_teacher.h"

#include <algorithm>
#include <set>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/form.h"
#include "querist/oracles/simulated/counterexamples.h"
#include "querist/oracles/simulated/teacher.h"

namespace querist {
namespace {

/// A word for each number. Unlike a number it cannot pass for a line number, and unlike the
/// constraint's text it gives nothing away.
std::string made_up_word(std::size_t number) {
  constexpr std::string_view kConsonants = "bdfgklmnprstvz";
  constexpr std::string_view kVowels = "aeiou";
  constexpr std::size_t kLeastLetters = 6;
  std::string word;
  while (number > 0 || word.size() < kLeastLetters) {
    for (const std::string_view letters : {kConsonants, kVowels}) {
      word += letters[number % letters.size()];
      number /= letters.size();
    }
  }
  return word;
}

class ConstraintTeacher final : public ConstraintOracle {
 public:
  ConstraintTeacher(Schema schema, std::function<std::vector<Constraint>()> target,
                    const Simulation& simulation)
      : schema_(std::move(schema)),
        make_target_(std::move(target)),
        policy_(simulation.policy),
        seed_(simulation.seed) {}

  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    prepare(request);
    const auto checkpoint = [&request] { throw_if_cancelled(request.cancellation); };
    std::set<Conjunction> guessed;
    for (const Conjunction& never : hypothesis.forbidden)
      guessed.insert(normalised(never, schema_));
    const Constraints guess{{guessed.begin(), guessed.end()}};
    ConstraintSolver accepted(schema_, guess, checkpoint);
    Random random(mix(seed_, digest_of(guess)[0]));
    const Instance wanted = wanted_values(random);
    const std::size_t own = target_.forbidden.size();
    for (Deck suspects(own + guess.forbidden.size()); !suspects.empty();) {
      checkpoint();
      const std::size_t i = suspects.draw(random);
      if (i < own) {
        if (guessed.contains(target_.forbidden[i])) continue;
        auto negative = accepted.find_near(wanted, target_.forbidden[i]);
        if (negative) return refuted_by({std::move(*negative), Label::kNegative});
      } else if (const Conjunction& never = guess.forbidden[i - own]; !entails(never)) {
        // From a new solver, since what the lasting one finds depends on its past.
        ConstraintSolver fresh(schema_, target_, checkpoint);
        return refuted_by({*fresh.find_near(wanted, never), Label::kPositive});
      }
    }
    return holding();
  }

  Label label(const Instance& instance, const Request& request) {
    prepare(request);
    const Label plain = classify(target_, instance);
    if (plain != Label::kUnknown) return plain;
    Conjunction known;
    for (std::size_t i = 0; i < instance.size(); ++i) {
      if (instance[i] != kUnknownValue)
        known.conditions.push_back({i, ValueSet::of({instance[i]})});
    }
    return allowed_->allows(normalised(known, schema_)) ? Label::kUnknown : Label::kNegative;
  }

  /// The message of the first constraint that `instance` breaks, if any.
  std::string reason_against(const Instance& instance, const Request& request) {
    prepare(request);
    for (std::size_t i = 0; i < reasons_.size(); ++i) {
      if (classify(target_.forbidden[i], instance) != Label::kPositive) continue;
      return reasons_[i].empty() ? "error: refused by the check " + made_up_word(i) : reasons_[i];
    }
    return "";
  }

 private:
  void prepare(const Request& request) {
    cancellation_ = request.cancellation;
    if (allowed_) return;
    for (Constraint& constraint : make_target_()) {
      target_.forbidden.push_back(normalised(constraint.never, schema_));
      reasons_.push_back(std::move(constraint.reason));
    }
    entailed_.insert(target_.forbidden.begin(), target_.forbidden.end());
    allowed_.emplace(schema_, target_, [this] { throw_if_cancelled(cancellation_); });
  }

  bool entails(const Conjunction& never) {
    if (entailed_.contains(never)) return true;
    if (allowed_->allows(never)) return false;
    entailed_.insert(never);
    return true;
  }

  /// A random one has any number of features away from their least value, as for rules.
  Instance wanted_values(Random& random) const {
    const double share = random.fraction();
    std::vector<Value> values;
    for (const Feature& feature : schema_) {
      Value value = policy_ == Policy::kLargest ? feature.max : feature.min;
      if (policy_ == Policy::kRandom && feature.min < feature.max && random.chance(share)) {
        value = random.between(feature.min + 1, feature.max);
      }
      values.push_back(value);
    }
    return Instance(std::move(values));
  }

  Schema schema_;
  std::function<std::vector<Constraint>()> make_target_;
  Policy policy_;
  std::uint64_t seed_;
  Constraints target_;
  std::vector<std::string> reasons_;
  std::set<Conjunction> entailed_;
  std::stop_token cancellation_;  // Of the question in hand.
  std::optional<ConstraintSolver> allowed_;
};

/// Puts a reason beside each "no", and each negative counterexample to constraints.
class StatedReasons final : public MembershipOracle, public ConstraintOracle {
 public:
  StatedReasons(std::shared_ptr<MembershipOracle> labels,
                std::shared_ptr<ConstraintTeacher> teacher)
      : labels_(std::move(labels)), teacher_(std::move(teacher)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Classification> answers = labels_->classify(instances, request);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i].label != Label::kNegative) continue;
      answers[i].note = teacher_->reason_against(instances[i], request);
    }
    return answers;
  }

  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    Judgement judgement = teacher_->check_constraints(hypothesis, request);
    if (auto& example = judgement.counterexample) {
      example->note = teacher_->reason_against(example->instance, request);
    }
    return judgement;
  }

 private:
  std::shared_ptr<MembershipOracle> labels_;
  std::shared_ptr<ConstraintTeacher> teacher_;
};

/// The other kinds of question, for a target over features that are not all Boolean.
class DeclaredTeacher final : public Teacher {
 public:
  DeclaredTeacher(Schema schema, std::shared_ptr<ConstraintTeacher> teacher)
      : schema_(std::move(schema)), teacher_(std::move(teacher)) {}

  Judgement check(const Hypothesis& hypothesis, const Excusal& /*excusal*/,
                  const Request& request) override {
    if (form_of(hypothesis) == Form::kRules) refuse_rules();
    return teacher_->check_constraints(constraints_of(hypothesis, schema_), request);
  }

  Judgement confirm(const Rule& /*rule*/, const Request& /*request*/) override { refuse_rules(); }

 private:
  [[noreturn]] void refuse_rules() const {
    if (is_boolean(schema_)) {
      throw InputError("the relations of this target are too large to spell out as rules");
    }
    throw InputError("rules are about Boolean features, and this target has others");
  }

  Label label(const Instance& instance, const Request& request) override {
    return teacher_->label(instance, request);
  }

  Schema schema_;
  std::shared_ptr<ConstraintTeacher> teacher_;
};

/// Nothing unless the features are Boolean, and any relations small enough to spell out.
std::optional<Cnf> clauses_of(const Constraints& constraints, const Schema& schema) {
  if (!is_boolean(schema)) return std::nullopt;
  try {
    return scaled_clauses(constraints, Scaling::with_defaults(schema));
  } catch (const OutOfReach&) {
    return std::nullopt;
  }
}

Oracle checked_by(Oracle exact, const std::shared_ptr<ConstraintTeacher>& teacher,
                  const Simulation& simulation) {
  exact.constraint_equivalence = teacher;
  if (!simulation.gives_reasons) return exact;
  const auto stated = std::make_shared<StatedReasons>(exact.membership, teacher);
  exact.membership = stated;
  exact.constraint_equivalence = stated;
  return exact;
}

}  // namespace

Oracle with_constraints(Oracle exact, std::function<std::vector<Constraint>()> target,
                        const Simulation& simulation) {
  const auto teacher =
      std::make_shared<ConstraintTeacher>(exact.description.schema, std::move(target), simulation);
  return checked_by(std::move(exact), teacher, simulation);
}

Oracle constraints_oracle(const Schema& schema, std::vector<Constraint> target,
                          const Simulation& simulation) {
  for (Constraint& constraint : target) constraint.never = normalised(constraint.never, schema);
  const Constraints forbidden = forbidden_by(target);
  const auto teacher =
      std::make_shared<ConstraintTeacher>(schema, [target] { return target; }, simulation);
  Oracle oracle;
  if (const std::optional<Cnf> clauses = clauses_of(forbidden, schema)) {
    oracle = cnf_oracle(*clauses, {simulation.policy, simulation.seed});
  } else {
    oracle = oracle_of(std::make_shared<DeclaredTeacher>(schema, teacher), schema, "constraints",
                       digest_of(forbidden)[0]);
    oracle.implication = nullptr;
    oracle.description.honours_excusals = oracle.description.knows_envelope = false;
  }
  return simulated(checked_by(std::move(oracle), teacher, simulation), simulation);
}

}  // namespace querist
