#include "querist/oracles/human/human_oracle.h"

#include <fmt/core.h>
#include <unistd.h>

#include "querist/oracles/human/page.h"
#include "querist/oracles/human/terminal.h"

namespace querist {
namespace {

struct StaffedDesk {
  explicit StaffedDesk(const Wording& wording) : desk(wording) {}

  Desk desk;
  std::optional<Page> page;
  std::optional<Terminal> terminal;
};

// The page and the terminal are one oracle, so a run can be resumed with either.
Oracle oracle_at(const std::shared_ptr<Desk>& desk, const Wording& wording) {
  const auto caller = std::make_shared<DeskCaller>(desk, wording);
  Oracle oracle{.name = "human",
                .description = {.schema = wording.schema(),
                                .concept_name = wording.concept_name(),
                                .oracle_id = "human",
                                .is_person = true,
                                .background = wording.background(),
                                .answers_ranges = true},
                .membership = caller,
                .implication = caller,
                .dialogue = caller};
  if (wording.is_scaled()) {
    oracle.description.declared = wording.features();
    oracle.description.declared_id = oracle.description.oracle_id;
    return oracle;
  }
  oracle.combination = caller;
  if (is_boolean(wording.features())) return oracle;
  oracle.over_attributes = [desk, wording] {
    return oracle_at(desk, Wording(wording.features(), wording.concept_name(), true));
  };
  return oracle;
}

}  // namespace

Oracle human_oracle(const HumanSetup& setup) {
  const auto staffed =
      std::make_shared<StaffedDesk>(Wording(setup.features, setup.concept_name, false));
  if (setup.in_terminal) {
    staffed->terminal.emplace(staffed->desk, STDIN_FILENO, stderr);
  } else {
    Page& page = staffed->page.emplace(staffed->desk,
                                       PageSetup{setup.port, setup.store, setup.standing_command});
    fmt::print(stderr, "Answer the questions at {}\n", page.url());
    if (setup.open_browser) page.open_browser();
  }
  return oracle_at({staffed, &staffed->desk}, staffed->desk.wording());
}

}  // namespace querist
