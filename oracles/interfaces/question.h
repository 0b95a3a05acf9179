#pragma once

#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "querist/logic/result.h"
#include "querist/oracles/interfaces/oracle.h"

// An oracle is written against the small interfaces of oracle.h. Whatever stands between it and a
// learner is written once, as a function from a Question to a Reply.
namespace querist {

/// A question of any kind. It refers to what is asked, which must outlive it.
struct Question {
  /// In the order of QuestionKind. Membership is asked of several instances at once.
  using Subject =
      std::variant<std::span<const Instance>, const Hypothesis*, const Rule*, const Conjunction*>;

  [[nodiscard]] QuestionKind kind() const { return static_cast<QuestionKind>(subject.index()); }
  /// Each of the four is empty, or null, for a question of another kind.
  [[nodiscard]] std::span<const Instance> instances() const { return part<0>(); }
  [[nodiscard]] const Hypothesis* hypothesis() const { return part<1>(); }
  [[nodiscard]] const Rule* rule() const { return part<2>(); }
  [[nodiscard]] const Conjunction* combination() const { return part<3>(); }
  /// How many questions it counts as.
  [[nodiscard]] std::size_t size() const { return std::max<std::size_t>(instances().size(), 1); }

  Subject subject;
  Request request;
  Excusal excused;  ///< With a hypothesis of rules.

 private:
  template <std::size_t kIndex>
  [[nodiscard]] std::variant_alternative_t<kIndex, Subject> part() const {
    const auto* held = std::get_if<kIndex>(&subject);
    return held != nullptr ? *held : std::variant_alternative_t<kIndex, Subject>();
  }
};

struct Reply {
  std::vector<Classification> labels;  ///< To membership: one for each instance.
  /// To the other kinds. For a combination, see verdict_on_constraint().
  Judgement judgement;
};

using Answerer = std::function<Reply(const Question&)>;

/// Puts `question` to the interface of `oracle` for its kind, which must not be null.
Reply ask(const Oracle& oracle, const Question& question);

/// An oracle with every interface, of which `answerer` gets each call.
Oracle oracle_answering(Answerer answerer);

/// `oracle` with the interfaces that it has, but their calls go to `answerer`, with `oracle` as it
/// was. It has no Oracle::over_attributes, whose questions would pass `answerer` by.
Oracle intercepted(Oracle oracle, std::function<Reply(const Oracle&, const Question&)> answerer);

/// Adds an answered question to `counts`. A combination counts as implication where it is put as a
/// rule or has several values of a feature, and otherwise as membership.
void count(const Question& question, QueryCounts& counts);

}  // namespace querist
