#include "querist/oracles/human/terminal_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <utility>

#include "querist/oracles/human/counterexample.h"
#include "querist/oracles/human/terminal_text.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

std::string choices_of(const Feature& feature) {
  if (feature.kind == FeatureKind::kBoolean) return "y/n";
  std::vector<std::string> choices = feature.values;
  if (feature.kind == FeatureKind::kInteger) {
    choices.push_back(fmt::format("{}..{}", feature.first_number(), feature.max));
  }
  return printable(joined(choices, "/"));
}

/// A name may be cut short where that leaves one value, and its case does not matter.
std::optional<Value> typed_value(const std::string& typed, const Feature& feature) {
  if (const auto number = number_in<Value>(typed);
      number && feature.kind == FeatureKind::kInteger) {
    return number >= feature.first_number() && number <= feature.max ? number : std::nullopt;
  }
  const std::vector<std::string> names = feature.kind == FeatureKind::kBoolean
                                             ? std::vector<std::string>{"no", "yes"}
                                             : feature.values;
  std::vector<Value> whole;
  std::vector<Value> begun;
  for (Value value = 0; value < std::ssize(names); ++value) {
    if (names[value] == typed) return feature.min + value;
    if (boost::algorithm::iequals(names[value], typed)) whole.push_back(feature.min + value);
    if (boost::algorithm::istarts_with(names[value], typed)) begun.push_back(feature.min + value);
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
        prefill_(prefilled(rule, view, wording)),
        values_(starting_values(prefill_, view)) {}

  std::optional<Judgement> run(std::optional<Example>& draft) {
    std::optional<Judgement> done = fill_in(draft);
    if (done) {
      draft.reset();
    } else if (!name_.empty() || values_ != starting_values(prefill_, view_)) {
      draft = Example{Instance(values_), Label::kPositive, name_};
    }
    return done;
  }

 private:
  [[nodiscard]] std::vector<Example> rows() const {
    const bool is_first = rule_.impossible && rule_.premise.empty() && view_.progress;
    return is_first ? view_.progress->pool.rows : std::vector<Example>();
  }

  bool go_on_with(const Example& draft) {
    const std::string it = draft.name.empty() ? "the example you began" : "“" + draft.name + "”";
    const std::optional<std::string> typed = ask_(printable("Go on with " + it + "? [y/n]: "));
    if (!typed || boost::algorithm::istarts_with(*typed, "n")) return false;
    name_ = draft.name;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (draft.instance[i] != kUnknownValue) values_[i] = draft.instance[i];
    }
    is_second_try_ = true;
    return true;
  }

  bool ask_for_name() {
    const std::vector<Example> table = rows();
    std::vector<std::string> names;
    for (const Example& row : table) names.push_back(row.name);
    constexpr std::size_t kMostNamed = 20;
    std::string lead = names.empty()
                           ? ""
                           : printable("A row's name picks it, and /rows lists them all: " +
                                       first_few(names, kMostNamed)) +
                                 "\n";
    std::optional<std::string> typed;
    while ((typed = ask_(lead + "What is it called? (Enter for no name) ")) == "/rows") {
      lead = printable(joined(names, ", ")) + "\n";
    }
    if (!typed || *typed == "/back") return false;
    name_ = *typed;
    const auto row = std::ranges::find_if(
        table, [&](const Example& each) { return boost::algorithm::iequals(each.name, name_); });
    if (row == table.end()) return true;
    name_ = row->name;
    values_ = wording_.as_written(row->instance).value().values();
    is_picked_ = true;
    return true;
  }

  std::optional<Judgement> fill_in(const std::optional<Example>& draft) {
    if (!(draft && go_on_with(*draft)) && !ask_for_name()) return std::nullopt;
    notice_ = is_second_try_ ? "Enter keeps a value.\n" : introduction();
    while (std::exchange(is_picked_, false) || ask_for_values()) {
      const Instance written(values_);
      const std::optional<Objection> objection = objection_to(written, rule_, view_, wording_);
      if (!objection) return refutation(written, name_, wording_);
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
    if (value == kUnknownValue && prefill_[i].source != Prefill::Source::kForced) value = 0;
    return true;
  }

  const Rule& rule_;
  const DeskView& view_;
  const Wording& wording_;
  const AskLine& ask_;
  std::vector<Prefill> prefill_;
  std::vector<Value> values_;
  std::string notice_;  // Goes before the next prompt.
  std::string name_;
  bool is_picked_ = false;
  bool rest_is_no_ = false;
  bool is_second_try_ = false;
};

}  // namespace

std::optional<Judgement> ask_for_counterexample(const Rule& rule, const DeskView& view,
                                                const Wording& wording, const AskLine& ask,
                                                std::optional<Example>& draft) {
  return TerminalEditor(rule, view, wording, ask).run(draft);
}

}  // namespace querist
