#include "querist/oracles/grpc/conformance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/logic/random.h"
#include "querist/oracles/grpc/connection.h"
#include "querist/oracles/grpc/replies.h"

namespace querist {
namespace {

using Conformity = ConformanceCheck::Conformity;

/// Ends a check with an outcome other than passed.
class Shortfall : public Error {
 public:
  Shortfall(Conformity outcome, const std::string& detail) : Error(detail), outcome_(outcome) {}
  [[nodiscard]] Conformity outcome() const { return outcome_; }

 private:
  Conformity outcome_;
};

/// The two corners and some instances between them, or the first rows of the pool.
std::vector<Instance> probe_instances(const Description& description) {
  constexpr std::size_t kProbes = 6;
  std::vector<Instance> probes;
  for (const Example& row : description.pool) {
    if (probes.size() < kProbes) probes.push_back(row.instance);
  }
  Random random(0);
  for (std::size_t i = 0; description.pool.empty() && i < kProbes; ++i) {
    std::vector<Value> values;
    for (const Feature& feature : description.schema) {
      const std::array choices = {feature.min, feature.max,
                                  random.between(feature.min, feature.max)};
      values.push_back(choices[std::min<std::size_t>(i, 2)]);
    }
    probes.emplace_back(std::move(values));
  }
  return probes;
}

/// A hypothesis of any form, or a rule, that was put to the oracle.
struct ProbedClaim {
  std::function<Label(const Instance&)> label;
  std::string text;
  /// A rule claims only that what breaks it is negative; a hypothesis claims the converse too.
  bool is_rule = false;
};

/// None; one that forbids all; and for the first and the last feature, each end and both ends.
std::vector<Constraints> probe_constraints(const Schema& schema) {
  std::vector<Constraints> probes{Constraints{}, Constraints{{Conjunction{}}}};
  if (schema.empty()) return probes;
  for (const std::size_t i : {std::size_t{0}, schema.size() - 1}) {
    const Value min = schema[i].min;
    const Value max = schema[i].max;
    for (const std::vector<Value>& values : {std::vector{min}, {max}, {min, max}}) {
      const Conjunction never{{Condition{i, ValueSet::of(values)}}};
      const Constraints probe{{normalised(never, schema)}};
      if (std::ranges::count(probes, probe) == 0) probes.push_back(probe);
    }
  }
  return probes;
}

class Examiner {
 public:
  std::vector<ConformanceCheck> examine(const Address& address, ClientOptions options) {
    options.streams = false;
    if (!check("Describe gives valid features, and the pool can be listed", [&] {
          connection_ = std::make_shared<Connection>(address, options);
          oracle_ = oracle_over(connection_);
        })) {
      return checks_;
    }
    options.streams = true;
    check("Describe gives the same again", [&] { describe_again(address, options); });
    if (oracle_.description.is_person) {
      checks_.push_back({"Questions", Conformity::kSkipped, "the oracle is a person"});
      return checks_;
    }
    if (oracle_.membership) examine_membership();
    if (oracle_.equivalence) examine_equivalence();
    if (oracle_.implication) examine_implication();
    if (oracle_.constraint_equivalence) examine_constraints();
    check("It answers some kind of question", [&] {
      if (absent_services_ < 3 || oracle_.constraint_equivalence) return;
      throw OracleError("Classify, Check and Confirm are all absent");
    });
    return checks_;
  }

 private:
  [[nodiscard]] const Schema& schema() const { return oracle_.description.schema; }
  Request fresh_request() { return {.id = fmt::format("check-{:x}-{}", run_, ++requests_)}; }

  /// Returns whether the clause holds.
  bool check(std::string clause, const std::function<void()>& body) {
    ConformanceCheck result{std::move(clause), Conformity::kPassed};
    try {
      body();
    } catch (const Shortfall& shortfall) {
      result = {result.clause, shortfall.outcome(), shortfall.what()};
    } catch (const Unsupported& error) {
      const bool was_listed = wire::lists_questions(connection_->described());
      absent_services_ += was_listed ? 0 : 1;
      result = {result.clause, was_listed ? Conformity::kFailed : Conformity::kSkipped,
                fmt::format("{}{}", error.what(), was_listed ? ", yet Describe lists them" : "")};
    } catch (const OracleError& error) {
      result = {result.clause, Conformity::kFailed, error.what()};
    } catch (const Interrupted& error) {
      result = {result.clause, Conformity::kFailed, fmt::format("it gave up: {}", error.what())};
    }
    checks_.push_back(std::move(result));
    return checks_.back().outcome == Conformity::kPassed;
  }

