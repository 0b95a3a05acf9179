#include <gmock/gmock.h>

#include "querist/formats/result_file.h"

namespace querist::constraint_sections_test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Conjunction both(std::size_t a, std::size_t b, Value value) {
  return {{{a, ValueSet::of({value})}, {b, ValueSet::of({value})}}};
}

TEST(ConstraintSections, ReadLikeAManual) {
  Result result{.status = Status::kApproximate, .schema = boolean_schema({"-c", "-x", "-z", "-j"})};
  result.findings = LearnedConstraints{
      {{both(0, 1, 1), false, "only one mode", Instance{1, 1, 0, 0}, "tar -c -x"},
       {both(2, 3, 1), true, "two \x1b[1mfilters", Instance{1, 0, 1, 1}},
       {both(0, 1, 0), false, "a mode is needed", Instance{0, 0, 0, 0}, "tar"}},
      {{3, ValueSet::of({1})}}};
  EXPECT_THAT(result_text(result), HasSubstr(R"(
Constraints:
  exactly one of -c, -x
      reason: a mode is needed
      reason: only one mode
      try:    tar
  -z does not go with -j  # certain
      reason: two \x1b[1mfilters
      refused: {-c, -z, -j}

Never seen to work (if one can, show how with --examples):
  -j
)"));
  result.status = Status::kExact;
  EXPECT_THAT(result_text(result), Not(HasSubstr("certain")));
  EXPECT_THAT(result_text(result), Not(HasSubstr("Never seen")));
}

}  // namespace
}  // namespace querist::constraint_sections_test
