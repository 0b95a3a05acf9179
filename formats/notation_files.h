#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/horn/horn.h"

// .features, .horn and .concept files. See file.h for what all readers share.
namespace querist {

/// Also takes the features of a .horn, .concept, DIMACS or result file, by its extension.
Schema read_features(const std::string& path);
Schema parse_features(std::string_view text, const std::string& source);
std::string features_text(const Schema& schema);

struct HornFile {
  bool operator==(const HornFile&) const = default;

  Schema schema;
  HornTheory rules;
};

HornFile read_horn(const std::string& path);
HornFile parse_horn(std::string_view text, const std::string& source);
std::string horn_text(const HornTheory& rules, const Schema& schema);

/// Rules over the Boolean features of a known `schema`, matched by name. The path may also be that
/// of a Horn DIMACS file or of a result.
HornTheory read_horn(const std::string& path, const Schema& schema);
HornTheory parse_horn(std::string_view text, const std::string& source, const Schema& schema);
/// Rules whose names are conditions on `features`, such as `Sky=Sunny`. Nothing where the text
/// lists its attributes, and so can be read by itself.
std::optional<Constraints> parse_undeclared_horn(std::string_view text, const std::string& source,
                                                 const Schema& features);

struct ConceptFile {
  bool operator==(const ConceptFile&) const = default;

  Schema schema;
  Conjunction conjunction;  ///< In normal form.
};

ConceptFile read_concept(const std::string& path);
ConceptFile parse_concept(std::string_view text, const std::string& source);
std::string concept_text(const Conjunction& conjunction, const Schema& schema);

/// A lone expression such as `Sky = Sunny & Wet`, in normal form. `source` may be an option's name.
Conjunction parse_conjunction(std::string_view text, const std::string& source,
                              const Schema& schema);

}  // namespace querist
