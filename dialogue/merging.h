#pragma once

#include <functional>
#include <string>
#include <vector>

namespace querist {

/// Makes the store `out` from the answers that stand in the stores at `paths`, which stay as they
/// are. It resumes as the first of them does. Each answer has a giver: where it had none, or where
/// one name is in several stores, the store's name is added. Throws InputError where `out` exists
/// or the features differ, and then makes nothing.
void merge_stores(const std::string& out, const std::vector<std::string>& paths,
                  const std::function<void(const std::string&)>& warn);

}  // namespace querist
