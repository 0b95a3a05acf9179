#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/guarantee.h"
#include "querist/logic/hypothesis.h"

namespace querist {

enum class Status : std::uint8_t {
  kExact,         ///< An oracle certified it, or one hypothesis is left.
  kApproximate,   ///< Tested, not proved.
  kEnvelope,      ///< The target is not Horn; these are its Horn rules.
  kUndetermined,  ///< No question is left that can be answered, and several hypotheses remain.
  kStopped,       ///< A budget ran out or the user quit.
  kInconsistent,  ///< No hypothesis of the language fits the answers.
};

/// "exact", "approximate" and so on.
std::string_view name_of(Status status);
/// "none", "tested" or "proved".
std::string_view name_of(GuaranteeKind kind);

struct QueryCounts {
  [[nodiscard]] std::uint64_t asked() const { return membership + equivalence + implication; }
  bool operator==(const QueryCounts&) const = default;

  std::uint64_t membership = 0;  ///< These three: what an oracle was really asked in this run.
  std::uint64_t equivalence = 0;
  std::uint64_t implication = 0;
  std::uint64_t remembered = 0;  ///< Answered from earlier answers to the same question.
  std::uint64_t deduced = 0;     ///< Answered by logic.
  std::uint64_t retried = 0;     ///< Calls sent again after a lost reply.
  std::uint64_t repeated = 0;    ///< Of those asked, the deliberate repeats.
  std::uint64_t total = 0;       ///< Asked over this run and all that it resumed.
  std::uint64_t checks = 0;      ///< Of those asked, the ones that only checked a finished concept.
  /// Of those asked, the ones that only checked the set-up or ran a case again to be sure of it.
  std::uint64_t controls = 0;
};

/// What a run cost besides questions.
struct Effort {
  bool operator==(const Effort&) const = default;

  double learner_seconds = 0;
  double oracle_seconds = 0;        ///< Spent waiting for answers, the wire included.
  double longest_wait_seconds = 0;  ///< The longest that the learner took to find a question.
  std::uint64_t rules_sent = 0;     ///< Rules or conditions, over all equivalence queries.
  std::uint64_t largest_hypothesis = 0;
};

struct LearnedRule {
  bool operator==(const LearnedRule&) const = default;

  Rule rule;
  bool certain = false;  ///< It follows from the background and from verdicts of "holds".
  std::optional<std::uint64_t> support;  ///< For a table: the rows that have the premise.
  std::string note;                      ///< The oracle's reason for a "no" that this explains.
};

/// Proof that a target is not Horn: positives whose intersection is negative.
struct Witness {
  bool operator==(const Witness&) const = default;

  std::vector<Example> positives;  ///< Two, where two are enough.
  Example negative;
};

/// What a learner of rules found.
struct RuleFindings {
  [[nodiscard]] HornTheory theory() const;
  bool operator==(const RuleFindings&) const = default;

  std::vector<LearnedRule> rules;  ///< The canonical basis.
  bool truncated = false;          ///< A cap left rules out.
  HornTheory certain_rules;        ///< Unless every rule is certain: the basis of what is certain.
  HornTheory open_rules;           ///< Rules on which the oracle could not tell.
  std::vector<Witness> witnesses;
  /// Known at the start: the background, and what holds of the values of one feature.
  HornTheory given_rules;
};

/// A concept offered where none fits every answer.
struct Compromise {
  bool operator==(const Compromise&) const = default;

  std::string role;  ///< "complete", "consistent" or "accurate".
  Conjunction conjunction;
  std::uint64_t missed_positives = 0;
  std::uint64_t covered_negatives = 0;
};

/// Which of the concepts that fit the answers have a say on a new instance.
enum class Voters : std::uint8_t {
  kAll,       ///< The whole version space.
  kSpecific,  ///< S alone.
  kNone,      ///< Only an instance that was answered has a label.
};

/// "all", "specific" or "none".
std::string_view name_of(Voters voters);

/// What a learner of concepts found.
struct ConceptFindings {
  bool operator==(const ConceptFindings&) const = default;

  Language language = Language::kConjunctions;
  std::optional<Conjunction> specific;  ///< S; none before the first positive.
  std::vector<Conjunction> general;     ///< G, or its first members.
  bool general_truncated = false;
  std::string version_space_size;  ///< In decimal; as "2^N" where that would be too long.
  bool size_is_estimate = false;
  std::vector<Instance> negatives;
  std::vector<Instance> positives;  ///< Only where S does not stand for them.
  std::size_t tolerance = 0;        ///< How many answers a hypothesis may contradict.
  std::optional<Instance> next_question;
  std::vector<Compromise> compromises;
  Voters voters = Voters::kAll;
};

/// What a learner of constraints found.
struct LearnedConstraints {
  bool operator==(const LearnedConstraints&) const = default;

  std::vector<Constraint> constraints;
  std::vector<Condition> never_worked;  ///< For each feature that has some: values in no positive.
  /// Pairs of flags whose order on a command line was seen to matter; the earlier feature first.
  std::vector<std::pair<std::size_t, std::size_t>> order_matters;
};

struct Result {
  bool operator==(const Result&) const = default;

  std::string learner;  ///< As on the command line: "horn", "candidate-elimination".
  Status status = Status::kStopped;
  Guarantee guarantee;
  Schema schema;
  /// Where `schema` lists the attributes of a Scaling: the features as they were declared.
  Schema declared;
  std::string concept_name;  ///< What a positive is: "a dolphin".
  /// Whatever its form, constraints_of() in form.h gives it as constraints.
  std::variant<RuleFindings, ConceptFindings, LearnedConstraints> findings;
  /// Where inconsistent: a minimal set of answers, and of given or confirmed rules, that clash.
  std::vector<Example> conflict;
  HornTheory conflict_rules;
  std::vector<Instance> unanswered;  ///< Instances on which the oracle could not tell.
  std::vector<std::string> notes;    ///< Sentences for the user: why it stopped, what to do next.
  QueryCounts queries;
  Effort effort;
  std::uint64_t seed = 0;
  std::string store;            ///< Where the answers are kept, if anywhere.
  std::string resume;           ///< Where stopped: the command that carries on.
  bool nothing_worked = false;  ///< It stopped by itself, since no case got a yes.
  /// Its constraints were confirmed as sentences, so its text has those same sentences.
  bool is_in_sentences = false;
};

/// The rules, the constraints, or S (the empty concept before the first positive).
Hypothesis hypothesis_of(const Result& result);

/// For a result of a learner of constraints.
template <typename SomeResult>
auto& learned_constraints(SomeResult& result) {
  return std::get<LearnedConstraints>(result.findings);
}

/// The canonical basis of `theory`, with the rules that `certain` entails marked as certain.
RuleFindings rule_findings(const HornTheory& theory, const HornTheory& certain);

}  // namespace querist
