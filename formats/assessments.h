#pragma once

#include <boost/json/fwd.hpp>
#include <string>
#include <vector>

#include "querist/formats/constraints_file.h"
#include "querist/logic/answer.h"
#include "querist/logic/constraints/assessment.h"

// What `querist check` says of an instance. All text is safe to print on a terminal.
namespace querist {

struct CheckedInstance {
  Instance instance;
  Assessment assessment;
  std::vector<Answer> answers;  ///< The oracle's own, on this very instance.
  bool is_learned = false;      ///< The rules are a result, and not a file that somebody wrote.
  bool is_proved = false;       ///< The rules are given or exact, or it breaks a certain one.
};

/// The verdict on a line, and then the details.
std::string assessment_text(const CheckedInstance& checked, const ConstraintsFile& rules);
/// The same in brief, on one line with no end.
std::string assessment_line(const CheckedInstance& checked, const ConstraintsFile& rules);
boost::json::object assessment_json(const CheckedInstance& checked, const ConstraintsFile& rules);

}  // namespace querist
