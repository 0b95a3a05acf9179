#include "querist/learner/session/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <thread>

#include "querist/learner/session/store_cells.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

/// The most values in one call to a fast oracle, which keeps a message far below its limit.
constexpr std::size_t kBatchValues = std::size_t{1} << 20;

double seconds_in(std::chrono::steady_clock::duration span) {
  return std::chrono::duration<double>(span).count();
}

std::string equivalence_key(const Digest& digest) { return "equivalence " + cells::write(digest); }

/// The replies of calls that run on threads of their own.
class Replies {
 public:
  struct Reply {
    std::size_t place = 0;
    std::vector<Classification> classifications;
    std::exception_ptr failure;
  };

  void start(std::size_t place, const std::function<std::vector<Classification>()>& call) {
    threads_.emplace(place, [this, place, call] {
      Reply reply{place};
      try {
        reply.classifications = call();
      } catch (...) {
        reply.failure = std::current_exception();
      }
      const std::scoped_lock lock(mutex_);
      arrived_.push_back(std::move(reply));
      arrival_.notify_one();
    });
  }

  Reply next() {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, [this] { return !arrived_.empty(); });
    Reply reply = std::move(arrived_.front());
    arrived_.pop_front();
    lock.unlock();
    threads_.erase(reply.place);
    return reply;
  }

  [[nodiscard]] std::size_t in_flight() const { return threads_.size(); }

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Reply> arrived_;
  std::map<std::size_t, std::jthread> threads_;
};

}  // namespace

/// Books the time before it to the learner, and its own lifetime to the oracle.
class Recorder::Waiting {
 public:
  explicit Waiting(Recorder& recorder) : recorder_(recorder) {
    Effort& effort = recorder_.effort_;
    const double thought = seconds_in(start_ - recorder_.last_answer_);
    effort.learner_seconds += thought;
    effort.longest_wait_seconds = std::max(effort.longest_wait_seconds, thought);
  }
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;
  ~Waiting() {
    recorder_.last_answer_ = Clock::now();
    recorder_.effort_.oracle_seconds += seconds_in(recorder_.last_answer_ - start_);
  }

 private:
  Recorder& recorder_;
  Clock::time_point start_ = Clock::now();
};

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
  const Clock::time_point start = Clock::now();
  before_asking_();
  last_answer_ += Clock::now() - start;  // What listeners do is not the learner's time.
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
  Call call{instances.first(size), fmt::format("membership {:016x} {}", hash, repetition)};
  call.request = request_for(oracle, call.key);
  call.request.repetition = static_cast<std::uint32_t>(repetition);
  return call;
}

void Recorder::record(const Oracle& oracle, const Call& call,
                      std::vector<Classification> classifications) {
  std::vector<Answer> answers;
  for (std::size_t i = 0; i < call.instances.size(); ++i) {
    const auto row = pool_names_.find(call.instances[i]);
    answers.push_back({.example = Example{call.instances[i], classifications[i].label,
                                          row != pool_names_.end() ? row->second : "",
                                          std::move(classifications[i].note)},
                       .source = oracle.name,
                       .timed_out = classifications[i].timed_out,
                       .giver = giver_for(oracle)});
  }
  counts_.membership += answers.size();
  if (call.request.repetition > 0) counts_.repeated += answers.size();
  log_.append(std::move(answers), call.key);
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
    const Call call = next_call(oracle, instances, 0);
    std::vector<Classification> classifications;
    {
      const Waiting waiting(*this);
      classifications = oracle.membership->classify(call.instances, call.request);
    }
    record(oracle, call, std::move(classifications));
    instances = instances.subspan(call.instances.size());
  }
}

