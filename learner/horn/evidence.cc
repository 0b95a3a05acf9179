#include "querist/learner/horn/evidence.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/learner/horn/tuning.h"
#include "querist/learner/horn/witness.h"
#include "querist/logic/notation.h"

namespace querist::horn {

Evidence::Evidence(Context& context)
    : context_(context),
      positives_(attributes()),
      rejecting_(attributes()),
      certain_(attributes()) {
  for (const Example& row : context.pool) {
    if (row.instance.is_complete()) pool_.insert(row.instance.true_attributes());
  }
}

void Evidence::catch_up() {
  while (certain_.rules().size() < context_.certain_rules.size()) {
    add_certain(context_.certain_rules[certain_.rules().size()]);
  }
  while (examples_seen_ < context_.examples.size()) {
    context_.checkpoint();
    add(context_.examples[examples_seen_++]);
  }
}

Label Evidence::ask(const AttributeSet& x) {
  if (certain_.close(x) != x) {
    ++context_.deduced;
    return Label::kNegative;
  }
  if (!may_ask(x)) return known_label(x).value_or(Label::kUnknown);
  const Label label = context_.ask(Instance(x));
  catch_up();
  return label;
}

bool Evidence::may_ask(const AttributeSet& x) const {
  return context_.membership != nullptr && (context_.pool.empty() || pool_.contains(x)) &&
         known_label(x) != Label::kUnknown;
}

std::optional<Label> Evidence::known_label(const AttributeSet& x) const {
  const auto found = labelled_.find(x);
  return found == labelled_.end() ? std::nullopt : std::optional(found->second->label);
}

std::string Evidence::text(const AttributeSet& x) const {
  return to_text(Instance(x), context_.schema);
}

void Evidence::add(const Example& example) {
  if (!example.instance.is_complete()) {
    // A negative with unknown values does not say which instance is negative.
    if (example.label == Label::kPositive) add_positive(example);
    return;
  }
  const AttributeSet& x = example.instance.true_attributes();
  const auto [entry, is_new] = labelled_.try_emplace(x, &example);
  if (!is_new) {
    const Example& earlier = *entry->second;
    if (example.label == earlier.label || example.label == Label::kUnknown) return;
    if (earlier.label != Label::kUnknown) clash({earlier, example}, {});
    entry->second = &example;
  }
  if (example.label == Label::kPositive) add_positive(example);
  if (example.label == Label::kNegative) {
    negatives_.push_back({&example});
    account_for(negatives_.size() - 1);
  }
}

void Evidence::add_positive(const Example& example) {
  positives_.add(example);
  const Positives::Row& row = positives_[positives_.size() - 1];
  const auto least = certain_.close(row.certain);
  if (!least || !least->is_subset_of(row.possible)) clash_with_rules(example);
  std::vector<std::size_t> reopened;
  for (const std::size_t place : rejecting_.broken_by(row.possible)) {
    if (!row.refutes(rejecting_.rules()[place])) continue;
    reopened.insert(reopened.end(), rejected_[place].begin(), rejected_[place].end());
    rejected_[place].clear();
    rejecting_.set_enabled(place, false);
    free_places_.push_back(place);
  }
  std::ranges::sort(reopened);
  for (const std::size_t negative : reopened) account_for(negative);
}

void Evidence::account_for(std::size_t negative) {
  context_.checkpoint();
  const AttributeSet& x = negatives_[negative].attributes();
  std::size_t& place = negatives_[negative].rejected_by;
  if (const std::vector<std::size_t> places = rejecting_.broken_by(x); !places.empty()) {
    place = places.front();
  } else if (std::optional<Rule> rule = positives_.short_rule_against(x); !rule) {
    excuse(negatives_[negative]);
    return;
  } else if (free_places_.empty()) {
    place = rejecting_.add(std::move(*rule));
    rejected_.emplace_back();
  } else {
    place = free_places_.back();
    free_places_.pop_back();
    rejecting_.replace(place, std::move(*rule));
    rejecting_.set_enabled(place, true);
  }
  rejected_[place].push_back(negative);
}

void Evidence::add_certain(const Rule& rule) {
  certain_.add(rule);
  for (const std::size_t place : positives_.above(rule.premise)) {
    if (rule.is_broken_by(positives_[place].possible)) clash_with_rules(*positives_[place].example);
  }
}

void Evidence::excuse(Negative& negative) {
  negative.is_excused = true;
  if (context_.knows_envelope && witnesses_.size() >= kMostWitnessesKept) return;
  Witness witness = witness_for(*negative.example, positives_);
  std::vector<Example> answers = witness.positives;
  answers.push_back(witness.negative);
  context_.recheck(answers, {});
  explain([&] {
    return fmt::format(
        "{} is negative, yet it is all that {} have in common: no Horn rule can "
        "reject it, so it is excused.",
        to_text(witness.negative.instance, context_.schema),
        counted(witness.positives.size(), "positive"));
  });
  excused_.push_back(witness.negative.instance);
  witnesses_.push_back(std::move(witness));
}

void Evidence::clash_with_rules(const Example& positive) const {
  ClosureIndex rules = certain_;
  const AttributeSet& certain = positive.instance.true_attributes();
  const AttributeSet possible = certain | positive.instance.unknown_features();
  HornTheory needed;
  for (std::size_t place = rules.rules().size(); place-- > 0;) {
    rules.set_enabled(place, false);
    if (const auto least = rules.close(certain); least && least->is_subset_of(possible)) {
      rules.set_enabled(place, true);
      needed.push_back(rules.rules()[place]);
    }
  }
  clash({positive}, {needed.rbegin(), needed.rend()});
}

void Evidence::clash(std::vector<Example> examples, HornTheory rules) const {
  context_.recheck(examples, rules);
  throw Clash(std::move(examples), std::move(rules));
}

}  // namespace querist::horn
