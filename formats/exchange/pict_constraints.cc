// PICT's constraints: `IF [A] = "x" AND NOT [B] > 3 THEN [C] IN {1, 2} ELSE [D] LIKE "a*";`

#include <fmt/core.h>

#include <algorithm>
#include <compare>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "querist/formats/exchange/pict.h"
#include "querist/formats/spelling.h"
#include "querist/logic/constraints/formula.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/limits.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::pict {
namespace {

struct Operand {
  std::string key;
  std::optional<double> number;
};

/// `*` stands for any text, and `?` for one character.
bool is_like(std::string_view text, std::string_view pattern) {
  const auto drop_character = [](std::string_view& from) {
    from.remove_prefix(std::max<std::size_t>(character_length(from), 1));
  };
  std::optional<std::string_view> after_star;
  std::string_view text_at_star;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      after_star = pattern = pattern.substr(1);
      text_at_star = text;
    } else if (pattern.starts_with('?')) {
      pattern.remove_prefix(1);
      drop_character(text);
    } else if (pattern.starts_with(text.front())) {
      pattern.remove_prefix(1);
      text.remove_prefix(1);
    } else if (after_star) {
      drop_character(text_at_star);
      text = text_at_star;
      pattern = *after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool relates(const Operand& left, std::string_view relation, const Operand& right) {
  if (relation == "LIKE") return is_like(left.key, right.key);
  const std::partial_ordering order =
      left.number && right.number ? *left.number <=> *right.number : left.key <=> right.key;
  const char sign = std::is_lt(order) ? '<' : '>';
  return relation.find(std::is_eq(order) ? '=' : sign) != std::string_view::npos;
}

Operand operand_at(const Parameter& of, std::size_t index) {
  return {of.keys[index], of.numbers.empty() ? std::nullopt : std::optional(of.numbers[index])};
}

class ConstraintParser {
 public:
  ConstraintParser(std::string_view text, std::size_t first_line, const std::string& source,
                   const std::vector<Parameter>& parameters, ConstraintsFile& file)
      : rest_(text), line_(first_line), source_(source), parameters_(parameters), file_(file) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      places_.emplace(key_of(file.schema[i].name), i);
    }
  }

