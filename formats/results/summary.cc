#include "querist/formats/results/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/text.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/notation.h"

namespace querist::results {
namespace {

constexpr std::size_t kMostListed = 12;
constexpr std::size_t kMostWitnesses = 3;

std::string sentence(std::string text) {
  if (text.empty()) return text;
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

std::string headline(const Result& result) {
  const auto* rules = std::get_if<RuleFindings>(&result.findings);
  const std::string found = fmt::format(
      "{}{} over {}", rules != nullptr ? counted(rules->rules.size(), "rule") : "a concept",
      result.concept_name.empty() ? "" : " for " + result.concept_name,
      counted(result.schema.size(), "feature"));
  switch (result.status) {
    case Status::kExact: return "Exact: " + found + ".";
    case Status::kApproximate: return "Approximate: " + found + ", tested but not proved.";
    case Status::kEnvelope: return "Envelope: the target is not Horn, but it obeys " + found + ".";
    case Status::kUndetermined:
      return rules == nullptr &&
                     std::get<ConceptFindings>(result.findings).version_space_size == "1"
                 ? "Undetermined: nothing has certified this concept."
                 : "Undetermined: several hypotheses fit the answers.";
    case Status::kStopped: return "Stopped: " + found + " so far.";
    case Status::kInconsistent: break;
  }
  return "Inconsistent: no hypothesis fits all the answers.";
}

/// A section with the first of `all`, each as `describe` gives it.
template <typename All, typename Describe>
Section listing(std::string title, const All& all, Describe describe) {
  Section section{std::move(title)};
  for (const auto& each : all) {
    if (section.items.size() == kMostListed) break;
    section.items.push_back(describe(each));
  }
  section.left_out = all.size() - section.items.size();
  return section;
}

Item example_item(const Example& example, const Schema& schema) {
  const std::string name = example.name.empty() ? "" : example.name + " ";
  return {fmt::format("{:3} {}{}", name_of(example.label), name, to_text(example.instance, schema)),
          example.note};
}

void add_sections(Summary& summary, const RuleFindings& found, const Result& result) {
  const Schema& schema = result.schema;
  Section certain{"Certain rules"};
  Section guessed{result.guarantee.kind == GuaranteeKind::kTested ? "Rules that passed the tests"
                                                                  : "Guessed rules"};
  const ClosureIndex given(schema.size(), found.given_rules);
  HornTheory known_before;
  for (const ShortRule& each : short_rules(found)) {
    if (given.entails(each.rule)) {
      known_before.push_back(each.rule);
      continue;
    }
    // A proved guarantee covers every rule, whatever was confirmed on the way.
    const bool is_certain = each.certain || result.status == Status::kExact;
    (is_certain ? certain : guessed).items.push_back({to_text(each.rule, schema), each.remark});
  }
  if (guessed.items.empty() && result.status != Status::kStopped) certain.title = "Rules";
  summary.sections.push_back(std::move(certain));
  summary.sections.push_back(std::move(guessed));
  const auto rule_item = [&](const Rule& rule) { return Item{to_text(rule, schema)}; };
  summary.sections.push_back(listing("Rules known at the start", known_before, rule_item));
  if (found.truncated) summary.opening.emplace_back("A cap left further rules out.");
  summary.sections.push_back(
      listing("Rules that the oracle could not decide", found.open_rules, rule_item));
  for (std::size_t i = 0; i < std::min(found.witnesses.size(), kMostWitnesses); ++i) {
    Section section{fmt::format("Witness {} of {}: what these positives share is a negative", i + 1,
                                found.witnesses.size())};
    for (const Example& positive : found.witnesses[i].positives) {
      section.items.push_back(example_item(positive, schema));
    }
    section.items.push_back(example_item(found.witnesses[i].negative, schema));
    summary.sections.push_back(std::move(section));
  }
  if (found.witnesses.size() > kMostWitnesses) {
    summary.closing.emplace_back("The JSON has the other witnesses.");
  }
}

std::string size_sentence(const ConceptFindings& found) {
  const std::string& size = found.version_space_size;
  const std::string tolerance =
      found.tolerance == 0
          ? ""
          : fmt::format(" that may each contradict {}", counted(found.tolerance, "answer"));
  return fmt::format("The version space has {}{} {}{} (language: {}).",
                     found.size_is_estimate ? "an estimated " : "", size,
                     size == "1" ? "hypothesis" : "hypotheses", tolerance, name_of(found.language));
}

void add_sections(Summary& summary, const ConceptFindings& found, const Result& result) {
  const Schema& schema = result.schema;
  const auto concept_item = [&](const Conjunction& each) { return Item{to_text(each, schema)}; };
  const auto instance_item = [&](const Instance& each) { return Item{to_text(each, schema)}; };
  const Item specific = found.specific ? concept_item(*found.specific)
                                       : Item{"false", "there is no positive example yet"};
  if (found.language == Language::kUnbiased) {
    summary.sections.push_back(listing("Known positives", found.positives, instance_item));
    summary.sections.push_back(listing("Known negatives", found.negatives, instance_item));
  } else if (result.status == Status::kExact) {
    summary.sections.push_back({"Concept", {{specific.formula}}});
  } else if (result.status != Status::kInconsistent) {
    summary.sections.push_back({"Most specific (S)", {specific}});
    const char* title =
        found.general_truncated ? "Most general (G), cut short" : "Most general (G)";
    summary.sections.push_back(listing(title, found.general, concept_item));
  }
  const bool is_open = result.status != Status::kExact && result.status != Status::kInconsistent;
  if (is_open && !found.version_space_size.empty()) summary.opening.push_back(size_sentence(found));
  if (found.next_question) {
    summary.sections.push_back({"Best next question", {instance_item(*found.next_question)}});
  }
  summary.sections.push_back(listing("Compromises", found.compromises, [&](const Compromise& each) {
    return Item{to_text(each.conjunction, schema),
                fmt::format("{}: misses {}, covers {}", each.role,
                            counted(each.missed_positives, "positive"),
                            counted(each.covered_negatives, "negative"))};
  }));
}

Section conflict_section(const Result& result) {
  Section section{"These cannot all be right"};
  for (const Example& example : result.conflict) {
    section.items.push_back(example_item(example, result.schema));
  }
  for (const Rule& rule : result.conflict_rules) {
    section.items.push_back({to_text(rule, result.schema), "a given or confirmed rule"});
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
              {queries.retried, "sent again"},
              {queries.remembered, "remembered"},
              {queries.deduced, "deduced"},
              {queries.total > queries.asked() ? queries.total : 0, "asked over all runs"}});
  return fmt::format("Asked {}{}{}.", counted(queries.asked(), "question"),
                     kinds.empty() ? "" : " (" + kinds + ")", others.empty() ? "" : "; " + others);
}

}  // namespace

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
    lines.push_back(sentence("Assumes: " + joined(guarantee.assumes, "; ")));
  }
  return lines;
}

Summary summary_of(const Result& result) {
  Summary summary{.opening = opening_of(result),
                  .sections = {conflict_section(result)},

                  .resume = result.resume};
  std::visit([&](const auto& found) { add_sections(summary, found, result); }, result.findings);
  summary.sections.push_back(
      listing("The oracle could not tell", result.unanswered,
              [&](const Instance& instance) { return Item{to_text(instance, result.schema)}; }));
  std::erase_if(summary.sections, [](const Section& section) { return section.items.empty(); });
  // The basis of a table is computed, not asked for.
  if (result.learner != "basis") summary.closing.push_back(counts_sentence(result.queries));
  summary.closing.insert(summary.closing.end(), result.notes.begin(), result.notes.end());
  return summary;
}

}  // namespace querist::results
