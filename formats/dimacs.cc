#include "querist/formats/dimacs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "querist/formats/dimacs/variable_comments.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// Other tools take a name as it stands, so it is quoted only where it must be.
std::string dimacs_name(const std::string& name) {
  const bool is_plain = trimmed(name) == name && quoted_length(name) == 0 &&
                        std::ranges::all_of(name, [](unsigned char c) { return c >= ' '; });
  return is_plain ? name : in_quotes(name);
}

}  // namespace

bool is_dimacs_path(std::string_view path) {
  return is_one_of(extension_of(path), {".dimacs", ".cnf"});
}

std::string dimacs_text(const Cnf& cnf) {
  const bool has_spaces = std::ranges::any_of(
      cnf.schema, [](const Feature& each) { return each.name.find(' ') != std::string::npos; });
  std::string text = has_spaces ? fmt::format("{}\n", kNamesAreWholeLines) : "";
  for (std::size_t i = 0; i < cnf.schema.size(); ++i) {
    text += fmt::format("c {} {}\n", i + 1, dimacs_name(cnf.schema[i].name));
  }
  text += fmt::format("p cnf {} {}\n", cnf.schema.size(), cnf.clauses.size());
  for (const std::vector<int>& clause : cnf.clauses) {
    for (const int literal : clause) text += std::to_string(literal) + ' ';
    text += "0\n";
  }
  return text;
}

std::optional<HornTheory> as_horn_theory(const Cnf& cnf) {
  HornTheory rules;
  for (const std::vector<int>& clause : cnf.clauses) {
    Rule rule{AttributeSet(cnf.schema.size()), AttributeSet(cnf.schema.size())};
    for (const int literal : clause) {
      AttributeSet& side = literal < 0 ? rule.premise : rule.conclusion;
      side.insert(static_cast<std::size_t>(std::abs(literal)) - 1);
    }
    if (rule.premise.intersects(rule.conclusion)) continue;
    if (rule.conclusion.count() > 1) return std::nullopt;
    rule.impossible = rule.conclusion.empty();
    rules.push_back(std::move(rule));
  }
  return rules;
}

Cnf as_cnf(const HornTheory& rules, const Schema& schema) {
  Cnf cnf{.schema = schema};
  for (const Rule& rule : rules) {
    std::vector<int> premise;
    for (const std::size_t i : rule.premise) premise.push_back(-static_cast<int>(i + 1));
    if (rule.impossible) cnf.clauses.push_back(premise);
    for (const std::size_t i : rule.conclusion) {
      cnf.clauses.emplace_back(premise).push_back(static_cast<int>(i + 1));
    }
  }
  return cnf;
}

}  // namespace querist
