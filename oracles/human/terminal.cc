#include "querist/oracles/human/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <sstream>
#include <utility>

#include "querist/formats/constraints_file.h"
#include "querist/oracles/human/counterexample.h"
#include "querist/oracles/human/ending.h"
#include "querist/oracles/human/prompt.h"
#include "querist/oracles/human/terminal_editor.h"
#include "querist/oracles/human/terminal_text.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr const char* kTerminalHelp =
    "  u, undo           undo your last answer, or whatever else you did last\n"
    "  r, rules          show what has been learned so far\n"
    "  h, history        list your answers, with their numbers\n"
    "  c, change N       take back answer N; for a case, `change N yes` or `change N no` sets it\n"
    "  edit N            edit the example of answer N\n"
    "  f, finish         finish later; every answer is kept\n";

constexpr const char* kNobodyListens = "The learner is not listening just now.\n";

/// Whether the learner waits for an instruction, and not for an answer.
bool awaits_a_decision(const DeskView& view) {
  return view.progress && view.is_settled && !view.learner_has_left &&
         (view.progress->stage == Stage::kClash || view.progress->stage == Stage::kReview);
}

bool is_word(const std::string& typed, std::string_view word) {
  return typed == word || typed == word.substr(0, 1);
}

std::optional<Label> typed_label(const std::string& typed) {
  if (is_word(typed, "yes")) return Label::kPositive;
  if (is_word(typed, "no")) return Label::kNegative;
  if (is_word(typed, "don't") || typed == "?" || typed == "unknown") return Label::kUnknown;
  return std::nullopt;
}

bool asks_for_an_example(const DeskView& view, const Wording& wording) {
  return view.question && prompt_for(view, wording).kind == Prompt::Kind::kExample;
}

bool offers_rows(const DeskView& view, const Wording& wording) {
  return asks_for_an_example(view, wording) && view.progress && !view.progress->pool.rows.empty();
}

std::string decisions_for(const Progress& progress) {
  if (progress.stage == Stage::kClash) {
    return progress.clash.rule ? "[y]es, it is right [n]o, it is not [k]eep them all\n"
                               : "[k]eep them all ";
  }
  std::string decisions = "[k]eep this result";
  if (progress.takes_statements) decisions += ", a rule is [m]issing";
  if (progress.pool.size > 0) {
    decisions += ", row N is [w]rong";
  } else if (progress.takes_statements) {
    decisions += ", rule N is [w]rong";
  }
  return decisions + (progress.can_look_further ? ", [l]ook further\n" : "\n");
}

std::string choices_for(const DeskView& view, const Wording& wording) {
  const std::string rest =
      fmt::format("[u]ndo [r]ules [h]istory [c]hange {}[f]inish later",
                  view.progress && view.progress->takes_statements ? "[s]tate a rule " : "");
  if (!view.question) return fmt::format("{}{} > ", decisions_for(*view.progress), rest);
  if (asks_for_an_example(view, wording)) {
    return fmt::format("{}[e]nter one, [d]on't know, there is [none], [f]inish later > ",
                       offers_rows(view, wording) ? "a row's name, " : "");
  }
  return fmt::format("[y]es [n]o [d]on't know {} > ", view.progress ? rest : "[f]inish later");
}

}  // namespace

Terminal::Terminal(Desk& desk, int input, std::FILE* output)
    : desk_(desk), input_(input), is_echoed_(::isatty(input) != 0), output_(output) {
  desk_.watch([this] {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
  });
  desk_.before_leaving([this] {
    const DeskView last = desk_.view();
    if (last.progress) print("\n" + ending_text(*last.progress, *last.wording) + "\n");
  });
  thread_ = std::jthread([this](std::stop_token closing) {
    closing_ = std::move(closing);
    run();
  });
}

void Terminal::run() {
  DeskView view;
  const auto needs_attention = [&] {
    view = desk_.view();
    return view.question || awaits_a_decision(view);
  };
  while (!closing_.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, closing_, needs_attention)) return;
    lock.unlock();
    attend_to(view);
  }
}

void Terminal::attend_to(const DeskView& view) {
  const Wording& wording = *view.wording;
  if (view.question) {
    print(question_text(view, wording));
  } else if (view.progress->stage == Stage::kClash) {
    print(clash_text(*view.progress, wording));
  } else {
    print(review_text(*view.progress, wording));
  }
  while (const std::optional<std::string> line = ask(choices_for(view, wording), view)) {
    const std::string typed = boost::algorithm::to_lower_copy(*line);
    if (typed.empty()) continue;
    if (take_answer(typed, view) || take_row(*line, view) || take_command(*line, view)) return;
  }
}

