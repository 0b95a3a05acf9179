#include <fmt/core.h>

#include "querist/formats/dimacs.h"
#include "querist/formats/dimacs/variable_comments.h"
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
        comments_.read(*line, lines_.number());
      } else if (line->front() == 'p' || line->front() == 'P') {
        read_problem(*line);
      } else if (line->front() != '#') {
        read_literals(*line);
      }
    }
    if (problem_line_ == 0) fail_at(source_, 0, "there is no line `p cnf VARIABLES CLAUSES`");
    if (!clause_.empty()) end_clause();
    if (clauses_.size() < promised_clauses_) {
      fail_at(source_, problem_line_,
              fmt::format("this line promises {}, but the file has {}; is it cut short?",
                          counted(promised_clauses_, "clause"), clauses_.size()));
    }
    if (clauses_.size() > promised_clauses_) {
      warn_at(source_, problem_line_,
              fmt::format("this line promises {}, but the file has {}; all of them were read",
                          counted(promised_clauses_, "clause"), clauses_.size()));
    }
    const auto variables = static_cast<std::size_t>(variables_);
    return {boolean_schema(comments_.names(variables, promised_clauses_, source_)),
            std::move(clauses_)};
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { fail_at(source_, lines_.number(), cause); }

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
    check_limit(clauses_.size() + 1, limits::kRules, "clauses", source_, lines_.number());
    clauses_.push_back(clause_);
    clause_.clear();
  }

  Lines lines_;
  const std::string& source_;
  std::size_t problem_line_ = 0;
  int variables_ = 0;
  std::size_t promised_clauses_ = 0;
  VariableComments comments_;
  std::vector<int> clause_;
  std::vector<std::vector<int>> clauses_;
};

}  // namespace

Cnf read_dimacs(const std::string& path) { return parse_dimacs(read_text(path), path); }

Cnf parse_dimacs(std::string_view text, const std::string& source) {
  return DimacsReader(text, source).read();
}

}  // namespace querist
