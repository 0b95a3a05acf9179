#include "querist/cli/learn/carriers.h"

#include <algorithm>
#include <iterator>

#include "querist/formats/constraints_file.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"

namespace querist::cli {
namespace {

ValueSet same_values(const ValueSet& values, const Feature& from, const Feature& to) {
  const auto numbers = [](const Feature& each) {
    return ValueSet::between(each.first_number(), each.max);
  };
  const bool are_ranges = from.kind == FeatureKind::kInteger && to.kind == FeatureKind::kInteger;
  ValueSet same = are_ranges ? values & numbers(from) & numbers(to) : ValueSet();
  const Feature& listed = to.kind == FeatureKind::kInteger ? from : to;
  const Value end = listed.kind == FeatureKind::kBoolean ? 2 : listed.first_number();
  for (Value value = listed.min; value < end; ++value) {
    const auto old_value = from.value_named(listed.value_name(value));
    const auto new_value = to.value_named(listed.value_name(value));
    if (old_value && new_value && values.contains(*old_value)) {
      same = same | ValueSet::between(*new_value, *new_value);
    }
  }
  return same;
}

/// What never occurs still does not, and what can occur still can unless it has lost a value.
bool carry_combination(Answer& answer, const Schema& from, const Schema& to) {
  Conjunction moved;
  for (const auto& [feature, values] : answer.combination->conditions) {
    const auto place = find_feature(to, from[feature].name);
    if (!place) return false;
    const ValueSet same = same_values(values, from[feature], to[*place]);
    if (answer.verdict != Verdict::kHolds && same.count() < values.count()) return false;
    moved.conditions.push_back({*place, same});
  }
  if (!answer.combination->relations.empty()) {
    try {
      const std::string text = constraint_text({.relations = answer.combination->relations}, from);
      moved.relations = parse_constraints(text, "", to).constraints.at(0).never.relations;
    } catch (const std::exception&) {
      return false;
    }
  }
  answer.combination = normalised(moved, to);
  return !answer.combination->empty;
}

std::vector<std::string> features_on_the_line(const ProgramOptions& before,
                                              const ProgramOptions& now) {
  std::vector<std::string> names;
  for (const ProgramOptions* program : {&before, &now}) {
    // What a template held for the earlier runs is not known, so its features go by their names.
    ProgramOptions bare = *program;
    bare.template_text.clear();
    bare.omitted.clear();
    const std::vector<std::string> unused = CommandTemplate(bare).unused_features();
    for (const Feature& feature : program->schema) {
      if (std::ranges::count(unused, feature.name) == 0) names.push_back(feature.name);
    }
  }
  const CommandTemplate command(now);
  for (std::size_t i = 0; i < now.schema.size(); ++i) {
    if (command.omitted_value(i) && !find_feature(before.schema, now.schema[i].name))
      names.push_back(now.schema[i].name);
  }
  return names;
}

class RunsByCommandLine {
 public:
  RunsByCommandLine(ProgramOptions before, ProgramOptions now, bool order_matters)
      : before_(std::move(before)), now_(std::move(now)), order_matters_(order_matters) {}

  bool operator()(Answer& answer) const {
    if (answer.kind != QuestionKind::kMembership || !answer.example->instance.is_complete() ||
        before_.is_long_lived != now_.is_long_lived ||
        before_.template_name != now_.template_name) {
      return false;
    }
    auto values = by_name_.values_of(*answer.example);
    if (!values) return false;
    const std::vector<std::string> line = old_command_.filled(answer.example->instance);
    const Instance instance = completed(std::move(*values), line);
    const bool is_same = before_.command == now_.command && !order_matters_
                             ? distance(instance, line) == 0
                             : command_.filled(instance) == line;
    answer.example->instance = instance;
    return is_same && relabel(answer);
  }

 private:
  [[nodiscard]] std::size_t distance(const Instance& instance,
                                     std::vector<std::string> line) const {
    std::vector<std::string> own = command_.filled(instance);
    std::ranges::sort(own);
    std::ranges::sort(line);
    std::vector<std::string> odd;
    std::ranges::set_symmetric_difference(own, line, std::back_inserter(odd));
    return odd.size();
  }

  /// The values of a feature that `line` could hold.
  static std::vector<Value> candidates(const Feature& feature,
                                       const std::vector<std::string>& line) {
    std::vector<Value> values{feature.max};
    for (Value value = feature.min; value < feature.first_number(); ++value)
      values.push_back(value);
    for (const std::string& word : line) {
      const std::size_t digits = word.find_last_not_of("0123456789") + 1;
      if (const auto value = feature.value_named(word.substr(digits))) values.push_back(*value);
    }
    return values;
  }

