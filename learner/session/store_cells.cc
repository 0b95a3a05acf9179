#include "querist/learner/session/store_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/error.h"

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
    condition.matching = condition.matching | ValueSet::between(read_number<Value>(words[i]),
                                                                read_number<Value>(words[i + 1]));
  }
  return condition;
}

/// Its sign, a colon, and its parts in postfix order: `>:#0 #1 1 +` is `lo > hi + 1`.
std::string relation_cell(const Relation& relation) {
  std::vector<std::string> words;
  for_each_part(relation, [&](const Expression& part) {
    if (part.is_operation()) {
      words.emplace_back(symbol_of(part.kind()));
    } else {
      words.push_back(part.is_feature() ? fmt::format("#{}", part.feature())
                                        : std::to_string(part.constant()));
    }
  });
  return fmt::format("{}:{}", symbol_of(relation.sign), fmt::join(words, " "));
}

Relation read_relation(std::string_view text, const Schema& schema) {
  const std::size_t colon = text.find(':');
  const auto sign = sign_named(text.substr(0, colon));
  if (!sign) throw BadCell("a relation has no sign");
  try {
    RelationBuilder builder(schema);
    for (const std::string_view word : parts_of(text.substr(colon + 1), ' ')) {
      if (const auto kind = operation_named(word)) {
        builder.add_operation(*kind);
      } else if (word.starts_with('#')) {
        builder.add_feature(read_feature(word.substr(1), schema));
      } else {
        builder.add_constant(read_number<Value>(word));
      }
    }
    return builder.finish(*sign);
  } catch (const InputError& error) {
    throw BadCell(error.what());
  }
}

/// Each condition and each relation, after `separator`.
std::string parts_cell(const Conjunction& conjunction, char separator) {
  std::string cell;
  for (const auto& [feature, allowed] : conjunction.conditions) {
    cell += fmt::format("{}{}", separator, feature);
    for (const auto& [min, max] : allowed.intervals()) cell += fmt::format(" {} {}", min, max);
  }
  for (const Relation& each : conjunction.relations) cell += separator + relation_cell(each);
  return cell;
}

/// The first of `parts` is a heading.
Conjunction read_parts(const std::vector<std::string_view>& parts, const Schema& schema) {
  Conjunction conjunction;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (parts[i].find(':') == std::string_view::npos) {
      conjunction.conditions.push_back(read_condition(parts[i], schema));
    } else {
      conjunction.relations.push_back(read_relation(parts[i], schema));
    }
  }
  return conjunction;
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
  return (conjunction.empty ? "nothing" : "conjunction") + parts_cell(conjunction, '\n');
}

std::string write(const Constraints& constraints) {
  std::string cell = "constraints";
  for (const Conjunction& never : constraints.forbidden) {
    if (!never.empty) cell += "\nnever" + parts_cell(never, ',');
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
  if (holds_constraints(cell)) return read_constraints(cell, schema);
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
  return read_parts(lines, schema);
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
    constraints.forbidden.push_back(normalised(read_parts(parts, schema), schema));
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