bool Terminal::take_answer(const std::string& word, const DeskView& view) {
  if (!view.question) return take_decision(word, *view.progress);
  std::optional<Label> label = typed_label(word);
  if (asks_for_an_example(view, *view.wording) && label != Label::kUnknown) {
    // The question behind it is "is there none?", to which a stray yes would end the run.
    if (word != "none" && !is_word(word, "enter")) return false;
    label = label_of(word == "none");
  }
  if (!label) return false;
  const auto* rule = std::get_if<Rule>(&view.question->subject);
  if (rule == nullptr) {
    desk_.answer(view.question->id, *label);
  } else if (label != Label::kNegative) {
    desk_.answer(view.question->id, Judgement{verdict_on_rule(*label)});
  } else if (const auto judgement = ask_for_counterexample(
                 *rule, view, *view.wording, [&](auto& prompt) { return ask(prompt, view); },
                 draft_)) {
    desk_.answer(view.question->id, *judgement);
  }
  return true;
}

bool Terminal::take_decision(const std::string& word, const Progress& progress) {
  const bool is_review = progress.stage == Stage::kReview;
  const std::optional<Label> label = typed_label(word);
  if (is_word(word, "keep") || (is_review && label == Label::kPositive)) {
    return grant({Instruction::Kind::kStand});
  }
  if (is_review) {
    return is_word(word, "look") && progress.can_look_further &&
           grant({Instruction::Kind::kLookFurther});
  }
  return progress.clash.rule && label && label != Label::kUnknown &&
         grant(
             {.kind = Instruction::Kind::kSettle, .label = *label, .never = *progress.clash.rule});
}

/// At a review, of a row of the pool or else of a rule.
bool Terminal::overrule(const std::string& number, const DeskView& view) {
  const std::vector<Example>& rows = view.progress->pool.rows;
  if (number.empty() && rows.empty()) print(findings_text(*view.progress, *view.wording));
  const std::string typed = number.empty() ? ask("Which number? ", view).value_or("") : number;
  const std::size_t place = number_in<std::size_t>(typed).value_or(0) - 1;
  const std::vector<ReadableRule> rules = readable_rules(*view.progress, *view.wording);
  if (place < rows.size() && rows[place].label != Label::kUnknown &&
      rows[place].note != kRowWasGiven) {
    Example row = rows[place];
    row.label = label_of(row.label == Label::kNegative);
    print(printable(fmt::format("“{}” is now a {}.", row.name, name_of(row.label))) + "\n");
    return grant({.kind = Instruction::Kind::kLabel, .counterexample = row});
  }
  if (place < rules.size() && rules[place].never) {
    print(printable("Taken back: " + rules[place].words.sentence()) + "\n");
    return grant({.kind = Instruction::Kind::kSettle,
                  .label = Label::kNegative,
                  .never = *rules[place].never});
  }
  print(rows.empty()
            ? "Please type `wrong N` with the number of one of your rules; `r` lists them.\n"
            : "Please type `wrong N` with the number of a row that you or Querist labelled.\n");
  return false;
}

bool Terminal::take_row(const std::string& name, const DeskView& view) {
  const auto is_named = [&](const Example& row) {
    return boost::algorithm::iequals(row.name, name);
  };
  // One letter is a command.
  if (name.size() == 1 && std::isalpha(static_cast<unsigned char>(name[0])) != 0) return false;
  if (!view.question || !offers_rows(view, *view.wording) ||
      std::ranges::none_of(view.progress->pool.rows, is_named))
    return false;
  bool is_first = true;
  const auto name_first = [&](const std::string& prompt) {
    return std::exchange(is_first, false) ? std::optional(name) : ask(prompt, view);
  };
  draft_.reset();
  if (const auto judgement = ask_for_counterexample(std::get<Rule>(view.question->subject), view,
                                                    *view.wording, name_first, draft_)) {
    desk_.answer(view.question->id, *judgement);
  }
  return true;
}

