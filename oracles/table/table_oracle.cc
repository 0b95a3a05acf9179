// As the Horn teacher, with the table's canonical basis as the target. The basis may be
// exponentially large, so only its first rules are kept, and any others are found on demand.

#include "querist/oracles/table/table_oracle.h"

#include <algorithm>

#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/basis/columns.h"
#include "querist/oracles/simulated/counterexamples.h"
#include "querist/oracles/simulated/teacher.h"
#include "querist/oracles/simulated/tracked_hypothesis.h"

namespace querist {
namespace {

constexpr std::uint64_t kMostWorkAhead = 1'000'000'000;

class TableTeacher final : public Teacher {
 public:
  TableTeacher(const Table& table, const Simulation& simulation, std::size_t kept_rules)
      : schema_(table.schema),
        rows_(true_attributes_of(table.rows)),
        columns_(schema_.size(), rows_),
        kept_rules_(kept_rules),
        hypothesis_(schema_.size()),
        policy_(simulation.policy),
        seed_(simulation.seed) {
    for (const Example& row : table.rows) names_.push_back(row.name);
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excusal,
                  const Request& request) override {
    hypothesis_.update(hypothesis, request.edit, schema_,
                       [&](const Rule& rule) { return columns_.rows_breaking(rule).empty(); });
    if (!basis_) {
      basis_ = search({.limits = {.max_work = kMostWorkAhead}, .max_rules = kept_rules_}, request);
    }
    Random random(mix(seed_, hypothesis_.hash()));
    const ExcusedSets excused = excused_sets(excusal);
    const ModelDraw accepted{hypothesis_.index(), policy_, random, &excused};
    const HornTheory& rules = basis_->rules;
    for (Deck suspects(rules.size() + hypothesis_.unsound_count()); !suspects.empty();) {
      const std::size_t i = suspects.draw(random);
      if (i >= rules.size()) return judged(hypothesis_.unsound(i - rules.size()), random);
      if (auto x = accepted.breaking(rules[i])) return refuted_by(std::move(*x), Label::kNegative);
    }
    if (!basis_->truncated) return holding();
    // Each excused instance is the premise of at most one of the missing rules.
    const BasisOptions missing{.max_rules = excused.size() + 1, .background = hypothesis_.rules()};
    for (const Rule& rule : search(missing, request).rules) {
      if (auto x = accepted.breaking(rule)) return refuted_by(std::move(*x), Label::kNegative);
    }
    return holding();
  }

  Judgement confirm(const Rule& rule, const Request& /*request*/) override {
    Random random(mix(seed_, hash_of(rule)));
    return judged(rule, random);
  }

 private:
  Label label(const Instance& instance, const Request& /*request*/) override {
    const AttributeSet& certain = instance.true_attributes();
    const AttributeSet unknown = instance.unknown_features();
    const auto least = columns_.close(certain);
    if (!least || !least->is_subset_of(certain | unknown)) return Label::kNegative;
    // Every completion is an intersection of rows if these, which give all the others, are.
    const AttributeSet possible = certain | unknown;
    const auto is_closed = [&](const AttributeSet& x) { return columns_.close(x) == x; };
    const bool always = unknown.empty() ||
                        (is_closed(possible) && std::ranges::all_of(unknown.members(), [&](auto a) {
                           return is_closed(possible.without(a));
                         }));
    return always ? Label::kPositive : Label::kUnknown;
  }

  [[nodiscard]] RowBasis search(BasisOptions options, const Request& request) const {
    options.limits.should_stop = [&] {
      throw_if_cancelled(request.cancellation);
      return false;
    };
    return basis_of_rows(schema_.size(), rows_, options);
  }

  Judgement judged(const Rule& rule, Random& random) const {
    std::vector<std::size_t> breaking = columns_.rows_breaking(rule).members();
    if (breaking.empty()) return holding();
    random.shuffle(breaking);
    const auto size_of = [&](std::size_t row) { return rows_[row].count(); };
    std::size_t row = breaking.front();
    if (policy_ == Policy::kSmallest) row = std::ranges::min(breaking, {}, size_of);
    if (policy_ == Policy::kLargest) row = std::ranges::max(breaking, {}, size_of);
    return refuted_by({Instance(rows_[row]), Label::kPositive, names_[row]});
  }

  Schema schema_;
  std::vector<AttributeSet> rows_;
  std::vector<std::string> names_;
  Columns columns_;
  std::size_t kept_rules_;
  std::optional<RowBasis> basis_;  // From the first equivalence query on.
  TrackedHypothesis hypothesis_;
  Policy policy_;
  std::uint64_t seed_;
};

}  // namespace

Oracle table_oracle(const Table& table, const Simulation& simulation, std::size_t kept_rules) {
  return weighted_table_oracle(table, {}, simulation, kept_rules);
}

Oracle weighted_table_oracle(const Table& table, std::span<const std::uint32_t> weights,
                             const Simulation& simulation, std::size_t kept_rules) {
  std::uint64_t content = 0;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    content += table.rows[i].instance.true_attributes().hash() * (weights.empty() ? 1 : weights[i]);
  }
  const auto teacher = std::make_shared<TableTeacher>(table, simulation, kept_rules);
  return simulated(oracle_of(teacher, table.schema, "table", content), simulation);
}

}  // namespace querist
