#pragma once

#include <string>
#include <string_view>

// What --encoding says. It holds for the whole process, and is set before any thread starts.
namespace querist {

/// For text that is neither UTF-8 nor marked; empty for none. Throws InputError for a name that
/// ICU does not know.
void set_other_encoding(const std::string& name);
const std::string& other_encoding();

/// Whether `bytes` are text that needs no --encoding: UTF-8, or with a byte-order mark.
bool is_unicode_text(std::string_view bytes);

}  // namespace querist
