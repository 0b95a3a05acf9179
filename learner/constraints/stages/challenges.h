#pragma once

#include <map>
#include <set>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Asks instances that a likeliest constraint forbids, where its refusals have not shown that. A
/// yes shows that the constraint is too wide, which no other question would.
class Challenges : public Generator {
 public:
  explicit Challenges(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override { progress_.clear(); }
  std::optional<Instance> next() override;
  void heard(const Instance& question, Label label) override;

 protected:
  struct Progress {
    /// Counts one more question, and gives the number of those since any cause last changed.
    int count(const Causes& causes);

    bool is_done = false;
    std::optional<Instance> pending;
    std::uint64_t revisions = 0;
    int fruitless = 0;
  };

  virtual std::optional<Instance> question_for(Causes::Id id, const Cause& cause,
                                               Progress& progress) = 0;
  [[nodiscard]] Inquiry& inquiry() const { return inquiry_; }
  void pass_over(Causes::Id id) { progress_[id].is_done = true; }

 private:
  Inquiry& inquiry_;
  std::map<Causes::Id, Progress> progress_;
};

/// Each question breaks just one constraint.
class SingleChallenges final : public Challenges {
 public:
  using Challenges::Challenges;

  void start() override;
  [[nodiscard]] std::string purpose() const override {
    return "checking that no constraint forbids too much";
  }

 private:
  std::optional<Instance> question_for(Causes::Id id, const Cause& cause,
                                       Progress& progress) override;
  std::optional<Instance> plainest_case(Causes::Id id, const Cause& cause);

  std::set<Conjunction> shown_;
};

/// A question may also break constraints that have another message. That shows something even where
/// it gets a no, since the message says which refused, and finds values that work only together.
class JointChallenges final : public Challenges {
 public:
  using Challenges::Challenges;

  [[nodiscard]] double surprises() const override;
  [[nodiscard]] std::string purpose() const override {
    return "checking for values that work only together";
  }

 private:
  std::optional<Instance> question_for(Causes::Id id, const Cause& cause,
                                       Progress& progress) override;
};

}  // namespace querist::constraints
