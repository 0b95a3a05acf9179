#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <variant>

#include "querist/oracles/human/wording.h"
#include "querist/oracles/interfaces/dialogue.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// A case to label or a rule to judge, over the learner's schema.
struct Question {
  /// The same for a retry of the same request, even in another process, and otherwise new.
  std::string id;
  std::variant<Instance, Rule> subject;
};

/// All that a person can be shown at one moment.
struct DeskView {
  std::uint64_t version = 0;  ///< Grows with every change.
  std::optional<Question> question;
  /// Null until a learner shows some; one that knows no Dialogue never does.
  std::shared_ptr<const Progress> progress;
  std::uint64_t progress_version = 0;
  bool learner_has_left = false;  ///< It listened, and no longer does.
  /// No answer or wish has gone out since `progress` came, so its history can be revised.
  bool is_settled = false;
};

/// The rules that a counterexample must obey.
HornTheory certain_rules_of(const DeskView& view, const Wording& wording);

/// Where a learner's calls meet a person: a call waits here until the page or the terminal brings
/// its answer. Thread-safe.
class Desk final : public MembershipOracle, public ImplicationOracle, public Dialogue {
 public:
  explicit Desk(Wording wording) : wording_(std::move(wording)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override;
  Finding confirm(const Rule& rule, const Request& request) override;
  bool show(const Progress& progress) override;
  void listen(const std::function<void(const Wish&)>& on_wish, std::stop_token until) override;

  [[nodiscard]] const Wording& wording() const { return wording_; }
  [[nodiscard]] DeskView view() const;
  /// `on_change` is called with no lock held. Set it before any other call.
  void watch(std::function<void()> on_change) { on_change_ = std::move(on_change); }
  /// Called after the last progress of a run. The learner, which may be about to end this process,
  /// waits until it returns. Set it before any other call.
  void before_leaving(std::function<void()> farewell) { farewell_ = std::move(farewell); }

  /// Each returns false, and does nothing, where what it refers to is no longer on show.
  bool answer(const std::string& question_id, Label label);
  bool answer(const std::string& question_id, Finding finding);
  bool wish(const Wish& wish);

 private:
  using Reply = std::variant<Label, Finding>;
  struct Waiting {
    Question question;
    std::optional<Reply> reply;
    bool is_dismissed = false;
    bool is_outdated = false;  ///< A wish has gone out, so the learner is about to cancel it.
  };

  Reply ask(std::variant<Instance, Rule> subject, std::uint64_t content, const Request& request);
  bool deliver(const std::string& question_id, Reply reply);
  [[nodiscard]] Waiting* on_show() const;
  [[nodiscard]] bool can_be_granted(const Wish& wish) const;
  void publish(std::unique_lock<std::mutex>& lock);

  const Wording wording_;
  std::function<void()> on_change_ = [] {};
  std::function<void()> farewell_ = [] {};

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  DeskView view_;
  // The newest is on show: a cancelled call may linger for a moment after the next has come.
  std::list<Waiting*> waiting_;
  std::deque<Wish> wishes_;
  std::uint64_t newest_listener_ = 0;
};

/// 32 hexadecimal digits that nobody can guess.
std::string unguessable_token();

}  // namespace querist