  /// `send` makes a request that does not fit the features.
  void check_refusal(std::string clause, const std::function<void()>& send) {
    check(std::move(clause), [&] {
      try {
        send();
      } catch (const RequestRefused&) {
        return;
      } catch (const OracleError& error) {
        throw Shortfall(Conformity::kWarning,
                        fmt::format("not INVALID_ARGUMENT: {}", error.what()));
      }
      throw Shortfall(Conformity::kWarning, "it gave an answer in place of INVALID_ARGUMENT");
    });
  }

  /// Answers that clash break the contract only where the oracle says that it never errs.
  [[noreturn]] void contradiction(const std::string& detail) const {
    if (oracle_.description.is_reliable) throw Shortfall(Conformity::kFailed, detail);
    throw Shortfall(Conformity::kWarning, detail + "; if that is noise, learn with --repeat");
  }

  void describe_again(const Address& address, const ClientOptions& options) {
    const auto again = std::make_shared<Connection>(address, options);
    again->require_same(connection_->described(), "an earlier call");
    if (wire::has_capability(again->described(), v1::CAPABILITY_CHECK_STREAM)) streaming_ = again;
  }

  Label label_of_one(const Instance& instance, const Request& request) const {
    return oracle_.membership->classify({&instance, 1}, request).front().label;
  }

  void examine_membership() {
    const std::vector<Instance> probes = probe_instances(oracle_.description);
    std::vector<Request> requests;
    const bool answers = check("Classify labels an instance", [&] {
      for (const Instance& probe : probes) {
        requests.push_back(fresh_request());
        labelled_.push_back({probe, label_of_one(probe, requests.back())});
      }
    });
    if (!answers) {
      oracle_.membership = nullptr;
      return;
    }
    check("A retry gets the same label", [&] {
      for (std::size_t i = 0; i < probes.size(); ++i) {
        if (label_of_one(probes[i], requests[i]) == labelled_[i].label) continue;
        throw OracleError(
            fmt::format("{} got two labels under one request_id", to_text(probes[i], schema())));
      }
    });
    check("Classify labels a batch in order", [&] {
      const auto batch = oracle_.membership->classify(probes, fresh_request());
      for (std::size_t i = 0; i < probes.size(); ++i) {
        if (batch[i].label == labelled_[i].label) continue;
        contradiction(fmt::format("{} is \"{}\" alone but \"{}\" in a batch",
                                  to_text(probes[i], schema()), name_of(labelled_[i].label),
                                  name_of(batch[i].label)));
      }
    });
    std::vector<Value> values = probes.front().values();
    values.push_back(0);
    check_refusal("Classify refuses an instance of the wrong length",
                  [&] { label_of_one(Instance(values), fresh_request()); });
    if (schema().empty()) return;
    check_refusal("Classify refuses a value out of range", [&] {
      label_of_one(probes.front().with(0, schema().front().max + 1), fresh_request());
    });
  }

  /// The hypotheses that cover everything and nothing, and over Boolean features some between.
  [[nodiscard]] std::vector<Hypothesis> probe_hypotheses() const {
    if (!is_boolean(schema())) return {Conjunction{}, Conjunction::nothing()};
    std::vector<Hypothesis> hypotheses = {HornTheory{}};
    for (const Rule& rule : probe_rules()) hypotheses.emplace_back(HornTheory{rule});
    return hypotheses;
  }

  [[nodiscard]] std::vector<Rule> probe_rules() const {
    const AttributeSet none(schema().size());
    std::vector<Rule> rules = {Rule::forbidding(none)};
    if (schema().empty()) return rules;
    rules.push_back({none, none.with(0)});
    rules.push_back({none.with(0), none.with(schema().size() - 1)});
    rules.push_back(Rule::forbidding(~none));
    return rules;
  }

  void judge(const Hypothesis& hypothesis, bool is_rule, const Judgement& judgement) {
    judge({[hypothesis](const Instance& x) { return classify(hypothesis, x); },
           brief_text(hypothesis, schema()), is_rule},
          judgement);
  }

  void judge(const ProbedClaim& claim, const Judgement& judgement) {
    if (judgement.verdict == Verdict::kHolds) held_.push_back(claim);
    if (!judgement.counterexample) return;
    const Example& example = *judgement.counterexample;
    if (claim.label(example.instance) != label_of(example.label == Label::kNegative)) {
      throw OracleError(fmt::format("{} with the label \"{}\" is no counterexample to \"{}\"",
                                    to_text(example.instance, schema()), name_of(example.label),
                                    claim.text));
    }
    counterexamples_.push_back(example);
  }

