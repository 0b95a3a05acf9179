#include "querist/formats/dimacs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <unordered_set>

#include "querist/formats/file.h"
#include "querist/formats/text.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

class DimacsReader {
 public:
  DimacsReader(std::string_view text, const std::string& source) : lines_(text), source_(source) {}

  Cnf read() {
    while (const auto line = lines_.next_filled()) {
      if (line->front() == '%') break;
      if (line->front() == 'c' || line->front() == 'C') {
        read_comment(*line);
      } else if (line->front() == 'p' || line->front() == 'P') {
        read_problem(*line);
      } else if (line->front() != '#') {
        read_literals(*line);
      }
    }
    if (problem_line_ == 0) fail_at(source_, 0, "there is no line `p cnf VARIABLES CLAUSES`");
    if (!clause_.empty()) end_clause();
    if (clauses_.size() != promised_clauses_) {
      fail_at(source_, problem_line_,
              fmt::format("this line promises {}, but the file has {}; is it cut short?",
                          counted(promised_clauses_, "clause"), clauses_.size()));
    }
    return {schema(), std::move(clauses_)};
  }

 private:
  struct Naming {
    std::string name;
    std::size_t line = 0;
    bool may_be_prose = false;  ///< Several words, as in "c 3 clauses follow".
    std::size_t contradicting_line = 0;
  };

  [[noreturn]] void fail(std::string_view cause) const { fail_at(source_, lines_.number(), cause); }

  void read_comment(std::string_view line) {
    if (take_word(line).size() != 1) return;
    std::string_view number = take_word(line);
    if (number.ends_with('$')) number.remove_suffix(1);  // Marks an auxiliary variable.
    const auto variable = number_in<std::size_t>(number);
    line = trimmed(line);
    if (!variable || *variable == 0 || *variable > limits::kFeatures || line.empty()) return;
    const std::optional<std::string> quoted = unquoted(line);
    const Naming naming{quoted.value_or(std::string(line)), lines_.number(),
                        !quoted && line.find_first_of(" \t") != std::string_view::npos};
    Naming& kept = namings_.try_emplace(*variable, naming).first->second;
    if (kept.may_be_prose && !naming.may_be_prose) kept = naming;
    if (!naming.may_be_prose && kept.name != naming.name) kept.contradicting_line = naming.line;
  }

  void read_problem(std::string_view line) {
    if (problem_line_ != 0) fail("a second `p` line");
    const bool is_cnf = take_word(line).size() == 1 && is_one_of(take_word(line), {"cnf"});
    const auto variables = number_in<std::size_t>(take_word(line));
    const auto clauses = number_in<std::size_t>(take_word(line));
    if (!is_cnf || !variables || !clauses) fail("expected `p cnf VARIABLES CLAUSES`");
    problem_line_ = lines_.number();
    check_limit(*variables, limits::kFeatures, "features", source_, problem_line_);
    check_limit(*clauses, limits::kRules, "clauses", source_, problem_line_);
    variables_ = static_cast<int>(*variables);
    promised_clauses_ = *clauses;
  }

  void read_literals(std::string_view line) {
    if (problem_line_ == 0) fail("expected `p cnf VARIABLES CLAUSES` before the first clause");
    for (auto word = take_word(line); !word.empty() && word != "c"; word = take_word(line)) {
      const auto literal = number_in<int>(word);
      if (!literal || *literal < -variables_ || *literal > variables_) {
        fail(fmt::format("{} is not a literal: the `p` line allows -{} to {}", shown(word),
                         variables_, variables_));
      }
      if (*literal == 0) {
        end_clause();
      } else {
        clause_.push_back(*literal);
      }
    }
  }

  void end_clause() {
    if (clauses_.size() == promised_clauses_) {
      fail(fmt::format("more than the {} that line {} promises",
                       counted(promised_clauses_, "clause"), problem_line_));
    }
    clauses_.push_back(clause_);
    clause_.clear();
  }

  Schema schema() {
    const auto size = static_cast<std::size_t>(variables_);
    namings_.erase(namings_.upper_bound(size), namings_.end());
    if (size > 1 && namings_.size() == 1 && namings_.begin()->second.may_be_prose) namings_.clear();
    std::vector<std::string> names(size);
    std::unordered_set<std::string> taken;
    for (const auto& [variable, naming] : namings_) {
      if (naming.contradicting_line != 0) {
        fail_at(source_, naming.contradicting_line,
                fmt::format("variable {} is already named {}", variable, shown(naming.name)));
      }
      if (!taken.insert(naming.name).second) {
        fail_at(source_, naming.line, "two variables are named " + shown(naming.name));
      }
      names[variable - 1] = naming.name;
    }
    for (std::size_t i = 0; i < size; ++i) {
      if (!names[i].empty()) continue;
      names[i] = fmt::format("x{}", i + 1);
      while (taken.contains(names[i])) names[i] += '_';
    }
    return boolean_schema(names);
  }

  Lines lines_;
  const std::string& source_;
  std::size_t problem_line_ = 0;
  int variables_ = 0;
  std::size_t promised_clauses_ = 0;
  std::map<std::size_t, Naming> namings_;
  std::vector<int> clause_;
  std::vector<std::vector<int>> clauses_;
};

/// Other tools take a name as it stands, so it is quoted only where it must be.
std::string dimacs_name(const std::string& name) {
  const bool is_plain = trimmed(name) == name && quoted_length(name) == 0 &&
                        std::ranges::all_of(name, [](unsigned char c) { return c > ' '; });
  return is_plain ? name : in_quotes(name);
}

}  // namespace

bool is_dimacs_path(std::string_view path) {
  return is_one_of(extension_of(path), {".dimacs", ".cnf"});
}

Cnf read_dimacs(const std::string& path) { return parse_dimacs(read_text(path), path); }

Cnf parse_dimacs(std::string_view text, const std::string& source) {
  return DimacsReader(text, source).read();
}

std::string dimacs_text(const Cnf& cnf) {
  std::string text;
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
