#include "querist/learner/session/store_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace querist::cells {
namespace {

/// The parts between separators, less the empty ones.
std::vector<std::string_view> parts_of(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

template <typename Number, typename... Base>
Number read_number(std::string_view word, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number, base...);
  if (error != std::errc() || end != word.end()) throw BadCell("a cell holds a bad number");
  return number;
}

std::size_t read_feature(std::string_view word, const Schema& schema) {
  const auto feature = read_number<std::size_t>(word);
  if (feature >= schema.size()) throw BadCell("a cell names a feature that does not exist");
  return feature;
}

Condition read_condition(std::string_view line, const Schema& schema) {
  const auto words = parts_of(line, ' ');
  if (words.size() % 2 != 1) throw BadCell("a condition is cut short");
  Condition condition{read_feature(words[0], schema)};
  for (std::size_t i = 1; i < words.size(); i += 2) {
    condition.allowed = condition.allowed | ValueSet::between(read_number<Value>(words[i]),
                                                              read_number<Value>(words[i + 1]));
  }
  return condition;
}

}  // namespace

std::string write(const Instance& instance) {
  std::string cell;
  for (const Value value : instance.values()) {
    if (!cell.empty()) cell += ' ';
    cell += value == kUnknownValue ? "?" : std::to_string(value);
  }
  return cell;
}

std::string write(const Rule& rule) {
  return fmt::format(
      "{} -> {}", fmt::join(rule.premise.members(), " "),
      rule.impossible ? "false" : fmt::to_string(fmt::join(rule.conclusion.members(), " ")));
}

std::string write(const Hypothesis& hypothesis) {
  return std::visit([](const auto& form) { return write(form); }, hypothesis);
}

std::string write(const HornTheory& theory) {
  std::string cell = "horn";
  for (const Rule& rule : theory) cell += "\n" + write(rule);
  return cell;
}

std::string write(const Conjunction& conjunction) {
  std::string cell = conjunction.empty ? "nothing" : "conjunction";
  for (const auto& [feature, allowed] : conjunction.conditions) {
    cell += fmt::format("\n{}", feature);
    for (const auto& [min, max] : allowed.intervals()) cell += fmt::format(" {} {}", min, max);
  }
  return cell;
}

std::string write(const Constraints& constraints) {
  std::string cell = "constraints";
  for (const Conjunction& never : constraints.forbidden) {
    if (never.empty) continue;
    cell += "\nnever";
    for (const auto& [feature, allowed] : never.conditions) {
      cell += fmt::format(",{}", feature);
      for (const auto& [min, max] : allowed.intervals()) cell += fmt::format(" {} {}", min, max);
    }
  }
  return cell;
}

std::string write(const Digest& digest) {
  return fmt::format("{:016x} {:016x}", digest[0], digest[1]);
}

std::string write(const Guarantee& guarantee) {
  std::string cell(name_of(guarantee.kind));
  const auto add = [&](std::string_view key, std::string text) {
    std::ranges::replace(text, '\n', ' ');
    cell += fmt::format("\n{} {}", key, text);
  };
  add("statement", guarantee.statement);
  for (const std::string& assumption : guarantee.assumes) add("assumes", assumption);
  if (guarantee.strength) add("strength", std::to_string(*guarantee.strength));
  if (const auto& pac = guarantee.pac) {
    add("pac", fmt::format("{} {} {}", pac->epsilon, pac->delta, pac->distribution));
  }
  return cell;
}

Guarantee read_guarantee(std::string_view cell) {
  const auto take_word = [](std::string_view& text, char separator = ' ') {
    const std::string_view word = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return word;
  };
  Guarantee guarantee{
      read_name(take_word(cell, '\n'),
                {GuaranteeKind::kNone, GuaranteeKind::kTested, GuaranteeKind::kProved})};
  for (std::string_view line : parts_of(cell, '\n')) {
    const std::string_view key = take_word(line);
    if (key == "statement") {
      guarantee.statement = line;
    } else if (key == "assumes") {
      guarantee.assumes.emplace_back(line);
    } else if (key == "strength") {
      guarantee.strength = read_number<std::uint64_t>(line);
    } else if (key == "pac") {
      guarantee.pac = {read_number<double>(take_word(line)), read_number<double>(take_word(line)),
                       std::string(line)};
    } else {
      throw BadCell("a cell is not a guarantee");
    }
  }
  return guarantee;
}

Instance read_instance(std::string_view cell, const Schema& schema) {
  std::vector<Value> values;
  for (const std::string_view word : parts_of(cell, ' ')) {
    values.push_back(word == "?" ? kUnknownValue : read_number<Value>(word));
  }
  Instance instance(std::move(values));
  if (instance_problem(instance, schema)) throw BadCell("an instance does not fit the features");
  return instance;
}

Rule read_rule(std::string_view cell, const Schema& schema) {
  Rule rule{AttributeSet(schema.size()), AttributeSet(schema.size())};
  AttributeSet* side = &rule.premise;
  for (const std::string_view word : parts_of(cell, ' ')) {
    if (word == "->") {
      side = &rule.conclusion;
    } else if (word == "false") {
      rule.impossible = true;
    } else {
      side->insert(read_feature(word, schema));
    }
  }
  if (write(rule) != cell) throw BadCell("a cell is not a rule");
  return rule;
}

Hypothesis read_hypothesis(std::string_view cell, const Schema& schema) {
  if (!holds_rules(cell)) return read_conjunction(cell, schema);
  const auto lines = parts_of(cell, '\n');
  HornTheory theory;
  for (std::size_t i = 1; i < lines.size(); ++i) theory.push_back(read_rule(lines[i], schema));
  return theory;
}

Conjunction read_conjunction(std::string_view cell, const Schema& schema) {
  if (cell == "nothing") return Conjunction::nothing();
  const auto lines = parts_of(cell, '\n');
  if (lines.empty() || lines[0] != "conjunction") throw BadCell("a cell is not a hypothesis");
  Conjunction conjunction;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    conjunction.conditions.push_back(read_condition(lines[i], schema));
  }
  return conjunction;
}

bool holds_rules(std::string_view cell) { return cell.substr(0, cell.find('\n')) == "horn"; }

bool holds_constraints(std::string_view cell) {
  return cell.substr(0, cell.find('\n')) == "constraints";
}

Constraints read_constraints(std::string_view cell, const Schema& schema) {
  if (!holds_constraints(cell)) throw BadCell("a cell is not a list of constraints");
  const auto lines = parts_of(cell, '\n');
  Constraints constraints;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto parts = parts_of(lines[i], ',');
    if (parts.empty() || parts[0] != "never") throw BadCell("a line is not a constraint");
    Conjunction never;
    for (std::size_t k = 1; k < parts.size(); ++k) {
      never.conditions.push_back(read_condition(parts[k], schema));
    }
    constraints.forbidden.push_back(normalised(never, schema));
  }
  return constraints;
}

Digest read_digest(std::string_view cell) {
  const auto words = parts_of(cell, ' ');
  if (words.size() != 2) throw BadCell("a cell is not a digest");
  constexpr int kHexadecimal = 16;
  return {read_number<std::uint64_t>(words[0], kHexadecimal),
          read_number<std::uint64_t>(words[1], kHexadecimal)};
}

}  // namespace querist::cells
