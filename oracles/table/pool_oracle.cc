#include <fmt/core.h>

#include <unordered_map>

#include "querist/logic/random.h"
#include "querist/oracles/simulated/teacher.h"
#include "querist/oracles/table/table_oracle.h"

namespace querist {
namespace {

class PoolLabels final : public MembershipOracle {
 public:
  explicit PoolLabels(const Table& table) {
    std::unordered_map<Instance, const Example*> first_rows;
    for (const Example& row : table.rows) {
      if (row.label == Label::kUnknown) continue;
      const Example& first = *first_rows.try_emplace(row.instance, &row).first->second;
      Classification& answer =
          answers_.try_emplace(row.instance, Classification{row.label}).first->second;
      if (row.label != first.label && answer.label != Label::kUnknown) {
        answer = {Label::kUnknown,
                  fmt::format("{} and {} are alike but for their labels", first.name, row.name)};
      }
    }
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    std::vector<Classification> answers;
    for (const Instance& instance : instances) {
      const auto found = answers_.find(instance);
      answers.push_back(found != answers_.end()
                            ? found->second
                            : Classification{Label::kUnknown, "the table has no label for it"});
    }
    return answers;
  }

 private:
  std::unordered_map<Instance, Classification> answers_;
};

}  // namespace

Oracle pool_oracle(const Table& table, const Simulation& simulation) {
  return weighted_pool_oracle(table, {}, simulation);
}

Oracle weighted_pool_oracle(const Table& table, std::span<const std::uint32_t> weights,
                            const Simulation& simulation) {
  Description description{.schema = table.schema, .is_fast = true, .is_reliable = true};
  std::uint64_t content = 0;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const Example& row = table.rows[i];
    content += mix(row.instance.hash(), static_cast<std::uint64_t>(row.label)) *
               (weights.empty() ? 1 : weights[i]);
    description.pool.push_back({row.instance, Label::kUnknown, row.name});
  }
  description.oracle_id = oracle_id_of(table.schema, "pool", content);
  return simulated({.name = "a labelled table",
                    .description = std::move(description),
                    .membership = std::make_shared<PoolLabels>(table)},
                   simulation);
}

}  // namespace querist