void Recorder::classify_at_once(const Oracle& oracle, std::span<const Instance> instances) {
  const Waiting waiting(*this);
  std::deque<Call> calls;
  Replies replies;
  std::exception_ptr first_failure;
  const auto has_next = [&] { return !first_failure && calls.size() < instances.size(); };
  while (has_next() || replies.in_flight() > 0) {
    try {
      if (has_next() && replies.in_flight() < jobs_for(oracle)) {
        calls.push_back(next_call(oracle, instances.subspan(calls.size()), replies.in_flight()));
        replies.start(calls.size() - 1, [&oracle, &call = calls.back()] {
          return oracle.membership->classify(call.instances, call.request);
        });
      } else {
        Replies::Reply reply = replies.next();
        if (reply.failure) std::rethrow_exception(reply.failure);
        record(oracle, calls[reply.place], std::move(reply.classifications));
      }
    } catch (const Interrupted&) {
      if (!first_failure) first_failure = std::current_exception();
    } catch (...) {
      first_failure = std::current_exception();  // A fault matters more than an interruption.
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

Answer Recorder::ask_equivalence(const Oracle& oracle, Answer answer,
                                 const std::function<Finding(const Request&)>& ask) {
  static_cast<void>(allowance(0));
  const Request request = request_for(oracle, equivalence_key(answer.digest));
  const Waiting waiting(*this);
  Finding finding = ask(request);
  answer.kind = QuestionKind::kEquivalence;
  answer.example = std::move(finding.counterexample);
  answer.verdict = finding.verdict;
  answer.guarantee = std::move(finding.guarantee);
  answer.source = oracle.name;
  return answer;
}

Finding Recorder::log_equivalence(Answer answer) {
  ++counts_.equivalence;
  effort_.rules_sent += answer.hypothesis_size;
  effort_.largest_hypothesis =
      std::max<std::uint64_t>(effort_.largest_hypothesis, answer.hypothesis_size);
  Finding finding{answer.verdict, answer.example, answer.guarantee};
  const std::string key = equivalence_key(answer.digest);
  log_.append({std::move(answer)}, key);
  return finding;
}

Finding Recorder::check(const Oracle& oracle, const Hypothesis& hypothesis, const Excusal& excused,
                        const Digest& digest) {
  Answer answer =
      ask_equivalence(oracle, {.digest = digest, .hypothesis_size = size_of(hypothesis)},
                      [&](const Request& request) {
                        return oracle.equivalence->check(hypothesis, excused, request);
                      });
  if (answer.verdict != Verdict::kRefuted) answer.hypothesis = hypothesis;
  return log_equivalence(std::move(answer));
}

Finding Recorder::check(const Oracle& oracle, const Constraints& hypothesis, const Digest& digest) {
  Answer answer = ask_equivalence(
      oracle, {.digest = digest, .hypothesis_size = hypothesis.forbidden.size()},
      [&](const Request& request) {
        return oracle.constraint_equivalence->check_constraints(hypothesis, request);
      });
  if (answer.verdict != Verdict::kRefuted) answer.constraints = hypothesis;
  return log_equivalence(std::move(answer));
}

Finding Recorder::confirm(const Oracle& oracle, const Rule& rule) {
  static_cast<void>(allowance(0));
  const std::string key = "implication " + cells::write(rule);
  const Request request = request_for(oracle, key);
  Finding finding;
  {
    const Waiting waiting(*this);
    finding = oracle.implication->confirm(rule, request);
  }
  ++counts_.implication;
  log_.append({{.kind = QuestionKind::kImplication,
                .example = finding.counterexample,
                .verdict = finding.verdict,
                .rule = rule,
                .guarantee = finding.guarantee,
                .source = oracle.name,
                .giver = giver_for(oracle)}},
              key);
  return finding;
}

void Recorder::can_occur(const Oracle& oracle, const Conjunction& combination) {
  static_cast<void>(allowance(0));
  const std::string key = "combination " + cells::write(digest_of(combination));
  const Request request = request_for(oracle, key);
  Label label = Label::kUnknown;
  {
    const Waiting waiting(*this);
    label = oracle.combination->can_occur(combination, request);
  }
  ++(has_single_values(combination) ? counts_.membership : counts_.implication);
  log_.append({{.kind = QuestionKind::kCombination,
                .verdict = verdict_on_constraint(label),
                .source = oracle.name,
                .combination = combination,
                .giver = giver_for(oracle)}},
              key);
}

QueryCounts Recorder::counts() const {
  QueryCounts counts = counts_;
  counts.retried = retries_;
  counts.total = log_.asked();
  return counts;
}

Effort Recorder::effort() const {
  Effort effort = effort_;
  effort.learner_seconds += seconds_in(Clock::now() - last_answer_);
  return effort;
}

}  // namespace querist
