// PICT has no quotes for a name or a value in a parameter's line, and no ranges. What it would
// misread is renamed, a wide range is listed at its borders, and a comment says so. PICT compares
// two parameters and has no arithmetic, so any other relation is spelt out over the listed values.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "querist/formats/exchange/pict.h"
#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/covering/edges.h"
#include "querist/logic/constraints/covering/matrix.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::exchange {
namespace {

std::vector<ValueSet> values_to_list(const ConstraintsFile& file) {
  const Constraints constraints = forbidden_by(file.constraints);
  ConstraintSolver solver(file.schema, has_relations(constraints) ? constraints : Constraints());
  const Cells cells =
      covering::matrix_cells(constraints, file.schema, CoverSettings().most_values, solver);
  const std::vector<Value> samples = covering::samples_of(cells, constraints, file.schema, solver);
  const std::vector<Instance> edges = covering::edge_rows(constraints, file.schema, {}, solver);
  const std::vector<bool> is_related = covering::related_features(constraints, file.schema);
  std::vector<ValueSet> listed;
  auto next = samples.begin();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::vector<Value> values(next, next + std::ssize(cells[i]));
    next += std::ssize(cells[i]);
    for (const Instance& row : edges) {
      if (is_related[i]) values.push_back(row[i]);
    }
    listed.push_back(ValueSet::of(values));
  }
  return listed;
}

class PictWriter {
 public:
  explicit PictWriter(const ConstraintsFile& file) : file_(file), notes_(file.notes) {
    const std::vector<ValueSet> values = values_to_list(file);
    std::unordered_set<std::string> taken;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Feature& feature = file.schema[i];
      listed_.push_back({noted(unique(safe_name(feature.name), taken), feature.name, "")});
      list_values(feature, values[i], listed_.back());
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text = comments(notes_, "#");
    for (const Listed& each : listed_) {
      text += fmt::format("{}: {}\n", each.name, joined(each.spellings, ", "));
    }
    for (const Constraint& constraint : file_.constraints) {
      if (constraint.never.empty) continue;
      text += '\n' + comment_for(constraint, file_.schema, "#") + statements(constraint.never);
    }
    return text;
  }

 private:
  struct Listed {
    std::string name;
    std::vector<Value> values;
    std::vector<std::string> spellings;
    bool is_numeric = true;
  };

  static std::string without(std::string_view text, std::string_view anywhere,
                             std::string_view at_start) {
    std::string safe = printable(trimmed(text));
    std::ranges::replace_if(
        safe, [&](char c) { return anywhere.find(c) != std::string_view::npos; }, '_');
    if (safe.empty() || at_start.find(safe.front()) != std::string_view::npos) safe.insert(0, "_");
    return safe;
  }

  static std::string safe_name(const std::string& name) {
    std::string safe = without(name, ":", "#{[($");
    return pict::before_order(safe) ? safe + '_' : safe;
  }

  static std::string safe_value(const std::string& value) {
    std::string safe = without(value, ",|", "~<");
    const auto number = pict::number_of(safe);
    return pict::before_weight(safe) || (number && !std::isfinite(*number)) ? safe + '_' : safe;
  }

  static std::string unique(std::string text, std::unordered_set<std::string>& taken) {
    const auto key = [&] {
      const auto number = pict::number_of(text);
      return number ? fmt::format("{}", *number + 0.0) : pict::key_of(text);
    };
    while (!taken.insert(key()).second) text += '_';
    return text;
  }

  std::string noted(std::string written, const std::string& own, const std::string& of) {
    if (written != own) {
      notes_.push_back(fmt::format("{}{} is written as {}, which PICT can read.", shown(own),
                                   of.empty() ? "" : " of " + shown(of), shown(written)));
    }
    return written;
  }

  void list_values(const Feature& feature, const ValueSet& values, Listed& listed) {
    std::unordered_set<std::string> taken;
    listed.values = values.values();
    for (const Value value : listed.values) {
      const std::string own = feature.value_name(value);
      listed.spellings.push_back(noted(unique(safe_value(own), taken), own, feature.name));
      listed.is_numeric = listed.is_numeric && pict::number_of(listed.spellings.back());
    }
    if (pict::starts_constraints(listed.name + ":" + joined(listed.spellings, ","))) {
      listed.name = noted('_' + listed.name, feature.name, "");
    }
    if (listed.values.size() == feature.value_count()) return;
    notes_.push_back(fmt::format(
        "{} has {} values. Listed are its ends, both sides of each bound, and one between.",
        shown(feature.name), feature.value_count()));
  }

