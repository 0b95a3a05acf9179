#include "querist/oracles/program/program_oracle.h"

#include <array>
#include <atomic>
#include <boost/json/value.hpp>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "querist/formats/json.h"
#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/hang_limit.h"
#include "querist/oracles/program/protection.h"
#include "querist/oracles/program/reading.h"
#include "querist/system/escape.h"

namespace querist {
namespace program {
namespace {

/// One place for each job. A place is empty, or holds a long-lived program between questions.
class JobSlots {
 public:
  using Slot = std::unique_ptr<Process>;

  explicit JobSlots(std::size_t jobs) : free_(jobs) {}

  Slot take(const std::stop_token& cancellation) {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, cancellation, [this] { return !free_.empty(); });
    throw_if_cancelled(cancellation);
    Slot slot = std::move(free_.back());
    free_.pop_back();
    return slot;
  }

  void give_back(Slot slot) {
    const std::scoped_lock lock(mutex_);
    // A running program is taken before an empty place, so that no more are loaded than needed.
    const auto place = slot ? free_.end() : free_.begin();
    free_.insert(place, std::move(slot));
    freed_.notify_all();
  }

  /// Lets every program end by itself, all at once.
  void say_goodbye() {
    std::vector<std::jthread> farewells;
    for (const Slot& slot : free_) {
      if (slot) farewells.emplace_back(&Process::say_goodbye, slot.get());
    }
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any freed_;
  std::vector<Slot> free_;
};

class ProgramOracle final : public MembershipOracle {
 public:
  explicit ProgramOracle(ProgramOptions options)
      : options_(std::move(options)),
        command_(options_.is_as_typed ? ProgramOptions{.command = {"unused"}} : options_),
        slots_(options_.jobs) {
    if (options_.reason_pattern) reason_pattern_.emplace(*options_.reason_pattern);
    if (options_.is_long_lived && command_.has_places()) {
      throw InputError(
          "with --long-lived the program starts once and reads each instance from "
          "stdin, so its arguments cannot have {} or {name}");
    }
  }
  ProgramOracle(const ProgramOracle&) = delete;
  ProgramOracle& operator=(const ProgramOracle&) = delete;
  ~ProgramOracle() override { slots_.say_goodbye(); }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    for (const Instance& instance : instances) {
      if (const auto problem = instance_problem(instance, options_.schema)) {
        throw InputError("the program takes only values of its features: " + *problem);
      }
    }
    std::vector<Classification> answers(instances.size());
    std::stop_source stop;
    const std::stop_callback pass_on(request.cancellation, [&] { stop.request_stop(); });
    std::atomic<std::size_t> next = 0;
    std::once_flag first_failure;
    std::exception_ptr failure;
    const auto work = [&] {
      try {
        for (std::size_t i = next++; i < instances.size(); i = next++) {
          answers[i] = ask(instances[i], request.repetition > 0, stop.get_token());
        }
      } catch (...) {
        std::call_once(first_failure, [&] { failure = std::current_exception(); });
        stop.request_stop();
      }
    };
    {
      std::vector<std::jthread> others;
      while (others.size() + 1 < std::min(options_.jobs, instances.size()))
        others.emplace_back(work);
      work();
    }
    if (failure) std::rethrow_exception(failure);
    return answers;
  }

 private:
  struct Question {
    const Instance& instance;
    std::vector<std::string> command;
    bool is_repeat = false;
    const std::stop_token& cancellation;
  };

  Classification ask(const Instance& instance, bool is_repeat,
                     const std::stop_token& cancellation) {
    if (!instance.is_complete()) return {Label::kUnknown, "a program needs every feature's value"};
    JobSlots::Slot slot = slots_.take(cancellation);
    try {
      const Question question{
          instance,
          options_.arguments_for ? options_.arguments_for(instance) : command_.filled(instance),
          is_repeat, cancellation};
      Classification answer = protection_.run(question.command, [&](const Sandbox* sandbox) {
        JobSlots::Slot process = std::move(slot);
        Classification given = run(process, question, sandbox);
        slot = std::move(process);
        return given;
      });
      slots_.give_back(std::move(slot));
      if (options_.is_as_typed && answer.label == Label::kNegative) {
        answer.note =
            to_text(Outcome{answer.outcome.kind, answer.outcome.detail}) + "\n" + answer.note;
      }
      return answer;
    } catch (...) {
      slots_.give_back(nullptr);
      throw;
    }
  }

  Classification run(JobSlots::Slot& process, const Question& question, const Sandbox* sandbox) {
    const Instance& instance = question.instance;
    const std::string unasked = process ? process->unasked_output() : "";
    std::optional<double> timeout = options_.timeout;
    if (!timeout && !options_.is_long_lived) timeout = hang_limit_.seconds(question.is_repeat);
    const double limit = timeout.value_or(0);
    // A crash between questions says nothing about the next one.
    if (!process || process->has_crashed()) {
      process = std::make_unique<Process>(question.command, options_.is_long_lived, sandbox,
                                          command_.filled_file(instance));
      if (timeout) *timeout += options_.load_seconds;
    }
    const Run run{options_,        question.command, instance, process->output(),
                  reason_pattern_, reasons_,         limit};
    if (!unasked.empty()) refuse_unasked_output(unasked, run);

    const auto start = std::chrono::steady_clock::now();
    const Event event =
        process->exchange(options_.is_as_typed ? "" : json_line(to_json(instance, options_.schema)),
                          timeout, question.cancellation);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    Classification answer = read_answer(event, run);
    answer.note = process->without_scratch(std::move(answer.note));
    if (answer.timed_out) {
      hang_limit_.note_cut();
    } else {
      hang_limit_.note_finished(taken.count(), answer.label == Label::kPositive);
    }
    if (sandbox != nullptr) refuse_sandbox_fault(answer.note, run);
    if (const auto doubt = doubt_about(event, run); doubt && options_.warn) {
      std::call_once(warned_.at(static_cast<std::size_t>(event.number)), options_.warn, *doubt);
    }
    if (event.kind == Event::Kind::kLine) return answer;
    answer.outcome.has_read_input = process->has_read_input();
    process.reset();
    return answer;
  }

  ProgramOptions options_;
  CommandTemplate command_;
  Protection protection_{options_};
  JobSlots slots_;
  HangLimit hang_limit_;
  Reasons reasons_{options_.schema};
  std::optional<LinePattern> reason_pattern_;
  std::array<std::once_flag, ProgramOptions::ExitCodes().size()> warned_;
};

}  // namespace
}  // namespace program

Oracle program_oracle(ProgramOptions options) {
  options.jobs = std::max<std::size_t>(options.jobs, 1);
  Oracle oracle{.name = printable(command_text(options.command))};
  oracle.description = {.schema = options.schema,
                        .oracle_id = "program " + oracle.name,
                        .concurrency = options.jobs,
                        .needs_controls = true};
  // These change what is run or what counts as a yes, so answers given with them are another
  // oracle's.
  for (const std::string& value : options.omitted) {
    oracle.description.oracle_id += " --omit " + printable(command_text({value}));
  }
  if (!options.template_name.empty())
    oracle.description.oracle_id += " --template " + printable(options.template_name);
  if (options.splits_options) oracle.description.oracle_id += " --split";
  if (options.yes_codes != ProgramOptions().yes_codes) {
    oracle.description.oracle_id += " --yes-codes " + program::codes_text(options.yes_codes);
  }
  oracle.membership = std::make_shared<program::ProgramOracle>(std::move(options));
  return oracle;
}

}  // namespace querist
