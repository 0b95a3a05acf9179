#pragma once

#include <string>
#include <string_view>

namespace querist {

/// Throws InputError, which names the format, where `text` is a model in another tool's language.
/// Much of such a file would pass for features, and so give a wrong result with no word.
void refuse_unread_format(std::string_view text, const std::string& source);

/// read_text(), and then refuse_unread_format().
std::string read_model_text(const std::string& path);

}  // namespace querist