  void read() {
    for (skip_space(); !rest_.empty(); skip_space()) {
      const std::size_t line = line_;
      unknown_.reset();
      const Formula required = statement();
      if (unknown_) {
        warn_at(source_, line,
                fmt::format(
                    "this constraint is left out, as PICT leaves it out: {} is not a parameter{}",
                    shown(*unknown_), did_you_mean(*unknown_, feature_names(file_.schema))));
        continue;
      }
      auto breaches =
          breaches_of(required, file_.schema, limits::kRules - file_.constraints.size());
      if (!breaches) {
        fail_at(
            source_, line,
            fmt::format("this goes past the limit of {} forbidden combinations", limits::kRules));
      }
      for (Conjunction& never : *breaches) file_.constraints.push_back({std::move(never), true});
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { fail_at(source_, line_, cause); }

  [[noreturn]] void fail_to_find(std::string_view wanted) const {
    const std::string_view found = rest_.substr(0, rest_.find('\n'));
    fail(
        fmt::format("expected {} {}", wanted, found.empty() ? "at the end" : "at " + shown(found)));
  }

  /// A comment is a whole line.
  void skip_space() {
    for (bool starts_line = false; !rest_.empty();) {
      if (starts_line && rest_.front() == '#') {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        continue;
      }
      const bool is_no_break_space = rest_.starts_with("\u00a0");
      if (static_cast<unsigned char>(rest_.front()) > ' ' && !is_no_break_space) return;
      if (rest_.front() == '\n') ++line_;
      starts_line = starts_line || rest_.front() == '\n';
      rest_.remove_prefix(is_no_break_space ? 2 : 1);
    }
  }

  bool take(std::string_view word) {
    skip_space();
    const auto matches = [](char typed, char upper) {
      return typed == upper || (upper >= 'A' && upper <= 'Z' && typed == upper + ('a' - 'A'));
    };
    if (!std::ranges::equal(rest_.substr(0, word.size()), word, matches)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!take(word)) fail_to_find(word);
  }

  std::string text_until(char closer) {
    std::string text;
    for (; !rest_.starts_with(closer); rest_.remove_prefix(1)) {
      if (rest_.starts_with('\\')) {
        rest_.remove_prefix(1);
        if (rest_.find_first_of("\\\"]") != 0) {
          fail(
              R"(PICT takes a backslash only before \, " or ]; write \\ for the backslash itself)");
        }
      }
      if (rest_.empty() || rest_.front() == '\n') fail(fmt::format("a {} is missing", closer));
      text += rest_.front();
    }
    rest_.remove_prefix(1);
    return text;
  }

  Formula statement() {
    std::vector<Formula> parts;
    if (take("IF")) {
      const Formula premise = alternatives(0);
      expect("THEN");
      parts.push_back(Formula::implication(premise, alternatives(0)));
      if (take("ELSE")) {
        parts.push_back(Formula::implication(Formula::negation(premise), alternatives(0)));
      }
    } else {
      parts.push_back(alternatives(0));
    }
    expect(";");
    return Formula::all_of(std::move(parts));
  }

  Formula alternatives(std::size_t depth) {
    std::vector<Formula> ways;
    do {
      std::vector<Formula> parts;
      do {
        parts.push_back(factor(depth));
      } while (take("AND"));
      ways.push_back(Formula::all_of(std::move(parts)));
    } while (take("OR"));
    return Formula::any_of(std::move(ways));
  }

  Formula factor(std::size_t depth) {
    constexpr std::size_t kDeepest = 100;
    check_limit(depth, kDeepest, "levels of nesting", source_, line_);
    if (take("NOT")) return Formula::negation(factor(depth + 1));
    if (take("ISNEGATIVE")) return is_negative();
    if (take("ISPOSITIVE")) return Formula::negation(is_negative());
    if (!take("(")) return comparison();
    Formula inner = alternatives(depth + 1);
    expect(")");
    return inner;
  }

  /// With no name in its parentheses, it is about any parameter.
  Formula is_negative() {
    expect("(");
    skip_space();
    const std::string name = text_until(')');
    const std::size_t first = name.empty() ? 0 : place_of(name);
    std::vector<Formula> ways;
    for (std::size_t i = first; i < (name.empty() ? parameters_.size() : first + 1); ++i) {
      ways.push_back(Formula::of({i, parameters_[i].negative}));
    }
    return Formula::any_of(std::move(ways));
  }

  /// Any place will do for an unknown name, whose constraint is dropped.
  std::size_t place_of(const std::string& name) {
    const auto found = places_.find(key_of(name));
    if (found != places_.end()) return found->second;
    unknown_ = name;
    return 0;
  }

  Operand literal() {
    if (take("\"")) return {key_of(text_until('"'))};
    const std::string start(rest_.substr(0, 64));
    char* end = nullptr;
    const double number = std::strtod(start.c_str(), &end);
    if (end == start.c_str()) fail_to_find("a number, or a value in double quotes");
    rest_.remove_prefix(static_cast<std::size_t>(end - start.c_str()));
    return {"", number};
  }

  /// The values that stand in `relation` to any of `others`.
  [[nodiscard]] Formula values_that(std::size_t place, std::string_view relation,
                                    const std::vector<Operand>& others) const {
    const bool is_numeric = !parameters_[place].numbers.empty();
    const auto differs = [&](const Operand& each) { return each.number.has_value() != is_numeric; };
    if (!unknown_ && (std::ranges::any_of(others, differs) || (is_numeric && relation == "LIKE"))) {
      fail(fmt::format("the values of {} are {}", shown(file_.schema[place].name),
                       is_numeric ? "numbers, and here it is compared with text"
                                  : "text, and here it is compared with a number"));
    }
    std::vector<Value> values;
    for (std::size_t i = 0; i < parameters_[place].keys.size(); ++i) {
      const Operand own = operand_at(parameters_[place], i);
      if (std::ranges::any_of(others, [&](auto& each) { return relates(own, relation, each); })) {
        values.push_back(file_.schema[place].min + static_cast<Value>(i));
      }
    }
    return Formula::of({place, ValueSet::of(values)});
  }

  /// Warns, as PICT does, where it tells no value of the parameter from another.
  Operand typed_operand(std::size_t place, std::string_view relation) {
    skip_space();
    const std::string_view start = rest_;
    Operand operand = literal();
    const ValueSet met = values_that(place, relation, {operand}).condition->matching;
    const Feature& feature = file_.schema[place];
    if (unknown_ || (!met.empty() && met.count() < feature.value_count())) return operand;
    const std::string_view typed = start.substr(0, start.size() - rest_.size());
    const bool names_value = !operand.number && relation != "LIKE" && feature.value_count() > 1;
    warn_at(source_, line_,
            fmt::format("{} value of {} satisfies {} {}{}", met.empty() ? "no" : "every",
                        shown(feature.name), relation, typed,
                        names_value && !feature.values.empty()
                            ? did_you_mean(unquoted(typed).value_or(""), feature.values)
                            : ""));
    return operand;
  }

  Formula comparison() {
    if (!take("[")) fail_to_find("a parameter in square brackets");
    const std::size_t place = place_of(text_until(']'));
    const bool is_denied = take("NOT");
    for (const std::string_view relation : {"=", "<>", "<=", ">=", "<", ">", "IN", "LIKE"}) {
      if (!take(relation)) continue;
      Formula found = right_side(place, relation);
      return is_denied ? Formula::negation(std::move(found)) : std::move(found);
    }
    fail_to_find("=, <>, <, <=, >, >=, IN or LIKE");
  }

  Formula right_side(std::size_t place, std::string_view relation) {
    if (relation == "IN") {
      expect("{");
      std::vector<Operand> set;
      do {
        set.push_back(typed_operand(place, "="));
      } while (take(","));
      expect("}");
      return values_that(place, "=", set);
    }
    if (!take("[")) return values_that(place, relation, {typed_operand(place, relation)});
    const std::size_t other = place_of(text_until(']'));
    if (!unknown_ && other == place) fail("a parameter is compared with itself");
    if (auto same = as_relation(place, relation, other)) return Formula::of(std::move(*same));
    std::vector<Formula> cases;
    std::vector<Formula> other_cases;
    for (std::size_t i = 0; i < parameters_[other].keys.size(); ++i) {
      const Value value = file_.schema[other].min + static_cast<Value>(i);
      const Formula has_value = Formula::of({other, ValueSet::between(value, value)});
      const Formula related = values_that(place, relation, {operand_at(parameters_[other], i)});
      cases.push_back(Formula::all_of({has_value, related}));
      other_cases.push_back(Formula::all_of({has_value, Formula::negation(related)}));
    }
    return Formula::with_opposite(Formula::any_of(std::move(cases)),
                                  Formula::any_of(std::move(other_cases)));
  }

  /// Nothing where PICT compares otherwise, as it does names that differ just in letter case.
  [[nodiscard]] std::optional<Relation> as_relation(std::size_t place, std::string_view symbol,
                                                    std::size_t other) const {
    const Schema& schema = file_.schema;
    const auto sign = sign_named(symbol == "<>" ? "!=" : symbol);
    if (!sign || other == place) return std::nullopt;
    std::optional<Relation> relation = Relation::between(place, *sign, other, schema);
    const auto values = [&](std::size_t i) { return ValueSet::all_of(schema[i]).values(); };
    if (relation && !means_the_same(*relation, parameters_[place], values(place),
                                    parameters_[other], values(other))) {
      relation.reset();
    }
    return relation;
  }

  std::string_view rest_;
  std::size_t line_;
  const std::string& source_;
  const std::vector<Parameter>& parameters_;
  ConstraintsFile& file_;
  std::unordered_map<std::string, std::size_t> places_;
  std::optional<std::string> unknown_;
};

}  // namespace

std::string_view symbol_for(Sign sign) { return sign == Sign::kUnequal ? "<>" : symbol_of(sign); }

bool means_the_same(const Relation& relation, const Parameter& left,
                    const std::vector<Value>& left_values, const Parameter& right,
                    const std::vector<Value>& right_values) {
  if (left.numbers.empty() != right.numbers.empty()) return false;
  const Relation opposite = relation.negated();
  std::vector<Interval> box(relation.features().back() + 1);
  for (std::size_t i = 0; i < left_values.size(); ++i) {
    box[relation.left.feature()] = {left_values[i], left_values[i]};
    for (std::size_t k = 0; k < right_values.size(); ++k) {
      box[relation.right.feature()] = {right_values[k], right_values[k]};
      const bool holds =
          relates(operand_at(left, i), symbol_for(relation.sign), operand_at(right, k));
      if (classify(holds ? relation : opposite, box) != Label::kPositive) return false;
    }
  }
  return true;
}

void read_constraints(std::string_view text, std::size_t first_line, const std::string& source,
                      const std::vector<Parameter>& parameters, ConstraintsFile& file) {
  ConstraintParser(text, first_line, source, parameters, file).read();
}

}  // namespace querist::pict
