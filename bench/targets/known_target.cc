#include "querist/bench/targets/known_target.h"

#include "querist/formats/constraints_file.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/table_file.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/random.h"

namespace querist {

KnownTarget target_of(Schema schema, Hypothesis hypothesis) {
  Constraints constraints = constraints_of(hypothesis, schema);
  return {std::move(schema), std::move(constraints), std::move(hypothesis)};
}

TargetFile target_file(const KnownTarget& target) {
  const Schema& schema = target.schema;
  return std::visit(
      ByForm{[&](const HornTheory& rules) { return TargetFile{".horn", horn_text(rules, schema)}; },
             [&](const Conjunction& positives) {
               return TargetFile{".concept", concept_text(positives, schema)};
             },
             [&](const Constraints& all) {
               return TargetFile{".constraints", constraints_text(annotated(all, true), schema)};
             }},
      target.hypothesis.value_or(target.constraints));
}

std::uint64_t content_digest(const KnownTarget& target) {
  if (target.hypothesis) return mix(digest_of(*target.hypothesis)[0], target.schema.size());
  return mix_text(0, target.is_labelled_table() ? table_csv({target.schema, target.rows})
                                                : target_file(target).text);
}

}  // namespace querist
