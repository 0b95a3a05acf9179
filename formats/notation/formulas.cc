#include "querist/formats/notation/formulas.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "querist/formats/notation/relations.h"

namespace querist::notation {
namespace {

const Separators kArrows = {"<->", "<=>", "↔", "⇔", "-->", "==>", "->", "=>", "→", "⇒"};
const Separators kRuleWords = {"requires", "needs", "implies", "excludes", "conflicts with"};
const Separators kAlternatives = {"||", "|", "∨", "\\/", "or"};
const Separators kTogether = {"&&", "&", "∧", "/\\", "and"};

/// `at most one of: A, B`.
struct Quota {
  std::size_t count = 0;
  bool is_least = false;
  bool is_most = false;
  std::string_view list;
};

std::optional<Quota> quota_in(std::string_view text) {
  Quota quota;
  const std::string_view first = take_word(text);
  if (is_one_of(first, {"at"})) {
    const std::string_view side = take_word(text);
    quota.is_least = is_one_of(side, {"least"});
    quota.is_most = is_one_of(side, {"most"});
  } else {
    quota.is_least = quota.is_most = is_one_of(first, {"exactly"});
  }
  if (!quota.is_least && !quota.is_most) return std::nullopt;
  constexpr std::array<std::string_view, 10> kNumbers = {"zero", "one", "two",   "three", "four",
                                                         "five", "six", "seven", "eight", "nine"};
  const std::string number = lower_case(take_word(text));
  const auto* spelt = std::ranges::find(kNumbers, number);
  const auto digits = number_in<unsigned>(number);
  text = trimmed(text);
  if ((!digits && spelt == kNumbers.end()) || !is_one_of(text.substr(0, 3), {"of:", "of ", "of"})) {
    return std::nullopt;
  }
  quota.count = digits ? *digits : static_cast<std::size_t>(spelt - kNumbers.begin());
  text = trimmed(text.substr(2));
  quota.list = unbracketed(trimmed(text.substr(text.starts_with(':') ? 1 : 0)), "([{");
  return quota;
}

/// What follows `if`, where `text` starts so and has a `then`.
std::optional<std::string_view> after_if(const Statement& statement, std::string_view text) {
  if (!is_one_of(take_word(text), {"if"})) return std::nullopt;
  return statement.split(text, {"then"}).size() > 1 ? std::optional(trimmed(text)) : std::nullopt;
}

/// Whether `piece` is, or compares, a declared feature.
bool names_feature(const Statement& statement, std::string_view piece, const Declarations& above) {
  piece = negated(piece).value_or(piece);
  if (above.find(piece)) return true;
  const std::vector<Piece> sides = sides_of_comparison(statement, piece);
  return sides.size() > 1 && std::ranges::any_of(sides, [&](const Piece& side) {
           const auto place = above.find(side.text);
           // `-g` and `-g=3` may both be flags.
           return place && (above.schema()[*place].kind != FeatureKind::kBoolean ||
                            piece.find(' ') != std::string_view::npos);
         });
}

}  // namespace

bool is_constraint(const Statement& statement, const Declarations& above) {
  const std::string_view text = statement.text;
  if (statement.after("never") || statement.after("always") || quota_in(text)) return true;
  if (statement.split(text, {":"}, 2).size() > 1) return false;
  if (statement.split(text, kArrows, 2).size() > 1 || after_if(statement, text)) return true;
  if (above.find(text)) return false;
  if (statement.split(text, {" | ", " & "}, 2).size() > 1) return true;
  if (has_arithmetic(statement, text, above)) return true;
  std::string_view rest = text;
  if (is_one_of(take_word(rest), {"never", "always"}) && !rest.empty()) return true;
  const std::vector<Piece> pieces =
      statement.split(text, {"|", "∨", "or", "&", "∧", "and", "(", ")", "requires", "needs",
                             "implies", "excludes", "conflicts with"});
  // `Speed (max)` beside `Speed` is a name.
  const bool is_name =
      std::ranges::all_of(
          pieces, [](const Piece& piece) { return is_one_of(piece.separator, {"(", ")", ""}); }) &&
      pieces.size() > 1 && above.find(pieces.front().text);
  return !is_name && std::ranges::any_of(pieces, [&](const Piece& piece) {
    return names_feature(statement, piece.text, above);
  });
}

Formula FormulaReader::read(Statement statement) {
  statement_ = std::move(statement);
  statement_.parentheses_group = true;
  comma_means_and_ = false;
  if (const auto never = statement_.after("never")) return Formula::negation(formula(*never, 0));
  if (const auto always = statement_.after("always")) return formula(*always, 0);
  if (const auto quota = quota_in(statement_.text)) {
    std::vector<Piece> pieces = statement_.split(quota->list, {",", ";"});
    if (pieces.size() > 1 && pieces.back().text.empty()) pieces.pop_back();
    if (pieces.size() == 1) statement_.fail("this takes two or more choices, parted by commas");
    const std::vector<Formula> choices = formulas(pieces, 0);
    std::vector<Formula> bounds;
    if (quota->is_least) bounds.push_back(Formula::at_least(quota->count, choices));
    if (quota->is_most) {
      bounds.push_back(Formula::negation(Formula::at_least(quota->count + 1, choices)));
    }
    return Formula::all_of(std::move(bounds));
  }
  std::string_view rest = statement_.text;
  const std::string_view first = take_word(rest);
  if (is_one_of(first, {"never"})) return Formula::negation(formula(trimmed(rest), 0));
  return formula(is_one_of(first, {"always"}) ? trimmed(rest) : statement_.text, 0);
}

std::vector<Formula> FormulaReader::formulas(const std::vector<Piece>& pieces, std::size_t depth) {
  std::vector<Formula> all;
  all.reserve(pieces.size());
  for (const Piece& piece : pieces) all.push_back(formula(piece.text, depth + 1));
  return all;
}

std::optional<Formula> FormulaReader::rule(std::string_view text, std::size_t depth) {
  std::vector<Piece> sides = statement_.split(text, kArrows);
  if (const auto rest = after_if(statement_, text)) sides = statement_.split(*rest, {"then"}, 2);
  if (sides.size() == 1) sides = statement_.split(text, kRuleWords);
  if (sides.size() == 1) return std::nullopt;
  if (sides.size() > 2) statement_.fail("a rule has one arrow; use parentheses, or a line each");
  if (sides[0].text.ends_with(',')) sides[0].text.remove_suffix(1);
  const std::string_view arrow = sides[0].separator;
  const bool excludes = is_one_of(arrow, {"excludes", "conflicts with"});
  const bool outside = std::exchange(comma_means_and_, !excludes);
  std::vector<Formula> parts = formulas(sides, depth);
  comma_means_and_ = outside;
  if (excludes) return Formula::negation(Formula::all_of(std::move(parts)));
  if (!is_one_of(arrow, {"<->", "<=>", "↔", "⇔"})) {
    return Formula::implication(std::move(parts[0]), std::move(parts[1]));
  }
  // Each level doubles the formula.
  if (depth > 4) statement_.fail("this `<->` is nested too deeply; give it a line of its own");
  return Formula::all_of(
      {Formula::implication(parts[0], parts[1]), Formula::implication(parts[1], parts[0])});
}

Formula FormulaReader::formula(std::string_view text, std::size_t depth) {
  constexpr std::size_t kDeepest = 100;
  check_limit(depth, kDeepest, "levels of nesting", statement_.source, statement_.line);
  text = trimmed(text);
  if (text.empty()) statement_.fail("a condition is missing");
  if (const auto constant = truth_constant(text)) return Formula::constant(*constant);
  if (declarations_.find(text)) return Formula::of(conditions_.read(statement_, text));
  if (const std::string_view inner = unbracketed(text, "("); inner.size() < text.size()) {
    return formula(inner, depth + 1);
  }
  if (auto found = rule(text, depth)) return std::move(*found);
  const std::vector<Piece> alternatives = statement_.split(text, kAlternatives);
  if (const std::vector<Piece> listed = statement_.split(text, {","}); listed.size() > 1) {
    if (!comma_means_and_ || alternatives.size() > 1) {
      statement_.fail(
          "a comma or a new line could mean `and` or `or` here; write `A & B` for both together, "
          "`A | B` for either, or `Sky = [Sunny, Cloudy]` for several values");
    }
    return Formula::all_of(formulas(listed, depth));
  }
  if (alternatives.size() > 1) return Formula::any_of(formulas(alternatives, depth));
  if (const std::vector<Piece> parts = statement_.split(text, kTogether); parts.size() > 1) {
    return Formula::all_of(formulas(parts, depth));
  }
  if (const auto denied = negated(text)) return Formula::negation(formula(*denied, depth + 1));
  if (is_one_of(text.substr(0, 4), {"not("})) {
    return Formula::negation(formula(text.substr(3), depth + 1));
  }
  return comparison(text);
}

/// `a <= b <= c` is two comparisons.
Formula FormulaReader::comparison(std::string_view text) {
  const std::vector<Piece> sides = sides_of_comparison(statement_, text);
  if (declarations_.schema().empty()) return condition(text);
  std::vector<std::pair<std::string_view, std::optional<Relation>>> pairs;
  for (std::size_t i = 1; i < sides.size() && !sides[i - 1].text.empty(); ++i) {
    if (sides[i].text.empty()) return condition(text);
    const std::string_view pair(sides[i - 1].text.begin(), sides[i].text.end());
    pairs.emplace_back(pair, read_relation(statement_, pair, declarations_));
  }
  if (pairs.size() + 1 < sides.size() ||
      std::ranges::none_of(pairs, [](const auto& each) { return each.second.has_value(); })) {
    return condition(text);
  }
  std::vector<Formula> parts;
  parts.reserve(pairs.size());
  for (auto& [pair, relation] : pairs) {
    parts.push_back(relation ? Formula::of(std::move(*relation)) : condition(pair));
  }
  return Formula::all_of(std::move(parts));
}

/// As with a relation, a name beside numbers is neither within a bound nor beyond it.
Formula FormulaReader::condition(std::string_view text) {
  const Condition own = conditions_.read(statement_, text);
  const Feature& feature = declarations_.schema()[own.feature];
  const bool is_bound = is_one_of(sides_of_comparison(statement_, text).front().separator,
                                  {"<", "<=", "≤", ">", ">=", "≥"});
  if (!is_bound || feature.values.empty() || feature.kind == FeatureKind::kOrdinal) {
    return Formula::of(own);
  }
  const Condition opposite{own.feature, ValueNumbers(feature).with_numbers() - own.matching};
  return Formula::with_opposite(Formula::of(own), Formula::of(opposite));
}

}  // namespace querist::notation
