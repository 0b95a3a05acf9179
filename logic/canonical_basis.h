#pragma once

#include "querist/logic/horn/horn.h"

namespace querist {

/// The canonical (Duquenne-Guigues) basis of `theory`, shorter premises first. Equivalent theories
/// have the same one, and no equivalent theory has fewer rules. A conclusion holds all that its
/// premise implies and does not contain; `false` counts as implying everything.
HornTheory canonical_basis(const HornTheory& theory);

/// The same rules in the same order, each cut down to the conditions and conclusions that it needs
/// given the others. The result is equivalent to `basis`, which must have no redundant rule.
HornTheory shortened(const HornTheory& basis);

}  // namespace querist
