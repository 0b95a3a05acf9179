// The features are given, so that every input is spent on the notation of relations.

#include "fuzzing.h"
#include "querist/formats/constraints_file.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/random.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  constexpr int kInstancesTried = 32;
  static const Schema kSchema =
      parse_constraints("x: -3..6\ny: auto, 0..4\nz: 2, 4, 16\nFrom: a, b\nTo: b, c\nf\n", "")
          .schema;
  const auto file =
      parsed(bytes, [](auto text) { return parse_constraints(text, "input", kSchema); });
  if (!file) return;
  const std::string written = constraints_text(file->constraints, file->schema);
  require(parse_constraints(reread(written), "written") == file, "it comes back");
  const Constraints stated = forbidden_by(file->constraints);
  const Constraints spelt = without_relations(stated, file->schema, "a fuzzer");
  std::uint64_t draw = 0;
  for (int i = 0; i < kInstancesTried; ++i) {
    std::vector<Value> values;
    for (const Feature& feature : file->schema) {
      draw = mix(draw, 1);
      values.push_back(feature.min + static_cast<Value>(draw % feature.value_count()));
    }
    const Instance instance(std::move(values));
    require(classify(stated, instance) == classify(spelt, instance),
            "spelt out, it allows the same");
  }
}
