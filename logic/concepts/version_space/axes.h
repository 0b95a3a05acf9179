#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// Coordinates for the conjunctions above S. Each way in which S can grow is an axis, and a
// hypothesis is a level on each axis, with S at zero. An instance is covered by just those
// hypotheses that reach it on every axis, so Boolean, nominal and ordered features look alike, in
// both languages, to whatever counts hypotheses or picks questions.
namespace querist {

struct Axis {
  enum class Kind : std::uint8_t {
    kDrop,   ///< Level 1 drops the condition that the feature equals `origin`.
    kAllow,  ///< Level 1 allows the value `origin`.
    kLower,  ///< Level n allows values down to `origin` - n.
    kRaise,  ///< Level n allows values up to `origin` + n.
  };

  /// The least level that allows a known `value`.
  [[nodiscard]] std::uint64_t level_of(Value value) const {
    if (kind == Kind::kDrop) return static_cast<std::uint64_t>(value != origin);
    if (kind == Kind::kAllow) return static_cast<std::uint64_t>(value == origin);
    const Value distance = kind == Kind::kRaise ? value - origin : origin - value;
    return static_cast<std::uint64_t>(distance * static_cast<Value>(distance > 0));
  }

  std::size_t feature = 0;
  Kind kind = Kind::kDrop;
  Value origin = 0;
  std::uint64_t top = 1;  ///< The level that rules nothing out.
};

struct Step {
  auto operator<=>(const Step&) const = default;

  std::size_t axis = 0;
  std::uint64_t level = 0;
};

/// The levels above zero, by ascending axis: of a hypothesis, or the least that cover an instance.
using Reach = std::vector<Step>;

/// Whether `outer` is at least as high as `inner` on every axis.
bool is_within(const Reach& inner, const Reach& outer);

class Axes {
 public:
  /// `seen` has, for each feature, the values that every hypothesis allows. Where that is none, the
  /// feature is *open*, and not every choice of levels on its axes is a hypothesis.
  Axes(std::shared_ptr<const Schema> schema, Language language, std::vector<ValueSet> seen);

  [[nodiscard]] const Schema& schema() const { return *schema_; }
  [[nodiscard]] const std::shared_ptr<const Schema>& shared_schema() const { return schema_; }
  [[nodiscard]] Language language() const { return language_; }
  [[nodiscard]] const std::vector<ValueSet>& seen() const { return seen_; }
  [[nodiscard]] const std::vector<std::size_t>& open_features() const { return open_; }
  [[nodiscard]] bool is_open(std::size_t feature) const { return seen_[feature].empty(); }
  /// Whether a condition on `feature` allows just one value.
  [[nodiscard]] bool is_single_valued(std::size_t feature) const {
    return language_ == Language::kConjunctions && !schema()[feature].is_ordered();
  }

  [[nodiscard]] std::size_t size() const { return axes_.size(); }
  const Axis& operator[](std::size_t axis) const { return axes_[axis]; }
  /// The axes of a feature are those from first_of(feature) up to first_of(feature + 1).
  [[nodiscard]] std::size_t first_of(std::size_t feature) const { return first_[feature]; }

  /// What it takes to cover `instance` for every way to fill in its unknown values, or for some.
  [[nodiscard]] Reach reach(const Instance& instance, bool for_every) const;
  /// The values that `axis` leaves to its feature at `level`.
  [[nodiscard]] ValueSet allowed(std::size_t axis, std::uint64_t level) const;

 private:
  void add_axes_of(std::size_t feature);

  std::shared_ptr<const Schema> schema_;
  Language language_;
  std::vector<ValueSet> seen_;
  std::vector<std::size_t> open_;
  std::vector<Axis> axes_;
  std::vector<std::size_t> first_;
};

}  // namespace querist
