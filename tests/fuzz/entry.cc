#include "fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const querist::Warnings unprinted;
  querist::fuzzing::try_input({data, size});
  return 0;
}
