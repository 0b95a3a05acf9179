#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "querist/formats/report/sections.h"
#include "querist/logic/constraints/sentences.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr std::size_t kMostOpenContrasts = 2;
constexpr std::size_t kMostOpenConfirmations = 3;
constexpr std::size_t kMostFoldedLinks = 200;
constexpr std::size_t kMostNamedChanges = 4;
constexpr std::size_t kLongestInstanceText = 240;

std::string link_to_answer(std::int64_t id) {
  if (static_cast<std::size_t>(id) > kMostTranscribed) return fmt::format("answer {}", id);
  return fmt::format("<a href=\"#answer-{0}\">answer {0}</a>", id);
}

std::string link_to(const Observation& seen) {
  if (seen.answer != 0) return link_to_answer(seen.answer);
  if (seen.given_row > kMostTranscribed) return fmt::format("example {}", seen.given_row);
  return fmt::format("<a href=\"#example-{0}\">example {0}</a>", seen.given_row);
}

/// One line of evidence: the answer, its link, and what was asked.
std::string evidence_line(Label label, std::string_view word, const std::string& link,
                          const std::string& markup) {
  return fmt::format(
      R"(<p class="run"><span><span class="{}">{}</span> {}</span> <span>{}</span></p>)",
      name_of(label), word, link, markup);
}

std::string observed_line(const Observation& seen, const ReportedRun& run, std::string markup,
                          std::vector<std::string> remarks = {}) {
  const Example& example = seen.example;
  if (!example.name.empty()) markup = html_escaped(example.name) + ": " + markup;
  if (seen.against > 0) {
    remarks.push_back(fmt::format("So in {} of {} tries.", seen.times, seen.times + seen.against));
  }
  if (!remarks.empty())
    markup += " <span class=\"soft\">" + html_escaped(joined(remarks, " ")) + "</span>";
  return evidence_line(example.label,
                       seen.answer != 0 ? run.word_for(example.label) : name_of(example.label),
                       link_to(seen), markup);
}

/// "with A, N = 3 and without B".
std::string values_phrase(const Instance& instance, const std::vector<std::size_t>& features,
                          const Schema& schema) {
  std::vector<std::string> held;
  std::vector<std::string> off;
  for (const std::size_t i : features) {
    if (instance[i] == kUnknownValue) {
      held.push_back(Html::code(schema[i].name).markup + " unknown");
    } else if (schema[i].kind == FeatureKind::kBoolean) {
      (instance[i] == 1 ? held : off).push_back(Html::code(schema[i].name).markup);
    } else {
      held.push_back(Html::code(schema[i].name + " = " + schema[i].value_name(instance[i])).markup);
    }
  }
  std::vector<std::string> parts;
  if (!held.empty()) parts.push_back("with " + joined(held, ", "));
  if (!off.empty()) parts.push_back("without " + joined(off, ", "));
  return joined(parts, " and ");
}

std::vector<std::size_t> features_named_in(const Claim& claim) {
  std::set<std::size_t> named;
  for (const Conjunction& never : claim.forbids.forbidden) {
    for (const std::size_t feature : features_of(never)) named.insert(feature);
  }
  return {named.begin(), named.end()};
}

std::vector<std::string> words_between_spaces(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) {
    if (c == ' ') words.emplace_back();
    if (c != ' ') words.back() += c;
  }
  return words;
}

/// Each word is an element, so that no line breaks at the dash of an option.
std::string words_markup(std::string_view text, const std::set<std::string>& marked = {}) {
  std::vector<std::string> words = words_between_spaces(text);
  for (std::string& word : words)
    word = fmt::format("<{0}>{1}</{0}>", marked.contains(word) ? "b" : "span", html_escaped(word));
  return joined(words, " ");
}

/// The words that hang on a feature of the claim stand out.
std::string command_markup(const Instance& instance, const Claim& claim, const ReportedRun& run) {
  const std::string command = run.record.command_for(instance);
  std::set<std::string> marked;
  for (const std::size_t i : features_named_in(claim)) {
    const Feature& feature = run.schema[i];
    const std::vector<std::string> others = words_between_spaces(run.record.command_for(
        instance.with(i, instance[i] == feature.min ? feature.max : feature.min)));
    for (const std::string& word : words_between_spaces(command)) {
      if (std::ranges::count(others, word) == 0) marked.insert(word);
    }
  }
  return "<code>" + words_markup(command, marked) + "</code>";
}

