#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "querist/formats/plots/chart.h"
#include "querist/formats/report/report.h"

namespace querist {

/// Markup. Whatever is a plain string in this file is text, and gets escaped.
struct Html {
  static Html of(std::string_view text);
  static Html code(std::string_view text);
  /// Shows `summary`, and opens to `content`.
  static Html folded(std::string_view summary, const Html& content);

  std::string markup;
};

using HtmlRow = std::vector<Html>;

/// Builds a report from the top down.
class ReportPage {
 public:
  ReportPage(std::string_view title, std::string_view subtitle);

  void section(std::string_view heading);
  void paragraph(std::string_view text);
  /// Each text beside its label.
  void facts(const std::vector<std::pair<std::string, std::string>>& labelled);
  /// All that follows in this section shows only when `summary` is opened, and is not printed.
  void fold(std::string_view summary);
  /// Each figure stands large, above its name.
  void figures(const std::vector<std::pair<std::string, std::uint64_t>>& named);
  void markup(const Html& html) { add(html.markup); }
  /// `kind` is a class of the style sheet. Row i gets the id `row_ids[i]`, if there is one.
  void table(const std::vector<std::string>& headings, const std::vector<HtmlRow>& rows,
             std::string_view kind = "", const std::vector<std::string>& row_ids = {});
  /// Charts that follow each other stand side by side. `name` becomes the SVG file's.
  void chart(const Chart& chart, std::string_view name, std::string_view caption);
  /// Has Graphviz draw `dot`, or says why it could not.
  void diagram(std::string_view dot, std::string_view name, std::string_view caption);

  Report finish() &&;

 private:
  void add(const std::string& markup, bool is_chart = false);
  std::string caption_for(std::string svg, std::string_view name, std::string_view caption);

  std::string end_of_section();

  Report report_;
  bool is_folded_ = false;
  bool in_section_ = false;
  bool among_charts_ = false;
};

}  // namespace querist
