#include "querist/logic/scaling.h"

#include <gmock/gmock.h>

#include "querist/logic/error.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

Schema features_of_every_kind() {
  return {Feature::boolean("Wet"), Feature::nominal("Sky", {"Sunny", "Cloudy", "Rainy"}),
          Feature::ordinal("Wind", {"calm", "breezy", "stormy"}), Feature::integer("Age", -1, 1)};
}

TEST(Scaling, GivesADefaultValueNoAttribute) {
  EXPECT_EQ(Scaling::with_defaults(features_of_every_kind()).attributes(),
            boolean_schema({"Wet", "Sky=Cloudy", "Sky=Rainy", "Wind>=breezy", "Wind>=stormy",
                            "Age>=0", "Age>=1"}));
}

TEST(Scaling, TheModelsOfTheBackgroundAreJustTheInstances) {
  const Scaling scaling = Scaling::with_defaults(features_of_every_kind());
  const HornTheory background = scaling.background();
  std::size_t models = 0;
  for (const Instance& x : testing::all_instances(scaling.attributes())) {
    const auto instance = scaling.decode(x);
    ASSERT_EQ(instance.has_value(), is_model(background, x.true_attributes()));
    if (!instance) continue;
    EXPECT_EQ(scaling.encode(*instance), x);
    ++models;
  }
  EXPECT_EQ(models, 2 * 3 * 3 * 3);
}

TEST(Scaling, KeepsUnknownValuesUnknown) {
  const Scaling scaling = Scaling::with_defaults(features_of_every_kind());
  const Instance instance{kUnknownValue, kUnknownValue, 1, kUnknownValue};
  EXPECT_EQ(scaling.decode(scaling.encode(instance)), instance);
}

TEST(Scaling, GivesATableEveryValueAndTheThresholdsThatItsRowsTellApart) {
  const Table table = scaled(
      {{Feature::nominal("Sky", {"Sunny", "Rainy"}), Feature::integer("Age", 0, 1'000'000'000)},
       {{{0, 3}}, {{1, 70}}, {{1, kUnknownValue}}}});
  EXPECT_EQ(table.schema, boolean_schema({"Sky=Sunny", "Sky=Rainy", "Age>=70"}));
  EXPECT_EQ(table.rows[0].instance, (Instance{1, 0, 0}));
  EXPECT_EQ(table.rows[2].instance, (Instance{0, 1, kUnknownValue}));
}

TEST(Scaling, RefusesTooManyValuesAndClashingNames) {
  const auto refusal = [](const char* text) {
    return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(text));
  };
  EXPECT_THAT([] { Scaling::with_defaults({Feature::integer("Size", 0, 1'000'000'000'000)}); },
              refusal("\"Size\" alone needs 1000000000000"));
  const Schema clashing{Feature::boolean("A=y"), Feature::nominal("A", {"x", "y"})};
  EXPECT_THAT([&] { Scaling::with_defaults(clashing); }, refusal("named \"A=y\""));
}

}  // namespace
}  // namespace querist
