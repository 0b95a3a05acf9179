#include "querist/oracles/grpc/runtime.h"

#include <google/protobuf/stubs/logging.h>
#include <grpc/grpc.h>
#include <grpc/support/log.h>

#include <cstdlib>

namespace querist {

void start_grpc_runtime() {
  if (std::getenv("GRPC_VERBOSITY") == nullptr) {
    gpr_set_log_function([](gpr_log_func_args* /*entry*/) {});
    google::protobuf::SetLogHandler(nullptr);
  }
  grpc_init();
}

}  // namespace querist
