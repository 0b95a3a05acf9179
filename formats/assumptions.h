#pragma once

#include <string>

namespace querist {

/// An entry of Guarantee::assumes as a clause for people. The entries themselves keep the terms of
/// the field, since programs and stored results rely on them.
std::string assumption_in_words(const std::string& assumption);

}  // namespace querist