bool was_run(const Observation& seen, const ReportedRun& run) {
  return run.has_commands() && seen.answer != 0 && seen.example.instance.is_complete();
}

/// Its command; or the whole instance if that is short, and otherwise what the claim is about.
std::string case_markup(const Observation& seen, const Claim& claim, const ReportedRun& run) {
  const Instance& instance = seen.example.instance;
  if (was_run(seen, run)) return command_markup(instance, claim, run);
  const std::string whole = to_text(instance, run.schema);
  if (whole.size() <= kLongestInstanceText) return Html::code(whole).markup;
  return "a case " + values_phrase(instance, features_named_in(claim), run.schema);
}

std::string yes_line(const Observation& yes, const Observation* no, const Claim& claim,
                     const ReportedRun& run) {
  const Instance& accepted = yes.example.instance;
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; no != nullptr && i < run.schema.size(); ++i) {
    if (accepted[i] != no->example.instance[i]) changed.push_back(i);
  }
  const bool is_close =
      !changed.empty() && changed.size() <= kMostNamedChanges && !was_run(yes, run);
  return observed_line(yes, run,
                       is_close ? fmt::format("as {}, but {}", link_to(*no),
                                              values_phrase(accepted, changed, run.schema))
                                : case_markup(yes, claim, run));
}

std::string contrast_markup(const Contrast& contrast, const Claim& claim, const ReportedRun& run) {
  std::string markup;
  if (contrast.no != nullptr) {
    const std::string& note = contrast.no->example.note;
    std::vector<std::string> remarks;
    if (!note.empty() && std::ranges::count(claim.details, note, &results::Detail::text) == 0)
      remarks.push_back("“" + note + "”");
    std::vector<std::string> others;
    for (const std::size_t other : contrast.other_claims)
      others.push_back(std::to_string(other + 1));
    if (!others.empty())
      remarks.push_back("It also goes against no. " + joined(others, ", ") + ".");
    markup = observed_line(*contrast.no, run, case_markup(*contrast.no, claim, run), remarks);
  }
  for (const Observation* yes : contrast.yeses) markup += yes_line(*yes, contrast.no, claim, run);
  return markup;
}

/// What was confirmed may be narrower or wider than the claim, so the line says just what it was.
std::string confirmation_line(const Confirmation& confirmation, const ReportedRun& run) {
  std::vector<std::string> said;
  for (const Conjunction& never : confirmation.forbids.forbidden)
    said.push_back(run.result.is_in_sentences ? rule_forbidding(never, run.schema).sentence()
                                              : phrase_of(never, run.schema));
  return evidence_line(Label::kUnknown, "said", link_to_answer(confirmation.answer),
                       html_escaped(joined(said, "; ")));
}

std::string grounds_markup(const Grounds& grounds, const Claim& claim, const ReportedRun& run) {
  std::string open;
  std::string further;
  if (claim.is_given) open += "<p>Known at the start.</p>";
  for (std::size_t i = 0; i < grounds.confirmations.size(); ++i)
    (i < kMostOpenConfirmations ? open : further) +=
        confirmation_line(grounds.confirmations[i], run);
  if (open.empty() && grounds.refusals.empty())
    open = "<p class=\"soft\">It explains no refusal that was seen.</p>";
  for (std::size_t i = 0; i < grounds.contrasts.size(); ++i)
    (i < kMostOpenContrasts ? open : further) += contrast_markup(grounds.contrasts[i], claim, run);
  if (const std::size_t refusals = grounds.refusals.size(); refusals > 1) {
    std::vector<std::string> links;
    for (const auto* no : std::span(grounds.refusals).first(std::min(refusals, kMostFoldedLinks)))
      links.push_back(link_to(*no));
    further += fmt::format("<p>It explains {} refused cases: {}{}</p>", refusals,
                           joined(links, ", "), links.size() < refusals ? " and others." : ".");
  }
  return further.empty() ? open : open + Html::folded("More evidence", {further}).markup;
}

