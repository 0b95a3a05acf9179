#include "querist/learner/session/clash.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/setting_names.h"

namespace querist {

ClashSources trace_clash(std::span<const Example> examples, const HornTheory& rules,
                         const AnswerLog& log) {
  ClashSources clash;
  for (const Example& example : examples) {
    const auto source = std::ranges::find_if(log.answers(), [&](const Answer& answer) {
      return !answer.is_retracted && answer.example && answer.example->label == example.label &&
             answer.example->instance == example.instance;
    });
    if (source != log.answers().end()) {
      clash.answers.push_back(*source);
    } else {
      clash.given_examples.push_back(example);
    }
  }
  for (const Rule& rule : rules) {
    const AnswerLog::Ids ids = log.on(rule);
    if (!ids.empty()) {
      clash.answers.push_back(log.at(ids.front()));
    } else {
      clash.given_rules.push_back(rule);
    }
  }
  std::ranges::sort(clash.answers, {}, &Answer::id);
  return clash;
}

void ask_again(std::span<const Example> examples, const SessionSetup& setup, AnswerLog& log,
               Memory& memory) {
  if (!setup.membership || setup.membership->description.is_reliable) return;
  constexpr std::size_t kLeadUnderNoise = 3;
  for (const Example& example : examples) {
    // Only a membership answer can be outvoted: a counterexample or a given example stands.
    const Tally before = log.tally(example.instance);
    if (before.size() == 0) continue;
    const bool showed_noise = log.shows_noise();
    Label label = memory.ask_again(example.instance, 1);
    if (log.shows_noise() && !showed_noise && !setup.repeat_confidence && setup.announce) {
      setup.announce(fmt::format(
          "The oracle has given one question both answers. If it often errs, the run is safer and "
          "may well be shorter with {}.",
          setting_names().repeat));
    }
    if (log.shows_noise()) label = memory.ask_again(example.instance, kLeadUnderNoise);
    if (!setup.remembers && log.given_until() == 0 && label != example.label) {
      log.mark_all_given();  // Replayed one by one, the outvoted answer would come back.
      throw StartOver();
    }
    if (label != before.majority()) throw StartOver();
  }
}

}  // namespace querist
