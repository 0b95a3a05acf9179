#include "querist/formats/results/summary.h"

#include <fmt/core.h>

#include "querist/formats/assumptions.h"
#include "querist/formats/forms/result_form.h"
#include "querist/logic/notation.h"
#include "querist/system/text.h"

namespace querist::results {
namespace {

std::string sentence(std::string text) {
  if (text.empty()) return text;
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

std::string headline(const Result& result) {
  const ResultForm& form = result_form(form_of(result));
  const std::string found =
      fmt::format("{}{} over {}", form.what_was_found(result),
                  result.concept_name.empty() ? "" : " for " + result.concept_name,
                  counted(declared_features(result).size(), "feature"));
  switch (result.status) {
    case Status::kExact: return "Exact: " + found + ".";
    case Status::kApproximate: return "Approximate: " + found + ", tested but not proved.";
    case Status::kEnvelope: return "Envelope: " + found + ", but rules allow too much here.";
    case Status::kUndetermined: return "Undetermined: " + form.why_undetermined(result) + ".";
    case Status::kStopped: return "Stopped: " + found + " so far.";
    case Status::kInconsistent: break;
  }
  return "Inconsistent: no hypothesis fits all the answers.";
}

Section conflict_section(const Result& result, const DeclaredView& view) {
  Section section{"These cannot all be right"};
  for (const Example& example : result.conflict) {
    section.items.push_back(example_item(example, view));
  }
  for (const Rule& rule : result.conflict_rules) {
    section.items.push_back({view.text(rule), "a given or confirmed rule"});
  }
  return section;
}

std::string counts_sentence(const QueryCounts& queries) {
  using Counts = std::initializer_list<std::pair<std::uint64_t, std::string_view>>;
  const auto listed = [](Counts counts) {
    std::vector<std::string> parts;
    for (const auto& [count, what] : counts) {
      if (count > 0) parts.push_back(fmt::format("{} {}", count, what));
    }
    return joined(parts, ", ");
  };
  const std::string kinds = listed({{queries.membership, "membership"},
                                    {queries.equivalence, "equivalence"},
                                    {queries.implication, "implication"}});
  const std::string others =
      listed({{queries.repeated, "of them repeats"},
              {queries.checks, "of them checks"},
              {queries.controls, "of them only to double-check"},
              {queries.retried, "sent again"},
              {queries.remembered, "remembered"},
              {queries.deduced, "deduced"},
              {queries.total > queries.asked() ? queries.total : 0, "asked over all runs"}});
  return fmt::format("Asked {}{}{}.", counted(queries.asked(), "question"),
                     queries.membership == queries.asked() ? "" : " (" + kinds + ")",
                     others.empty() ? "" : "; " + others);
}

}  // namespace

Item example_item(const Example& example, const DeclaredView& view) {
  const std::string name = example.name.empty() ? "" : example.name + " ";
  return {fmt::format("{:3} {}{}", name_of(example.label), name, view.text(example.instance)),
          example.note};
}

std::vector<std::string> opening_of(const Result& result) {
  const Guarantee& guarantee = result.guarantee;
  std::vector<std::string> lines = {headline(result)};
  if (!guarantee.statement.empty()) {
    lines.push_back(sentence(guarantee.statement));
  } else if (guarantee.pac) {
    lines.push_back(fmt::format("With probability {:g}, the error under {} is at most {:g}.",
                                1 - guarantee.pac->delta, guarantee.pac->distribution,
                                guarantee.pac->epsilon));
  } else if (result.status != Status::kInconsistent) {
    lines.push_back(fmt::format("Guarantee: {}.", name_of(guarantee.kind)));
  }
  if (!guarantee.assumes.empty()) {
    std::vector<std::string> clauses = guarantee.assumes;
    for (std::string& clause : clauses) clause = assumption_in_words(clause);
    lines.push_back(sentence("Assumes: " + joined(clauses, "; ")));
  }
  return lines;
}

Summary summary_of(const Result& result) {
  const DeclaredView view(result.schema, result.declared);
  Summary summary{.opening = opening_of(result),
                  .sections = {conflict_section(result, view)},
                  .resume = result.resume};
  result_form(form_of(result)).add_sections(summary, result);
  summary.sections.push_back(
      listing("The oracle could not tell", result.unanswered,
              [&](const Instance& instance) { return Item{view.text(instance)}; }));
  std::erase_if(summary.sections, [](const Section& section) { return section.items.empty(); });
  // The basis of a table is computed, not asked for.
  if (result.learner != "basis") summary.closing.push_back(counts_sentence(result.queries));
  summary.closing.insert(summary.closing.end(), result.notes.begin(), result.notes.end());
  return summary;
}

}  // namespace querist::results
