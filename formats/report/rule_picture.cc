// A box for each value that a constraint names. A constraint on two is a line or an arrow between
// them, and one on more has a small hub of its own.

#include <fmt/core.h>

#include <map>
#include <span>

#include "querist/formats/report/sections.h"
#include "querist/logic/constraints/grouping.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

class RulePicture {
 public:
  explicit RulePicture(const Schema& schema) : schema_(schema) {}

  void add_choice(const ConstraintGroup& group) {
    const bool is_exact = group.kind == ConstraintGroup::Kind::kExactlyOne;
    join(group.terms, hub(is_exact ? "exactly one" : "at most one", kExcludes), kExcludes);
  }

  void add(const Conjunction& never) {
    if (!never.relations.empty()) return add_relation(never);
    const auto [chosen, needed] = requirement_of(never, schema_);
    if (needed.empty() && chosen.size() == 2) {
      link(box(chosen[0]), box(chosen[1]), kExcludes);
    } else if (needed.empty()) {
      join(chosen, hub(chosen.size() < 2 ? "never" : "not all", kExcludes), kExcludes);
    } else {
      add_need(chosen, needed);
    }
  }

  [[nodiscard]] std::string dot() const {
    return "digraph rules {\n  rankdir=LR; nodesep=0.12; ranksep=0.4;\n"
           "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f5f6f8\", color=\"#9aa3b0\", "
           "fontname=\"Helvetica\", fontsize=11, height=0.28];\n  edge [penwidth=1.4];\n" +
           body_ + "}\n";
  }

 private:
  static constexpr std::string_view kExcludes = R"(color="#c2410c", dir=none, style=dashed)";
  static constexpr std::string_view kNeeds = R"(color="#1f5fbf")";
  static constexpr std::string_view kTakesPart = R"(color="#1f5fbf", dir=none)";

  void add_need(const std::vector<Condition>& chosen, const std::vector<Condition>& needed) {
    const std::string from = chosen.size() == 1
                                 ? box(chosen.front())
                                 : hub(chosen.empty() ? "always" : "together", kNeeds);
    if (chosen.size() > 1) join(chosen, from, kTakesPart);
    if (needed.size() == 1) return link(from, box(needed.front()), kNeeds);
    const std::string to = hub("one of", kNeeds);
    link(from, to, kNeeds);
    for (const Condition& value : needed) link(to, box(value), kTakesPart);
  }

  void add_relation(const Conjunction& never) {
    const Conjunction relations{.relations = never.relations};
    const std::string rule = hub(phrase_of(relations, schema_), kNeeds);
    for (const std::size_t feature : features_of(relations))
      link(box(schema_[feature].name), rule, kTakesPart);
    const std::vector<Condition>& guard = never.conditions;
    if (guard.empty()) return;
    const std::string from = guard.size() == 1 ? box(guard.front()) : hub("together", kNeeds);
    if (guard.size() > 1) join(guard, from, kTakesPart);
    link(from, rule, kNeeds);
  }

  std::string box(const std::string& label) {
    const auto [known, is_new] = boxes_.try_emplace(label, fmt::format("v{}", boxes_.size()));
    if (is_new) body_ += fmt::format("  {} [label={}];\n", known->second, dot_quoted(label));
    return known->second;
  }
  std::string box(const Condition& value) { return box(brief_phrase_of(value, schema_)); }

  std::string hub(const std::string& label, std::string_view style) {
    std::string name = fmt::format("h{}", hubs_++);
    body_ +=
        fmt::format("  {} [label={}, shape=ellipse, {}, style=solid, fontsize=10, margin=0.02];\n",
                    name, dot_quoted(label), style.substr(0, style.find(',')));
    return name;
  }

  void link(const std::string& from, const std::string& to, std::string_view style) {
    body_ += fmt::format("  {} -> {} [{}];\n", from, to, style);
  }

  void join(const std::vector<Condition>& values, const std::string& to, std::string_view style) {
    for (const Condition& value : values) link(box(value), to, style);
  }

  const Schema& schema_;
  std::map<std::string, std::string> boxes_;
  std::size_t hubs_ = 0;
  std::string body_;
};

}  // namespace

void add_rule_picture(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found) {
  constexpr std::size_t kMostDrawn = 80;
  const std::vector<ConstraintGroup> groups = groups_of(found.constraints, run.schema);
  if (groups.empty()) return;
  RulePicture picture(run.schema);
  for (const ConstraintGroup& group :
       std::span(groups).first(std::min(groups.size(), kMostDrawn))) {
    if (group.terms.size() > 2 && (group.kind == ConstraintGroup::Kind::kAtMostOne ||
                                   group.kind == ConstraintGroup::Kind::kExactlyOne)) {
      picture.add_choice(group);
      continue;
    }
    for (const std::size_t member : group.members) picture.add(found.constraints[member].never);
  }
  page.section("What excludes or needs what");
  if (groups.size() > kMostDrawn)
    page.paragraph(fmt::format("Only {} rules are drawn.", kMostDrawn));
  page.diagram(
      picture.dot(), "constraints",
      "A dashed red line joins what does not go together. A blue arrow leads to what is needed.");
}

}  // namespace querist
