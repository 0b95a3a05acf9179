#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "querist/oracles/human/wording.h"
#include "querist/oracles/interfaces/dialogue.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// A case to label, a rule to judge or a combination that may occur, over the learner's schema.
struct DeskQuestion {
  /// The same for a retry of the same request, even in another process, and otherwise new.
  std::string id;
  using Subject = std::variant<Instance, Rule, Conjunction>;
  Subject subject;
  PutAs put_as = PutAs::kSome;
};

/// All that a person can be shown at one moment.
struct DeskView {
  std::uint64_t version = 0;  ///< Grows with every change.
  /// That of the learner which called last. The question and the progress are over its schema.
  std::shared_ptr<const Wording> wording;
  std::optional<DeskQuestion> question;
  /// Null until a learner shows some; one that knows no Dialogue never does.
  std::shared_ptr<const Progress> progress;
  std::uint64_t progress_version = 0;
  bool learner_has_left = false;  ///< It listened, and no longer does.
  /// No answer or instruction has gone out since `progress` came, so its history can be revised.
  bool is_settled = false;
};

/// The rules that a counterexample must obey.
HornTheory certain_rules_of(const DeskView& view, const Wording& wording);

/// What an undo would reverse, such as "your last answer"; null for nothing.
const char* undo_words(const Progress& progress);

/// Where a combination is shown as the rule that forbids it, a yes means that it cannot occur. This
/// turns a label either way between the two readings.
Label as_shown(const Conjunction& combination, PutAs put_as, Label label);

/// Where a learner's calls meet a person: a call waits here until the page or the terminal brings
/// its answer. Thread-safe.
class Desk {
 public:
  using Reply = std::variant<Label, Judgement>;

  explicit Desk(const Wording& wording)
      : wording_(wording), view_{.wording = std::make_shared<Wording>(wording)} {}

  /// Only for what takes the features as written: the rest needs DeskView::wording.
  [[nodiscard]] const Wording& wording() const { return wording_; }
  [[nodiscard]] DeskView view() const;
  /// `on_change` is called with no lock held. Set it before any other call.
  void watch(std::function<void()> on_change) { on_change_ = std::move(on_change); }
  /// Called after the last progress of a run. The learner, which may be about to end this process,
  /// waits until it returns. Set it before any other call.
  void before_leaving(std::function<void()> farewell) { farewell_ = std::move(farewell); }

  /// Each returns false, and does nothing, where what it refers to is no longer on show. A label is
  /// what the person said to the question as it was shown.
  bool answer(const std::string& question_id, Label label);
  bool answer(const std::string& question_id, Judgement judgement);
  bool instruct(Instruction instruction);
  bool undo();
  /// The answer that a question got here.
  [[nodiscard]] std::optional<Reply> reply_to(const std::string& question_id) const;

 private:
  friend class DeskCaller;
  using SharedWording = std::shared_ptr<const Wording>;

  struct Waiting {
    DeskQuestion question;
    std::optional<Reply> reply;
    bool is_dismissed = false;
    /// An instruction has gone out, so the learner is about to cancel it.
    bool is_outdated = false;
  };

  Reply ask(const SharedWording& wording, DeskQuestion::Subject subject, std::uint64_t content,
            const Request& request);
  void show(const SharedWording& wording, const Progress& progress);
  void listen(const std::function<void(const Instruction&)>& on_instruction, std::stop_token until);
  bool deliver(const std::string& question_id, Reply reply);
  [[nodiscard]] Waiting* on_show() const;
  [[nodiscard]] bool can_be_granted(const Instruction& instruction) const;
  [[nodiscard]] const Answer* answer_on_show(std::int64_t id) const;
  void require_no_run() const;
  void adopt(const SharedWording& wording);
  void admit(const Progress& progress);
  void publish(std::unique_lock<std::mutex>& lock);

  const Wording wording_;
  std::function<void()> on_change_ = [] {};
  std::function<void()> farewell_ = [] {};

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  DeskView view_;
  // The newest is on show: a cancelled call may linger for a moment after the next has come.
  std::list<Waiting*> waiting_;
  std::deque<Instruction> instructions_;
  std::uint64_t newest_listener_ = 0;
  bool is_listened_to_ = false;
  std::chrono::steady_clock::time_point reserved_until_;  // For a learner that is about to listen.
  std::map<std::string, Reply> replies_;
};

/// A desk as the oracle of learners that see the schema of one wording.
class DeskCaller final : public MembershipOracle,
                         public ImplicationOracle,
                         public CombinationOracle,
                         public Dialogue {
 public:
  DeskCaller(std::shared_ptr<Desk> desk, const Wording& wording)
      : desk_(std::move(desk)), wording_(std::make_shared<Wording>(wording)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override;
  Judgement confirm(const Rule& rule, const Request& request) override;
  Label can_occur(const Conjunction& combination, const Request& request) override;
  bool show(const Progress& progress) override {
    desk_->show(wording_, progress);
    return true;
  }
  void listen(const std::function<void(const Instruction&)>& on_instruction,
              std::stop_token until) override {
    desk_->listen(on_instruction, std::move(until));
  }

 private:
  std::shared_ptr<Desk> desk_;
  std::shared_ptr<const Wording> wording_;
};

/// 32 hexadecimal digits that nobody can guess.
std::string unguessable_token();

}  // namespace querist
