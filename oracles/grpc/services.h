#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>
#include <string>
#include <vector>

#include "querist/oracles/grpc/request_ledger.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

struct NamedService {
  std::string name;  ///< "querist.v1.OracleInfo"
  std::unique_ptr<grpc::Service> service;
};

/// The services that `served` can answer. `ledger` must outlive them. Unless `token` is
/// empty, every call must bear it.
std::vector<NamedService> services_of(Oracle served, RequestLedger& ledger,
                                      const std::string& token);

}  // namespace querist