  /// Gives each unknown feature the value that comes nearest to `line`.
  [[nodiscard]] Instance completed(std::vector<Value> values,
                                   const std::vector<std::string>& line) const {
    const AttributeSet open = Instance(values).unknown_features();
    for (const std::size_t i : open)
      values[i] = command_.omitted_value(i).value_or(now_.schema[i].min);
    Instance best(std::move(values));
    std::size_t least = distance(best, line);
    for (const std::size_t i : open) {
      if (least == 0) break;
      for (const Value value : candidates(now_.schema[i], line)) {
        if (const std::size_t own = distance(best.with(i, value), line); own < least) {
          least = own;
          best = best.with(i, value);
        }
      }
    }
    return best;
  }

  /// Without the exit code itself, all that it may have been must mean the same.
  [[nodiscard]] bool relabel(Answer& answer) const {
    if (before_.yes_codes == now_.yes_codes || answer.timed_out ||
        answer.outcome.kind == Outcome::Kind::kSignal || answer.source == kCorrectionSource)
      return true;
    Label& label = answer.example->label;
    ProgramOptions::ExitCodes codes =
        label == Label::kPositive ? before_.yes_codes : before_.no_codes & ~before_.yes_codes;
    if (label == Label::kUnknown) codes = ProgramOptions::ExitCodes().set(kExitCannotTell);
    if (const auto code = answer.outcome.exit_code())
      codes.reset().set(static_cast<std::size_t>(*code));
    if ((codes & ~now_.yes_codes).none()) {
      label = Label::kPositive;
      answer.example->note.clear();
      return true;
    }
    if ((codes & now_.yes_codes).any()) return false;
    if (label != Label::kPositive) return true;
    label = Label::kNegative;
    return (codes & ~now_.no_codes).none();
  }

  ProgramOptions before_;
  ProgramOptions now_;
  bool order_matters_;
  CommandTemplate old_command_{before_};
  CommandTemplate command_{now_};
  CasesByName by_name_{before_.schema, now_.schema, true, features_on_the_line(before_, now_)};
};

}  // namespace

CasesByName::CasesByName(Schema from, Schema to, bool is_machine,
                         std::vector<std::string> on_the_line)
    : from_(std::move(from)),
      to_(std::move(to)),
      is_machine_(is_machine),
      on_the_line_(std::move(on_the_line)) {
  for (const Feature& feature : from_) places_.push_back(find_feature(to_, feature.name));
}

bool CasesByName::is_on_the_line(const Feature& feature) const {
  return std::ranges::count(on_the_line_, feature.name) > 0;
}

std::optional<std::vector<Value>> CasesByName::values_of(const Example& example) const {
  // A person's yes shows that the values which are left can go together.
  const bool may_be_partial = !is_machine_ && example.label == Label::kPositive;
  std::vector<Value> values(to_.size(), kUnknownValue);
  for (std::size_t i = 0; i < from_.size(); ++i) {
    const Value value = example.instance[i];
    const auto same =
        places_[i] ? to_[*places_[i]].value_named(from_[i].value_name(value)) : std::nullopt;
    if (same) values[*places_[i]] = *same;
    const bool is_off = is_machine_ && from_[i].kind == FeatureKind::kBoolean && value == 0;
    const bool can_go = !places_[i] && (is_off || may_be_partial);
    if (!same && value != kUnknownValue && !can_go && !is_on_the_line(from_[i]))
      return std::nullopt;
  }
  for (std::size_t i = 0; i < to_.size(); ++i) {
    if (values[i] != kUnknownValue || is_on_the_line(to_[i]) || may_be_partial) continue;
    if (!is_machine_ || to_[i].kind != FeatureKind::kBoolean) return std::nullopt;
    values[i] = 0;
  }
  return values;
}

bool CasesByName::operator()(Answer& answer) const {
  if (answer.combination) return carry_combination(answer, from_, to_);
  if (!answer.example) return true;
  const auto values = values_of(*answer.example);
  if (values) answer.example->instance = Instance(*values);
  return values.has_value();
}

Carrier runs_by_command_line(const ProgramOptions& before, const ProgramOptions& now,
                             bool order_matters) {
  return RunsByCommandLine(before, now, order_matters);
}

}  // namespace querist::cli
