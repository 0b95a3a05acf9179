#include "querist/learner/session/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <thread>
#include <utility>

#include "querist/learner/session/store_cells.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/theory_edit.h"
#include "querist/logic/notation.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

/// The most values in one call to a fast oracle, which keeps a message far below its limit.
constexpr std::size_t kBatchValues = std::size_t{1} << 20;
constexpr std::size_t kIdsReservedAtOnce = 64;

/// Stores keep these keys, beside the ids of the requests that are unanswered.
std::string judgement_key(const Answer& blank) {
  if (blank.rule) return "implication " + cells::write(*blank.rule);
  if (!blank.combination) return "equivalence " + cells::write(blank.digest);
  return fmt::format("combination {}{}", cells::write(digest_of(*blank.combination)),
                     blank.put_as == PutAs::kSome ? "" : name_of(blank.put_as));
}

std::string membership_key(std::uint64_t hash, std::size_t repetition) {
  return fmt::format("membership {:016x} {}", hash, repetition);
}

/// A fault matters more than an interruption.
void keep_worst(const std::exception_ptr& fresh, std::exception_ptr& kept) {
  try {
    std::rethrow_exception(fresh);
  } catch (const Interrupted&) {
    if (!kept) kept = fresh;
  } catch (...) {
    kept = fresh;
  }
}

/// The replies of calls that run on threads of their own.
class Replies {
 public:
  struct Arrival {
    std::size_t place = 0;
    Reply reply;
    std::exception_ptr failure;
  };

  void start(std::size_t place, const std::function<Reply()>& call) {
    threads_.emplace(place, [this, place, call] {
      Arrival arrival{place};
      try {
        arrival.reply = call();
      } catch (...) {
        arrival.failure = std::current_exception();
      }
      const std::scoped_lock lock(mutex_);
      arrived_.push_back(std::move(arrival));
      arrival_.notify_one();
    });
  }

  /// All that have come, once there is one.
  std::deque<Arrival> next() {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, [this] { return !arrived_.empty(); });
    std::deque<Arrival> replies = std::exchange(arrived_, {});
    lock.unlock();
    for (const Arrival& each : replies) threads_.erase(each.place);
    return replies;
  }

  [[nodiscard]] std::size_t in_flight() const { return threads_.size(); }

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Arrival> arrived_;
  std::map<std::size_t, std::jthread> threads_;
};

}  // namespace

Answer blank_answer(const Question& question) {
  Answer blank{.kind = question.kind(), .put_as = question.request.put_as};
  if (question.rule() != nullptr) blank.rule = *question.rule();
  if (question.combination() != nullptr) blank.combination = *question.combination();
  if (question.hypothesis() == nullptr) return blank;
  blank.hypothesis_size = size_of(*question.hypothesis());
  Digest& digest = blank.digest = digest_of(*question.hypothesis(), question.request.edit);
  for (const Instance& instance : question.excused.instances)
    digest = {digest[0] + instance.hash(), digest[1] + mix(1, instance.hash())};
  if (question.excused.all) digest[0] = ~digest[0];
  return blank;
}

Recorder::Recorder(const SessionSetup& setup, AnswerLog& log, Control& control,
                   std::function<void()> before_asking)
    : setup_(setup), log_(log), control_(control), before_asking_(std::move(before_asking)) {
  for (const Example& row : setup.pool) pool_names_.try_emplace(row.instance, row.name);
}

std::uint64_t Recorder::allowance(std::uint64_t in_flight) const {
  control_.checkpoint();
  if (!setup_.max_questions) return std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t spent = counts_.asked() + in_flight;
  if (spent < *setup_.max_questions) return *setup_.max_questions - spent;
  throw Interrupted(
      fmt::format("The budget of {} is spent.", counted(*setup_.max_questions, "question")));
}

std::string Recorder::giver_for(const Oracle& oracle) const {
  return oracle.description.is_person ? setup_.giver : "";
}

Request Recorder::request_for(const Oracle& oracle, const std::string& key) {
  const auto start = EffortMeter::Clock::now();
  before_asking_();
  meter_.leave_out(EffortMeter::Clock::now() -
                   start);  // What listeners do is not the learner's time.
  control_.checkpoint();
  return {.id = log_.request_id(key, !oracle.description.is_fast),
          .cancellation = control_.cancellation(),
          .retries = &retries_};
}

Recorder::Call Recorder::next_call(const Oracle& oracle, std::span<const Instance> instances,
                                   std::size_t in_flight) {
  const std::size_t batch =
      oracle.description.is_fast ? kBatchValues / (setup_.schema.size() + 1) : 1;
  const auto most = std::min<std::uint64_t>({instances.size(), batch, allowance(in_flight)});
  // A request has one repetition number, so a call ends where that changes.
  const std::size_t repetition = log_.on(instances.front()).size();
  std::uint64_t hash = 0;
  std::size_t size = 0;
  for (; size < most && log_.on(instances[size]).size() == repetition; ++size) {
    hash = mix(hash, instances[size].hash());
  }
  Call call{{instances.first(size)}, membership_key(hash, repetition)};
  call.question.request = request_for(oracle, call.key);
  call.question.request.repetition = static_cast<std::uint32_t>(repetition);
  return call;
}

