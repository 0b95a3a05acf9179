#include "querist/formats/report/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <chrono>

#include "querist/assets/report_css.h"
#include "querist/formats/plots/graphviz.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

bool is_letter_or_digit(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

std::string svg_url(std::string_view svg) {
  std::string url = "data:image/svg+xml,";
  for (const char c : svg) {
    const bool is_plain =
        is_letter_or_digit(c) || std::string_view("-.,=/:()").find(c) != std::string_view::npos;
    url += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return url;
}

/// A diagram that would have to shrink more than this scrolls.
constexpr double kLeastLegibleScale = 0.75;

/// In points, as Graphviz gives it.
double width_of(std::string_view svg) {
  constexpr std::string_view kStart = "<svg width=\"";
  const std::size_t at = svg.find(kStart);
  if (at == std::string_view::npos) return 0;
  svg.remove_prefix(at + kStart.size());
  return number_in<double>(svg.substr(0, svg.find("pt"))).value_or(0);
}

std::string slug_of(std::string_view name) {
  constexpr std::size_t kLongest = 100;
  std::string slug;
  for (const char c : name.substr(0, kLongest)) {
    if (is_letter_or_digit(c) || !slug.ends_with('-')) slug += is_letter_or_digit(c) ? c : '-';
  }
  return slug;
}

}  // namespace

Html Html::of(std::string_view text) { return {html_escaped(text)}; }

Html Html::code(std::string_view text) { return {"<code>" + html_escaped(text) + "</code>"}; }

Html Html::folded(std::string_view summary, const Html& content) {
  return {fmt::format("<details><summary>{}</summary>{}</details>", html_escaped(summary),
                      content.markup)};
}

ReportPage::ReportPage(std::string_view title, std::string_view subtitle) {
  report_.html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<title>{0}</title>
<style>
{2}</style>
</head>
<body>
<main>
<h1>{0}</h1>
<p class="soft">{1}</p>
)",
                             html_escaped(title), html_escaped(subtitle), assets::report_css);
}

void ReportPage::add(const std::string& markup, bool is_chart) {
  if (is_chart != among_charts_)
    report_.html += is_chart ? "<div class=\"figures\">\n" : "</div>\n";
  among_charts_ = is_chart;
  report_.html += markup + "\n";
}

std::string ReportPage::end_of_section() {
  return fmt::format("{}{}", std::exchange(is_folded_, false) ? "</details>\n" : "",
                     in_section_ ? "</section>\n" : "");
}

void ReportPage::fold(std::string_view summary) {
  add("<details><summary>" + html_escaped(summary) + "</summary>");
  is_folded_ = true;
}

void ReportPage::section(std::string_view heading) {
  add(fmt::format("{}<section>\n<h2>{}</h2>", end_of_section(), html_escaped(heading)));
  in_section_ = true;
}

void ReportPage::paragraph(std::string_view text) { add("<p>" + html_escaped(text) + "</p>"); }

void ReportPage::facts(const std::vector<std::pair<std::string, std::string>>& labelled) {
  std::string list = R"(<dl class="facts">)";
  for (const auto& [label, text] : labelled)
    list +=
        fmt::format("<dt>{}</dt><dd><span>{}</span></dd>", html_escaped(label), html_escaped(text));
  add(list + "</dl>");
}

void ReportPage::figures(const std::vector<std::pair<std::string, std::uint64_t>>& named) {
  std::string list = R"(<dl class="counts">)";
  for (const auto& [name, figure] : named)
    list += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", html_escaped(name), figure);
  add(list + "</dl>");
}

void ReportPage::table(const std::vector<std::string>& headings, const std::vector<HtmlRow>& rows,
                       std::string_view kind, const std::vector<std::string>& row_ids) {
  std::string markup = fmt::format(R"(<div class="scroll"><table class="{}"><thead><tr>)", kind);
  for (const std::string& heading : headings) markup += "<th>" + html_escaped(heading) + "</th>";
  markup += "</tr></thead><tbody>\n";
  for (std::size_t i = 0; i < rows.size(); ++i) {
    markup += i < row_ids.size() ? fmt::format("<tr id=\"{}\">", html_escaped(row_ids[i])) : "<tr>";
    for (const Html& cell : rows[i]) markup += "<td>" + cell.markup + "</td>";
    markup += "</tr>\n";
  }
  add(markup + "</tbody></table></div>");
}

std::string ReportPage::caption_for(std::string svg, std::string_view name,
                                    std::string_view caption) {
  std::string file_name = slug_of(name) + ".svg";
  for (int copy = 2; std::ranges::count(report_.plots, file_name, &Plot::file_name) > 0; ++copy) {
    file_name = fmt::format("{}-{}.svg", slug_of(name), copy);
  }
  const Plot& plot = report_.plots.emplace_back(Plot{std::move(file_name), std::move(svg)});
  return fmt::format(R"(<figcaption>{} <a download="{}" href="{}">Save as SVG</a></figcaption>)",
                     html_escaped(caption), plot.file_name, svg_url(plot.svg));
}

void ReportPage::chart(const Chart& chart, std::string_view name, std::string_view caption) {
  const std::string svg = to_svg(chart);
  Chart narrow = chart;  // The wide one's text would be too small on a phone.
  narrow.width = 380;
  narrow.height = 320;
  add(fmt::format(R"(<figure><div class="wide">{}</div><div class="narrow">{}</div>{}</figure>)",
                  svg, to_svg(narrow), caption_for(svg, name, caption)),
      true);
}

void ReportPage::diagram(std::string_view dot, std::string_view name, std::string_view caption) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  try {
    const auto svg = graphviz_svg(dot, [&] { return std::chrono::steady_clock::now() > deadline; });
    if (!svg) throw Error("Graphviz took too long to lay it out");
    add(fmt::format(
        R"(<figure><div class="scroll tall" tabindex="0"><img alt="{}" style="min-width:{:.0f}pt" src="{}"></div>{}</figure>)",
        html_escaped(caption), kLeastLegibleScale * width_of(*svg), svg_url(*svg),
        caption_for(*svg, name, caption)));
  } catch (const Error& failure) {
    paragraph(fmt::format("There is no diagram: {}.", failure.what()));
  }
}

Report ReportPage::finish() && {
  add(fmt::format("{}</main>\n</body>\n</html>", end_of_section()));
  return std::move(report_);
}

}  // namespace querist
