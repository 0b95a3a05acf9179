#include "querist/learner/bias/rote.h"

#include <fmt/core.h>

#include <unordered_map>

#include "querist/logic/bounds/language_size.h"
#include "querist/logic/concepts/version_space/count.h"
#include "querist/logic/instance_list.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist {
namespace {

constexpr unsigned kMostInstancesAsked = 65'536;
constexpr unsigned kLargestPowerSpelledOut = 4096;

class RoteLearner final : public Learner {
 public:
  RoteLearner(Context& context, std::string name, Voters voters)
      : context_(context),
        name_(std::move(name)),
        voters_(voters),
        instances_(instance_count(context.schema)) {
    catch_up();
  }

  void run() override {
    if (context_.membership != nullptr) ask_about_everything();
    if (!conflict_.empty()) context_.recheck(conflict_, conflict_rules_);
    is_finished_ = true;
  }

  [[nodiscard]] Result result() const override {
    ConceptFindings findings{.language = Language::kUnbiased,
                             .version_space_size = size_text(),
                             .size_is_estimate = has_partial_examples_,
                             .negatives = negatives_,
                             .positives = positives_,
                             .voters = voters_};
    Result result{.learner = name_, .status = Status::kUndetermined};
    if (!conflict_.empty()) {
      result.status = Status::kInconsistent;
      result.conflict = conflict_;
      result.conflict_rules = conflict_rules_;
      findings.version_space_size = "0";
    } else if (unseen() == 0) {
      result.status = Status::kExact;
      result.guarantee = {GuaranteeKind::kProved, {}, "Every instance has a label."};
    } else {
      result.notes.push_back(fmt::format(
          "Without a bias, nothing follows for the {} of {} instances that have no label.",
          to_text(Count{unseen()}), to_text(Count{instances_})));
    }
    if (!is_finished_) result.status = Status::kStopped;
    result.findings = std::move(findings);
    return result;
  }

  [[nodiscard]] std::vector<std::string> outline() const override {
    return {"S: the " + counted(positives_.size(), "positive"),
            "G: all but the " + counted(negatives_.size(), "negative")};
  }

  [[nodiscard]] std::string progress() const override {
    return to_text(Count{unseen()}) + " unseen";
  }

 private:
  [[nodiscard]] mpz_class unseen() const { return instances_ - labelled_; }

  [[nodiscard]] std::string size_text() const {
    if (unseen() > kLargestPowerSpelledOut) return "2^" + unseen().get_str();
    return mpz_class(mpz_class(1) << unseen().get_ui()).get_str();
  }

  void ask_about_everything() {
    for (const Example& row : context_.pool) ask(row.instance);
    if (!context_.pool.empty()) return;
    if (instances_ > kMostInstancesAsked) {
      context_.announce(fmt::format(
          "Without a bias each of the {} instances needs its own question, so none is asked. Name "
          "those that matter with {}.",
          to_text(Count{instances_}), setting_names().pool));
      return;
    }
    for_each_instance(context_.schema, [&](const Instance& instance) {
      ask(instance);
      return conflict_.empty();
    });
  }

  void ask(const Instance& instance) {
    if (!conflict_.empty() || seen_.contains(instance)) return;
    if (broken_rule(instance) != nullptr) {
      ++context_.deduced;
      remember({instance, Label::kNegative});
      return;
    }
    (void)context_.ask(instance);
    catch_up();
  }

  [[nodiscard]] const Rule* broken_rule(const Instance& instance) const {
    for (const Rule& rule : context_.certain_rules) {
      if (classify(rule, instance) == Label::kNegative) return &rule;
    }
    return nullptr;
  }

  void catch_up() {
    for (; read_ < context_.examples.size(); ++read_) remember(context_.examples[read_]);
  }

  void remember(const Example& example) {
    const bool is_positive = example.label == Label::kPositive;
    if (const Rule* rule =
            is_positive && conflict_.empty() ? broken_rule(example.instance) : nullptr) {
      conflict_ = {example};
      conflict_rules_ = {*rule};
    }
    Example& earlier = seen_[example.instance];
    if (example.label == Label::kUnknown || example.label == earlier.label) return;
    if (!example.instance.is_complete()) {
      has_partial_examples_ = true;
    } else if (earlier.label == Label::kUnknown) {
      ++labelled_;
    } else if (conflict_.empty()) {
      conflict_ = {earlier, example};
    }
    earlier = example;
    (is_positive ? positives_ : negatives_).push_back(example.instance);
  }

  Context& context_;
  std::string name_;
  Voters voters_;
  mpz_class instances_;
  std::unordered_map<Instance, Example> seen_;
  std::vector<Instance> positives_;
  std::vector<Instance> negatives_;
  std::vector<Example> conflict_;
  HornTheory conflict_rules_;
  std::size_t read_ = 0;
  std::size_t labelled_ = 0;  // Complete instances only.
  bool has_partial_examples_ = false;
  bool is_finished_ = false;
};

}  // namespace

std::unique_ptr<Learner> rote_learner(Context& context) {
  return std::make_unique<RoteLearner>(context, "rote", Voters::kNone);
}

std::unique_ptr<Learner> unbiased_elimination(Context& context) {
  return std::make_unique<RoteLearner>(context, "candidate-elimination", Voters::kAll);
}

}  // namespace querist
