#include "querist/cli/command.h"

namespace querist::cli {
namespace {

const Registration<CommandInfo> kConceptsGroup({
    .path = "concepts",
    .summary = "See what labelled examples imply: generalisations, lattices, coverage and bias",
    .example = "querist concepts lgg examples/dolphins/dolphins.csv --label dolphin",
});

}  // namespace
}  // namespace querist::cli
