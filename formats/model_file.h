#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "querist/formats/constraints_file.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/cnf.h"

// The formats that say which instances are valid, and the one place that tells them apart.
namespace querist {

/// What such a file holds, in its own form.
using Model = std::variant<HornFile, ConceptFile, Cnf, ConstraintsFile, Result>;

struct ModelFormat {
  std::string_view extension;
  std::string_view content;  ///< For messages: "rules".
  Model (*read)(const std::string& path);
  bool is_target = true;  ///< An oracle can answer from it.
};

/// Null for an extension of no such format.
const ModelFormat* model_format(std::string_view extension);

/// Goes by the extension, and failing that by the text.
Model read_model(const std::string& path);

ConstraintsFile as_constraints_file(const Model& model);

struct HypothesisFile {
  Schema schema;
  Hypothesis hypothesis;
};

/// Its rules or its concept; nothing where it takes constraints to say it.
std::optional<HypothesisFile> hypothesis_in(const Model& model);

}  // namespace querist
