#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "querist/learner/session/answer_store.h"

namespace querist {

/// The membership answers on one instance.
struct Tally {
  [[nodiscard]] std::size_t size() const { return yes + no + unknown; }
  [[nodiscard]] std::size_t lead() const { return yes > no ? yes - no : no - yes; }
  [[nodiscard]] std::size_t outvoted() const { return yes > no ? no : yes; }
  [[nodiscard]] Label majority() const { return yes == no ? Label::kUnknown : label_of(yes > no); }

  std::size_t yes = 0;
  std::size_t no = 0;
  std::size_t unknown = 0;
};

/// The answers of a session in order, indexed by their questions. With a store, every change goes
/// to disk first.
class AnswerLog {
 public:
  using Ids = std::span<const std::int64_t>;

  /// `store` must outlive the log.
  explicit AnswerLog(AnswerStore& store);
  /// A log that is kept nowhere, and whose answers are all given.
  explicit AnswerLog(const std::vector<Answer>& answers);

  [[nodiscard]] const std::deque<Answer>& answers() const { return answers_; }
  [[nodiscard]] const Answer& at(std::int64_t id) const {
    return answers_[static_cast<std::size_t>(id - 1)];
  }
  [[nodiscard]] std::int64_t last_id() const { return std::ssize(answers_); }
  /// How many of the answers were asked for; a correction is not.
  [[nodiscard]] std::uint64_t asked() const { return answers_.size() - corrections_; }

  /// The answers to a question that are not retracted. They last until the log changes.
  [[nodiscard]] Ids on(const Instance& instance) const;
  [[nodiscard]] Ids on(const Rule& rule) const;
  /// For any question but membership, as blank_answer() gives it.
  [[nodiscard]] Ids on_question_of(const Answer& blank) const;
  [[nodiscard]] Tally tally(const Instance& instance) const;
  /// The first answer on `instance` that has the majority's label; on a tie, "cannot tell".
  [[nodiscard]] Example majority_example(const Instance& instance) const;
  /// Whether `answer` is a membership answer that stands, and no earlier one on its instance does.
  [[nodiscard]] bool is_first_on_its_instance(const Answer& answer) const;
  /// Whether the oracle has ever given one instance both labels.
  [[nodiscard]] bool shows_noise() const { return shows_noise_; }

  /// The id under which a question goes out: the same until it is answered, and with `is_costly`
  /// even after a restart of the program.
  std::string request_id(const std::string& question_key, bool is_costly);
  /// Saves request_id() a write to the store for each of these costly questions.
  void reserve_ids(const std::vector<std::string>& question_keys);
  /// Gives the answers their ids and the time.
  void append(std::vector<Answer> answers, const std::string& question_key);
  void append_together(std::vector<Answer> answers, const std::vector<std::string>& question_keys);
  /// Retracts an answer with its giver's repeats, and with `label` puts a correction by `giver` in
  /// their place. Returns whether there was such an answer.
  bool revise(std::int64_t id, std::optional<Label> label, const std::string& giver = "");
  /// Likewise with a whole answer. Where `id` is 0, that is a statement, and replaces none.
  bool replace(std::int64_t id, std::optional<Answer> replacement);
  /// Retracts just these answers, as if the oracle had never given them.
  void set_aside(const std::vector<std::int64_t>& ids);
  /// Likewise all from `first` to `last`.
  void set_aside_between(std::int64_t first, std::int64_t last);
  /// Lets a retracted answer stand again.
  void restore(std::int64_t id);

  /// See StoreContents::given_until.
  [[nodiscard]] std::int64_t given_until() const { return given_until_; }
  void mark_all_given();

 private:
  void add(Answer answer);
  void retract(const std::vector<std::int64_t>& ids, const std::optional<Answer>& replacement);
  std::vector<std::int64_t>& ids_on_question_of(const Answer& answer);

  AnswerStore* store_ = nullptr;
  std::deque<Answer> answers_;
  std::unordered_map<Instance, std::vector<std::int64_t>> by_instance_;
  std::map<Digest, std::vector<std::int64_t>> by_digest_;
  std::map<Rule, std::vector<std::int64_t>> by_rule_;
  std::map<std::pair<Conjunction, PutAs>, std::vector<std::int64_t>> by_combination_;
  std::unordered_map<std::string, std::string> unanswered_requests_;
  std::string request_prefix_;
  std::uint64_t requests_ = 0;
  std::uint64_t corrections_ = 0;
  std::int64_t given_until_ = 0;
  bool shows_noise_ = false;
};

}  // namespace querist
