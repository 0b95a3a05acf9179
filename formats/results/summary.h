#pragma once

#include <string>
#include <utility>
#include <vector>

#include "querist/logic/declared_view.h"
#include "querist/logic/result.h"

// What people are told of a result, before it is laid out as text or Markdown.
namespace querist::results {

/// A line below an item.
struct Detail {
  std::string label;
  std::string text;
  bool is_code = false;
};

struct Item {
  std::string formula;  ///< In the notation of the files, or in words.
  std::string remark;
  std::vector<Detail> details;
  std::vector<Constraint> constraints;  ///< Where it is an entry of a manual: those that it says.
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

/// A section with the first of `all`, each as `describe` gives it.
template <typename All, typename Describe>
Section listing(std::string title, const All& all, Describe describe) {
  constexpr std::size_t kMostListed = 12;
  Section section{std::move(title)};
  for (const auto& each : all) {
    if (section.items.size() == kMostListed) break;
    section.items.push_back(describe(each));
  }
  section.left_out = all.size() - section.items.size();
  return section;
}

Item example_item(const Example& example, const DeclaredView& view);

std::vector<std::string> opening_of(const Result& result);
Summary summary_of(const Result& result);

}  // namespace querist::results
