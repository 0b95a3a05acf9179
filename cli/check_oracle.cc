#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "querist/cli/command.h"
#include "querist/cli/oracles/connection_options.h"
#include "querist/formats/json.h"
#include "querist/logic/notation.h"
#include "querist/oracles/grpc/conformance.h"
#include "querist/oracles/grpc/runtime.h"

namespace querist::cli {
namespace {

std::size_t count_checks(const std::vector<ConformanceCheck>& checks,
                         ConformanceCheck::Conformity outcome) {
  return static_cast<std::size_t>(std::ranges::count(checks, outcome, &ConformanceCheck::outcome));
}

class CheckOracleCommand : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.text("ADDRESS", "", address_, "grpc://HOST:PORT, grpcs://HOST:PORT or unix:PATH")
        .required();
    options.seconds("--timeout", timeout_, "The deadline of one question (default 60s)");
    options.flag("--json", as_json_, "Print the checks as JSON");
    declare_connection_options(options);
  }

  int run() override {
    const Address address = Address::parse(address_);
    ClientOptions client = read_client_options(*options_);
    client.timeout = timeout_;
    client.retry_for = client.retry_for.value_or(2);  // A check may well make the oracle crash.
    start_grpc_runtime();
    const std::vector<ConformanceCheck> checks = check_conformance(address, std::move(client));
    const std::size_t failures = count_checks(checks, ConformanceCheck::Conformity::kFailed);
    if (as_json_) {
      print_json(checks, failures);
    } else {
      print_text(checks, failures);
    }
    return failures == 0 ? 0 : kExitFailure;
  }

 private:
  static void print_text(const std::vector<ConformanceCheck>& checks, std::size_t failures) {
    for (const ConformanceCheck& check : checks) {
      fmt::print("{:8} {}\n", name_of(check.outcome), check.clause);
      if (!check.detail.empty()) fmt::print("{:8}   {}\n", "", check.detail);
    }
    fmt::print("\nThe oracle {} the contract: {}, {}.\n", failures == 0 ? "keeps" : "breaks",
               counted(failures, "failure"),
               counted(count_checks(checks, ConformanceCheck::Conformity::kWarning), "warning"));
  }

  static void print_json(const std::vector<ConformanceCheck>& checks, std::size_t failures) {
    boost::json::array rows;
    for (const ConformanceCheck& check : checks) {
      rows.push_back(boost::json::object{{"clause", check.clause},
                                         {"outcome", std::string(name_of(check.outcome))},
                                         {"detail", check.detail}});
    }
    const boost::json::object report{
        {"format_version", kJsonFormatVersion}, {"conforms", failures == 0}, {"checks", rows}};
    fmt::print("{}\n", boost::json::serialize(report));
  }

  const Options* options_ = nullptr;
  std::string address_;
  double timeout_ = 60;
  bool as_json_ = false;
};

const Registration<CommandInfo> kCheckOracleCommand({
    .path = "check-oracle",
    .summary = "Try a running oracle against the gRPC protocol, and list what is wrong",
    .example = "querist check-oracle grpc://127.0.0.1:7700",
    .make = make<CheckOracleCommand>,
});

}  // namespace
}  // namespace querist::cli
