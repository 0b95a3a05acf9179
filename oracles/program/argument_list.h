#pragma once

#include <string>
#include <vector>

namespace querist {

/// As the exec functions take them, with a null at the end. `strings` must outlive it.
inline std::vector<char*> argument_list(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace querist
