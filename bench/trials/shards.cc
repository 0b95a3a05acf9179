#include "querist/bench/trials/shards.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "querist/logic/notation.h"
#include "querist/system/text.h"

namespace querist {

std::string Shard::text() const {
  return fmt::format("{}/{} of {} in {}", index, count, grid_runs, grid);
}

std::optional<Shard> Shard::parse(const std::string& text) {
  constexpr std::size_t kWords = 5;
  constexpr std::uint64_t kMostShards = 1'000'000;
  const std::vector<std::string> words = trimmed_parts(text, ' ');
  if (words.size() != kWords) return std::nullopt;
  const std::vector<std::string> place = trimmed_parts(words[0], '/');
  const auto number = [](const std::string& word) {
    return number_in<std::uint64_t>(word).value_or(0);
  };
  const Shard shard{words.back(), number(words[2]), number(place.back()), number(place.front())};
  const bool is_valid =
      1 <= shard.index && shard.index <= shard.count && shard.count <= kMostShards;
  return is_valid ? std::optional(shard) : std::nullopt;
}

std::string ShardGap::sentence() const {
  if (found == 0) {
    return fmt::format("Shard {}/{} is missing, with its {}.", shard.index, shard.count,
                       counted(shard.runs(), "run"));
  }
  return fmt::format("Shard {}/{} has only {} of its {} runs.", shard.index, shard.count, found,
                     shard.runs());
}

std::vector<ShardGap> shard_gaps(const std::vector<BenchTrial>& trials) {
  std::map<Shard, std::set<std::string>> runs;
  std::map<std::string, std::set<std::string>> grid_runs;
  std::set<Shard> firsts;
  for (const BenchTrial& trial : trials) {
    std::optional<Shard> shard = Shard::parse(trial.shard);
    if (!shard) continue;
    runs[*shard].insert(trial.id);
    grid_runs[shard->grid].insert(trial.id);
    shard->index = 1;
    firsts.insert(*shard);
  }
  std::vector<ShardGap> gaps;
  for (Shard shard : firsts) {
    if (grid_runs[shard.grid].size() >= shard.grid_runs) continue;  // Another split has the rest.
    for (; shard.index <= shard.count; ++shard.index) {
      if (runs[shard].size() < shard.runs()) gaps.push_back({shard, runs[shard].size()});
    }
  }
  return gaps;
}

}  // namespace querist
