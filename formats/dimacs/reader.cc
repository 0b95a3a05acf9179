#include <fmt/core.h>

#include <set>
#include <utility>

#include "querist/formats/dimacs.h"
#include "querist/formats/dimacs/projection.h"
#include "querist/formats/dimacs/variable_comments.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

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
        read_directive(*line);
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
    if (!sampling_set_.empty() && *sampling_set_.rbegin() > variables_) {
      fail_at(source_, sampling_line_,
              fmt::format("the sampling set has the variable {}, but the `p` line allows only {}",
                          *sampling_set_.rbegin(), variables_));
    }
    const auto variables = static_cast<std::size_t>(variables_);
    return {boolean_schema(comments_.names(variables, promised_clauses_, source_)),
            std::move(clauses_)};
  }

  /// Empty where the file names none.
  [[nodiscard]] const std::set<int>& sampling_set() const { return sampling_set_; }
  [[nodiscard]] std::size_t sampling_line() const { return sampling_line_; }
  /// After read(): whether that leaves a variable out.
  [[nodiscard]] bool has_sampling_set() const {
    return !sampling_set_.empty() && std::ssize(sampling_set_) < variables_;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { fail_at(source_, lines_.number(), cause); }

  /// What counters of models read in a comment.
  void read_directive(std::string_view line) {
    take_word(line);
    std::string kind(take_word(line));
    if (kind == "p") kind.append(" ").append(take_word(line));
    if (kind == "p weight" && !std::exchange(has_weights_, true))
      warn_at(source_, lines_.number(), "weights are left out: every solution counts the same");
    if (kind != "ind" && kind != "p show") return;
    std::vector<int> listed;
    for (auto word = take_word(line); !word.empty() && word != "0"; word = take_word(line)) {
      const auto variable = number_in<int>(word);
      if (!variable || *variable < 1) return;  // It is prose.
      listed.push_back(*variable);
    }
    if (sampling_line_ == 0) sampling_line_ = lines_.number();
    sampling_set_.insert(listed.begin(), listed.end());
  }

  /// The lines that other dialects start with a letter.
  void refuse_dialect(std::string_view word) const {
    if (word.starts_with('x') && (word.size() == 1 || number_in<int>(word.substr(1))))
      fail("XOR clauses are not supported; write each as ordinary clauses");
    if (word == "a" || word == "e") fail("quantifiers (QDIMACS) are not supported");
    if (word == "w" || word == "h") fail("weights are not supported");
    if (is_one_of(word, {"k", "b", "<=", ">="})) fail("cardinality constraints are not supported");
  }

  void read_problem(std::string_view line) {
    if (problem_line_ != 0) fail("a second `p` line");
    const bool is_problem = take_word(line).size() == 1;
    const std::string_view kind = take_word(line);
    if (kind == "wcnf") fail("weighted clauses (WCNF) are not supported");
    const bool is_cnf = is_problem && is_one_of(kind, {"cnf"});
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
        refuse_dialect(word);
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
  std::set<int> sampling_set_;
  std::size_t sampling_line_ = 0;
  bool has_weights_ = false;
  std::vector<int> clause_;
  std::vector<std::vector<int>> clauses_;
};

}  // namespace

Cnf read_dimacs(const std::string& path) { return parse_dimacs(read_text(path), path); }

Cnf parse_dimacs(std::string_view text, const std::string& source) {
  DimacsReader reader(text, source);
  Cnf cnf = reader.read();
  if (reader.has_sampling_set()) {
    warn_at(source, reader.sampling_line(),
            "all the variables are read here; only `count` and `sample` keep to this sampling set");
  }
  return cnf;
}

Cnf read_sampled_dimacs(const std::string& path) {
  const std::string text = read_text(path);
  DimacsReader reader(text, path);
  Cnf cnf = reader.read();
  if (!reader.has_sampling_set()) return cnf;
  std::optional<Cnf> sampled = projected(cnf, reader.sampling_set());
  const std::string size =
      fmt::format("{} of the {} variables", reader.sampling_set().size(), cnf.schema.size());
  warn_at(path, reader.sampling_line(),
          sampled
              ? "only this sampling set is read: " + size
              : fmt::format("the sampling set ({}) is too hard to keep to, so all the variables "
                            "are read, and a count may be higher than over that set",
                            size));
  return sampled ? *std::move(sampled) : cnf;
}

bool looks_like_dimacs(std::string_view text) {
  Lines lines(text);
  while (auto line = lines.next_filled()) {
    if (line->front() != 'c') return take_word(*line) == "p" && take_word(*line) == "cnf";
  }
  return false;
}

}  // namespace querist
