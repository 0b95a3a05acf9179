#include "querist/cli/learn/learn.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <utility>

#include "querist/cli/interrupt.h"
#include "querist/cli/learn/following.h"
#include "querist/cli/learn/former_reading.h"
#include "querist/cli/learn/offer_constraints.h"
#include "querist/cli/learn/oracle_roles.h"
#include "querist/cli/learn/progress_line.h"
#include "querist/cli/learn/run_options.h"
#include "querist/cli/learn/starting_knowledge.h"
#include "querist/cli/learn/stores.h"
#include "querist/cli/learn/trace.h"
#include "querist/cli/stored_command.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

/// A million take seconds to free, one by one.
constexpr std::size_t kMostAnswersFreed = 50'000;

/// Makes this command the one that resumes the store, once a learner has accepted it.
class CommandKeeper final : public SessionListener {
 public:
  CommandKeeper(AnswerStore& store, StoreHeader header, bool is_named)
      : store_(store), header_(std::move(header)), is_named_(is_named) {
    // One sitting in the terminal does not move a run there for good.
    constexpr std::string_view kInTerminal = ":terminal";
    for (std::string& word : header_.command) {
      if (!word.ends_with(kInTerminal)) continue;
      const std::string on_the_page = word.substr(0, word.size() - kInTerminal.size());
      if (std::ranges::count(store.contents().header.command, on_the_page) > 0) word = on_the_page;
    }
  }

  void on_start(Session& /*session*/) override {
    store_.set_command(header_);
    if (is_named_) note_named_store(store_.path());
  }

 private:
  AnswerStore& store_;
  StoreHeader header_;
  bool is_named_;
};

class LearnCommand final : public Command {
 public:
  explicit LearnCommand(std::unique_ptr<LearnerChoice> choice) : choice_(std::move(choice)) {}

  void declare(Options& options) override {
    options_ = &options;
    options.group("Learner");
    choice_->declare(options);
    options.group("Learner");
    options.number("--equivalence-cost", "C", setup_.equivalence_cost,
                   "What one equivalence query is worth in membership queries (default 1)", 0, 1e9);
    roles_.declare(options);
    knowledge_.declare(options);
    options.group("Answers");
    options
        .text("--answers", "STORE", store_path_,
              "Where answers are kept; an existing store is resumed")
        .path();
    for (const LearnExtensionInfo& info : registered<LearnExtensionInfo>()) {
      extensions_.emplace_back(info.make())->declare(options, *choice_);
    }
    run_.declare(options);
  }

  int run() override {
    const bool learns_rules = choice_->learns_rules();
    if (run_.output) check_result_path(*run_.output, choice_->info().form, choice_->is_unbiased());
    if (roles_.rehearse(learns_rules)) return 0;

    oracles_ = roles_.open(learns_rules, setup_);
    knowledge_.keep_copies(choice_->copies_that_count());
    knowledge_.read(roles_.shared(), learns_rules, store_path_, setup_);
    setup_.seed = roles_.shared().seed;
    setup_.jobs = roles_.shared().jobs;
    if (setup_.membership && !options_->was_given("--jobs")) {
      setup_.jobs = setup_.membership->description.concurrency;
    }
    setup_.max_questions = run_.max_questions;
    setup_.max_seconds = run_.max_seconds;
    add_listeners();
    choice_->apply(setup_);
    open_store();
    for (const auto& extension : extensions_) extension->apply(setup_, *choice_);
    std::vector<Example> examples = std::exchange(setup_.examples, {});  // Too many to copy.
    const std::size_t given = examples.size();
    SessionSetup setup = setup_;
    setup.examples = std::move(examples);
    Session session(std::move(setup));
    Result result = learn(session);
    keep(session, given, result);
    const int code = report(result);
    if (given + session.answers().size() > kMostAnswersFreed) session.abandon();
    return code;
  }

