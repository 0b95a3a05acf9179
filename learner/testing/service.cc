#include "querist/learner/testing/service.h"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <unordered_set>

#include "querist/learner/session/answer_store.h"
#include "querist/learner/session/scrutiny.h"
#include "querist/logic/notation.h"

namespace querist::tester {
namespace {

/// Stands to the tester as a session's membership oracle does: it remembers, and it counts.
class RememberingMembership final : public MembershipOracle {
 public:
  RememberingMembership(Oracle behind, std::size_t jobs, Context& context)
      : behind_(std::move(behind)),
        jobs_(std::min(jobs, behind_.description.concurrency)),
        context_(context) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Instance> open;
    std::unordered_set<Instance> in_batch;
    for (const Instance& instance : instances) {
      const bool is_wanted = request.repetition > 0 || !known_.contains(instance);
      if (is_wanted && in_batch.insert(instance).second) open.push_back(instance);
    }
    ask(open, request.repetition);
    std::vector<Classification> answers;
    for (const Instance& instance : instances) answers.push_back(known_.at(instance));
    return answers;
  }

  [[nodiscard]] std::string account() const {
    return fmt::format("The sampling service has put {} to {}.",
                       counted(asked_, "membership question"), behind_.name);
  }

  std::stop_token cancellation;

 private:
  void ask(std::span<const Instance> instances, std::uint32_t repetition) {
    const std::size_t step = behind_.description.is_fast ? instances.size() : 1;
    std::vector<std::optional<Classification>> answers(instances.size());
    std::atomic<std::size_t> next = 0;
    std::once_flag first_failure;
    std::exception_ptr failure;
    const auto work = [&] {
      try {
        for (std::size_t at = 0; (at = next.fetch_add(step)) < instances.size();) {
          const Request request{.cancellation = cancellation, .repetition = repetition};
          std::ranges::move(behind_.membership->classify(instances.subspan(at, step), request),
                            answers.begin() + static_cast<std::ptrdiff_t>(at));
        }
      } catch (...) {
        std::call_once(first_failure, [&] { failure = std::current_exception(); });
        next = instances.size();
      }
    };
    {
      std::vector<std::jthread> others;
      while (others.size() + 1 < jobs_ && (others.size() + 1) * step < instances.size()) {
        others.emplace_back(work);
      }
      work();
    }
    for (std::size_t i = 0; i < instances.size(); ++i) {
      if (answers[i]) keep(instances[i], *answers[i]);
    }
    if (failure) std::rethrow_exception(failure);
  }

  void keep(const Instance& instance, const Classification& answer) {
    ++asked_;
    if (known_.insert_or_assign(instance, answer).second) {
      context_.examples.push_back(
          {.instance = instance, .label = answer.label, .note = answer.note});
    }
  }

  Oracle behind_;
  std::size_t jobs_;
  Context& context_;
  std::unordered_map<Instance, Classification> known_;
  std::uint64_t asked_ = 0;
};

class TestingService final : public MembershipOracle, public EquivalenceOracle {
 public:
  TestingService(const Oracle& behind, TestingServiceOptions options)
      : context_{.schema = behind.description.schema,
                 .certain_rules = behind.description.background,
                 .pool = behind.description.pool,
                 .seed = options.seed,
                 .announce = std::move(options.announce)},
        membership_(scrutinised(behind, context_.schema), options.jobs, context_),
        is_reliable_(behind.description.is_reliable) {
    context_.membership = &membership_;
    context_.checkpoint = [this] {
      if (membership_.cancellation.stop_requested()) throw Interrupted("The query was cancelled.");
    };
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
  RememberingMembership membership_;
  bool is_reliable_;
  std::unique_ptr<EquivalenceOracle> tester_;
};

}  // namespace
}  // namespace querist::tester

namespace querist {

Oracle testing_service(Oracle behind, TestingServiceOptions options) {
  if (!behind.membership || behind.description.is_person) {
    throw InputError(
        fmt::format("sampling needs a machine that answers membership questions, which {} is not",
                    behind.name));
  }
  const auto service = std::make_shared<tester::TestingService>(behind, std::move(options));
  Description& description = behind.description;
  description.oracle_id = "sample:" + identity_of(behind);
  description.is_fast = false;
  description.honours_excusals = description.knows_envelope = true;
  description.concurrency = 1;
  return {.name = "sample:" + behind.name,
          .description = std::move(description),
          .membership = service,
          .equivalence = service};
}

}  // namespace querist
