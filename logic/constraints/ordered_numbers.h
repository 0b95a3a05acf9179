#pragma once

#include "querist/logic/feature.h"

namespace querist {

/// Each nominal feature whose values are ascending whole numbers becomes ordinal. Instances and
/// constraints keep their meaning.
Schema with_numbers_ordered(Schema schema);

}  // namespace querist
