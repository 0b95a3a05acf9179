#pragma once

#include <boost/json/fwd.hpp>
#include <optional>
#include <string>
#include <utility>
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
  std::vector<std::string> unlisted;  ///< Words of its command that are no feature.
  /// The order of flags matters to its program, and these are not in that of the features.
  bool is_reordered = false;
  /// Two of them, as typed, with which the verdict may well be another.
  std::optional<std::pair<std::size_t, std::size_t>> order_in_doubt;
};

/// The verdict on a line, and then the details.
std::string assessment_text(const CheckedInstance& checked, const ConstraintsFile& rules);
/// The same in brief, on one line with no end.
std::string assessment_line(const CheckedInstance& checked, const ConstraintsFile& rules);
boost::json::object assessment_json(const CheckedInstance& checked, const ConstraintsFile& rules);

}  // namespace querist
