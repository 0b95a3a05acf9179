#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "querist/learner/constraints/generator.h"
#include "querist/learner/constraints/intake.h"
#include "querist/learner/constraints/relations/staircase.h"

namespace querist::constraints {

/// A generator's place in a round.
struct Turn {
  Generator* generator = nullptr;  ///< Null for a stage that is left out.
  /// It goes on when the constraints change. Any other turn then ends, and so does the round.
  bool runs_to_its_end = false;
  /// Where it expects refusals: some that expect a yes, to ask after many refusals in a row. That
  /// shows that the oracle still works, and takes the place of a repeated question.
  std::vector<Generator*> relief;
};

/// Decides which generator asks, and when to stop.
class Scheduler {
 public:
  Scheduler(Inquiry& inquiry, Intake& intake) : inquiry_(inquiry), intake_(intake) {}

  /// Asks as many questions as can be in flight, from the first generators that have any worth
  /// asking. Returns whether there were any.
  bool ask(const std::vector<Generator*>& generators);
  /// Goes through the turns of `round`, which it calls anew each time, until a whole round changes
  /// nothing. The questions of `urgent` go before all others; null ones are passed over.
  void run(const std::vector<Generator*>& urgent, const std::function<std::vector<Turn>()>& round);

  /// Says in a trace why the next questions are asked.
  void explain(std::string purpose);
  [[nodiscard]] const std::string& purpose() const { return purpose_; }
  /// Whether some questions were left out: see StaircaseWatch and OutOfReach.
  [[nodiscard]] bool is_cut_short() { return is_out_of_reach_ || staircase_.is_given_up(); }
  [[nodiscard]] bool is_on_a_staircase() const { return staircase_.is_being_climbed(); }

 private:
  bool is_worth_asking(Generator& generator, double least_gain);
  bool ask(const std::vector<Generator*>& generators, double least_gain);
  bool changes_something(const Turn& turn, std::vector<Generator*> generators);

  Inquiry& inquiry_;
  Intake& intake_;
  StaircaseWatch staircase_{inquiry_};
  std::string purpose_ = "starting";
  std::map<const Generator*, double> in_vain_;  // Its questions since one refuted the constraints.
  std::size_t refusals_in_a_row_ = 0;
  bool is_out_of_reach_ = false;
};

}  // namespace querist::constraints
