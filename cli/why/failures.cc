#include "querist/cli/why/failures.h"

#include <algorithm>
#include <set>

#include "querist/oracles/program/reason.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

/// A message that names more options than these only quotes the command.
constexpr std::size_t kMostOptionsBlamed = 4;

std::vector<std::string> reasons_in(const std::string& note) {
  std::vector<std::string> lines = trimmed_parts(note, '\n');
  if (!lines.empty()) lines.erase(lines.begin());
  std::erase(lines, "");
  return lines;
}

ItemSet options_named_in(const std::string& line, const CommandParts& parts) {
  const std::vector<std::string> words = program::key_words_in(line);
  ItemSet named;
  for (std::size_t option = 0; option < parts.size(); ++option) {
    const auto is_there = [&](const std::string& name) {
      return std::ranges::count(words, program::key_word_of(name)) > 0;
    };
    if (std::ranges::any_of(parts.names_of(option), is_there)) named.push_back(option);
  }
  return named;
}

bool is_same_failure(const std::string& first, const std::string& later,
                     const CommandParts& parts) {
  const Outcome outcome = outcome_in(first);
  if (outcome.kind == Outcome::Kind::kTimeout) return outcome_in(later).kind == outcome.kind;
  if (outcome != outcome_in(later)) return false;
  if (outcome.kind == Outcome::Kind::kSignal) return true;
  std::vector<std::string> lines = reasons_in(first);
  const std::vector<std::string> others = reasons_in(later);
  if (lines.empty()) return others.empty();
  const std::size_t named = options_named_in(lines.front(), parts).size();
  // Of just two lines, either may be the one that goes with every failure.
  if (named > 0 || lines.size() > 2) lines.resize(1);
  std::set<std::string> quoted;
  for (std::size_t option = 0;
       option < parts.size() && (named > kMostOptionsBlamed || named == parts.size()); ++option) {
    quoted.insert(program::key_word_of(parts.names_of(option).back()));
  }
  return std::ranges::all_of(lines, [&](const std::string& line) {
    return std::ranges::any_of(others, [&](const std::string& other) {
      return program::shape_of(line, quoted) == program::shape_of(other, quoted);
    });
  });
}

}  // namespace

Outcome outcome_in(const std::string& note) {
  return Outcome::from_text(note.substr(0, note.find('\n')));
}

std::string reason_in(const std::string& note) {
  const std::vector<std::string> lines = reasons_in(note);
  return lines.empty() ? "" : lines.front();
}

FailingCase failing_case_of(const CommandParts& parts, const std::optional<std::string>& pattern) {
  FailingCase failing{.groups = parts.groups()};
  failing.is_same_failure = [&parts](const std::string& first, const std::string& later) {
    return is_same_failure(first, later, parts);
  };
  if (pattern) {
    failing.is_same_failure = [wanted = std::make_shared<program::LinePattern>(*pattern)](
                                  auto& /*first*/, const std::string& later) {
      return wanted->occurs_in(reason_in(later));
    };
  }
  failing.named_in = [&parts](const std::string& note) {
    const ItemSet named = options_named_in(reason_in(note), parts);
    return named.size() <= kMostOptionsBlamed ? named : ItemSet();
  };
  return failing;
}

}  // namespace querist::cli
