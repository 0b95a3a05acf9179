#include "querist/bench/referee.h"

#include <fmt/core.h>

#include <boost/json.hpp>
#include <stop_token>

#include "querist/cli/command.h"
#include "querist/cli/interrupt.h"
#include "querist/cli/oracles/oracle_options.h"
#include "querist/formats/json.h"
#include "querist/formats/result_file.h"
#include "querist/formats/table_file.h"
#include "querist/oracles/grpc/runtime.h"
#include "querist/oracles/grpc/server.h"
#include "querist/oracles/program/process.h"
#include "querist/system/file.h"
#include "querist/system/scratch_folder.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

class RefereeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("COMMAND", "", command_, "The learner, as a line for the shell").required();
    options.text("--oracle", "X", oracle_, "Answers every kind of question that it can");
    options.text("--membership", "X", membership_, "Answers membership queries only");
    options.text("--examples", "TABLE", examples_,
                 "Positives with a column named label, which the learner gets in $QUERIST_GIVEN");
    options.count("--max-questions", max_questions_, "Stop the learner after this many questions");
    options.seconds("--max-time", max_seconds_, "Stop the learner after this long");
    options.text("--snapshots", "FILE", snapshots_, "Write the hypotheses offered, as JSON Lines");
    options.flag("--json", json_, "Print the result as JSON");
    oracles_.declare(options);
  }

  int run() override {
    if (snapshots_) check_writable(*snapshots_);
    start_grpc_runtime();
    const Oracle oracle = open_oracle();
    const Referee referee(oracle, max_questions_, [this] { stop_.request_stop(); });
    Result result = play(referee, given_json(oracle.description.schema));
    result.seed = oracles_.shared().seed;
    if (snapshots_) write_file(*snapshots_, referee.snapshots());
    fmt::print("{}", json_ ? result_json(result) : result_text(result));
    return result.status == Status::kStopped ? kExitStopped : 0;
  }

 private:
  [[nodiscard]] Oracle open_oracle() const {
    if (oracle_.has_value() == membership_.has_value() || !oracles_.shared().program.empty())
      throw InputError("name one oracle, with --oracle or --membership");
    const OracleSpec spec = oracles_.spec(oracle_ ? *oracle_ : *membership_);
    Oracle oracle = oracles_.kind_of(spec).open(spec);
    if (oracle_) return oracle;
    return {oracle.name, oracle.description, oracle.membership};
  }

  [[nodiscard]] std::string given_json(const Schema& schema) const {
    boost::json::array positives;
    if (!examples_) return "[]";
    for (const Example& row :
         read_table(*examples_, {.label = "label", .schema = schema}).table.rows) {
      if (row.label == Label::kPositive) positives.push_back(to_json(row.instance, schema));
    }
    return std::string(trimmed(json_line(positives)));
  }

  Result play(const Referee& referee, const std::string& given) {
    const ScratchFolder folder("querist-referee-");
    const std::string output = folder.path() + "/output";
    const InterruptScope interrupts([this](std::string_view /*signal*/) { stop_.request_stop(); });
    const OracleServer server(referee.oracle());
    program::Process learner(
        {"env", "QUERIST_ORACLE=" + server.address().text(), "QUERIST_GIVEN=" + given,
         fmt::format("QUERIST_SEED={}", oracles_.shared().seed), "sh", "-c",
         R"(exec sh -c "$0" >"$1")", command_, output},
        false);
    program::Event end;
    try {
      end = learner.exchange("", max_seconds_, stop_.get_token());
    } catch (const Interrupted&) {
      stop_.request_stop();
    }
    if (InterruptScope::interrupted()) return referee.stopped_result("Stopped by a signal.");
    if (stop_.stop_requested()) return referee.stopped_result("Stopped by --max-questions.");
    if (end.kind == program::Event::Kind::kTimedOut)
      return referee.stopped_result("Stopped by --max-time.");
    if (end.kind != program::Event::Kind::kExited || end.number != 0) {
      throw Error(fmt::format("the learner ended with the {} {}{}",
                              end.kind == program::Event::Kind::kSignalled ? "signal" : "code",
                              end.number, learner.output().last_words()));
    }
    return referee.result(read_text(output));
  }

  OracleOptions oracles_;
  std::string command_;
  std::optional<std::string> oracle_;
  std::optional<std::string> membership_;
  std::optional<std::string> examples_;
  std::optional<std::string> snapshots_;
  std::optional<std::uint64_t> max_questions_;
  std::optional<double> max_seconds_;
  bool json_ = false;
  std::stop_source stop_;
};

const Registration<CommandInfo> kRefereeCommand(
    {.path = "bench referee",
     .summary = "Run a learner of your own once, and count its questions at the oracle",
     .example = "querist bench referee --oracle examples/dolphins/dolphins.horn "
                "\"echo 'Gills -> Beak'\"",
     .make = make<RefereeCommand>});

}  // namespace
}  // namespace querist::cli
