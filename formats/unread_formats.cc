#include "querist/formats/unread_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// A line that only one format has, given the next line that is not blank. Both are untrimmed.
struct UnreadFormat {
  std::string_view name;
  std::string_view advice;
  bool (*is_shown_by)(std::string_view line, std::string_view next);
};

std::string_view first_word(std::string_view line) { return take_word(line); }

bool is_indented(std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); }

bool starts_tree(std::string_view line, std::string_view next) {
  return first_word(line) == "features" && line.find_first_of(":,") == std::string_view::npos &&
         !is_indented(line) && is_indented(next);
}

bool starts_acts_section(std::string_view line, std::string_view /*next*/) {
  return is_one_of(trimmed(line), {"[system]", "[parameter]"}) ||
         trimmed(line).starts_with("<System name=");
}

bool starts_feature_xml(std::string_view line, std::string_view /*next*/) {
  return line.find("<featureModel") != std::string_view::npos ||
         line.find("<extendedFeatureModel") != std::string_view::npos ||
         line.find("<feature_model") != std::string_view::npos;
}

bool starts_kconfig_entry(std::string_view line, std::string_view next) {
  return is_one_of(first_word(line), {"config", "menuconfig"}) && is_indented(next) &&
         is_one_of(first_word(next), {"bool", "tristate", "def_bool", "string", "int", "hex"});
}

bool starts_citlab_model(std::string_view line, std::string_view next) {
  return first_word(line) == "Model" &&
         (trimmed(next) == "Parameters:" || trimmed(next) == "Types:");
}

bool starts_smt_script(std::string_view line, std::string_view /*next*/) {
  return is_one_of(first_word(line), {"(set-logic", "(declare-const", "(declare-fun"});
}

constexpr std::string_view kExportDimacs = "export it as DIMACS with the tool that made it";
constexpr std::string_view kWriteAnew = "write it as a .constraints file or a PICT model";

constexpr std::array<UnreadFormat, 6> kUnreadFormats = {
    {{"a feature model in UVL", kExportDimacs, starts_tree},
     {"a model of ACTS", kWriteAnew, starts_acts_section},
     {"a feature model in XML (FeatureIDE or SXFM)", kExportDimacs, starts_feature_xml},
     {"a Kconfig file", "turn it into DIMACS, as Kclause does", starts_kconfig_entry},
     {"a model of CitLab or CTWedge", kWriteAnew, starts_citlab_model},
     {"an SMT-LIB script", kWriteAnew, starts_smt_script}}};

[[noreturn]] void refuse_format(const UnreadFormat& format, const std::string& source,
                                std::size_t line) {
  fail_at(source, line,
          fmt::format("this is {}, which Querist does not read; {}", format.name, format.advice));
}

}  // namespace

void refuse_unread_format(std::string_view text, const std::string& source) {
  constexpr std::size_t kLookedAt = 200;
  if (extension_of(source) == ".uvl") refuse_format(kUnreadFormats.front(), source, 0);
  Lines lines(text);
  std::string_view line;
  std::size_t number = 0;
  for (auto next = lines.next(); lines.number() < kLookedAt; next = lines.next()) {
    const std::string_view start = first_word(next.value_or("end"));
    if (start.empty() || start.starts_with('#') || start.starts_with("//")) continue;
    for (const UnreadFormat& format : kUnreadFormats) {
      if (format.is_shown_by(line, next.value_or(""))) refuse_format(format, source, number);
    }
    if (!next) return;
    line = *next;
    number = lines.number();
  }
}

std::string read_model_text(const std::string& path) {
  std::string text = read_text(path);
  refuse_unread_format(text, path);
  return text;
}

}  // namespace querist
