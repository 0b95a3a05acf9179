#include "querist/bench/referee.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <mutex>

#include "querist/formats/constraints_file.h"
#include "querist/formats/json.h"
#include "querist/formats/json/reader.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/oracles/interfaces/effort_meter.h"
#include "querist/oracles/interfaces/question.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr const char* kLearnersOutput = "the learner's output";

Constraints constraints_in_json(const JsonNode& node, const Schema& schema) {
  const JsonReader reader(schema);
  if (!node["constraints"].is_null()) {
    return {node["constraints"].list(
        [&](const JsonNode& each) { return reader.constraint(each).never; })};
  }
  if (!node["rules"].is_null())
    return constraints_of(Hypothesis(reader.rules(node["rules"])), schema);
  if (node["concept"].is_null()) node.fail(R"(expected "constraints", "rules" or "concept")");
  return constraints_of(reader.conjunction(node["concept"]), schema);
}

Constraints constraints_in_output(std::string_view output, const Schema& schema) {
  try {
    if (output.starts_with('{')) {
      const boost::json::value json = parse_json(output, kLearnersOutput);
      return constraints_in_json(JsonNode(json), schema);
    }
    const ConstraintsFile file = parse_constraints(output, kLearnersOutput, schema);
    // Any stray word reads as the declaration of a feature.
    if (file.constraints.empty())
      throw InputError(
          R"(the learner's output has no constraint; for none, print {"constraints": []})");
    return forbidden_by(file.constraints);
  } catch (const InputError& fault) {
    throw Error(fmt::format("{} (a learner prints just its result to stdout)", fault.what()));
  }
}

}  // namespace

class Referee::Counter {
 public:
  Counter(Oracle oracle, std::optional<std::uint64_t> most, std::function<void()> when_spent)
      : exact(std::move(oracle)), max_questions_(most), on_spent_(std::move(when_spent)) {}

  Reply answer(const Question& question) {
    const std::scoped_lock lock(mutex);
    if (max_questions_ && queries.asked() + question.size() > *max_questions_) {
      on_spent_();
      throw Interrupted(
          fmt::format("The budget of {} is spent.", counted(*max_questions_, "question")));
    }
    Reply reply = timed_answer(question);
    count(question, queries);
    if (const Hypothesis* hypothesis = question.hypothesis()) {
      const bool is_whole = !question.excused.all && question.excused.instances.empty();
      note_offer(constraints_of(*hypothesis, exact.description.schema), size_of(*hypothesis),
                 is_whole && reply.judgement.verdict == Verdict::kHolds);
    }
    return reply;
  }

  [[nodiscard]] Result result_with(const Constraints& hypothesis, Status status) const {
    Result result{.learner = "outside", .status = status, .schema = exact.description.schema};
    result.queries = queries;
    result.queries.total = queries.asked();
    result.effort = meter_.so_far();
    result.findings = LearnedConstraints{annotated(hypothesis, status == Status::kExact)};
    return result;
  }

  const Oracle exact;
  std::mutex mutex;
  QueryCounts queries;
  Constraints last_offer;
  std::optional<Constraints> confirmed;
  std::string snapshots;

 private:
  Reply timed_answer(const Question& question) {
    const EffortMeter::Waiting waiting(meter_);
    return ask(exact, question);
  }

  void note_offer(Constraints hypothesis, std::uint64_t size, bool holds) {
    meter_.note_hypothesis(size);
    last_offer = std::move(hypothesis);
    if (holds) confirmed = last_offer;
    const std::uint64_t before = queries.asked() - 1;
    if (before < next_snapshot_) return;
    next_snapshot_ = before + 1 + (before / 3);
    boost::json::array list;
    for (const Conjunction& never : last_offer.forbidden)
      list.push_back(to_json(Constraint{never}, exact.description.schema));
    snapshots += json_line(boost::json::object{{"format_version", kJsonFormatVersion},
                                               {"questions", before},
                                               {"constraints", std::move(list)}});
  }

  std::optional<std::uint64_t> max_questions_;
  std::function<void()> on_spent_;
  EffortMeter meter_;
  std::uint64_t next_snapshot_ = 0;
};

Referee::Referee(Oracle exact, std::optional<std::uint64_t> max_questions,
                 std::function<void()> on_spent)
    : counter_(std::make_shared<Counter>(std::move(exact), max_questions, std::move(on_spent))) {}

Oracle Referee::oracle() const {
  return intercepted(counter_->exact,
                     [counter = counter_](const Oracle&, const Question& question) {
                       return counter->answer(question);
                     });
}

Result Referee::result(std::string_view output) const {
  const std::scoped_lock lock(counter_->mutex);
  const Schema& schema = counter_->exact.description.schema;
  const std::optional<Constraints>& confirmed = counter_->confirmed;
  output = trimmed(output);
  if (output.empty() && !confirmed)
    throw Error("the learner printed no result, and the oracle confirmed no hypothesis");
  const Constraints hypothesis =
      output.empty() ? *confirmed : constraints_in_output(output, schema);
  const bool is_confirmed = confirmed && !find_difference(*confirmed, hypothesis, schema);
  Result ended =
      counter_->result_with(hypothesis, is_confirmed ? Status::kExact : Status::kApproximate);
  ended.guarantee =
      is_confirmed ? Guarantee{GuaranteeKind::kProved, {}, "The oracle confirmed this result."}
                   : Guarantee{GuaranteeKind::kNone, {}, "The oracle did not confirm this result."};
  return ended;
}

Result Referee::stopped_result(const std::string& reason) const {
  const std::scoped_lock lock(counter_->mutex);
  Result stopped = counter_->result_with(counter_->last_offer, Status::kStopped);
  stopped.notes = {reason};
  return stopped;
}

std::string Referee::snapshots() const {
  const std::scoped_lock lock(counter_->mutex);
  return counter_->snapshots;
}

}  // namespace querist
