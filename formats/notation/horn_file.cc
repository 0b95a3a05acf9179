#include <algorithm>
#include <cstdint>

#include "querist/formats/notation/conditions.h"
#include "querist/formats/notation/declarations.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/constraints/formula.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"

namespace querist {
namespace {

/// A rule, before it is known how many attributes there are.
struct ListedRule {
  std::vector<std::uint32_t> premise;
  std::vector<std::uint32_t> conclusion;
  bool impossible = false;
};

class HornReader {
 public:
  HornReader(std::string_view text, const std::string& source, const Schema* known)
      : text_(text), source_(source), is_declared_(known != nullptr) {
    if (known != nullptr) declarations_ = notation::Declarations(*known);
  }

  HornFile read() {
    read_declarations();
    notation::Statements statements(text_, source_);
    while (const auto statement = statements.next()) {
      if (!statement->after("attributes")) read_rule(*statement);
    }
    if (!is_declared_ && rules_.empty() && declarations_.schema().empty()) {
      fail_at(source_, 0, "there are no rules and no `attributes:` line");
    }
    HornFile file{.schema = declarations_.schema()};
    for (const ListedRule& listed : rules_) {
      Rule rule{AttributeSet(file.schema.size()), AttributeSet(file.schema.size())};
      for (const std::uint32_t i : listed.premise) rule.premise.insert(i);
      for (const std::uint32_t i : listed.conclusion) rule.conclusion.insert(i);
      rule.impossible = listed.impossible;
      file.rules.push_back(std::move(rule));
    }
    return file;
  }

  std::optional<Constraints> read_as_conditions() {
    conditions_.emplace(declarations_, false);
    std::vector<Statement> stated;
    notation::Statements statements(text_, source_);
    while (auto statement = statements.next()) {
      if (statement->after("attributes")) return std::nullopt;
      stated.push_back(std::move(*statement));
    }
    for (const Statement& statement : stated) read_rule(statement);
    const auto all_of = [&](const std::vector<std::uint32_t>& places) {
      std::vector<Formula> parts;
      for (const std::uint32_t i : places) parts.push_back(Formula::of(named_[i]));
      return Formula::all_of(std::move(parts));
    };
    std::vector<Formula> rules;
    for (const auto& [premise, conclusion, impossible] : rules_) {
      rules.push_back(Formula::implication(
          all_of(premise), impossible ? Formula::constant(false) : all_of(conclusion)));
    }
    auto breaches =
        breaches_of(Formula::all_of(std::move(rules)), declarations_.schema(), limits::kRules);
    if (!breaches) fail_at(source_, 0, "these rules go past the limit on constraints");
    return Constraints{std::move(*breaches)};
  }

 private:
  using Statement = notation::Statement;

  /// Counts the rules too, so that too many are refused before any is kept.
  void read_declarations() {
    const bool is_schema_known = is_declared_;
    std::size_t rules = 0;
    notation::Statements statements(text_, source_);
    while (const auto statement = statements.next()) {
      const auto list = statement->after("attributes");
      if (!list) check_limit(++rules, limits::kRules, "rules", source_, statement->line);
      if (!list || is_schema_known) continue;
      declarations_.declare_attributes(*statement, *list);
      is_declared_ = true;
    }
  }

  void read_rule(const Statement& statement) {
    const std::vector<notation::Piece> sides =
        statement.split(statement.text, {"<->", "<=>", "-->", "==>", "->", "=>", "→", "⇒"});
    if (sides.size() != 2) {
      statement.fail(sides.size() == 1 ? "expected a rule such as `A & B -> C` or `true -> A`"
                                       : "a rule has one arrow, and a line has one rule");
    }
    if (is_one_of(sides[0].separator, {"<->", "<=>"})) {
      statement.fail("write an equivalence as two rules, one for each direction");
    }
    ListedRule rule;
    const bool can_fire = read_premise(statement, sides[0].text, rule);
    const std::vector<std::uint32_t> denied = read_conclusion(statement, sides[1].text, rule);
    if (!can_fire) return;
    if (rule.impossible) rule.conclusion.clear();
    if (rule.impossible || !rule.conclusion.empty() || denied.empty()) rules_.push_back(rule);
    check_limit(rules_.size() + denied.size(), limits::kRules, "rules", source_, statement.line);
    for (const std::uint32_t attribute : denied) {
      rules_.emplace_back(ListedRule{rule.premise, {}, true}).premise.push_back(attribute);
    }
  }

