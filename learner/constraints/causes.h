#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "querist/learner/constraints/suspicion.h"

namespace querist::constraints {

/// One constraint as far as it is known: the refusals that are put down to it, and what they imply.
struct Cause {
  [[nodiscard]] const Conjunction& likeliest() const { return suspicion.likeliest(); }
  [[nodiscard]] bool is_a_relation() const { return !likeliest().relations.empty(); }
  /// Whether its likeliest relation came from a ProductSearch.
  [[nodiscard]] bool rests_on_a_search() const {
    const std::optional<TermLimit>& limit = suspicion.suspects().front().limit;
    return limit && limit->term.shape->origin == TermShape::Origin::kSearch;
  }

  Suspicion suspicion;
  MessageKinds::Kind kind = MessageKinds::kNone;
  std::vector<std::size_t> refusals;  ///< Places in KnownCases::refusals.
  /// Set where an earlier result has the constraint, and no answer has spoken against it.
  std::optional<Constraint> presumed;
  std::uint64_t revision = 0;  ///< Differs after each change, and between causes.
};

/// Sorts the refusals by the constraint that caused them, so that the likeliest constraints always
/// cover every refusal and no positive.
class Causes {
 public:
  /// A number that no other cause ever gets.
  using Id = std::uint64_t;

  /// Refusals that `background` covers need no cause.
  Causes(const KnownCases& cases, const Constraints& background, std::function<void()> checkpoint);

  /// Takes in the cases that were added since the last call. There must be a positive.
  void catch_up();
  /// Has the next catch_up() sort the refusals with a message of this kind anew.
  void reopen(MessageKinds::Kind kind);
  /// Makes one cause of these, if that explains their refusals better.
  bool unite(const std::vector<Id>& ids);
  /// Takes from each cause on numbers the refusals that another explains too. With a term to bend,
  /// a cause takes in strangers easily, and is then too wide.
  void release_shared_refusals();
  /// Starts with a constraint of an earlier result, unless a positive breaks it.
  void presume(const Constraint& constraint, MessageKinds::Kind kind);

  [[nodiscard]] const std::map<Id, Cause>& all() const { return causes_; }
  /// Grows whenever the likeliest constraints change.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// Grows whenever a cause changes, if only in its hull.
  [[nodiscard]] std::uint64_t revisions() const { return revisions_; }
  /// Whether a message could not tell which of the two refused an instance.
  [[nodiscard]] static bool sound_alike(MessageKinds::Kind a, MessageKinds::Kind b) {
    return a == b || a == MessageKinds::kNone || b == MessageKinds::kNone;
  }
  /// How many causes have a message of this kind.
  [[nodiscard]] std::size_t count_of(MessageKinds::Kind kind) const;
  /// Whether a refusal's message leaves open if it was this cause's.
  [[nodiscard]] bool is_ambiguous(const Cause& cause) const {
    return cause.kind == MessageKinds::kNone || count_of(cause.kind) > 1;
  }
  /// Whether its message, if any, says next to nothing, since most causes have it.
  [[nodiscard]] bool lacks_a_message(const Cause& cause) const;
  [[nodiscard]] bool lacks_messages() const;
  /// The first of `amounts` where messages are absent, the second where they are shared between
  /// causes, and the third where each has its own.
  [[nodiscard]] double by_messages(const std::array<double, 3>& amounts) const {
    if (lacks_messages()) return amounts[0];
    return amounts.at(has_shared_messages() ? 1 : 2);
  }
  /// Whether some message has been seen to serve two causes.
  [[nodiscard]] bool has_shared_messages() const {
    return kinds_.size() < causes_.size() || kinds_.contains(MessageKinds::kNone);
  }

 private:
  [[nodiscard]] MessageKinds::Kind kind_of(std::size_t refusal) const;
  [[nodiscard]] Suspicion suspicion_of(Conjunction hull, std::span<const std::size_t> refusals,
                                       MessageKinds::Kind kind, double weight_to_beat = 0) const;
  [[nodiscard]] Suspicion widened(const Cause& cause, const Conjunction& more,
                                  std::span<const std::size_t> more_refusals,
                                  MessageKinds::Kind kind, double weight_to_beat = 0);
  [[nodiscard]] Conjunction hull_of(std::span<const std::size_t> refusals) const;
  [[nodiscard]] double log_odds_of_new(MessageKinds::Kind kind) const;
  [[nodiscard]] bool is_explained(const Instance& instance) const;

  void count(const Cause& cause, int times);
  Id insert(Cause cause);
  Cause extract(Id id);
  void dissolve(Id id);
  void revise(Id id, Suspicion suspicion, MessageKinds::Kind kind);

  [[nodiscard]] bool do_causes_repeat() const;
  void judge_messages();
  void heed(std::span<const Instance> positives);
  void place(std::size_t refusal);
  void merge_with_another(Id id);
  void place_all();

  const KnownCases& cases_;
  const Constraints& background_;
  std::function<void()> checkpoint_;
  ScopePrior prior_;
  std::map<Id, Cause> causes_;
  std::map<MessageKinds::Kind, std::size_t> kinds_;
  std::vector<std::size_t> unplaced_;
  std::vector<std::size_t> undecided_;  // Refusals that several causes may have caused.
  std::vector<Conjunction> given_up_;   // The likeliest constraints that have gone since.
  std::vector<Id> changed_;
  std::size_t positives_taken_ = 0;
  std::size_t refusals_taken_ = 0;
  std::size_t presumed_ = 0;
  bool heeds_messages_ = true;
  bool have_causes_repeated_ = false;
  std::uint64_t version_ = 0;
  std::uint64_t revisions_ = 0;
};

}  // namespace querist::constraints
