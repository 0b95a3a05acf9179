#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "querist/learner/session/recorder.h"
#include "querist/learner/session/wavering.h"
#include "querist/learner/session/witnesses.h"

namespace querist {

/// Tells a broken run from a rule, for an oracle whose Description needs controls. With any other
/// it does nothing. It lasts for a whole session, over all its learners.
///
/// A call throws StartOver where answers have changed or were set aside, Interrupted once the
/// set-up is known to be broken, and ChangedOracle where stored answers no longer hold.
class Controls {
 public:
  /// `on_answer` hears of each control.
  Controls(const SessionSetup& setup, AnswerLog& log, Recorder& recorder,
           std::function<void(const Answer&)> on_answer);

  [[nodiscard]] bool are_in_force() const;

  /// Before each learner runs. It tries the given examples, and the first time some stored answers.
  void check_start();
  /// Has `ask` put `instances` to the oracle, a few at a time, with the controls and repeats that
  /// are due.
  void supervise(std::span<const Instance> instances,
                 const std::function<void(std::span<const Instance>)>& ask);
  void require_working_set_up() const {
    if (halt_) throw Interrupted(*halt_);
  }
  /// Once a learner has finished: runs again what `result` rests on, and then a case that worked.
  void check_result(const Result& result);

  /// The example with the label that its runs gave, if it had any.
  [[nodiscard]] Example as_run(const Example& given) const;
  /// Whether the last learner's result has passed check_result(), or needs no check.
  [[nodiscard]] bool has_passed() const { return has_passed_ || !are_in_force(); }
  /// Says what the controls found, and takes back what they do not bear out.
  void qualify(Result& result) const;

 private:
  static std::string with_note(const std::string& sentence, const std::string& note);
  Label run(const Instance& instance);
  [[nodiscard]] std::vector<TriedCase> known_cases() const;
  [[nodiscard]] std::vector<std::int64_t> refusals_since_last_yes() const;
  [[nodiscard]] std::vector<Instance> last_that_worked(std::size_t count) const;
  [[nodiscard]] std::string text_of(const Instance& instance) const;

  void try_given_examples();
  void try_stored_answers();
  void check_set_up(const std::optional<Instance>& failed = {});
  void rerun(const TriedCase& known, std::size_t lead);
  void refuse_change(const Instance& instance, std::int64_t first_run, bool worked);
  void notice_wavering();
  void set_hangs_aside();
  [[noreturn]] void halt(std::string cause);
  [[noreturn]] void start_over();
  void say_that_nothing_worked(Result& result) const;

  const SessionSetup& setup_;
  AnswerLog& log_;
  Recorder& recorder_;
  std::function<void(const Answer&)> on_answer_;
  std::int64_t first_fresh_id_;
  std::int64_t next_check_ = 0;  // The first answer at which a streak can be long enough.
  Wavering wavering_;
  std::optional<std::string> halt_;
  std::vector<std::string> notes_;
  std::size_t outages_ = 0;
  bool has_worked_ = false;
  bool has_started_ = false;
  bool has_passed_ = false;
};

}  // namespace querist
