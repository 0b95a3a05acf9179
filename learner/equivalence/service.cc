#include "querist/learner/equivalence/service.h"

#include <fmt/core.h>

#include <mutex>
#include <unordered_set>

#include "querist/learner/session/recorder.h"
#include "querist/learner/session/repetition.h"
#include "querist/learner/session/scrutiny.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::tester {
namespace {

/// Stands to the tester as a session's memory does to a learner, but has no line of questions to
/// replay: every logged answer is an example from the start.
class LoggedMembership final : public MembershipOracle {
 public:
  LoggedMembership(Oracle behind, const TestingServiceOptions& options, Context& context)
      : behind_(std::move(behind)),
        setup_{.schema = context.schema, .jobs = options.jobs, .store = options.store},
        log_(setup_.store ? AnswerLog(*setup_.store) : AnswerLog(std::vector<Answer>())),
        asked_before_(log_.asked()),
        repetition_(options.repeat_confidence, options.assumed_noise),
        context_(context) {
    setup_.repeat_confidence = options.repeat_confidence;
    for (const Answer& answer : log_.answers()) {
      if (answer.kind == QuestionKind::kMembership && !answer.is_retracted) {
        stored_.push_back(answer.example->instance);
      }
    }
  }

  /// Makes examples of the answers that the store brought.
  void show_stored() {
    show(stored_);
    stored_.clear();
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Instance> open;
    std::unordered_set<Instance> in_batch;
    for (const Instance& instance : instances) {
      const bool is_wanted = log_.on(instance).size() <= request.repetition;
      if (is_wanted && in_batch.insert(instance).second) open.push_back(instance);
    }
    with_recorder([&](Recorder& recorder) { recorder.classify(behind_, open); });
    show(instances);
    std::vector<Classification> answers;
    for (const Instance& instance : instances) {
      const AnswerLog::Ids ids = log_.on(instance);
      const Example& answer =
          *log_.at(ids[std::min<std::size_t>(request.repetition, ids.size() - 1)]).example;
      answers.push_back({answer.label, answer.note});
    }
    return answers;
  }

  [[nodiscard]] std::string account() const {
    return fmt::format("The sampling service has put {} to {}.",
                       counted(log_.asked() - asked_before_, "membership question"), behind_.name);
  }

  /// Adds what a verdict of the tester rests on. Returns whether the verdict is still worth
  /// anything.
  bool qualify(Guarantee& guarantee) const {
    if (behind_.description.is_reliable) return true;
    if (setup_.repeat_confidence) {
      return guarantee.kind == GuaranteeKind::kNone ||
             repetition_.qualify(guarantee, log_, "sampled ");
    }
    if (!log_.shows_noise()) {
      guarantee.assumes.emplace_back(kEveryAnswerIsRight);
      return true;
    }
    guarantee = {.statement = fmt::format(
                     "The sampled oracle has given one question both answers, so others may be "
                     "wrong too; {} guards against that.",
                     setting_names().repeat_in_sampling)};
    return false;
  }

  std::stop_token cancellation;

 private:
  template <typename Ask>
  void with_recorder(Ask ask) {
    Control control;
    const std::stop_callback relay(cancellation, [&] { control.stop("cancelled"); });
    Recorder recorder(setup_, log_, control, [] {});
    ask(recorder);
  }

  /// The tester sees a label only once the repeats have settled it.
  void show(std::span<const Instance> instances) {
    std::vector<Instance> fresh;
    std::unordered_set<Instance> in_batch;
    for (const Instance& instance : instances) {
      if (!shown_.contains(instance) && in_batch.insert(instance).second) fresh.push_back(instance);
    }
    with_recorder([&](Recorder& recorder) { repetition_.settle(recorder, log_, behind_, fresh); });
    for (const Instance& instance : fresh) {
      shown_.insert(instance);
      repetition_.note_settled(log_.tally(instance));
      context_.examples.push_back(log_.majority_example(instance));
    }
  }

  Oracle behind_;
  SessionSetup setup_;
  AnswerLog log_;
  std::uint64_t asked_before_;
  Repetition repetition_;
  std::vector<Instance> stored_;
  Context& context_;
  std::unordered_set<Instance> shown_;
};

class TestingService final : public MembershipOracle, public EquivalenceOracle {
 public:
  TestingService(const Oracle& behind, TestingServiceOptions options)
      : context_{.schema = behind.description.schema,
                 .certain_rules = behind.description.background,
                 .pool = behind.description.pool,
                 .seed = options.seed,
                 .announce = std::move(options.announce)},
        membership_(scrutinised(behind, context_.schema), options, context_) {
    context_.membership = &membership_;
    context_.checkpoint = [this] { throw_if_cancelled(membership_.cancellation); };
    tester_ = make_tester(context_, std::move(options.plan));
  }
  TestingService(const TestingService&) = delete;
  TestingService& operator=(const TestingService&) = delete;
  ~TestingService() override { context_.announce(membership_.account()); }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    const std::scoped_lock lock(mutex_);
    membership_.cancellation = request.cancellation;
    return membership_.classify(instances, request);
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& request) override {
    const std::scoped_lock lock(mutex_);
    if (form_of(hypothesis) == Form::kRules && !is_boolean(context_.schema)) {
      throw InputError("rules need Boolean features, and this oracle has others");
    }
    membership_.cancellation = request.cancellation;
    membership_.show_stored();
    Judgement judgement = tester_->check(hypothesis, excused, request);
    if (!judgement.guarantee) return judgement;
    if (!membership_.qualify(*judgement.guarantee) && judgement.verdict == Verdict::kHolds) {
      judgement.verdict = Verdict::kNoneFound;
    }
    judgement.guarantee->statement += " " + membership_.account();
    return judgement;
  }

 private:
  std::mutex mutex_;
  Context context_;
  LoggedMembership membership_;

  std::unique_ptr<EquivalenceOracle> tester_;
};

}  // namespace
}  // namespace querist::tester

namespace querist {

void require_sampleable(const Oracle& behind) {
  if (!behind.membership || behind.description.is_person) {
    throw InputError(
        fmt::format("sampling needs a machine that answers membership questions, which {} is not",
                    behind.name));
  }
}

Oracle testing_service(Oracle behind, TestingServiceOptions options) {
  require_sampleable(behind);
  const auto service = std::make_shared<tester::TestingService>(behind, std::move(options));
  Description& description = behind.description;
  description.oracle_id = "sample:" + former_identity_of(behind);
  if (!description.declared_id.empty()) description.declared_id.insert(0, "sample:");
  description.is_fast = false;
  description.honours_excusals = description.knows_envelope = true;
  description.concurrency = 1;
  return {.name = "sample:" + behind.name,
          .description = std::move(description),
          .membership = service,
          .equivalence = service};
}

}  // namespace querist