 private:
  void add_listeners() {
    const bool has_person = std::ranges::any_of(
        oracles_, [](const Oracle& oracle) { return oracle.description.is_person; });
    const auto progress = std::make_shared<ProgressLine>();
    if (run_.trace) {
      const auto trace = std::make_shared<Trace>(setup_.schema, setup_.declared);
      setup_.listeners.push_back(trace);
      setup_.explain = [trace](const std::string& sentence) { trace->explain(sentence); };
    } else if (can_redraw_a_line() && !has_person) {
      setup_.listeners.push_back(progress);
    }
    setup_.announce = [progress](const std::string& sentence) {
      progress->clear();
      fmt::print(stderr, "{}\n", printable(sentence));
    };
  }

  [[nodiscard]] StoreHeader store_header() const {
    const auto is_kept = [](const Option& row) {
      return row.name != "--answers" && !RunOptions::is_for_one_run(row);
    };
    StoreHeader header{.schema = setup_.schema,
                       .concept_name = setup_.concept_name,
                       .directory = std::filesystem::current_path().string(),
                       .command = command_of({"learn", learner_name()}, *options_, is_kept),
                       .declared = setup_.declared};
    for (const Oracle& oracle : oracles_) add_oracle(header, oracle);
    return header;
  }

  [[nodiscard]] const std::string& learner_name() const { return choice_->info().name; }

  void open_store() {
    if (!setup_.given_answers.empty() || (!store_path_ && !roles_.is_costly())) return;
    const std::string path = store_path_ ? *store_path_ : new_store_path(learner_name());
    if (!roles_.is_costly() && looks_like_answer_store(path) &&
        has_reread_table(read_answer_store(path).header, store_header())) {
      setup_.announce(fmt::format(
          "The table has changed since {0} was written, or Querist 0.1 misread some of its cells. "
          "So this run starts anew from the table, and {0} is left as it is.",
          path));
      store_path_.reset();
      return;
    }
    setup_.store = open_following(
        path, store_header(), setup_.membership && setup_.membership->description.needs_controls,
        setup_.announce);
    setup_.listeners.push_back(
        std::make_shared<CommandKeeper>(*setup_.store, store_header(), store_path_.has_value()));
    setup_.announce(opening_sentence(*setup_.store));
  }

  Result learn(Session& session) {
    try {
      const InterruptScope interrupts([&session](std::string_view signal) {
        session.stop(fmt::format("Stopped by {}.", signal));
      });
      return session.run();
    } catch (const ChangedOracle& change) {
      refuse_stale_store(session, change);
    } catch (const InputError&) {
      discard_unused_store(session);
      throw;
    } catch (const Error& failure) {
      if (discard_unused_store(session) || !setup_.store) throw;
      throw Error(fmt::format("{}\nKept {}. To carry on: {}", failure.what(),
                              counted(session.answers().size(), "answer"),
                              resume_command(setup_.store->path())));
    }
  }

  /// Leaves the store as the record of the earlier run, which `querist recheck` starts from.
  [[noreturn]] void refuse_stale_store(const Session& session, const ChangedOracle& change) {
    AnswerStore& store = *setup_.store;
    const StoreContents& before = store.contents();
    store.set_command(before.header);
    const QueryCounts counts = session.counts();
    if (!before.result.empty() && counts.asked() == counts.controls)
      store.set_result(before.result);
    throw InputError(fmt::format(
        "the answers in {0} no longer hold: {1}. They are kept.\nTo find what has changed: {2}\n"
        "To learn anew, name another store. If only that one answer was wrong: {3}",
        printable(store.path()), change.what(), command_text({"querist", "recheck", store.path()}),
        command_text(
            {"querist", "answers", "retract", store.path(), std::to_string(change.answer_id())})));
  }

  /// A store that nobody asked for and that holds nothing would only be in `querist resume`'s way.
  bool discard_unused_store(const Session& session) {
    if (store_path_ || !setup_.store || !session.answers().empty()) return false;
    std::error_code ignored;
    for (const char* suffix : {"", "-wal", "-shm"}) {
      std::filesystem::remove(setup_.store->path() + suffix, ignored);
    }
    return true;
  }

