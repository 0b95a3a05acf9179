#include <limits>

#include "querist/cli/command.h"
#include "querist/cli/oracles/oracle_kind.h"
#include "querist/formats/notation_files.h"
#include "querist/oracles/human/human_oracle.h"

namespace querist::cli {
namespace {

class HumanKind final : public OracleKind {
 public:
  void declare(Options& options) override {
    options.group("A person as the oracle");
    options.count("--page-port", port_, "The page's port on 127.0.0.1 (default: any free one)", 1,
                  std::numeric_limits<std::uint16_t>::max());
    options.flag("--no-browser", no_browser_, "Only print the page's link");
  }

  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    return spec.name == "human" || spec.name == "human:terminal";
  }

  Oracle open(const OracleSpec& spec) override {
    if (!spec.features_path) {
      throw InputError(
          "a person needs features to be asked about. Add --features FILE, with a name on each "
          "line, as in examples/animals/animals.features");
    }
    return human_oracle({.features = read_features(*spec.features_path),
                         .concept_name = spec.concept_name,
                         .scale = spec.scale,
                         .in_terminal = spec.name != "human",
                         .port = port_,
                         .open_browser = !no_browser_});
  }

 private:
  std::optional<std::uint16_t> port_;
  bool no_browser_ = false;
};

const Registration<OracleKindInfo> kHumanKind({
    .forms = "a person (human for a web page, human:terminal for prompts)",
    .make = make<HumanKind>,
});

}  // namespace
}  // namespace querist::cli
