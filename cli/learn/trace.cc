#include "querist/cli/learn/trace.h"

#include <fmt/core.h>

#include <unordered_set>

#include "querist/formats/answer_list.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

void print_lines_only_in(const std::vector<std::string>& lines,
                         const std::vector<std::string>& others, std::string_view mark) {
  const std::unordered_set<std::string_view> shared(others.begin(), others.end());
  for (const std::string& line : lines) {
    if (!shared.contains(line)) fmt::print(stderr, "      {} {}\n", mark, printable(line));
  }
}

}  // namespace

void Trace::print_explanations() {
  for (const std::string& sentence : explanations_)
    fmt::print(stderr, "      {}\n", printable(sentence));
  explanations_.clear();
}

void Trace::on_start(Session& /*session*/) {
  if (has_started_) fmt::print(stderr, "Starting over, with the answers as they now are.\n");
  has_started_ = true;
  outline_.clear();
}

void Trace::on_answer(Session& session, const Answer& answer, bool is_fresh) {
  print_changes(session);
  has_answer_ = true;
  fmt::print(stderr, "{:>4}. {}{}\n", answer.id, answer_text(answer, view_),
             is_fresh ? "" : " (remembered)");
}

void Trace::print_changes(const Session& session) {
  if (!has_answer_) print_explanations();  // These are about the starting examples.
  std::vector<std::string> outline = session.learner().outline();
  print_lines_only_in(outline_, outline, "-");
  print_lines_only_in(outline, outline_, "+");
  outline_ = std::move(outline);
  print_explanations();
}

}  // namespace querist::cli