  /// Without a store the oracle is a file, which answers again sooner than many answers are stored.
  void keep_answers(const Session& session, std::size_t examples, Result& result) {
    constexpr std::size_t kMostKeptAtStop = 20'000;
    constexpr std::size_t kMostValuesKeptAtStop = 2'000'000;
    const std::size_t most = std::min(
        kMostKeptAtStop, kMostValuesKeptAtStop / std::max<std::size_t>(setup_.schema.size(), 1));
    const std::deque<Answer>& answers = session.answers();
    if (result.status != Status::kStopped || !setup_.given_answers.empty() ||
        examples + answers.size() <= most) {
      session.keep_answers_in(*setup_.store);
      return;
    }
    const auto kept = static_cast<std::ptrdiff_t>(std::min(most, answers.size()));
    setup_.store->append({answers.begin(), answers.begin() + kept}, "");
    setup_.store->set_starting_knowledge({}, setup_.background, setup_.background_constraints);
    result.notes.push_back(fmt::format(
        "So as to stop at once, only the first {} were stored; the files give the rest again. A "
        "run with --answers keeps them all.",
        counted(static_cast<std::size_t>(kept), "answer")));
  }

  /// A run that stops can be resumed, and one that needs constraints carried on, even if it had no
  /// store so far.
  void keep(const Session& session, std::size_t examples, Result& result) {
    const bool is_stopped = result.status == Status::kStopped;
    try {
      const bool is_outgrown = outgrew_its_language(result);
      if (!setup_.store && (is_stopped || (is_outgrown && !oracles_.empty()))) {
        setup_.store =
            std::make_shared<AnswerStore>(new_store_path(learner_name()), store_header());
        keep_answers(session, examples, result);
        result.store = setup_.store->path();
      }
      if (is_stopped) result.resume = resume_command(result.store);
      if (is_outgrown) {
        offer_constraints(*options_, store_path_.value_or(result.store), result);
      }
      if (setup_.store) setup_.store->set_result(json_.emplace(result_json(result)));
    } catch (const Error& failure) {
      setup_.announce(failure.what());  // The result itself must still be shown.
    }
  }

  [[nodiscard]] int report(const Result& result) {
    if (!run_.json) json_.reset();
    if (run_.json && !json_) json_ = result_json(result);
    // The file comes first, since printing into a closed pipe ends the process. Where it cannot be
    // written, the result is still printed.
    std::exception_ptr failure;
    try {
      if (run_.output) choice_->write(*run_.output, result);
    } catch (...) {
      failure = std::current_exception();
    }
    const int code = choice_->print(result, json_);
    std::fflush(stdout);
    if (failure) std::rethrow_exception(failure);
    if (result.status == Status::kStopped) return kExitStopped;
    return result.status == Status::kInconsistent ? kExitInconsistent : code;
  }

  std::unique_ptr<LearnerChoice> choice_;
  std::vector<std::unique_ptr<LearnExtension>> extensions_;
  const Options* options_ = nullptr;
  OracleRoles roles_;
  StartingKnowledge knowledge_;
  RunOptions run_;
  std::optional<std::string> store_path_;
  std::vector<Oracle> oracles_;
  SessionSetup setup_;               // Its examples move to the session.
  std::optional<std::string> json_;  // Of the result, once it is needed.
};

const Registration<CommandInfo> kLearnGroup(
    {.path = "learn",
     .summary = "Find the rules or the concept of an oracle by asking it questions",
     .example = "querist learn horn --oracle examples/dolphins/dolphins.horn"});

}  // namespace

std::unique_ptr<Command> learn_command(std::unique_ptr<LearnerChoice> choice) {
  return std::make_unique<LearnCommand>(std::move(choice));
}

}  // namespace querist::cli