bool Terminal::take_command(const std::string& line, const DeskView& view) {
  const std::string word = boost::algorithm::to_lower_copy(line.substr(0, line.find(' ')));
  const std::string rest(trimmed(std::string_view(line).substr(word.size())));
  if (is_word(word, "finish") || is_word(word, "quit")) return grant({Instruction::Kind::kStop});
  const DeskView now = desk_.view();
  const std::shared_ptr<const Progress>& progress = now.progress;
  if (!progress) {
    print("Please type y, n, d or f.\n");
  } else if (is_word(word, "rules")) {
    print(findings_text(*progress, *now.wording));
  } else if (is_word(word, "history")) {
    print(history_text(progress->history, *progress, *now.wording));
  } else if (is_word(word, "change")) {
    return change(boost::algorithm::to_lower_copy(rest), view);
  } else if (word == "edit") {
    return edit(rest, view);
  } else if ((is_word(word, "state") || is_word(word, "missing")) && progress->takes_statements) {
    return state(rest, view);
  } else if (is_word(word, "wrong") && !view.question && progress->stage == Stage::kReview) {
    return overrule(rest, view);
  } else if (!is_word(word, "undo")) {
    print(fmt::format("Please type one of the letters in brackets.\n{}", kTerminalHelp));
  } else if (const char* undone = undo_words(*progress)) {
    print(fmt::format("Undoing {}.\n", undone));
    if (!desk_.undo()) print(kNobodyListens);
    return true;
  } else {
    print("There is nothing to undo.\n");
  }
  return false;
}

bool Terminal::edit(const std::string& number, const DeskView& view) {
  const Wording& wording = *view.wording;
  const Answer* old = editable_answer(view, number_in<std::int64_t>(number).value_or(0));
  if (old == nullptr) {
    print("Please type `edit N` with the number of an answer that has an example.\n");
    return false;
  }
  std::optional<Example> draft = old->example;
  draft->instance = wording.as_written(draft->instance).value();
  const std::optional<Judgement> edited = ask_for_counterexample(
      *old->rule, view, wording, [&](auto& prompt) { return ask(prompt, view); }, draft);
  return !edited || grant({.kind = Instruction::Kind::kEdit,
                           .answer_id = old->id,
                           .counterexample = *edited->counterexample});
}

bool Terminal::state(const std::string& rule, const DeskView& view) {
  const Wording& wording = *view.wording;
  const std::string typed = rule.empty() ? ask("Type it as `never: A & B = value`, `A & C >= 3 -> "
                                               "B` or `always: C <= D`.\nThe rule: ",
                                               view)
                                               .value_or("")
                                         : rule;
  try {
    const std::vector<Constraint> stated =
        parse_constraints(typed, "the rule", wording.features()).constraints;
    if (stated.size() == 1) {
      if (const auto problem = statement_problem(stated.front().never, wording.features())) {
        throw InputError(*problem);
      }
      print(printable("Stated: " + wording.forbidding(stated.front().never).sentence()) + "\n");
      return grant({.kind = Instruction::Kind::kState, .never = stated.front().never});
    }
    if (!typed.empty())
      print("Please state one rule at a time, with `never:`, `always:` or `->` in it.\n");
  } catch (const InputError& error) {
    print(printable(error.what()) + "\n");
  }
  return false;
}

bool Terminal::change(const std::string& arguments, const DeskView& view) {
  std::istringstream words(arguments.empty() ? ask("Which number? ", view).value_or("")
                                             : arguments);
  Instruction instruction{Instruction::Kind::kRetract};
  std::string label;
  words >> instruction.answer_id >> label;
  if (!label.empty()) {
    instruction.kind = Instruction::Kind::kChange;
    instruction.label = typed_label(label).value_or(Label::kUnknown);
  }
  if ((label.empty() || typed_label(label)) && desk_.instruct(instruction)) return true;
  if (is_current(view)) {
    print("Please type `change N` with a number from the history, or for a case `change N yes`.\n");
  }
  return false;
}

bool Terminal::grant(const Instruction& instruction) {
  if (!desk_.instruct(instruction)) print(kNobodyListens);
  return true;
}

std::optional<std::string> Terminal::ask(const std::string& prompt, const DeskView& view) {
  if (!is_current(view)) return std::nullopt;
  print(prompt);
  std::optional<std::string> line = input_.next([&] { return is_current(view); });
  if (!line || !is_echoed_) print(printable(line.value_or("")) + "\n");
  if (!line && input_.is_at_end()) desk_.instruct({Instruction::Kind::kStop});
  return line;
}

bool Terminal::is_current(const DeskView& view) const {
  if (closing_.stop_requested()) return false;
  const DeskView now = desk_.view();
  if (view.question) return now.question && now.question->id == view.question->id;
  return awaits_a_decision(now) && now.progress == view.progress;
}

void Terminal::print(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), output_);
  std::fflush(output_);
}

}  // namespace querist
