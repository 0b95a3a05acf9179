#include "querist/oracles/human/terminal_editor.h"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>

#include "querist/formats/escape.h"
#include "querist/formats/text.h"
#include "querist/oracles/human/counterexample.h"
#include "querist/oracles/human/terminal_text.h"

namespace querist {
namespace {

std::string choices_of(const Feature& feature) {
  if (feature.kind == FeatureKind::kBoolean) return "y/n";
  if (feature.kind == FeatureKind::kInteger) return fmt::format("{}..{}", feature.min, feature.max);
  return printable(fmt::format("{}", fmt::join(feature.values, "/")));
}

/// A name may be cut short where that leaves one value, and its case does not matter.
std::optional<Value> typed_value(const std::string& typed, const Feature& feature) {
  if (feature.kind == FeatureKind::kInteger) {
    const std::optional<Value> value = number_in<Value>(typed);
    return value && feature.has(*value) ? value : std::nullopt;
  }
  const std::vector<std::string> names = feature.kind == FeatureKind::kBoolean
                                             ? std::vector<std::string>{"no", "yes"}
                                             : feature.values;
  std::vector<Value> whole;
  std::vector<Value> begun;
  for (Value value = 0; value < std::ssize(names); ++value) {
    if (names[value] == typed) return value;
    if (boost::algorithm::iequals(names[value], typed)) whole.push_back(value);
    if (boost::algorithm::istarts_with(names[value], typed)) begun.push_back(value);
  }
  if (whole.size() == 1) return whole.front();
  return begun.size() == 1 ? std::optional(begun.front()) : std::nullopt;
}

class TerminalEditor {
 public:
  TerminalEditor(const Rule& rule, const DeskView& view, const Wording& wording, const AskLine& ask)
      : rule_(rule),
        view_(view),
        wording_(wording),
        ask_(ask),
        prefill_(prefilled(rule, view, wording)) {
    for (const Prefill& each : prefill_) values_.push_back(each.value);
  }

  std::optional<Finding> run() {
    const std::optional<std::string> name = ask_("What is it called? (Enter for no name) ");
    if (!name || *name == "/back") return std::nullopt;
    notice_ = introduction();
    while (ask_for_values()) {
      const Instance written(values_);
      const std::optional<Objection> objection = objection_to(written, rule_, view_, wording_);
      if (!objection) return refutation(written, *name, wording_);
      notice_ = printable(objection->reason) + "\n";
      if (objection->answer_id) {
        notice_ += fmt::format("If that rule is wrong, type /back and then: change {}\n",
                               *objection->answer_id);
      }
      notice_ += "Enter keeps a value.\n";
      is_second_try_ = true;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string introduction() const {
    std::vector<std::string> given;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (values_[i] == kUnknownValue) continue;
      given.push_back(
          fmt::format("{} {}", wording_.features()[i].name, wording_.value_name(i, values_[i])));
    }
    return fmt::format(
        "{}{}/rest answers no to the remaining features, and /back returns to the question.\n",
        given.empty() ? ""
                      : printable(fmt::format("Filled in: {}.", fmt::join(given, ", "))) + "\n",
        allows_unknown_values(view_) ? "? is \"don't know\", " : "");
  }

  bool ask_for_values() {
    rest_is_no_ = false;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const bool is_open = is_second_try_ || prefill_[i].source == Prefill::Source::kOpen;
      if (is_open && !ask_for_value(i)) return false;
    }
    return true;
  }

  bool ask_for_value(std::size_t i) {
    const Feature& feature = wording_.features()[i];
    Value& value = values_[i];
    while (!rest_is_no_ || feature.kind != FeatureKind::kBoolean) {
      const std::string kept = value == kUnknownValue
                                   ? ""
                                   : fmt::format(" ({})", printable(wording_.value_name(i, value)));
      const std::optional<std::string> typed = ask_(
          fmt::format("{}  {} [{}]{}: ", std::exchange(notice_, {}),
                      described(feature.name, feature.description), choices_of(feature), kept));
      if (!typed || *typed == "/back") return false;
      if (*typed == "/rest") {
        rest_is_no_ = true;
        continue;
      }
      if (typed->empty() && value != kUnknownValue) return true;
      const bool is_unknown = (typed->empty() || *typed == "?") && allows_unknown_values(view_);
      const std::optional<Value> read =
          typed->empty() ? std::nullopt : typed_value(*typed, feature);
      if (read || is_unknown) {
        value = read.value_or(kUnknownValue);
        return true;
      }
      notice_ = fmt::format("  Please type one of {}, or /back to return to the question.\n",
                            choices_of(feature));
    }
    if (value == kUnknownValue) value = 0;
    return true;
  }

  const Rule& rule_;
  const DeskView& view_;
  const Wording& wording_;
  const AskLine& ask_;
  std::vector<Prefill> prefill_;
  std::vector<Value> values_;
  std::string notice_;  // Goes before the next prompt.
  bool rest_is_no_ = false;
  bool is_second_try_ = false;
};

}  // namespace

std::optional<Finding> ask_for_counterexample(const Rule& rule, const DeskView& view,
                                              const Wording& wording, const AskLine& ask) {
  return TerminalEditor(rule, view, wording, ask).run();
}

}  // namespace querist
