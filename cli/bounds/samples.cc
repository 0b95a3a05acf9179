#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/formats/json.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/bounds/exact_number.h"
#include "querist/logic/bounds/language_size.h"
#include "querist/logic/bounds/sample_bounds.h"
#include "querist/logic/bounds/shattering.h"
#include "querist/logic/concepts/version_space/count.h"
#include "querist/logic/error.h"

namespace querist::cli {
namespace {

/// "81", "3^4" or "1e30".
mpz_class parse_class_size(const std::string& typed) {
  const std::size_t caret = typed.find('^');
  const auto base = exact_number(std::string_view(typed).substr(0, caret));
  if (!base || base->get_den() != 1 || *base < 1) {
    throw InputError(
        fmt::format("\"{}\" is not a whole number from 1 up, such as 81, 3^4 or 1e30", typed));
  }
  mpz_class size = base->get_num();
  if (caret == std::string::npos) return size;
  const std::uint64_t most = kMostCountBits / mpz_sizeinbase(size.get_mpz_t(), 2);
  mpz_pow_ui(size.get_mpz_t(), size.get_mpz_t(), parse_count(typed.substr(caret + 1), 0, most));
  return size;
}

class SamplesCommand : public Command {
 public:
  void declare(Options& options) override {
    options.number("--epsilon", "E", epsilon_, "The error that is accepted", 0, 1).required();
    options.number("--delta", "D", delta_, "The chance of a greater error", 0, 1).required();
    options.flag("--agnostic", agnostic_, "The target may lie outside the class");
    options.flag("--json", wants_json_, "Print the result as JSON");
    options.group("The class of hypotheses, one of");
    options.add("--hypotheses", "N", "Its size, such as 81, 3^4 or 1e30",
                [this](const std::string& typed) { hypotheses_ = parse_class_size(typed); });
    options.count("--vc", dimension_, "Its VC dimension");
    options.text("--features", "FILE", features_, "The concepts over these features");
    options.choice("--language", language_, {"conjunctions", "internal-disjunction", "unbiased"},
                   "With --features; the first is the default");
  }

  int run() override {
    if ((hypotheses_ ? 1 : 0) + (dimension_ ? 1 : 0) + (features_ ? 1 : 0) != 1) {
      throw InputError("give just one of --hypotheses N, --vc D and --features FILE");
    }
    if (!language_.empty() && !features_) throw InputError("--language needs --features FILE");
    if (features_) {
      hypotheses_ = concept_count(read_features(*features_),
                                  language_named(language_).value_or(Language::kConjunctions));
    }
    const PacSetting setting = agnostic_ ? PacSetting::kAgnostic : PacSetting::kRealisable;
    const double samples = dimension_ ? samples_by_dimension(*dimension_, epsilon_, delta_, setting)
                                      : samples_by_size(*hypotheses_, epsilon_, delta_, setting);
    fmt::print("{}", wants_json_ ? json_of(samples) : text_of(samples));
    return 0;
  }

 private:
  static constexpr double kLargestExact = 1e15;

  [[nodiscard]] std::string text_of(double samples) const {
    const std::string size = dimension_ ? fmt::format("a class of VC dimension {}", *dimension_)
                                        : "a class of size " + to_text(Count{*hypotheses_});
    return fmt::format(
        "{:.15g} random examples are enough for {}{}.\nWith probability at least 1 - {}, {}.\n",
        samples, size, features_ ? " (the empty concept is not counted)" : "", delta_,
        agnostic_
            ? fmt::format("no hypothesis has a true error more than {} above its training "
                          "error",
                          epsilon_)
            : fmt::format("every hypothesis that fits them has an error of at most {}", epsilon_));
  }

  [[nodiscard]] std::string json_of(double samples) const {
    boost::json::object result = {{"format_version", kJsonFormatVersion},
                                  {"samples", samples},
                                  {"epsilon", epsilon_},
                                  {"delta", delta_},
                                  {"agnostic", agnostic_}};
    if (samples < kLargestExact) result["samples"] = static_cast<std::int64_t>(samples);
    if (dimension_) result["vc_dimension"] = *dimension_;
    if (hypotheses_) result["hypotheses"] = hypotheses_->get_str();
    return json_text(result);
  }

  double epsilon_ = 0;
  double delta_ = 0;
  bool agnostic_ = false;
  bool wants_json_ = false;
  std::optional<mpz_class> hypotheses_;
  std::optional<std::uint64_t> dimension_;
  std::optional<std::string> features_;
  std::string language_;
};

const Registration<CommandInfo> kBoundsGroup({
    .path = "bounds",
    .summary = "How many random examples a learner needs if it cannot ask questions",
    .example = "querist bounds samples --epsilon 0.1 --delta 0.05 --hypotheses 3^4",
});
const Registration<CommandInfo> kSamplesCommand({
    .path = "bounds samples",
    .summary = "How many random examples are enough for a given error and confidence",
    .example = "querist bounds samples --epsilon 0.1 --delta 0.05 "
               "--features examples/dolphins/dolphins.features",
    .make = make<SamplesCommand>,
});

}  // namespace
}  // namespace querist::cli