  /// Returns false for a premise with `false` in it.
  bool read_premise(const Statement& statement, std::string_view side, ListedRule& rule) {
    bool can_fire = true;
    for (const notation::Piece& piece : parts_of(statement, side)) {
      if (const auto constant = notation::truth_constant(piece.text)) {
        can_fire = can_fire && *constant;
      } else if (is_negation(piece.text)) {
        statement.fail("a rule has no `not` before its arrow; a .constraints file takes that");
      } else {
        rule.premise.push_back(attribute(statement, piece.text));
      }
    }
    std::ranges::sort(rule.premise);
    rule.premise.erase(std::ranges::unique(rule.premise).begin(), rule.premise.end());
    return can_fire;
  }

  /// Returns the attributes that the rule denies: `A -> not B` stands for `A & B -> false`.
  std::vector<std::uint32_t> read_conclusion(const Statement& statement, std::string_view side,
                                             ListedRule& rule) {
    std::vector<notation::Piece> parts = parts_of(statement, side);
    if (parts.empty()) statement.fail("nothing follows the arrow; write a name or `false`");
    std::string_view& last = parts.back().text;
    if (last.ends_with('.') && !declarations_.find(last)) {
      last = trimmed(last.substr(0, last.size() - 1));
    }
    std::vector<std::uint32_t> denied;
    for (const notation::Piece& piece : parts) {
      if (const auto constant = notation::truth_constant(piece.text)) {
        rule.impossible = rule.impossible || !*constant;
      } else if (is_negation(piece.text)) {
        denied.push_back(attribute(statement, *notation::negated(piece.text)));
      } else {
        rule.conclusion.push_back(attribute(statement, piece.text));
      }
    }
    return denied;
  }

  [[nodiscard]] std::vector<notation::Piece> parts_of(const Statement& statement,
                                                      std::string_view side) const {
    side = notation::unbracketed(side, "([{");
    if (side.empty()) return {};
    // A declared name may have "and" in it.
    if (side.find('&') == std::string_view::npos && declarations_.find(side)) return {{side}};
    return statement.conjuncts(side);
  }

  [[nodiscard]] bool is_negation(std::string_view piece) const {
    return notation::negated(piece) && !declarations_.find(piece);
  }

  std::uint32_t attribute(const Statement& statement, std::string_view piece) {
    std::optional<std::size_t> place = declarations_.find(piece);
    if (!place && statement.split(piece, {"|", "∨", "or"}).size() > 1) {
      statement.fail("a rule has no `or`; write two rules, or use a .constraints file");
    }
    if (conditions_) {
      named_.push_back(conditions_->read(statement, piece));
      return static_cast<std::uint32_t>(named_.size() - 1);
    }
    if (!place) {
      place = is_declared_ ? declarations_.require(statement, piece)
                           : declarations_.find_or_add(statement, piece);
    }
    if (declarations_.schema()[*place].kind != FeatureKind::kBoolean) {
      statement.fail(shown(piece) + " is not Boolean, so a rule cannot name it");
    }
    return static_cast<std::uint32_t>(*place);
  }

  std::string_view text_;
  const std::string& source_;
  bool is_declared_;
  notation::Declarations declarations_;
  std::vector<ListedRule> rules_;
  std::optional<notation::ConditionReader> conditions_;
  std::vector<Condition> named_;  // With `conditions_`: what the numbers in a rule stand for.
};

}  // namespace

HornFile read_horn(const std::string& path) { return parse_horn(read_text(path), path); }

HornFile parse_horn(std::string_view text, const std::string& source) {
  return HornReader(text, source, nullptr).read();
}

HornTheory parse_horn(std::string_view text, const std::string& source, const Schema& schema) {
  return HornReader(text, source, &schema).read().rules;
}

std::optional<Constraints> parse_undeclared_horn(std::string_view text, const std::string& source,
                                                 const Schema& features) {
  return HornReader(text, source, &features).read_as_conditions();
}

std::string horn_text(const HornTheory& rules, const Schema& schema) {
  std::string text;
  if (std::ranges::all_of(schema, &std::string::empty, &Feature::description)) {
    std::vector<std::string> names;
    for (const Feature& feature : schema) names.push_back(quoted_name(feature.name));
    text = "attributes: " + joined(names, ", ") + '\n';
  } else {
    for (const Feature& feature : schema) {
      text += "attributes: " + quoted_name(feature.name) + notation::declaration_end(feature);
    }
  }
  for (const Rule& rule : rules) text += to_text(rule, schema) + '\n';
  return text;
}

}  // namespace querist
