#pragma once

#include <boost/json/fwd.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/formats/json/lists.h"
#include "querist/formats/json/reader.h"
#include "querist/formats/results/summary.h"
#include "querist/logic/form.h"

namespace querist::results {

/// A kind of file that can hold a result.
struct FileFormat {
  std::string_view extension;
  std::function<std::string(const Result&)> write;
};

/// All that files and people get of a result that depends on its form. Each form fills one in, in
/// its own file beside this one, and its functions are given only results of that form.
struct ResultForm {
  std::string_view noun;  ///< As in "a file for a concept".

  /// The JSON keys that only this form has.
  void (*write_json)(const Result&, boost::json::object&);
  /// The lists that write_json leaves empty. They refer to the result.
  std::vector<LongList> (*long_lists)(const Result&) = [](const Result&) {
    return std::vector<LongList>();
  };
  /// The result has its schema and its status by then.
  void (*read_json)(const JsonNode& root, const JsonReader&, Result&);
  /// The bare hypothesis, as a snapshot has it.
  boost::json::value (*hypothesis_json)(const Result&);

  /// "3 rules", "a concept".
  std::string (*what_was_found)(const Result&);
  /// What follows "Undetermined: ".
  std::string (*why_undetermined)(const Result&) = [](const Result&) {
    return std::string("several hypotheses fit the answers");
  };
  void (*add_sections)(Summary&, const Result&);

  /// Besides the formats that hold every form, or in the place of one.
  std::vector<FileFormat> files;
};

const ResultForm& rules_form();
const ResultForm& concept_form();
const ResultForm& constraints_form();

inline const ResultForm& result_form(Form form) {
  switch (form) {
    case Form::kRules: return rules_form();
    case Form::kConcept: return concept_form();
    case Form::kConstraints: break;
  }
  return constraints_form();
}

}  // namespace querist::results
