#include "querist/formats/steps.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "querist/formats/notation_files.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

TEST(Steps, AreExactInDecimalAndWrittenAsTheyWereDeclared) {
  const std::string line = "Width: -0.2..0.3 step 0.1\n";
  const Schema schema = parse_features(line, "t");
  EXPECT_EQ(schema[0], Feature::ordinal("Width", {"-0.2", "-0.1", "0.0", "0.1", "0.2", "0.3"}));
  EXPECT_EQ(features_text(schema), line);
  EXPECT_EQ(parse_features("Width: [-.2 .. +0.3 STEP .1]", "t"), schema);
  EXPECT_FALSE(steps_text(Feature::ordinal("Uneven", {"1", "2", "3", "4", "5", "7"})));
  EXPECT_FALSE(steps_text(Feature::ordinal("Padded", {"01", "02", "03", "04", "05", "06"})));
}

TEST(Steps, TakeABoundBetweenTwoOfThemOrBeyondThem) {
  for (const auto& [typed, meant] : {std::pair("W <= 0.75", "W <= 0.5"),
                                     {"W > 0.75", "W >= 1.0"},
                                     {"W < 1", "W <= 0.5"},
                                     {"W >= 1.00", "W >= 1.0"},
                                     {"0.2 < W <= 1.5", "0.5 <= W <= 1.5"},
                                     {"W < 9", "true"}}) {
    const ConceptFile file = parse_concept(std::string("W: 0..2 step 0.5\nconcept: ") + typed, "t");
    EXPECT_EQ(to_text(file.conjunction, file.schema), meant) << typed;
  }
}

TEST(Steps, ThatAreWrongAreRefusedWithTheCause) {
  for (const auto& [range, cause] : {std::pair("0..1 step 0.3", "end the range at 0.9 or 1.2"),
                                     {"0..1 step 0", "above 0"},
                                     {"1..0 step 0.5", "write 0..1"},
                                     {"0..1 step 0.000001", "limit of 100000"},
                                     {"0..1 step 1e-2", "not a plain number"},
                                     {"0,5..2,5 step 0,5", "not a plain number"},
                                     {"0.1..2.5", "step 0.1"}}) {
    const std::string text = std::string("W: ") + range;
    EXPECT_THAT([&] { parse_features(text, "t"); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace querist
