#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "querist/logic/concepts/version_space/axes.h"
#include "querist/logic/concepts/version_space/count.h"
#include "querist/logic/horn/horn.h"

namespace querist {

/// What is known of an instance. Where it has unknown values, an example says only that the label
/// is right for *some* way to fill them in; a rule speaks of *every* way.
struct Fact {
  [[nodiscard]] Fact denied() const { return {instance, !is_positive, !for_every}; }

  Instance instance;
  bool is_positive = false;
  bool for_every = false;
};

/// One fact for each example that has a label.
std::vector<Fact> facts_of(std::span<const Example> examples);
/// That whatever breaks `rule` is negative.
std::vector<Fact> facts_of(const Rule& rule);

/// Hypotheses in ascending order, and whether a cap left some out.
struct Listing {
  std::vector<Conjunction> hypotheses;
  bool truncated = false;
};

/// Every conjunction that agrees with the facts, kept as S plus the negatives (Hirsh 1992): G can
/// be exponentially large, and is only listed on demand. With no facts it is the whole language,
/// the empty concept included. The order of the facts changes nothing.
class VersionSpace {
 public:
  /// Steps that a count or a listing may take: some hundredths of a second.
  static constexpr std::uint64_t kWork = 2'000'000;

  /// `language` is one of the two conjunctive ones.
  VersionSpace(const Schema& schema, Language language, std::span<const Example> examples = {});

  void add(const Fact& fact) { add({&fact, 1}); }
  void add(std::span<const Fact> facts);

  [[nodiscard]] const Schema& schema() const { return axes_->schema(); }
  [[nodiscard]] Language language() const { return axes_->language(); }
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  [[nodiscard]] bool has_positive() const { return has_positive_; }
  /// Whether the positives show a value of every feature, so that S has just one member.
  [[nodiscard]] bool is_anchored() const { return has_positive_ && axes_->open_features().empty(); }
  [[nodiscard]] bool has_one_member() const;

  /// S, or a member of it where the space is not anchored; none before the first positive. After a
  /// collapse, the least general conjunction that covers the positives.
  [[nodiscard]] std::optional<Conjunction> specific() const;
  /// G, or at most `most` of its members.
  [[nodiscard]] Listing general(std::size_t most, std::uint64_t work = kWork) const;
  [[nodiscard]] Listing members(std::size_t most) const;
  /// Exact, unless that takes more than `work` steps.
  [[nodiscard]] Count size(std::uint64_t work = kWork) const;

  /// Whether some member agrees with `fact`.
  [[nodiscard]] bool admits(const Fact& fact) const;
  /// The label on which all members agree, whatever the unknown values are; otherwise unknown.
  [[nodiscard]] Label classify(const Instance& instance) const;

  /// The space in coordinates: its members are the levels that reach none of the barriers.
  [[nodiscard]] const Axes& axes() const { return *axes_; }
  /// The reaches of the negatives that matter, shortest first.
  [[nodiscard]] const std::vector<Reach>& barriers() const { return barriers_; }
  [[nodiscard]] bool is_barred(const Reach& reach) const;
  /// For each axis, the highest level of any member. Open features count as unbarred.
  [[nodiscard]] std::vector<std::uint64_t> ceilings() const;

 private:
  bool generalise(std::span<const Fact> facts);
  void drop_redundant_barriers();
  [[nodiscard]] std::optional<std::vector<Value>> open_values() const;

  std::shared_ptr<const Axes> axes_;
  std::vector<std::shared_ptr<const Fact>> negatives_;  // One for each barrier.
  std::vector<Reach> barriers_;
  bool has_positive_ = false;
  bool is_empty_ = false;
};

}  // namespace querist
