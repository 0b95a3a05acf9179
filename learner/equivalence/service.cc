#include "querist/learner/equivalence/service.h"

#include <fmt/core.h>

#include <mutex>
#include <unordered_set>

#include "querist/learner/session/recorder.h"
#include "querist/learner/session/scrutiny.h"
#include "querist/logic/notation.h"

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
        context_(context) {
    for (const Answer& answer : log_.answers()) {
      if (answer.kind == QuestionKind::kMembership && !answer.is_retracted)
        show(answer.example->instance);
    }
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Instance> open;
    std::unordered_set<Instance> in_batch;
    for (const Instance& instance : instances) {
      const bool is_wanted = log_.on(instance).size() <= request.repetition;
      if (is_wanted && in_batch.insert(instance).second) open.push_back(instance);
    }
    Control control;
    const std::stop_callback relay(cancellation, [&] { control.stop("cancelled"); });
    Recorder(setup_, log_, control, [] {}).classify(behind_, open);
    std::vector<Classification> answers;
    for (const Instance& instance : instances) {
      const AnswerLog::Ids ids = log_.on(instance);
      const Example& answer =
          *log_.at(ids[std::min<std::size_t>(request.repetition, ids.size() - 1)]).example;
      answers.push_back({answer.label, answer.note});
      show(instance);
    }
    return answers;
  }

  [[nodiscard]] std::string account() const {
    return fmt::format("The sampling service has put {} to {}.",
                       counted(log_.asked() - asked_before_, "membership question"), behind_.name);
  }

  std::stop_token cancellation;

 private:
  void show(const Instance& instance) {
    if (shown_.insert(instance).second)
      context_.examples.push_back(log_.majority_example(instance));
  }

  Oracle behind_;
  SessionSetup setup_;
  AnswerLog log_;
  std::uint64_t asked_before_;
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
        membership_(scrutinised(behind, context_.schema), options, context_),
        is_reliable_(behind.description.is_reliable) {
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

  Finding check(const Hypothesis& hypothesis, const Excusal& excused,
                const Request& request) override {
    const std::scoped_lock lock(mutex_);
    if (std::holds_alternative<HornTheory>(hypothesis) && !is_boolean(context_.schema)) {
      throw InputError("rules need Boolean features: serve this oracle with --scale");
    }
    membership_.cancellation = request.cancellation;
    Finding finding = tester_->check(hypothesis, excused, request);
    if (!finding.guarantee) return finding;
    finding.guarantee->statement += " " + membership_.account();
    if (!is_reliable_) finding.guarantee->assumes.emplace_back(kEveryAnswerIsRight);
    return finding;
  }

 private:
  std::mutex mutex_;
  Context context_;
  LoggedMembership membership_;
  bool is_reliable_;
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
