#pragma once

#include <string>
#include <string_view>

#include "querist/logic/form.h"
#include "querist/logic/hypothesis.h"
#include "querist/logic/result.h"

namespace querist {

/// The whole result, which parse_result() reads back unchanged.
std::string result_json(const Result& result);
Result read_result(const std::string& path);
Result parse_result(std::string_view text, const std::string& source);

/// The result for people, safe to print on a terminal.
std::string result_text(const Result& result);

/// The result in the format of an extension such as ".horn". Throws InputError for an unknown one,
/// and where the format cannot hold the result.
std::string result_as(const Result& result, std::string_view extension);

/// Throws InputError where `path` has no known extension, cannot be written, or has a format that
/// cannot hold a result of this form. For the start of a run.
void check_result_path(const std::string& path, Form form, bool is_unbiased = false);

/// Writes result_as() the extension of `path`, with write_file().
void write_result(const std::string& path, const Result& result);

}  // namespace querist
