#include "fuzzing.h"
#include "querist/terms/prolog.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  const auto term = parsed(bytes, [](auto text) { return read_term(text); });
  if (!term) return;
  const std::string text = to_text(*term);
  require(to_text(read_term(text)) == text, "it comes back");
}
