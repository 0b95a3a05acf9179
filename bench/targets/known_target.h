#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/logic/form.h"

namespace querist {

/// What a run is checked against.
struct KnownTarget {
  [[nodiscard]] bool is_labelled_table() const { return !rows.empty(); }
  [[nodiscard]] Form form() const { return hypothesis ? form_of(*hypothesis) : Form::kConstraints; }

  Schema schema;
  Constraints constraints;
  std::optional<Hypothesis> hypothesis;  ///< The same positives, where it is rules or a concept.
  std::vector<Example> rows;             ///< In the place of both: all that has a label.
  std::string path;                      ///< Unless empty, the file that is the oracle.
  std::vector<std::string> flags;        ///< For reading that file.
};

KnownTarget target_of(Schema schema, Hypothesis hypothesis);

struct TargetFile {
  std::string extension;
  std::string text;
};

/// A file that can be its oracle; not for a labelled table.
TargetFile target_file(const KnownTarget& target);

/// Changes with what the target says. The ids of stored runs depend on it.
std::uint64_t content_digest(const KnownTarget& target);

}  // namespace querist
