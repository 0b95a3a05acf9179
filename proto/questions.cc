#include "querist/proto/questions.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist::wire {
namespace {

void append_instances(const Repeated<v1::Instance>& messages, std::string_view part,
                      const Schema& schema, std::vector<Instance>& instances) {
  for (const v1::Instance& message : messages) {
    instances.push_back(within(part, instances.size() + 1, [&] { return read(message, schema); }));
  }
}

void require_boolean(const Schema& schema) {
  if (is_boolean(schema)) return;
  throw Malformed("rules need Boolean features only; see CAPABILITY_ATTRIBUTES");
}

std::vector<Splice> read_splices(const Repeated<v1::RuleSplice>& messages, std::size_t rules_before,
                                 const Schema& schema) {
  std::vector<Splice> splices;
  std::size_t reached = 0;
  std::size_t rules_after = rules_before;
  for (const v1::RuleSplice& message : messages) {
    splices.push_back(within("splice", splices.size() + 1, [&] {
      if (message.start() < reached) throw Malformed("it starts before the last one ends");
      reached = std::size_t{message.start()} + message.removed();
      if (reached > rules_before) {
        throw Malformed("it reaches past the end of " + counted(rules_before, "rule"));
      }
      return Splice{message.start(), message.removed(), read(message.rules(), schema)};
    }));
    rules_after = rules_after - splices.back().removed + splices.back().rules.size();
    // Later splices can remove no more than the rules that they have not reached yet.
    if (rules_after - (rules_before - reached) > limits::kRules) break;
  }
  if (rules_after > limits::kRules) {
    throw Malformed(fmt::format("the theory grows past the limit of {} rules", limits::kRules));
  }
  return splices;
}

}  // namespace

std::vector<Instance> read_question(const v1::ClassifyRequest& request, const Schema& schema) {
  std::vector<Instance> instances;
  append_instances(request.instances(), "instance", schema, instances);
  return instances;
}

EquivalenceQuestion read_question(const v1::CheckRequest& request, const Schema& schema) {
  if (request.hypothesis().has_horn()) require_boolean(schema);
  EquivalenceQuestion question{read(request.hypothesis(), schema), {}, request.excuse_all()};
  append_instances(request.excused(), "excused instance", schema, question.excused);
  return question;
}

Constraints read_question(const v1::CheckConstraintsRequest& request, const Schema& schema) {
  return read(request.forbidden(), schema);
}

Conjunction read_question(const v1::CanOccurRequest& request, const Schema& schema) {
  if (!request.has_combination()) throw Malformed("the combination is unset");
  return read(request.combination(), request.put_as(), schema);
}

Conjunction read(const v1::Conjunction& combination, v1::PutAs put_as, const Schema& schema) {
  Conjunction box = read(combination, schema);
  if (put_as != v1::PUT_AS_EACH || box.empty) return box;
  if (!box.relations.empty()) throw Malformed("PUT_AS_EACH takes no relation");
  for (const v1::Condition& condition : combination.conditions()) {
    const std::size_t feature = condition.feature();
    const auto place = std::ranges::lower_bound(box.conditions, feature, {}, &Condition::feature);
    if (condition.has_relation() || (place != box.conditions.end() && place->feature == feature))
      continue;
    box.conditions.insert(place, {feature, ValueSet::all_of(schema[feature])});
  }
  return box;
}

PutAs read(v1::PutAs put_as) {
  if (v1::PutAs_IsValid(put_as)) return static_cast<PutAs>(put_as);
  throw Malformed(fmt::format("{} is no way to put a question", static_cast<int>(put_as)));
}

Rule read_question(const v1::ConfirmRequest& request, const Schema& schema) {
  if (!request.has_rule()) throw Malformed("the rule is unset");
  // `true -> false` asks for any positive at all, which makes sense over any features.
  if (!request.rule().impossible() || !request.rule().premise().empty()) require_boolean(schema);
  return within("the rule", 0, [&] { return read(request.rule(), schema); });
}

void StreamedQuestion::write_changes(const HornTheory& theory, std::span<const Instance> excused,
                                     v1::CheckStreamRequest& out, const TheoryEdit* edit) {
  auto& rules = std::get<HornTheory>(latest_.hypothesis);
  edit = TheoryEdit::of(&theory, edit);
  std::vector<Splice> splices =
      edit != nullptr && edit->follows(written_) ? edit->splices() : splices_between(rules, theory);
  written_ = edit != nullptr ? edit->revision() : std::nullopt;
  for (const Splice& splice : splices) {
    v1::RuleSplice& message = *out.add_splices();
    message.set_start(static_cast<std::uint32_t>(splice.start));
    message.set_removed(static_cast<std::uint32_t>(splice.removed));
    write(splice.rules, *message.mutable_rules());
  }
  apply_splices(std::move(splices), rules);

  latest_.excused.erase(std::ranges::mismatch(latest_.excused, excused).in1, latest_.excused.end());
  out.set_excused_kept(static_cast<std::uint32_t>(latest_.excused.size()));
  for (const Instance& instance : excused.subspan(latest_.excused.size())) {
    write(instance, *out.mutable_check()->add_excused());
    latest_.excused.push_back(instance);
  }
}

const EquivalenceQuestion& StreamedQuestion::read_changes(const v1::CheckStreamRequest& request,
                                                          const Schema& schema) {
  require_boolean(schema);
  if (request.check().has_hypothesis()) throw Malformed("a stream takes splices, no hypothesis");
  if (request.excused_kept() > latest_.excused.size()) {
    throw Malformed(fmt::format("it keeps {} of {}", request.excused_kept(),
                                counted(latest_.excused.size(), "excused instance")));
  }
  auto& rules = std::get<HornTheory>(latest_.hypothesis);
  latest_.edit.apply(read_splices(request.splices(), rules.size(), schema), rules);
  latest_.excused.resize(request.excused_kept());
  append_instances(request.check().excused(), "excused instance", schema, latest_.excused);
  latest_.excuses_all = request.check().excuse_all();
  return latest_;
}

}  // namespace querist::wire
