#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "querist/tests/support/claim_audit.h"

namespace querist::testing {
namespace {

TEST(Claims, HoldForEveryMixOfLearnerOracleAndOptions) {
  const AuditTotals totals = audit_runs(0, 800);
  EXPECT_THAT(totals.false_claims, ::testing::IsEmpty());
  EXPECT_EQ(totals.results.size(), 6U) << "not every status came up";
  for (const ChanceTally& tally : {totals.repeats, totals.bounds}) {
    EXPECT_GT(tally.made, 30U);
    EXPECT_LE(tally.wrong * 20, tally.made);
  }
  EXPECT_GT(totals.troubled.made, 3U);
  EXPECT_EQ(totals.troubled.wrong, 0U);
  EXPECT_GT(totals.changes_refused, 3U);
  EXPECT_GT(totals.outside_language.made, 10U);
  EXPECT_LE(totals.outside_language.wrong * 7, totals.outside_language.made);
}

}  // namespace
}  // namespace querist::testing
