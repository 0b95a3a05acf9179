#include <fmt/core.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>

#include "querist/cli/command.h"
#include "querist/cli/interrupt.h"
#include "querist/cli/oracles/connection_options.h"
#include "querist/cli/oracles/lifeline.h"
#include "querist/cli/oracles/oracle_options.h"
#include "querist/learner/scaling/scaled_oracle.h"
#include "querist/logic/notation.h"
#include "querist/oracles/grpc/runtime.h"
#include "querist/oracles/grpc/server.h"
#include "querist/oracles/interfaces/question.h"

namespace querist::cli {
namespace {

class ServeCommand : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.text("ORACLE", "", name_, "A target, a table, human or an address; or give -- PROGRAM");
    options.add(
        "--listen", "ADDRESS", "HOST:PORT, PORT or unix:PATH (default: a free port on loopback)",
        [this](const std::string& typed) { listen_ = Address::parse_for_listening(typed); });
    options.flag("--scale", scale_, "Offer Boolean attributes only, for a client that needs them");
    options.add("--client-ca", "FILE", "Mutual TLS: admit only clients that it signed (PEM)",
                [](const std::string& /*read_by_name*/) {});
    options.flag("--json", prints_json_,
                 "At the end, print how many questions it answered as JSON");
    options.group("");  // Not for users, and so not in the help.
    options.flag(kLifelineOption, is_child_, "Serve as the child of `querist learn`");
    oracles_.declare(options);
  }

  int run() override {
    if (name_.empty() == oracles_.shared().program.empty()) {
      throw InputError("name one oracle, or one program after --; see `querist serve --help`");
    }
    OracleSpec spec = oracles_.spec(name_);
    spec.is_for_rules = scale_;
    return is_child_ ? serve_learner(spec) : serve_all(spec);
  }

 private:
  int serve_all(const OracleSpec& spec) {
    OracleKind& kind = oracles_.kind_of(spec);
    if (kind.rehearse(spec)) return 0;
    // Before the oracle is opened, which may take long.
    const Security security = read_security(*options_, "--client-ca");
    require_safe_to_listen(listen_, security);
    require_free(listen_);
    Oracle oracle = kind.open(spec);
    if (scale_) oracle = scaled_oracle(std::move(oracle));

    std::promise<void> signalled;
    const InterruptScope interrupts([&](std::string_view /*signal*/) { signalled.set_value(); });
    start_grpc_runtime();
    QueryCounts counts;
    std::mutex counting;
    const auto answer_and_count = [&](const Oracle& inner, const Question& question) {
      Reply reply = ask(inner, question);
      const std::scoped_lock lock(counting);
      count(question, counts);
      return reply;
    };
    const std::function<Oracle()> view = oracle.over_attributes;
    oracle = intercepted(std::move(oracle), answer_and_count);
    if (view) oracle.over_attributes = [&] { return intercepted(view(), answer_and_count); };
    {
      const OracleServer server(std::move(oracle), listen_, security);
      fmt::print("{}\n", server.address().text());
      std::fflush(stdout);
      signalled.get_future().wait();
    }
    print_counts(counts.membership, counts.equivalence, counts.implication);
    return 0;
  }

  void print_counts(std::uint64_t membership, std::uint64_t equivalence,
                    std::uint64_t implication) const {
    const std::uint64_t total = membership + equivalence + implication;
    if (prints_json_) {
      fmt::print(R"({{"membership": {}, "equivalence": {}, "implication": {}, "total": {}}})"
                 "\n",
                 membership, equivalence, implication, total);
    } else if (total > 0) {
      fmt::print(stderr, "Answered {} ({} membership, {} equivalence, {} implication).\n",
                 counted(total, "question"), membership, equivalence, implication);
    }
  }

  /// The learner shows the errors, so that there is one message.
  int serve_learner(const OracleSpec& spec) {
    unsetenv(kTokenVariable);  // It is another oracle's, and no program here should see it.
    Lifeline lifeline(listen_.socket_path);
    try {
      start_grpc_runtime();
      Oracle oracle = oracles_.kind_of(spec).open(spec);
      const std::string name = oracle.name;
      const OracleServer server(std::move(oracle), listen_);
      lifeline.report(ChildReport::kReady, name);
      Lifeline::wait();
      return 0;
    } catch (const InputError& error) {
      lifeline.report(ChildReport::kBadInput, error.what());
      return kExitBadInput;
    } catch (const std::exception& error) {
      lifeline.report(ChildReport::kFailed, error.what());
      return kExitFailure;
    }
  }

  const Options* options_ = nullptr;
  OracleOptions oracles_;
  std::string name_;
  Address listen_ = Address::parse_for_listening("0");
  bool scale_ = false;
  bool prints_json_ = false;
  bool is_child_ = false;
};

const Registration<CommandInfo> kServeCommand({
    .path = "serve",
    .summary = "Serve an oracle over gRPC, and print its address",
    .example = "querist serve examples/dolphins/dolphins.horn --listen 7700",
    .make = make<ServeCommand>,
});

}  // namespace
}  // namespace querist::cli
