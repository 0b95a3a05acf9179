#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <list>
#include <thread>

#include "querist/bench/scoring.h"
#include "querist/bench/trial_process.h"
#include "querist/bench/trials/summary_table.h"
#include "querist/bench/trials/trial_log.h"
#include "querist/cli/bench/grid_options.h"
#include "querist/cli/command.h"
#include "querist/cli/interrupt.h"
#include "querist/cli/learn/progress_line.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

/// The cores that this process may use, which under Slurm are fewer than the machine's.
std::size_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return static_cast<std::size_t>(CPU_COUNT(&cores));
}

void draw_progress_bar(std::size_t done, std::size_t all) {
  if (!can_redraw_a_line()) return;
  constexpr std::size_t kWidth = 40;
  fmt::print(stderr, "\r[{:<{}}] {}/{}\033[K", std::string(kWidth * done / all, '#'), kWidth, done,
             all);
  if (done == all) fmt::print(stderr, "\r\033[K");
}

/// Prints the means, and names the first failure. Returns the exit code: 1 if a run failed, or
/// claimed to be exact and was not.
int print_summary(const std::vector<BenchTrial>& trials, bool as_json,
                  const std::vector<ShardGap>& gaps = {}) {
  const std::vector<TrialSummary> summaries = summarise(trials);
  fmt::print("{}", as_json ? summaries_json(summaries, gaps) : summaries_text(summaries));
  std::fflush(stdout);
  for (const ShardGap& gap : gaps) fmt::print(stderr, "Warning: {}\n", gap.sentence());
  const auto first = std::ranges::find_if(trials, is_faulty);
  if (first == trials.end()) return 0;
  fmt::print(
      stderr, "querist: {} went wrong. The first is {}\n",
      counted(std::ranges::count_if(trials, is_faulty), "run"),
      printable(fmt::format("{} on {}, seed {}: {}", learner_label(*first), target_label(*first),
                            first->seed, first->failed() ? first->error : "it is not the target")));
  return kExitFailure;
}

class BenchCommand final : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.text("--grid", "FILE", grid_path_,
                 "The grid's options in a file, as lines such as `seeds: 10`");
    options.text("--output", "FILE", output_,
                 "A row for each run, as .csv or .jsonl; its runs are not made again (default: "
                 "bench.csv, or bench-I.csv for a shard)");
    options.flag("--json", json_, "Print the means as JSON");
    grid_.declare(options);
    options.count("--jobs", jobs_, "Runs at once (default: one for each core)", 1, kMostRuns);
    options.add("--shard", "I/N", "Make only the Ith of N parts of the grid, from 1",
                [this](const std::string& typed) {
                  const auto parts = trimmed_parts(typed, '/');
                  if (parts.size() != 2)
                    throw InputError(fmt::format("\"{}\" is not of the form 2/8", typed));
                  shards_ = parse_count(parts[1], 1);
                  shard_ = parse_count(parts[0], 1, shards_);
                });
  }

  int run() override {
    if (grid_path_) GridOptions::read_file(*grid_path_, *options_);
    const BenchGrid grid = grid_.grid();
    const std::vector<PlannedTrial> mine = shard_of(plan_of(grid), shard_, shards_);
    const std::string path =
        output_.value_or(shards_ > 1 ? fmt::format("bench-{}.csv", shard_) : "bench.csv");
    TrialLog log(path);
    std::vector<const PlannedTrial*> left;
    for (const PlannedTrial& planned : mine) {
      const BenchTrial* earlier = log.trials().find(planned.trial.id);
      if (earlier == nullptr || earlier->failed()) {
        left.push_back(&planned);
      } else if (earlier->shard != planned.trial.shard) {
        BenchTrial moved = *earlier;
        moved.shard = planned.trial.shard;
        log.append(moved);
      }
    }
    if (left.size() < mine.size()) {
      fmt::print(stderr, "Resuming: {} holds {} of the {}.\n", printable(path),
                 mine.size() - left.size(), counted(mine.size(), "run"));
    }
    const bool is_complete = run_all(left, grid.settings, log);
    log.tidy();
    if (!is_complete) {
      fmt::print(stderr, "\nStopped. The finished runs are in {}; the same command carries on.\n",
                 printable(path));
      return kExitStopped;
    }
    std::vector<BenchTrial> trials;
    for (const PlannedTrial& planned : mine) trials.push_back(*log.trials().find(planned.trial.id));
    const int code = print_summary(trials, json_);
    fmt::print(stderr, "{} in {}. For plots: querist report {}\n", counted(trials.size(), "run"),
               printable(path), printable(command_text({path})));
    return code;
  }

 private:
  static constexpr std::uint64_t kMostRuns = 1024;

  bool run_all(const std::vector<const PlannedTrial*>& planned, const GridSettings& settings,
               TrialLog& log) const {
    const InterruptScope interrupts;
    std::list<TrialProcess> running;
    std::size_t started = 0;
    std::size_t done = 0;
    if (!planned.empty()) draw_progress_bar(0, planned.size());
    while (done < planned.size() && !InterruptScope::interrupted()) {
      while (running.size() < jobs_ && started < planned.size()) {
        running.emplace_back(*planned[started++], settings);
      }
      const auto ended = running.remove_if([&](TrialProcess& process) {
        const std::optional<BenchTrial> trial = process.poll();
        // A run that the same signal stopped is no result.
        if (!trial || InterruptScope::interrupted()) return false;
        log.append(*trial);
        draw_progress_bar(++done, planned.size());
        return true;
      });
      if (ended == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return done == planned.size();
  }

  Options* options_ = nullptr;
  GridOptions grid_;
  std::optional<std::string> grid_path_;
  std::optional<std::string> output_;
  std::size_t jobs_ = usable_cores();
  std::uint64_t shard_ = 1;
  std::uint64_t shards_ = 1;
  bool json_ = false;
};

class MergeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.texts("FILE", "", inputs_, "The rows of each shard").required();
    options
        .text("--output", "FILE", output_,
              "Gets all the rows, besides any that it has (default: bench.csv)")
        .keeps_contents = true;
    options.flag("--json", json_, "Print the means as JSON");
  }

  int run() override {
    std::vector<BenchTrial> rows;
    for (const std::string& input : inputs_)
      std::ranges::move(read_trials(input), std::back_inserter(rows));
    TrialLog log(output_);
    const std::vector<BenchTrial> earlier = log.trials().sorted();
    for (const BenchTrial& trial : rows) log.append(trial);
    log.tidy();
    rows.insert(rows.end(), earlier.begin(), earlier.end());
    return print_summary(log.trials().sorted(), json_, shard_gaps(rows));
  }

 private:
  std::vector<std::string> inputs_;
  std::string output_ = "bench.csv";
  bool json_ = false;
};

const Registration<CommandInfo> kBenchCommand(
    {.path = "bench",
     .summary = "Count questions over a grid of learners, targets, policies and seeds",
     .example =
         "querist bench --target random-horn:attributes=8,16 --variants default,horn1 --seeds 3",
     .make = make<BenchCommand>});
const Registration<CommandInfo> kMergeCommand(
    {.path = "bench merge",
     .summary = "Join the rows of a grid's shards",
     .example = "querist bench merge bench-1.csv bench-2.csv --output bench.csv",
     .make = make<MergeCommand>});

}  // namespace
}  // namespace querist::cli
