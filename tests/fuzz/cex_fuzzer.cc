#include "table_checks.h"

void querist::fuzzing::try_input(std::string_view bytes) { try_table(bytes, "input.cex", {}); }
