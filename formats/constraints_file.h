#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/result.h"

// .constraints files, and every other result or target as constraints. See file.h for what all
// readers share.
namespace querist {

struct ConstraintsFile {
  bool operator==(const ConstraintsFile&) const = default;

  Schema schema;
  /// What a target file states is certain, and the comment on its line is the reason.
  std::vector<Constraint> constraints;
  std::vector<std::string> notes;  ///< For a writer: the comments at the top.
  /// For a writer, by feature: the value that a setting has where it is left out.
  std::map<std::size_t, Value> when_absent;
};

/// Over the declared features. Throws InputError for a result that is only a list of examples.
ConstraintsFile as_constraints_file(const Result& result);

/// Takes a result (.json), or a .constraints, .features, .horn, .concept, DIMACS or PICT file.
ConstraintsFile read_constraints(const std::string& path);
/// The same over the features of a known `schema`, as over_features() matches them. A .constraints
/// or .horn file need not declare them.
ConstraintsFile read_constraints(const std::string& path, const Schema& schema);

ConstraintsFile parse_constraints(std::string_view text, const std::string& source);
ConstraintsFile parse_constraints(std::string_view text, const std::string& source,
                                  const Schema& schema);
std::string constraints_text(const std::vector<Constraint>& constraints, const Schema& schema);

/// Matches features and values by name. A Boolean such as `Sky=Sunny` or `Age>=3` matches what it
/// says. Throws InputError, which names `source`, where a constraint is about a feature that
/// `schema` lacks, or that has a value there which the file does not know.
ConstraintsFile over_features(ConstraintsFile file, const Schema& schema, std::string_view source);

}  // namespace querist
