#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/command.h"
#include "querist/cli/oracles/connection_options.h"
#include "querist/cli/oracles/oracle_kind.h"
#include "querist/oracles/grpc/runtime.h"

namespace querist::cli {
namespace {

class RemoteKind : public OracleKind {
 public:
  void declare(Options& options) override {
    options_ = &options;
    declare_connection_options(options);
  }
  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    return Address::is_meant(spec.name);
  }
  [[nodiscard]] bool is_local() const override { return false; }

  Oracle open(const OracleSpec& spec) override {
    const Address address = Address::parse(spec.name);
    ClientOptions client = read_client_options(*options_);
    client.timeout = spec.timeout;
    client.on_outage = [](const std::string& news) { fmt::print(stderr, "querist: {}\n", news); };
    start_grpc_runtime();
    Oracle oracle = connect_oracle(address, std::move(client));
    Description& description = oracle.description;
    if (!spec.concept_name.empty()) description.concept_name = spec.concept_name;
    // One replica's description cannot say how many others stand behind the address.
    if (!description.is_person) {
      description.concurrency = std::max(description.concurrency, spec.jobs);
    }
    return oracle;
  }

 private:
  const Options* options_ = nullptr;
};

const Registration<OracleKindInfo> kRemoteKind({
    .forms = "an address (grpc://HOST:PORT[,HOST:PORT...], grpcs://..., unix:PATH)",
    .make = make<RemoteKind>,
});

}  // namespace
}  // namespace querist::cli
