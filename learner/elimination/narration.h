#pragma once

#include <functional>
#include <string>
#include <vector>

#include "querist/logic/concepts/version_space/tolerant_space.h"

// What a trace says of candidate elimination.
namespace querist::elimination {

using Explain = std::function<void(const std::string&)>;

/// "1 hypothesis", "about 1.20e9 hypotheses".
std::string hypotheses_text(const Count& count);

/// A line for S, one for each of the first members of G, and one for the size.
std::vector<std::string> boundary_lines(const TolerantSpace& space, const Listing& general);

/// Says, example by example, how each moves S or G. `space` is as it was before them.
void explain_examples(TolerantSpace space, std::span<const Example> examples,
                      const Explain& explain);

/// Why `question` is worth asking: where it departs from S, and how it splits the hypotheses.
std::string reason_for(const Instance& question, const TolerantSpace& space);

}  // namespace querist::elimination