/// Whether a claim's example would add nothing. A command does, unless that very one is shown.
bool is_in_evidence(const std::string& example, const Grounds& grounds, const ReportedRun& run) {
  if (!run.has_commands()) return !grounds.refusals.empty();
  const std::span open(grounds.contrasts.data(),
                       std::min(grounds.contrasts.size(), kMostOpenContrasts));
  return std::ranges::any_of(open, [&](const Contrast& each) {
    return each.no != nullptr && was_run(*each.no, run) &&
           run.record.command_for(each.no->example.instance) == example;
  });
}

/// The positives with the least and the greatest value of a feature, if those differ.
Html spread_cell(const ReportedRun& run, std::size_t feature) {
  std::vector<const Observation*> known;
  for (const Observation& each : run.observations) {
    if (each.example.label == Label::kPositive && each.example.instance[feature] != kUnknownValue)
      known.push_back(&each);
  }
  const auto value = [&](const Observation* each) { return each->example.instance[feature]; };
  if (known.empty() ||
      value(std::ranges::min(known, {}, value)) == value(std::ranges::max(known, {}, value))) {
    return {"<p class=\"soft\">No two yeses differ in it.</p>"};
  }
  Html cell;
  for (const Observation* end :
       {std::ranges::min(known, {}, value), std::ranges::max(known, {}, value)}) {
    cell.markup +=
        observed_line(*end, run, values_phrase(end->example.instance, {feature}, run.schema));
  }
  return cell;
}

}  // namespace

void add_claim_entries(ReportPage& page, const ReportedRun& run, const std::vector<Claim>& claims,
                       const std::vector<Grounds>& grounds, std::size_t first, std::size_t end) {
  const bool has_answers = !run.observations.empty() || !run.record.answers.empty();
  const bool marks_certain = !std::ranges::all_of(claims, &Claim::certain);
  for (std::size_t i = first; i < end; ++i) {
    const Claim& claim = claims[i];
    std::string markup = fmt::format(
        R"(<article id="rule-{0}"><h3>{0}. {1}{2}</h3>)", i + 1, words_markup(claim.text),
        marks_certain && claim.certain ? R"( <span class="soft">certain</span>)" : "");
    for (const results::Detail& detail : claim.details) {
      if (detail.is_code && is_in_evidence(detail.text, grounds[i], run)) continue;
      markup += fmt::format(R"(<p class="run"><span class="soft">{}</span> <code>{}</code></p>)",
                            html_escaped(detail.label), words_markup(detail.text));
    }
    std::string reasons;
    for (const std::string& reason : claim.further_reasons)
      reasons += "<p>" + Html::code(reason).markup + "</p>";
    if (!reasons.empty())
      markup +=
          Html::folded(counted(claim.further_reasons.size(), "more reason"), {reasons}).markup;
    if (has_answers) markup += grounds_markup(grounds[i], claim, run);
    page.markup({markup + "</article>"});
  }
}

void add_free_features(ReportPage& page, const ReportedRun& run, std::string_view noun,
                       const std::vector<Claim>& claims) {
  if (std::ranges::none_of(run.observations, [](const Observation& each) {
        return each.example.label == Label::kPositive;
      })) {
    return;
  }
  AttributeSet unnamed = AttributeSet::full(run.schema.size());
  for (const Claim& claim : claims) {
    for (const Conjunction& never : claim.forbids.forbidden) {
      for (const std::size_t feature : features_of(never)) unnamed.erase(feature);
    }
  }
  std::vector<HtmlRow> rows;
  for (const std::size_t feature : unnamed)
    rows.push_back({Html::code(run.schema[feature].name), spread_cell(run, feature)});
  if (rows.empty()) return;
  page.section(fmt::format("Features that are in no {}", noun));
  std::vector<std::string> names;
  for (const HtmlRow& row : rows) names.push_back(row.front().markup);
  page.markup({"<p>" + joined(names, ", ") + "</p>"});
  page.fold("The evidence");
  page.table({"feature", "accepted cases that differ in it"}, rows);
}

}  // namespace querist
