// A result in the format of a file's extension.

#include "querist/formats/result_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/exchange.h"
#include "querist/formats/forms/result_form.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/results/summary.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

using results::FileFormat;

FileFormat written_from_constraints(const ExchangeFormat& format) {
  return {format.extension, [write = format.write](const Result& result) {
            ConstraintsFile file = as_constraints_file(result);
            file.notes = results::opening_of(result);
            return write(file);
          }};
}

/// The first with an extension is the one that counts.
std::vector<FileFormat> formats_for(Form form) {
  std::vector<FileFormat> formats = results::result_form(form).files;
  formats.insert(formats.begin(), {".json", result_json});
  for (const ExchangeFormat& each : exchange_formats()) {
    formats.push_back(written_from_constraints(each));
  }
  formats.insert(formats.end(), {{".md", results::markdown_of}, {".txt", result_text}});
  return formats;
}

FileFormat result_format(std::string_view extension, Form form, std::string_view source) {
  std::vector<std::string> usable;
  for (const FileFormat& format : formats_for(form)) {
    if (format.extension == extension) return format;
    if (std::ranges::count(usable, format.extension) == 0) usable.emplace_back(format.extension);
  }
  fail_at(source, 0,
          fmt::format("the name of a file for {} ends in one of {}",
                      results::result_form(form).noun, joined(usable, ", ")));
}

}  // namespace

std::string result_as(const Result& result, std::string_view extension) {
  return result_format(extension, form_of(result), extension).write(result);
}

void check_result_path(const std::string& path, Form form, bool is_unbiased) {
  const FileFormat format = result_format(format_extension_of(path), form, path);
  if (is_unbiased) format.write({.findings = ConceptFindings{.language = Language::kUnbiased}});
  check_writable(path);
}

void write_result(const std::string& path, const Result& result) {
  write_file(path, result_format(format_extension_of(path), form_of(result), path).write(result));
}

}  // namespace querist
