#pragma once

#include <string>

#include "querist/logic/table.h"

namespace querist {

/// CSV with each row's name, values and label, and in a last column its note on the label.
std::string labelled_table_csv(const Table& table);

}  // namespace querist