Reply Recorder::wait_for(const Oracle& oracle, const Question& question) {
  const EffortMeter::Waiting waiting(meter_);
  return ask(oracle, question);
}

void Recorder::record(const Oracle& oracle, const std::vector<Call*>& answered, bool is_aside) {
  std::vector<Answer> answers;
  std::vector<std::string> keys;
  for (Call* call : answered) {
    const std::span<const Instance> instances = call->question.instances();
    for (std::size_t i = 0; i < instances.size(); ++i) {
      Classification& given = call->reply.labels[i];
      const auto row = pool_names_.find(instances[i]);
      answers.push_back(
          {.example = Example{instances[i], given.label,
                              row != pool_names_.end() ? row->second : "", std::move(given.note)},
           .source = oracle.name,
           .is_retracted = is_aside,
           .timed_out = given.timed_out,
           .giver = giver_for(oracle),
           .outcome = std::move(given.outcome)});
    }
    count(call->question, counts_);
    keys.push_back(call->key);
  }
  log_.append_together(std::move(answers), keys);
}

void Recorder::reserve_ids(std::span<const Instance> instances) {
  std::vector<std::string> keys;
  for (const Instance& instance : instances) {
    keys.push_back(membership_key(mix(0, instance.hash()), log_.on(instance).size()));
  }
  log_.reserve_ids(keys);
}

std::size_t Recorder::jobs_for(const Oracle& oracle) const {
  if (oracle.description.is_person) return 1;
  return std::max<std::size_t>(1, std::min(setup_.jobs, oracle.description.concurrency));
}

void Recorder::classify(const Oracle& oracle, std::span<const Instance> instances) {
  if (instances.size() > 1 && !oracle.description.is_fast && jobs_for(oracle) > 1) {
    classify_at_once(oracle, instances);
    return;
  }
  while (!instances.empty()) {
    Call call = next_call(oracle, instances, 0);
    call.reply = wait_for(oracle, call.question);
    record(oracle, {&call});
    instances = instances.subspan(call.question.size());
  }
}

void Recorder::run_control(const Oracle& oracle, const Instance& instance) {
  const std::uint64_t repeated = counts_.repeated;
  classify(oracle, {&instance, 1});
  counts_.repeated = repeated;
  ++counts_.controls;
}

void Recorder::run_aside(const Oracle& oracle, const Instance& instance) {
  Call call = next_call(oracle, {&instance, 1}, 0);
  call.question.request.repetition = 0;
  call.reply = wait_for(oracle, call.question);
  record(oracle, {&call}, true);
  ++counts_.controls;
}

void Recorder::classify_at_once(const Oracle& oracle, std::span<const Instance> instances) {
  const EffortMeter::Waiting waiting(meter_);
  std::deque<Call> calls;
  Replies replies;
  std::exception_ptr failure;
  const auto has_next = [&] { return !failure && calls.size() < instances.size(); };
  while (has_next() || replies.in_flight() > 0) {
    try {
      if (has_next() && replies.in_flight() < jobs_for(oracle)) {
        const auto rest = instances.subspan(calls.size());
        if (calls.size() % kIdsReservedAtOnce == 0) {
          reserve_ids(rest.first(std::min(rest.size(), kIdsReservedAtOnce)));
        }
        calls.push_back(next_call(oracle, rest, replies.in_flight()));
        replies.start(calls.size() - 1,
                      [&oracle, &call = calls.back()] { return ask(oracle, call.question); });
        continue;
      }
      std::vector<Call*> answered;
      for (auto& [place, reply, fault] : replies.next()) {
        if (fault) {
          keep_worst(fault, failure);
          continue;
        }
        calls[place].reply = std::move(reply);
        answered.push_back(&calls[place]);
      }
      if (!answered.empty()) record(oracle, answered);
    } catch (...) {
      keep_worst(std::current_exception(), failure);
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void Recorder::judge(const Oracle& oracle, Question question, Answer answer) {
  static_cast<void>(allowance(0));
  const std::string key = judgement_key(answer);
  Request request = request_for(oracle, key);
  request.edit = question.request.edit;
  request.put_as = question.request.put_as;
  question.request = std::move(request);
  Judgement judgement = wait_for(oracle, question).judgement;
  count(question, counts_);
  meter_.note_hypothesis(answer.hypothesis_size);
  answer.example = std::move(judgement.counterexample);
  answer.verdict = judgement.verdict;
  answer.guarantee = std::move(judgement.guarantee);
  answer.source = oracle.name;
  answer.giver = giver_for(oracle);
  if (question.hypothesis() != nullptr && answer.verdict != Verdict::kRefuted)
    answer.hypothesis = *question.hypothesis();
  log_.append({std::move(answer)}, key);
}

QueryCounts Recorder::counts() const {
  QueryCounts counts = counts_;
  counts.retried = retries_;
  counts.total = log_.asked();
  return counts;
}

}  // namespace querist
