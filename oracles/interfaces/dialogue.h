#pragma once

#include <cstdint>
#include <functional>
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
  std::vector<Example> given;   ///< These two were given at the start.
  HornTheory given_rules;
};

enum class Stage : std::uint8_t {
  kAsking,  ///< More questions may come.
  kClash,   ///< The learner waits for a Wish about Progress::clash.
  kReview,  ///< Nothing is left to ask, and the learner waits for a Wish before it ends.
  kEnded,   ///< The result is final, and the learner listens no more.
};

/// How a run stands. Each one replaces the last.
struct Progress {
  bool operator==(const Progress&) const = default;

  Stage stage = Stage::kAsking;
  Result result;                  ///< So far.
  std::vector<Answer> history;    ///< This person's answers that stand, oldest first.
  std::vector<Example> examples;  ///< The labelled instances known, to compare a question with.
  HornTheory certain_rules;       ///< Given or confirmed: a counterexample must obey them.
  std::uint64_t asked = 0;        ///< Prompts that this person answered, over all resumed runs.
  /// For a concept: Result's version_space_size before each of this person's answers.
  std::vector<std::string> earlier_sizes;
  ClashingFacts clash;
};

/// What a person wants, other than to answer the pending question.
struct Wish {
  enum class Kind : std::uint8_t {
    kRetract,  ///< Take back the answer `answer_id`.
    kChange,   ///< Give the membership answer `answer_id` another `label`.
    kStand,    ///< At a clash or a review: the answers are right as they are.
    kStop,     ///< Finish later.
  };
  bool operator==(const Wish&) const = default;

  Kind kind = Kind::kStop;
  std::int64_t answer_id = 0;
  Label label = Label::kUnknown;
};

/// Thread-safe: one thread listens while another shows.
class Dialogue {
 public:
  virtual ~Dialogue() = default;

  /// Returns once the oracle has `progress`, so a question asked afterwards is seen beside it.
  /// False where the oracle could not be reached, which is no error.
  virtual bool show(const Progress& progress) = 0;

  /// Calls `on_wish` for each wish, on the calling thread, until a stop is requested.
  virtual void listen(const std::function<void(const Wish&)>& on_wish, std::stop_token until) = 0;
};

}  // namespace querist
