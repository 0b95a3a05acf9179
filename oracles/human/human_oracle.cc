#include "querist/oracles/human/human_oracle.h"

#include <fmt/core.h>
#include <unistd.h>

#include "querist/oracles/human/page.h"
#include "querist/oracles/human/terminal.h"

namespace querist {
namespace {

struct StaffedDesk {
  explicit StaffedDesk(Wording wording) : desk(std::move(wording)) {}

  Desk desk;
  std::optional<Page> page;
  std::optional<Terminal> terminal;
};

}  // namespace

Oracle human_oracle(const HumanSetup& setup) {
  const auto staffed =
      std::make_shared<StaffedDesk>(Wording(setup.features, setup.concept_name, setup.scale));
  if (setup.in_terminal) {
    staffed->terminal.emplace(staffed->desk, STDIN_FILENO, stderr);
  } else {
    Page& page = staffed->page.emplace(staffed->desk,
                                       PageSetup{setup.port, setup.store, setup.standing_command});
    fmt::print(stderr, "Answer the questions at {}\n", page.url());
    if (setup.open_browser) page.open_browser();
  }
  const std::shared_ptr<Desk> desk(staffed, &staffed->desk);
  // The page and the terminal are one oracle, so a run can be resumed with either.
  Oracle oracle{.name = "human",
                .description = {.schema = desk->wording().schema(),
                                .concept_name = setup.concept_name,
                                .oracle_id = "human",
                                .is_person = true,
                                .background = desk->wording().background(),
                                .answers_ranges = true},
                .membership = desk,
                .implication = desk,
                .dialogue = desk};
  if (oracle.description.schema == setup.features) {
    oracle.combination = desk;
  } else {
    oracle.description.declared = setup.features;
    oracle.description.declared_id = oracle.description.oracle_id;
  }
  return oracle;
}

}  // namespace querist
