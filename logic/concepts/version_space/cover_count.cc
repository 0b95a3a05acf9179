// Counts as a #SAT solver does: split the demands into independent parts, branch on a variable, and
// remember each part's count. A part that is too hard is estimated by sequential importance
// sampling.

#include "querist/logic/concepts/version_space/cover_count.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "querist/logic/random.h"

namespace querist {
namespace {

// Demands that share no variable with any others, and their variables.
struct Part {
  auto operator<=>(const Part&) const = default;

  std::vector<std::size_t> variables;
  AttributeSet demands;
};

struct Split {
  mpz_class idle_ways = 1;  // Of the variables that no demand needs; 0 if a demand cannot be met.
  std::vector<Part> parts;
};

class CoverCounter {
 public:
  CoverCounter(const std::vector<Variable>& variables, std::size_t demands, std::uint64_t work)
      : variables_(variables), work_(work), parent_(demands), place_(demands) {
    for (const Variable& variable : variables) {
      AttributeSet& touched = touches_.emplace_back(demands);
      mpz_class& ways = ways_.emplace_back(0);
      for (const Setting& setting : variable) {
        touched |= setting.meets;
        ways += setting.ways;
      }
    }
  }

  Split split(const std::vector<std::size_t>& variables, const AttributeSet& demands) {
    Split split;
    for (const std::size_t demand : demands) parent_[demand] = demand;
    AttributeSet unmet = demands;
    std::vector<std::pair<std::size_t, std::size_t>> busy;
    for (const std::size_t variable : variables) {
      const AttributeSet touched = touches_[variable] & demands;
      spend(4 + touched.words().size() + touched.count());
      if (touched.empty()) {
        split.idle_ways *= ways_[variable];
        continue;
      }
      const std::size_t first = root(*touched.begin());
      for (const std::size_t demand : touched) parent_[root(demand)] = first;
      busy.emplace_back(variable, first);
      unmet -= touched;
    }
    if (!unmet.empty()) return {0, {}};
    for (const std::size_t demand : demands) {
      if (root(demand) != demand) continue;
      place_[demand] = split.parts.size();
      split.parts.push_back({{}, AttributeSet(demands.universe())});
    }
    for (const std::size_t demand : demands)
      split.parts[place_[root(demand)]].demands.insert(demand);
    for (const auto& [variable, demand] : busy) {
      split.parts[place_[root(demand)]].variables.push_back(variable);
    }
    return split;
  }

  std::optional<mpz_class> exactly(const Part& part) {
    if (const auto known = counts_.find(part); known != counts_.end()) return known->second;
    if (work_ == 0) return std::nullopt;
    const std::size_t branch = branch_variable(part);
    std::vector<std::size_t> others = part.variables;
    std::erase(others, branch);
    mpz_class total = 0;
    for (const Setting& setting : variables_[branch]) {
      if (work_ == 0) return std::nullopt;
      spend(60);
      const Split rest = split(others, part.demands - setting.meets);
      mpz_class ways = setting.ways * rest.idle_ways;
      for (const Part& smaller : rest.parts) {
        const std::optional<mpz_class> count = exactly(smaller);
        if (!count) return std::nullopt;
        ways *= *count;
      }
      total += ways;
    }
    return counts_[part] = total;
  }

  [[nodiscard]] mpz_class estimate(const Part& part, std::uint64_t work) const {
    std::vector<Stage> stages = stages_of(part);
    Random random(0);
    std::vector<double> logs;
    // The first rounds only find out which settings the demands favour.
    for (const std::uint64_t share : {work / 8, work / 8, work - (work / 4)}) {
      plan_rescues(stages, part.demands.universe());
      logs.clear();
      for (std::uint64_t spent = 0; logs.size() < 4 || (spent < share && logs.size() < 4096);) {
        logs.push_back(draw(stages, part.demands, random, spent));
      }
    }
    const double largest = std::ranges::max(logs);
    if (std::isinf(largest)) return 0;
    double sum = 0;
    for (const double log : logs) sum += std::exp2(log - largest);
    mpf_class ways(sum / static_cast<double>(logs.size()) *
                   std::exp2(largest - std::floor(largest)));
    for (const std::size_t variable : part.variables) ways *= mpf_class(ways_[variable]);
    ways >>= static_cast<mp_bitcnt_t>(std::max(0.0, -std::floor(largest)));
    ways <<= static_cast<mp_bitcnt_t>(std::max(0.0, std::floor(largest)));
    return mpz_class(ways + 0.5);
  }

 private:
  // One variable's turn in a draw.
  struct Stage {
    const Variable* variable = nullptr;
    std::vector<double> shares;  // Of its settings, as base-2 logarithms.
    std::vector<double> picks;   // How much each setting was picked since the last plan.
    // For each demand that it can meet, the logarithm of the chance that a later variable does.
    std::vector<std::pair<std::size_t, double>> rescue;
  };

