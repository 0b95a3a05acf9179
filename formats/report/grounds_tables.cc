#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "querist/formats/escape.h"
#include "querist/formats/report/sections.h"
#include "querist/formats/text.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

constexpr std::size_t kMostOpenContrasts = 3;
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

std::string label_and_link(const Observation& seen) {
  return fmt::format("<span class=\"{0}\">{0}</span> {1}{2}", name_of(seen.example.label),
                     link_to(seen),
                     seen.example.name.empty() ? "" : " " + html_escaped(seen.example.name));
}

std::string values_phrase(const Instance& instance, const std::vector<std::size_t>& features,
                          const Schema& schema) {
  std::vector<std::string> parts;
  for (const std::size_t i : features) {
    parts.push_back(instance[i] == kUnknownValue
                        ? schema[i].name + " unknown"
                        : phrase_of(Condition{i, ValueSet::of({instance[i]})}, schema));
  }
  return Html::code(joined(parts, ", ")).markup;
}

/// The whole instance if it is short, and otherwise what the claim is about.
std::string instance_markup(const Instance& instance, const Claim& claim, const Schema& schema) {
  const std::string whole = to_text(instance, schema);
  if (whole.size() <= kLongestInstanceText) return Html::code(whole).markup;
  AttributeSet named(schema.size());
  for (const Conjunction& never : claim.forbids.forbidden) {
    for (const std::size_t feature : features_of(never)) named.insert(feature);
  }
  std::vector<std::size_t> features;
  for (const std::size_t feature : named) features.push_back(feature);
  return values_phrase(instance, features, schema) + " among others";
}

std::string yes_markup(const Observation& yes, const Observation* no, const Claim& claim,
                       const Schema& schema) {
  const Instance& accepted = yes.example.instance;
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; no != nullptr && i < schema.size(); ++i) {
    if (accepted[i] != no->example.instance[i]) changed.push_back(i);
  }
  const bool is_close = !changed.empty() && changed.size() <= kMostNamedChanges;
  return fmt::format("<p{}>{}: {}</p>", no != nullptr ? " class=\"further\"" : "",
                     label_and_link(yes),
                     is_close ? "the same, but with " + values_phrase(accepted, changed, schema)
                              : instance_markup(accepted, claim, schema));
}

std::string contrast_markup(const Contrast& contrast, const Claim& claim,
                            const std::vector<Claim>& claims, const Schema& schema) {
  std::string markup;
  if (contrast.no != nullptr) {
    const Example& no = contrast.no->example;
    std::vector<std::string> others;
    for (const std::size_t other : contrast.other_claims) others.push_back(claims[other].text);
    std::vector<std::string> remarks;
    if (!no.note.empty()) remarks.push_back("“" + no.note + "”");
    if (!others.empty()) remarks.push_back("It also goes against: " + first_few(others, 2) + ".");
    markup = fmt::format("<p>{}: {} <span class=\"soft\">{}</span></p>",
                         label_and_link(*contrast.no), instance_markup(no.instance, claim, schema),
                         html_escaped(joined(remarks, " ")));
  }
  for (const Observation* yes : contrast.yeses)
    markup += yes_markup(*yes, contrast.no, claim, schema);
  return markup;
}

Html grounds_cell(const Grounds& grounds, const Claim& claim, const std::vector<Claim>& claims,
                  const Schema& schema) {
  Html cell;
  std::vector<std::string> links;
  for (const std::int64_t id : grounds.confirmations) links.push_back(link_to_answer(id));
  if (!links.empty()) cell.markup = "<p>Confirmed in " + joined(links, ", ") + ".</p>";
  if (claim.is_given) cell.markup += "<p>Known at the start.</p>";
  if (cell.markup.empty() && grounds.refusals.empty())
    cell.markup = "<p class=\"soft\">It explains no refusal that was seen.</p>";

  Html further;
  for (std::size_t i = 0; i < grounds.contrasts.size(); ++i) {
    (i < kMostOpenContrasts ? cell : further).markup +=
        contrast_markup(grounds.contrasts[i], claim, claims, schema);
  }
  if (!further.markup.empty()) {
    const std::size_t more = grounds.contrasts.size() - kMostOpenContrasts;
    cell.markup += Html::folded(counted(more, "more such case"), further).markup;
  }
  const std::size_t refusals = grounds.refusals.size();
  if (refusals < 2) return cell;
  links.clear();
  for (const auto* no : std::span(grounds.refusals).first(std::min(refusals, kMostFoldedLinks)))
    links.push_back(link_to(*no));
  const std::string which =
      links.size() < refusals ? fmt::format("The first {} of", links.size()) : "All";
  cell.markup += Html::folded(fmt::format("{} {} noes that it explains", which, refusals),
                              {joined(links, ", ")})
                     .markup;
  return cell;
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
    cell.markup += fmt::format("<p>{}: {}</p>", label_and_link(*end),
                               values_phrase(end->example.instance, {feature}, run.schema));
  }
  return cell;
}

}  // namespace

void add_grounds(ReportPage& page, const ReportedRun& run, std::string_view noun,
                 const std::vector<Claim>& claims, const std::vector<Grounds>& grounds) {
  if (claims.empty() || (run.observations.empty() && run.record.answers.empty())) return;
  std::vector<HtmlRow> rows;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Claim& claim = claims[i];
    const bool is_quoted = std::ranges::any_of(grounds[i].contrasts, [&](const Contrast& each) {
      return each.no != nullptr && each.no->example.note == claim.reason;
    });
    const Html head{
        fmt::format("<p>{}</p><p class=\"soft\">{}{}</p>", Html::code(claim.text).markup,
                    claim.certain ? "certain" : "not proved",
                    claim.reason.empty() || is_quoted ? "" : "; " + html_escaped(claim.reason))};
    rows.push_back({head, grounds_cell(grounds[i], claim, claims, run.schema)});
  }
  page.section(fmt::format("The answers behind each {}", noun));
  page.paragraph(fmt::format(
      "A no that nothing else explains shows that a {} is needed. A yes close to it shows how far "
      "the {} goes; a bound lies between their values.",
      noun, noun));
  page.table({std::string(noun), "the closest no and yes"}, rows, "cards");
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
  page.table({"feature", "yeses that differ in it"}, rows, "cards");
}

}  // namespace querist
