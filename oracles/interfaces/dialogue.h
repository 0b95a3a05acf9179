#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/result.h"

// What passes between a learner and a person besides questions and answers.
namespace querist {

/// Facts that no hypothesis of the learner's language fits all at once.
struct ClashingFacts {
  bool operator==(const ClashingFacts&) const = default;

  std::vector<Answer> answers;  ///< These can be changed.
  std::vector<Example> given;   ///< The rest were given at the start.
  HornTheory given_rules;
  Constraints given_constraints;
  /// Where the answers are for and against one rule: what that forbids, over the declared features.
  std::optional<Conjunction> rule;
};

enum class Stage : std::uint8_t {
  kAsking,  ///< More questions may come.
  kClash,   ///< The learner waits for an Instruction about Progress::clash.
  kReview,  ///< Nothing is left to ask, and the learner waits for an Instruction before it ends.
  kEnded,   ///< The result is final, and the learner listens no more.
};

/// The last thing that a person did, which an undo reverses.
enum class Action : std::uint8_t {
  kAnswer,
  kTakingBack,
  kChange,
  kStatement,
  kNothing,
  kSettlement
};

/// How a row of a pool got its label: the notes of PoolProgress::rows.
inline constexpr const char* kRowWasAnswered = "answered";
inline constexpr const char* kRowIsLikeAnAnswer = "same as an answer";
inline constexpr const char* kRowWasGiven = "given";
inline constexpr const char* kRowIsInferred = "inferred";
inline constexpr const char* kRowIsOpen = "open";

/// How far the rows of a pool are labelled.
struct PoolProgress {
  bool operator==(const PoolProgress&) const = default;

  std::uint64_t size = 0;  ///< 0 where there is no pool.
  std::uint64_t open = 0;  ///< Rows whose label does not follow from the answers yet.
  std::string asked_row;   ///< The name of the row that is about to be asked.
  /// Beside a request for an example, rows to pick it from. At the end, every row with its label,
  /// and with a note on how it got that.
  std::vector<Example> rows;
  std::string table_csv;  ///< At the end: the user's own table, with those labels.
};

/// How a run stands. Each one replaces the last.
struct Progress {
  bool operator==(const Progress&) const = default;

  Stage stage = Stage::kAsking;
  Result result;                  ///< So far.
  std::vector<Answer> history;    ///< People's answers that stand, oldest first.
  std::vector<Example> examples;  ///< The labelled instances known, to compare a question with.
  HornTheory certain_rules;       ///< Given or confirmed: a counterexample must obey them.
  std::uint64_t asked = 0;        ///< Prompts that people answered, over all resumed runs.
  /// For a concept: Result's version_space_size before each answer of `history`.
  std::vector<std::string> earlier_sizes;
  ClashingFacts clash;
  std::string run;    ///< Tells runs apart, and is the same after a resume: the store's path.
  std::string giver;  ///< The name that new answers get.
  std::optional<std::uint64_t> questions_left;  ///< An estimate.
  Action last_action = Action::kAnswer;
  bool takes_statements = false;  ///< The learner can use a rule that is stated unasked.
  PoolProgress pool;
  bool is_check = false;          ///< The next question only checks what was found.
  bool can_look_further = false;  ///< At a review: the learner has more that it could ask.
};

/// What a person wants, other than to answer the pending question.
struct Instruction {
  enum class Kind : std::uint8_t {
    kRetract,  ///< Take back the answer `answer_id`.
    kChange,   ///< Give the answer `answer_id`, on a case or a combination, another `label`.
    kStand,    ///< At a clash or a review: the answers are right as they are.
    kStop,     ///< Finish later.
    kEdit,     ///< Give the refutation `answer_id` another `counterexample`.
    kState,    ///< No positive has the combination `never`.
    /// `label` says whether the rule that forbids `never` holds; at a clash, that is its rule. The
    /// answers that this overrules are taken back.
    kSettle,
    kLookFurther,  ///< At a review: ask some more questions.
    kLabel,        ///< `counterexample` is a row of the pool, with its right label.
  };
  bool operator==(const Instruction&) const = default;

  Kind kind = Kind::kStop;
  std::int64_t answer_id = 0;
  Label label = Label::kUnknown;
  bool is_undo = false;  ///< With kRetract: reverse Progress::last_action, whatever it was.
  Example counterexample;
  Conjunction never;
};

/// Thread-safe: one thread listens while another shows.
class Dialogue {
 public:
  virtual ~Dialogue() = default;

  /// Returns once the oracle has `progress`, so a question asked afterwards is seen beside it.
  /// False where the oracle could not be reached, which is no error. Throws OracleError where the
  /// person is busy with another run.
  virtual bool show(const Progress& progress) = 0;

  /// Calls `on_instruction` for each instruction, on the calling thread, until a stop is requested.
  virtual void listen(const std::function<void(const Instruction&)>& on_instruction,
                      std::stop_token until) = 0;
};

}  // namespace querist
