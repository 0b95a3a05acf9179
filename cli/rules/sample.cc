#include <fmt/core.h>

#include <boost/json.hpp>
#include <set>

#include "querist/cli/command.h"
#include "querist/cli/rules/given_values.h"
#include "querist/cli/rules/instance_printer.h"
#include "querist/cli/timed_search.h"
#include "querist/logic/concepts/version_space/count.h"
#include "querist/logic/constraints/counting.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"

namespace querist::cli {
namespace {

class SampleCommand final : public Command {
 public:
  void declare(Options& options) override {
    declare_rules(options, rules_path_);
    options.count("--size", size_, "Draw so many, each by itself, so that one may come twice");
    options.flag("--distinct", is_distinct_, "With --size: none comes twice");
    options.flag("--all", wants_all_, "List every valid instance");
    options.count("--limit", limit_,
                  fmt::format("With --all: stop after so many (default {})", limit_), 1);
    given_.declare(options);
    options.count("--seed", seed_, "The same seed gives the same draws (default 0)");
    options.seconds("--max-time", seconds_,
                    fmt::format("Give up on counting after this long (default {}s)", seconds_));
    printer_.declare(options);
  }

  int run() override {
    if (wants_all_ == size_.has_value()) throw InputError("give either --size N or --all");
    if (is_distinct_ && size_ > limits::kRows) {
      throw InputError(fmt::format("--distinct draws at most {} instances", limits::kRows));
    }
    const LoadedRules rules = load_rules_to_sample(rules_path_);
    printer_.prepare(rules);
    mention_caveat(rules);
    TimedSearch search(seconds_);
    const auto valid =
        ValidInstances::of(given_.constraints(rules.file), rules.file.schema, search.budget());
    if (!valid) {
      fmt::print(stderr, "No instances: {}.\n", search.cut().value_or(""));
      return kExitStopped;
    }
    const mpz_class& count = valid->count();
    const bool is_short = size_ && *size_ > count && (is_distinct_ || count == 0);
    const bool is_whole = wants_all_ || is_short ? list(*valid) : draw(*valid, size_.value_or(0));
    printer_.finish({{"count", count.get_str()}, {"truncated", !is_whole}});
    if (count == 0) {
      fmt::print(stderr, "No instance is valid.\n");
    } else if (is_short) {
      fmt::print(stderr, "There are only {} valid instances.\n", count.get_str());
    }
    if (is_whole) return 0;
    fmt::print(stderr, "Stopped early, with {} valid instances in all: {}.\n",
               to_text(Count{count}),
               InterruptScope::interrupted() ? "interrupted" : "raise --limit, or use --size");
    return kExitStopped;
  }

 private:
  /// These two return whether they came to the end.
  bool list(const ValidInstances& valid) {
    for (mpz_class number = 0; number < valid.count(); ++number) {
      if ((wants_all_ && number == limit_) || InterruptScope::interrupted()) return false;
      printer_.print(valid.at(number));
    }
    return true;
  }

  bool draw(const ValidInstances& valid, std::uint64_t size) {
    Random random(seed_);
    std::set<mpz_class> drawn;
    while (size > 0 && !InterruptScope::interrupted()) {
      const mpz_class number = valid.draw(random);
      if (is_distinct_ && !drawn.insert(number).second) continue;
      printer_.print(valid.at(number));
      --size;
    }
    return size == 0;
  }

  std::string rules_path_;
  std::optional<std::uint64_t> size_;
  bool is_distinct_ = false;
  bool wants_all_ = false;
  std::uint64_t limit_ = 1'000'000;
  GivenValues given_;
  std::uint64_t seed_ = 0;
  double seconds_ = TimedSearch::kDefaultSeconds;
  InstancePrinter printer_;
};

const Registration<CommandInfo> kSampleCommand(
    {.path = "sample",
     .summary = "Draw valid instances, each as likely as any other, or list them all",
     .example = "querist sample examples/printer/printer.constraints --size 5",
     .make = make<SampleCommand>});

}  // namespace
}  // namespace querist::cli
