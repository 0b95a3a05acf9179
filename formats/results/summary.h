#pragma once

#include <string>
#include <vector>

#include "querist/logic/result.h"

// What people are told of a result, before it is laid out as text or Markdown.
namespace querist::results {

struct ShortRule {
  Rule rule;
  bool certain = false;
  std::string remark;  ///< Its support and its note.
};

/// Each rule cut down to what it needs, the certain ones first. A certain rule is cut only by what
/// is certain.
std::vector<ShortRule> short_rules(const RuleFindings& found);

struct Item {
  std::string formula;  ///< In the notation of the files.
  std::string remark;
};

struct Section {
  std::string title;
  std::vector<Item> items;
  std::size_t left_out = 0;
};

struct Summary {
  std::vector<std::string> opening;  ///< Sentences: the status, then the guarantee.
  std::vector<Section> sections;
  std::vector<std::string> closing;  ///< Sentences: the counts, then the notes.
  std::string resume;
};

std::vector<std::string> opening_of(const Result& result);
Summary summary_of(const Result& result);

}  // namespace querist::results