  [[nodiscard]] std::vector<Stage> stages_of(const Part& part) const {
    std::vector<Stage> stages;
    for (const std::size_t index : part.variables) {
      Stage& stage = stages.emplace_back(Stage{&variables_[index]});
      for (const Setting& setting : variables_[index]) {
        stage.picks.push_back(share_of(setting.ways, ways_[index]));
        stage.shares.push_back(std::log2(stage.picks.back()));
      }
      for (const std::size_t demand : touches_[index]) stage.rescue.emplace_back(demand, 0);
    }
    std::ranges::stable_sort(stages, std::greater<>(),
                             [](auto& stage) { return stage.rescue.size(); });
    return stages;
  }

  static void plan_rescues(std::vector<Stage>& stages, std::size_t demands) {
    std::vector<double> missed_later(demands, 1);
    std::vector<double> met(demands);
    for (Stage& stage : std::views::reverse(stages)) {
      const double total = std::accumulate(stage.picks.begin(), stage.picks.end(), 0.0);
      for (std::size_t i = 0; i < stage.picks.size(); ++i) {
        stage.picks[i] /= total;
        for (const std::size_t demand : (*stage.variable)[i].meets) met[demand] += stage.picks[i];
      }
      for (auto& [demand, rescue] : stage.rescue) {
        rescue = std::log2(1 - missed_later[demand]);
        missed_later[demand] *= std::clamp(1 - std::exchange(met[demand], 0), 0.0, 1 - 1e-15);
      }
    }
  }

  // An unbiased guess at the share of all settings that meet the demands, as a logarithm.
  static double draw(std::vector<Stage>& stages, AttributeSet unmet, Random& random,
                     std::uint64_t& spent) {
    double log_share = 0;
    std::vector<double> odds;
    for (Stage& stage : stages) {
      odds = stage.shares;
      spent += stage.rescue.size() + (4 * odds.size());
      for (const auto& [demand, rescue] : stage.rescue) {
        if (!unmet.contains(demand)) continue;
        spent += odds.size();
        for (std::size_t i = 0; i < odds.size(); ++i) {
          if (!(*stage.variable)[i].meets.contains(demand)) odds[i] += rescue;
        }
      }
      const double best = std::ranges::max(odds);
      if (std::isinf(best)) return best;
      double sum = 0;
      for (double& odd : odds) sum += odd = std::exp2(odd - best);
      std::size_t pick = 0;
      double left = random.fraction() * sum;
      for (std::size_t i = 0; i < odds.size() && left >= 0; left -= odds[i++]) {
        if (odds[i] > 0) pick = i;
      }
      for (std::size_t i = 0; i < odds.size(); ++i) stage.picks[i] += odds[i] / sum;
      log_share += stage.shares[pick] - std::log2(odds[pick] / sum);
      unmet -= (*stage.variable)[pick].meets;
    }
    return log_share;
  }

  // One that alone can meet some demand, or else the one that can meet most.
  [[nodiscard]] std::size_t branch_variable(const Part& part) const {
    AttributeSet once(part.demands.universe());
    AttributeSet lone = part.demands;
    for (const std::size_t variable : part.variables) {
      lone -= once & touches_[variable];
      once |= touches_[variable];
    }
    std::pair<bool, std::size_t> best_rank;
    std::size_t best = 0;
    for (const std::size_t variable : part.variables) {
      const AttributeSet& touched = touches_[variable];
      const std::pair rank(touched.intersects(lone), (touched & part.demands).count());
      if (rank > best_rank) std::tie(best_rank, best) = std::pair(rank, variable);
    }
    return best;
  }

  std::size_t root(std::size_t demand) {
    while (parent_[demand] != demand) demand = parent_[demand] = parent_[parent_[demand]];
    return demand;
  }

  void spend(std::uint64_t steps) { work_ -= std::min(work_, steps); }

  const std::vector<Variable>& variables_;
  std::uint64_t work_;
  std::vector<AttributeSet> touches_;
  std::vector<mpz_class> ways_;
  std::vector<std::size_t> parent_;
  std::vector<std::size_t> place_;
  std::map<Part, mpz_class> counts_;
};

}  // namespace

Count count_covers(const std::vector<Variable>& variables, std::size_t demands,
                   std::uint64_t work) {
  CoverCounter counter(variables, demands, work);
  std::vector<std::size_t> all(variables.size());
  std::iota(all.begin(), all.end(), 0);
  Split whole = counter.split(all, AttributeSet::full(demands));
  std::ranges::stable_sort(whole.parts, {}, [](const Part& part) { return part.variables.size(); });
  Count count{whole.idle_ways};
  for (const Part& part : whole.parts) {
    const std::optional<mpz_class> exact = counter.exactly(part);
    count.value *= exact ? *exact : counter.estimate(part, work / 2 / whole.parts.size());
    count.is_estimate = count.is_estimate || !exact;
  }
  return count;
}

}  // namespace querist
