#include "querist/learner/session/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "querist/learner/session/scrutiny.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/form.h"
#include "querist/logic/setting_names.h"

namespace querist {
namespace {

constexpr std::size_t kMostIdleRepeats = 100;
/// The most rule checks spent on looking for a free counterexample, for one query.
constexpr std::size_t kMostScanWork = 1'000'000;

/// Rules or a concept hold, and that rests on nothing.
bool is_certificate(const Answer& answer) {
  return answer.verdict == Verdict::kHolds && answer.hypothesis &&
         answer.constraints() == nullptr &&
         (!answer.guarantee || answer.guarantee->assumes.empty());
}

/// What was put to the oracle, if the answer has it and it can be said over `schema`.
std::optional<Constraints> constraints_in(const Answer& answer, const Schema& schema) {
  if (answer.hypothesis && (is_boolean(schema) || form_of(*answer.hypothesis) != Form::kRules)) {
    return constraints_of(*answer.hypothesis, schema);
  }
  if (!is_boolean(schema)) return std::nullopt;
  if (answer.rule) return constraints_of(HornTheory{*answer.rule}, schema, schema);
  return std::nullopt;
}

}  // namespace

Memory::Memory(const SessionSetup& setup, Context& context, AnswerLog& log, Recorder& recorder,
               Controls& controls, std::int64_t first_fresh_id,
               std::function<void(const Answer&, bool)> on_answer)
    : setup_(setup),
      context_(context),
      log_(log),
      recorder_(recorder),
      controls_(controls),
      first_fresh_id_(first_fresh_id),
      on_answer_(std::move(on_answer)),
      repetition_(setup.repeat_confidence, setup.assumed_noise),
      is_used_(log.answers().size() + 1) {
  for (const Answer& answer : log.answers()) unused_ += answer.is_retracted ? 0 : 1;
}

void Memory::give_what_is_known() {
  context_.certain_rules = setup_.background;
  for (const Example& example : setup_.examples) {
    shown_.try_emplace(example.instance, context_.examples.size());
    context_.examples.push_back(controls_.as_run(example));
    if (!controls_.are_in_force() || context_.examples.back().label == Label::kUnknown) continue;
    for (const std::int64_t id : log_.on(example.instance)) mark_used(id);
  }
  for (std::int64_t id = 1; id <= log_.given_until(); ++id) {
    const Answer& answer = log_.at(id);
    if (answer.is_retracted || is_used_[id]) continue;
    if (answer.kind == QuestionKind::kMembership) {
      const std::int64_t first_new_id = log_.last_id() + 1;
      if (setup_.membership) settle(*setup_.membership, {answer.example->instance}, 0);
      use_answers_on(answer.example->instance, first_new_id);
      continue;
    }
    use_judgement(id, false);
    give_certain_constraints(answer);
    if (!is_certificate(answer)) continue;
    if (answer.digest == digest_of(*answer.hypothesis)) target_ = answer.hypothesis;
    if (form_of(*answer.hypothesis) == Form::kRules) {
      const HornTheory rules = rules_of(*answer.hypothesis, context_.schema);
      context_.certain_rules.insert(context_.certain_rules.end(), rules.begin(), rules.end());
    }
  }
  for (std::size_t i = 0; i < context_.examples.size(); ++i) unspent_examples_.push_back(i);
}

void Memory::give_certain_constraints(const Answer& answer) {
  if (answer.verdict != Verdict::kHolds || (answer.guarantee && !answer.guarantee->assumes.empty()))
    return;
  const std::optional<Constraints> held = constraints_in(answer, context_.schema);
  if (!held) return;
  std::vector<Conjunction>& certain = context_.certain_constraints.forbidden;
  certain.insert(certain.end(), held->forbidden.begin(), held->forbidden.end());
  // With another digest the question excused some negatives, which these constraints then allow.
  if (answer.kind == QuestionKind::kEquivalence && answer.digest == digest_of(*answer.hypothesis)) {
    target_constraints_ = held;
  }
}

void Memory::require_log_used_up() {
  if (unused_ == 0) return;
  log_.mark_all_given();
  throw StartOver();
}

bool Memory::mark_used(std::int64_t id) {
  if (id >= std::ssize(is_used_) || is_used_[id]) return false;
  is_used_[id] = true;
  --unused_;
  if (id < first_fresh_id_) ++remembered_;
  return true;
}

void Memory::mark_used(const Instance& instance, std::int64_t first_new_id) {
  for (const std::int64_t id : log_.on(instance)) {
    if (mark_used(id) || id >= first_new_id) on_answer_(log_.at(id), id >= first_new_id);
  }
}

void Memory::show(const Example& example) {
  const auto [shown, is_new] = shown_.try_emplace(example.instance, context_.examples.size());
  if (!is_new && context_.examples[shown->second].label == example.label) return;
  if (example.label != Label::kUnknown) shown->second = context_.examples.size();
  context_.examples.push_back(example);
}

void Memory::use_answers_on(const Instance& instance, std::int64_t first_new_id) {
  mark_used(instance, first_new_id);
  repetition_.note_settled(log_.tally(instance));
  show(log_.majority_example(instance));
}

void Memory::settle(const Oracle& oracle, std::vector<Instance> instances, std::size_t extra_lead) {
  if (!oracle.description.needs_controls) {
    return repetition_.settle(recorder_, log_, oracle, std::move(instances), extra_lead);
  }
  controls_.supervise(instances, [&](std::span<const Instance> part) {
    repetition_.settle(recorder_, log_, oracle, {part.begin(), part.end()}, extra_lead);
  });
}

Reply Memory::ask(const Question& question) {
  static const Oracle nobody;  // Never asked: without an oracle, the target is known.
  if (question.kind() == QuestionKind::kMembership)
    return {classify_by(setup_.membership ? *setup_.membership : nobody, question.instances())};
  const Judgement judgement = judge(question);
  if (std::get_if<Constraints>(question.hypothesis()) != nullptr) {
    certified_constraints_ = judgement.verdict == Verdict::kHolds &&
                             (!judgement.guarantee || judgement.guarantee->assumes.empty());
  }
  return {{}, judgement};
}

std::vector<Classification> Memory::classify_by(const Oracle& oracle,
                                                std::span<const Instance> instances) {
  context_.checkpoint();
  std::vector<Classification> answers;
  if (!setup_.remembers && !setup_.repeat_confidence && log_.given_until() == 0) {
    for (const Instance& each : instances) answers.push_back(classify_forgetfully(oracle, each));
    return answers;
  }

  std::vector<Instance> open;
  std::unordered_set<Instance> in_batch;
  std::size_t replayed = 0;
  bool has_new_question = false;
  for (const Instance& instance : instances) {
    if (shown_.contains(instance) || !in_batch.insert(instance).second) {
      ++remembered_;
    } else if (target_ && log_.on(instance).empty()) {
      ++deduced_;
      show({instance, classify(*target_, instance)});
    } else if (target_constraints_ && log_.on(instance).empty()) {
      ++deduced_;
      show({instance, classify(*target_constraints_, instance)});
    } else if (log_.on(instance).empty() &&
               classify(setup_.background_constraints, instance) == Label::kNegative) {
      ++deduced_;
      show({instance, Label::kNegative});
    } else if (recorder_.may_ask(instance) || !log_.on(instance).empty()) {
      open.push_back(instance);
      replayed += log_.on(instance).size();
      has_new_question = has_new_question || log_.on(instance).empty();
    }
  }
  if (has_new_question && replayed < unused_) require_log_used_up();

  const std::int64_t first_new_id = log_.last_id() + 1;
  settle(oracle, open, 0);
  for (const Instance& instance : open) use_answers_on(instance, first_new_id);
  for (const Instance& instance : instances) {
    answers.emplace_back();
    if (const auto shown = shown_.find(instance); shown != shown_.end()) {
      answers.back() = {context_.examples[shown->second].label,
                        context_.examples[shown->second].note};
    }
  }
  return answers;
}

Classification Memory::classify_forgetfully(const Oracle& oracle, const Instance& instance) {
  const Tally tally = log_.tally(instance);
  const AnswerLog::Ids ids = log_.on(instance);
  const auto unused = std::ranges::find_if(ids, [&](std::int64_t id) { return mark_used(id); });
  std::int64_t id = log_.last_id() + 1;
  if (unused != ids.end()) {
    id = *unused;
    on_answer_(log_.at(id), false);
  } else if (tally.unknown > 0) {
    ++remembered_;
    return {};
  } else if (!recorder_.may_ask(instance)) {
    return {};
  } else {
    require_log_used_up();
    controls_.require_working_set_up();
    controls_.supervise({&instance, 1}, [&](auto part) { recorder_.classify(oracle, part); });
    on_answer_(log_.at(id), true);
  }
  const Example& example = *log_.at(id).example;
  show(example);
  return {example.label, example.note};
}

Label Memory::ask_again(const Instance& instance, std::size_t extra_lead) {
  const std::int64_t first_new_id = log_.last_id() + 1;
  settle(*setup_.membership, {instance}, extra_lead);
  mark_used(instance, first_new_id);
  return log_.tally(instance).majority();
}

Judgement Memory::use_judgement(std::int64_t id, bool is_fresh) {
  const Answer& answer = log_.at(id);
  if (!mark_used(id) && !is_fresh) {
    ++remembered_;
  } else {
    on_answer_(answer, is_fresh);
    if (answer.example) show(*answer.example);
    if (answer.verdict == Verdict::kHolds && answer.rule) {
      context_.certain_rules.push_back(*answer.rule);
    }
    if (answer.combination) {
      context_.combinations.push_back(
          {*answer.combination, label_of_combination(answer.verdict), answer.put_as});
    }
    if (answer.verdict == Verdict::kHolds && answer.combination) {
      context_.certain_constraints.forbidden.push_back(*answer.combination);
    }
    has_certificate_ = has_certificate_ || is_certificate(answer);
  }
  return {answer.verdict, answer.example, answer.guarantee};
}

Judgement Memory::deduce(std::optional<Example> counterexample) {
  ++deduced_;
  if (!counterexample) return {Verdict::kHolds};
  show(*counterexample);
  return {Verdict::kRefuted, std::move(counterexample)};
}

std::optional<Judgement> Memory::refuted_by_an_example(const Question& question) {
  const Hypothesis* hypothesis = question.hypothesis();
  if (hypothesis == nullptr || unspent_examples_.size() * size_of(*hypothesis) > kMostScanWork)
    return std::nullopt;
  const Excusal& excused = question.excused;
  const auto found = std::ranges::find_if(unspent_examples_, [&](std::size_t place) {
    const Example& example = context_.examples[place];
    if (!example.instance.is_complete() || !refutes(example, *hypothesis)) return false;
    return example.label == Label::kPositive ||
           (!excused.all && std::ranges::count(excused.instances, example.instance) == 0);
  });
  if (found == unspent_examples_.end()) return std::nullopt;
  const std::size_t place = *found;
  unspent_examples_.erase(found);
  return deduce(context_.examples[place]);
}

std::optional<Judgement> Memory::judged_by_the_target(const Question& question) {
  const Schema& schema = context_.schema;
  const Hypothesis* hypothesis = question.hypothesis();
  if (const auto* constraints = std::get_if<Constraints>(hypothesis)) {
    if (!target_constraints_) return std::nullopt;
    return deduce(find_difference(*target_constraints_, *constraints, schema, context_.checkpoint));
  }
  if (!target_) return std::nullopt;
  if (hypothesis != nullptr && (form_of(*target_) == form_of(*hypothesis) || is_boolean(schema)))
    return deduce(find_difference(*target_, *hypothesis, schema));
  if (question.rule() == nullptr || !is_boolean(schema)) return std::nullopt;
  auto difference = find_difference(*target_, HornTheory{*question.rule()}, schema);
  if (difference && difference->label == Label::kPositive) return deduce(std::move(difference));
  context_.certain_rules.push_back(*question.rule());
  return deduce(std::nullopt);
}

Judgement Memory::judge(const Question& question) {
  context_.checkpoint();
  Answer blank = blank_answer(question);
  if (const AnswerLog::Ids ids = log_.on_question_of(blank); !ids.empty()) {
    if (question.hypothesis() != nullptr && ++repeats_[blank.digest] > kMostIdleRepeats) {
      throw OracleError(fmt::format(
          "the run makes no progress: the answer of the oracle {} to {} leads back to the same "
          "question. Its answers may contradict each other; {} tests that",
          log_.at(ids.front()).source, text_of(question, context_.schema),
          setting_names().oracle_check));
    }
    return use_judgement(blank.combination ? ids.back() : ids.front(), false);
  }
  if (auto judgement = refuted_by_an_example(question)) return *judgement;
  if (auto judgement = judged_by_the_target(question)) return *judgement;
  require_log_used_up();
  const std::optional<Oracle>& oracle =
      blank.combination ? setup_.membership
                        : (blank.rule ? setup_.implication : setup_.equivalence);
  recorder_.judge(*oracle, question, std::move(blank));
  return use_judgement(log_.last_id(), true);
}

}  // namespace querist
