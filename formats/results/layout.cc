// Lays a summary out as plain text, as Markdown, and as the heading of other files.

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/result_file.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/results/summary.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

std::string left_out_line(const results::Section& section) {
  return fmt::format("and {} more, which the JSON has\n", section.left_out);
}

/// A remark such as a compiler's error may have several lines.
std::string on_one_line(std::string remark) {
  std::ranges::replace(remark, '\n', ' ');
  std::ranges::replace(remark, '\t', ' ');
  return remark;
}

std::string code_span(std::string_view code) {
  const std::string text = printable(code);
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

}  // namespace

std::string result_text(const Result& result) {
  const results::Summary summary = results::summary_of(result);
  std::string text;
  for (const std::string& line : summary.opening) text += printable(line) + '\n';
  for (const results::Section& section : summary.sections) {
    text += '\n' + section.title + ":\n";
    for (const auto& [formula, remark, details, constraints] : section.items) {
      text.append("  ").append(printable(formula));
      if (!remark.empty()) text.append("  # ").append(printable(on_one_line(remark)));
      text += '\n';
      for (const results::Detail& detail : details) {
        text +=
            fmt::format("      {:7} {}\n", detail.label + ":", printable(on_one_line(detail.text)));
      }
    }
    if (section.left_out > 0) text += "  " + left_out_line(section);
  }
  if (!summary.closing.empty()) text += '\n';
  for (const std::string& line : summary.closing) text += printable(line) + '\n';
  if (!summary.resume.empty()) text += "To carry on: " + printable(summary.resume) + '\n';
  return text;
}

std::string results::markdown_of(const Result& result) {
  const Summary summary = summary_of(result);
  std::string text = "# ";
  for (const std::string& line : summary.opening) text += markdown_escaped(line) + "\n\n";
  for (const Section& section : summary.sections) {
    text += "## " + section.title + "\n\n";
    for (const auto& [formula, remark, details, constraints] : section.items) {
      text += "- " + code_span(formula);
      text += remark.empty() ? "\n" : " (" + markdown_escaped(on_one_line(remark)) + ")\n";
      for (const auto& [label, words, is_code] : details) {
        text += fmt::format("  - {}: {}\n", label,
                            is_code ? code_span(words) : markdown_escaped(on_one_line(words)));
      }
    }
    text += section.left_out > 0 ? "- " + left_out_line(section) + '\n' : "\n";
  }
  if (!summary.closing.empty()) text += "## The run\n";
  for (const std::string& line : summary.closing) text += '\n' + markdown_escaped(line) + '\n';
  if (!summary.resume.empty()) text += "\nTo carry on: " + code_span(summary.resume) + '\n';
  return text;
}

std::string results::dot_of(const Result& result, const std::string& statements) {
  return fmt::format("digraph result {{\n  label={};\n  node [shape=box];\n{}}}\n",
                     dot_quoted(opening_of(result).front()), statements);
}

std::string results::comment_on(const Result& result, std::string_view mark) {
  std::string text;
  for (const std::string& line : opening_of(result)) {
    text += fmt::format("{} {}\n", mark, printable(line));
  }
  return text;
}

}  // namespace querist