  void require_answers_agree() {
    for (const Example& example : std::exchange(counterexamples_, {})) {
      labelled_.push_back(example);
      if (!oracle_.membership || !example.instance.is_complete()) continue;
      const Label label = label_of_one(example.instance, fresh_request());
      if (label == Label::kUnknown || label == example.label) continue;
      contradiction(fmt::format(R"({} is "{}" as a counterexample but "{}" to Classify)",
                                to_text(example.instance, schema()), name_of(example.label),
                                name_of(label)));
    }
    for (const ProbedClaim& claim : std::exchange(held_, {})) {
      for (const Example& example : labelled_) {
        if (example.label == Label::kUnknown ||
            (claim.is_rule && example.label == Label::kNegative) ||
            claim.label(example.instance) != label_of(example.label == Label::kNegative)) {
          continue;
        }
        contradiction(fmt::format(R"("{}" is said to hold, yet {} is "{}")", claim.text,
                                  to_text(example.instance, schema()), name_of(example.label)));
      }
    }
  }

  void check_hypotheses(EquivalenceOracle& oracle) {
    for (const Hypothesis& hypothesis : probe_hypotheses()) {
      judge(hypothesis, false, oracle.check(hypothesis, {}, fresh_request()));
    }
  }

  [[nodiscard]] Rule rule_out_of_range() const {
    return Rule::forbidding(AttributeSet(schema().size() + 1, {schema().size()}));
  }

  void examine_equivalence() {
    if (!check("Check's counterexamples refute their hypotheses",
               [&] { check_hypotheses(*oracle_.equivalence); })) {
      return;
    }
    if (streaming_ && is_boolean(schema())) {
      check("So do CheckStream's", [&] { check_hypotheses(*oracle_over(streaming_).equivalence); });
    }
    check("Check agrees with the other answers", [&] { require_answers_agree(); });
    check_refusal("Check refuses a rule about a feature that does not exist", [&] {
      oracle_.equivalence->check(HornTheory{rule_out_of_range()}, {}, fresh_request());
    });
  }

  void examine_constraints() {
    ConstraintOracle& oracle = *oracle_.constraint_equivalence;
    const bool answers = check("CheckConstraints' counterexamples refute their hypotheses", [&] {
      for (const Constraints& probe : probe_constraints(schema())) {
        const ProbedClaim claim{[probe](const Instance& x) { return classify(probe, x); },
                                probe.forbidden.empty()
                                    ? "no constraints"
                                    : "never: " + to_text(probe.forbidden.front(), schema())};
        try {
          judge(claim, oracle.check_constraints(probe, fresh_request()));
        } catch (const Unsupported&) {
          throw OracleError("the call is absent, yet Describe lists CAPABILITY_CONSTRAINTS");
        }
      }
    });
    if (!answers) return;
    check("CheckConstraints agrees with the other answers", [&] { require_answers_agree(); });
    if (schema().empty()) return;
    check_refusal("CheckConstraints refuses a value out of range", [&] {
      const Conjunction never{{Condition{0, ValueSet::of({schema().front().max + 1})}}};
      oracle.check_constraints(Constraints{{never}}, fresh_request());
    });
  }

  void examine_implication() {
    const bool answers = check("Confirm's counterexamples break their rules", [&] {
      if (!is_boolean(schema()))
        throw Shortfall(Conformity::kSkipped, "rules need Boolean features");
      for (const Rule& rule : probe_rules()) {
        judge(HornTheory{rule}, true, oracle_.implication->confirm(rule, fresh_request()));
      }
    });
    if (!is_boolean(schema()) && !wire::lists_questions(connection_->described())) {
      ++absent_services_;
    }
    if (!answers) return;
    check("Confirm agrees with the other answers", [&] { require_answers_agree(); });
    check_refusal("Confirm refuses a rule about a feature that does not exist",
                  [&] { oracle_.implication->confirm(rule_out_of_range(), fresh_request()); });
  }

  std::shared_ptr<const Connection> connection_;
  std::shared_ptr<const Connection> streaming_;
  Oracle oracle_;
  std::vector<ConformanceCheck> checks_;
  std::vector<Example> labelled_;
  std::vector<Example> counterexamples_;  // Not yet compared with Classify.
  std::vector<ProbedClaim> held_;
  int absent_services_ = 0;
  unsigned run_ = std::random_device()();
  unsigned requests_ = 0;
};

}  // namespace

std::string_view name_of(Conformity outcome) {
  constexpr std::array kNames = {"ok", "skipped", "warning", "failed"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::vector<ConformanceCheck> check_conformance(const Address& address, ClientOptions options) {
  return Examiner().examine(address, std::move(options));
}

}  // namespace querist