  static std::string escaped(std::string_view text, char closer) {
    std::string out;
    for (const char c : text)
      out += c == closer || c == '\\' ? std::string{'\\', c} : std::string{c};
    return out + closer;
  }

  [[nodiscard]] std::string term(const Condition& condition) const {
    const Listed& listed = listed_[condition.feature];
    std::vector<std::string> inside;
    std::vector<std::string> outside;
    for (std::size_t i = 0; i < listed.values.size(); ++i) {
      const std::string& spelling = listed.spellings[i];
      (condition.matching.contains(listed.values[i]) ? inside : outside)
          .push_back(listed.is_numeric ? spelling : '"' + escaped(spelling, '"'));
    }
    const std::string name = '[' + escaped(listed.name, ']');
    if (inside.size() == 1) return name + " = " + inside.front();
    if (outside.size() == 1) return name + " <> " + outside.front();
    if (listed.is_numeric && file_.schema[condition.feature].kind == FeatureKind::kInteger &&
        condition.matching.intervals().size() == 1 && !inside.empty()) {
      if (condition.matching.contains(listed.values.front())) return name + " <= " + inside.back();
      if (condition.matching.contains(listed.values.back())) return name + " >= " + inside.front();
    }
    const bool denies = inside.empty() || (!outside.empty() && outside.size() < inside.size());
    return fmt::format("{} {}IN {{{}}}", name, denies ? "NOT " : "",
                       joined(denies ? outside : inside, ", "));
  }

  [[nodiscard]] std::vector<std::string> terms(const std::vector<Condition>& conditions) const {
    std::vector<std::string> parts;
    parts.reserve(conditions.size());
    for (const Condition& condition : conditions) parts.push_back(term(condition));
    return parts;
  }

  [[nodiscard]] std::string rule(const std::vector<Condition>& chosen,
                                 const std::vector<std::string>& ways) const {
    return (chosen.empty() ? "" : "IF " + joined(terms(chosen), " AND ") + " THEN ") +
           joined(ways, " OR ") + ";\n";
  }

  [[nodiscard]] std::string statement(const Conjunction& never) const {
    if (never.conditions.empty()) return term({0, ValueSet()}) + ";\n";
    auto [chosen, needed] = requirement_of(never, file_.schema);
    if (needed.empty()) {
      const auto& [feature, allowed] = chosen.back();
      needed.push_back({feature, ValueSet::all_of(file_.schema[feature]) - allowed});
      chosen.pop_back();
    }
    return rule(chosen, terms(needed));
  }

  static pict::Parameter parameter_of(const Listed& listed) {
    pict::Parameter parameter;
    for (const std::string& spelling : listed.spellings) {
      parameter.keys.push_back(pict::key_of(spelling));
      if (listed.is_numeric) parameter.numbers.push_back(pict::number_of(spelling).value_or(0));
    }
    return parameter;
  }

  [[nodiscard]] std::optional<std::string> comparison(const Relation& relation) const {
    const auto& [left, sign, right] = relation;
    if (!left.is_feature() || !right.is_feature() || left.feature() == right.feature()) return {};
    const Listed& a = listed_[left.feature()];
    const Listed& b = listed_[right.feature()];
    if (!pict::means_the_same(relation, parameter_of(a), a.values, parameter_of(b), b.values))
      return {};
    return fmt::format("[{} {} [{}", escaped(a.name, ']'), pict::symbol_for(sign),
                       escaped(b.name, ']'));
  }

  [[nodiscard]] std::string statements(const Conjunction& never) const {
    if (never.relations.empty()) return statement(never);
    std::vector<std::string> ways;
    for (const Relation& relation : never.relations) {
      if (auto way = comparison(relation.negated())) ways.push_back(std::move(*way));
    }
    if (ways.size() == never.relations.size()) return rule(never.conditions, ways);
    std::vector<Condition> listed;
    for (const std::size_t i : features_of(never))
      listed.push_back({i, ValueSet::of(listed_[i].values)});
    std::string text;
    for (const Conjunction& part :
         spelt_out(never, listed, file_.schema, "PICT has no arithmetic")) {
      text += statement(part);
    }
    return text;
  }

  const ConstraintsFile& file_;
  std::vector<std::string> notes_;
  std::vector<Listed> listed_;
};

}  // namespace

std::string pict_of(const ConstraintsFile& file) { return PictWriter(file).text(); }

}  // namespace querist::exchange
