#include "querist/oracles/grpc/connection.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <random>

#include "querist/oracles/grpc/channel.h"
#include "querist/oracles/grpc/replies.h"

namespace querist {
namespace {

// All in seconds.
constexpr double kPatienceAtStart = 2;
constexpr double kPatienceInRun = 30;
constexpr double kEndlessPatience = 1e9;
constexpr double kSetupTimeout = 30;
constexpr double kLeastSetupTimeout = 5;  // A short --timeout is not meant for connecting.
constexpr double kCourtesyTimeout = 1;    // For a call that the run can do without.
constexpr double kQuestionTimeout = 24 * 3600;
constexpr double kFirstBackoff = 0.02;
constexpr double kLongestBackoff = 1;
constexpr double kHandshake = 0.2;

constexpr std::string_view kDescribeCall = "the call Describe";

Connection::Deadline in_seconds(double seconds) {
  return std::chrono::system_clock::now() + std::chrono::duration_cast<std::chrono::milliseconds>(
                                                std::chrono::duration<double>(seconds));
}

/// Whether the oracle or the way to it went away. gRPC has several words for that: a proxy resets
/// the stream, and a server that shuts down cancels it.
bool is_transient(const grpc::Status& status) {
  switch (status.error_code()) {
    case grpc::UNAVAILABLE:
    case grpc::CANCELLED: return true;
    case grpc::INTERNAL: return status.error_message().starts_with("Received RST_STREAM");
    case grpc::UNKNOWN: return status.error_message() == "Stream removed";
    default: return false;
  }
}

/// Sleeps for half of `seconds` to all of it, so that many callers don't return in step.
void back_off(double seconds, const std::stop_token& cancellation) {
  std::random_device entropy;
  const std::chrono::duration<double> pause(
      std::uniform_real_distribution<double>(seconds / 2, seconds)(entropy));
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, cancellation, pause, [] { return false; });
}

}  // namespace

Connection::Connection(const Address& address, ClientOptions options, bool wants_attributes)
    : options_(std::move(options)), wants_attributes_(wants_attributes) {
  require_safe_to_connect(address, options_.security);
  if (options_.name.empty()) options_.name = address.text();
  channel_ = open_channel(address, options_);
  info_ = v1::OracleInfo::NewStub(channel_);

  const double patience = options_.retry_for.value_or(kPatienceAtStart);
  const grpc::Status status = persist(
      [&](Deadline /*overall*/) {
        return call(*info_, &v1::OracleInfo::Stub::Describe, {}, described_, setup_deadline());
      },
      Deadline::max(), patience, {});
  if (is_transient(status)) {
    throw OracleError(
        fmt::format("cannot reach the oracle {}: {}. Check that it runs there, and {}",
                    options_.name, printable(status),
                    address.uses_tls ? "--tls-ca, --tls-cert and the name in its certificate"
                                     : "write grpcs:// if it uses TLS"));
  }
  if (!status.ok()) fail(std::string(kDescribeCall), status);
  try {
    description_ = wire::read_description(described_);
  } catch (const wire::Malformed& error) {
    reject(std::string(kDescribeCall), error.what());
  }
  is_described_ = true;
  if (address.endpoints.size() > 1) compare_replicas(address);
}

std::vector<Example> Connection::fetch_pool() const {
  const std::string subject = "the call ListPool";
  std::vector<Example> pool;
  while (pool.size() < described_.pool_size()) {
    v1::ListPoolRequest request;
    request.set_offset(pool.size());
    v1::ListPoolResponse page;
    const grpc::Status status = persist(
        [&](Deadline /*overall*/) {
          return call(*info_, &v1::OracleInfo::Stub::ListPool, request, page, setup_deadline());
        },
        Deadline::max(), patience_in_run(), {});
    if (!status.ok()) fail(subject, status);
    const std::size_t reached = pool.size() + static_cast<std::size_t>(page.examples_size());
    if (reached == pool.size() || reached > described_.pool_size()) {
      reject(subject,
             fmt::format("it gave {} rows of a pool of {}", reached, described_.pool_size()));
    }
    try {
      for (const v1::Example& row : page.examples()) {
        pool.push_back({.instance = wire::read(row.instance(), description_.schema),
                        .name = row.name(),
                        .note = row.note()});
      }
    } catch (const wire::Malformed& error) {
      reject(subject, fmt::format("row {}: {}", pool.size() + 1, error.what()));
    }
  }
  return pool;
}

void Connection::authorise(grpc::ClientContext& context) const {
  const std::string& token = options_.security.token;
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
  if (wants_attributes_) context.AddMetadata(wire::kFeaturesKey, wire::kAttributesValue);
}

void Connection::ask(QuestionKind kind, const Subject& subject, const Request& request,
                     const Attempt& attempt) const {
  // Whoever answers on a new connection may be another oracle.
  bool is_confirmed = channel_->GetState(false) == GRPC_CHANNEL_READY;
  bool was_sent = false;
  const auto confirmed_attempt = [&](Deadline deadline) {
    if (!std::exchange(is_confirmed, false)) {
      grpc::Status status = confirm_identity(deadline, request.cancellation);
      if (!status.ok()) return status;
    }
    if (std::exchange(was_sent, true) && request.retries != nullptr) ++*request.retries;
    return attempt(deadline);
  };
  const grpc::Status status =
      persist(confirmed_attempt, question_deadline(), patience_in_run(), request.cancellation);
  if (status.ok()) return;

  const bool is_cancelled = request.cancellation.stop_requested();
  if (was_sent && (is_cancelled || status.error_code() == grpc::DEADLINE_EXCEEDED)) cancel(request);
  if (is_cancelled) throw Interrupted("The question was cancelled.");
  if (status.error_code() == grpc::ABORTED) throw Interrupted(printable(status));
  if (status.error_code() == grpc::UNIMPLEMENTED) {
    throw Unsupported(
        kind, fmt::format("the oracle {} answers no {} questions", options_.name, name_of(kind)));
  }
  if (status.error_code() == grpc::NOT_FOUND) confirm_identity(in_seconds(kCourtesyTimeout), {});
  fail(subject(), status);
}

void Connection::reject(const std::string& subject, std::string_view fault) const {
  throw OracleError(fmt::format(
      "the oracle {} broke the contract on {}: {}. Mend it, and try it with `querist check-oracle`",
      options_.name, subject, fault));
}

grpc::Status Connection::persist(const Attempt& attempt, Deadline deadline, double patience,
                                 const std::stop_token& cancellation) const {
  std::optional<Deadline> give_up;
  double backoff = kFirstBackoff;
  while (!cancellation.stop_requested()) {
    const Deadline long_enough = in_seconds(std::max(patience, kPatienceInRun));
    grpc::Status status = attempt(deadline);
    if (!is_transient(status)) return status;
    // An attempt that the oracle worked on for long ends one outage, and its failure starts
    // another.
    const Deadline now = std::chrono::system_clock::now();
    if (!give_up || now > long_enough) give_up = in_seconds(patience);
    if (now >= std::min(*give_up, deadline)) return status;

    back_off(backoff, cancellation);
    const bool was_brief = backoff < kLongestBackoff;
    backoff = std::min(2 * backoff, kLongestBackoff);
    if (was_brief && backoff == kLongestBackoff && is_described_ && options_.on_outage) {
      options_.on_outage(fmt::format("the oracle {} is unavailable; trying again", options_.name));
    }
    if (cancellation.stop_requested()) break;
    if (options_.revive_child) options_.revive_child();
    // gRPC makes headway with a connection only while some thread waits on it.
    channel_->WaitForConnected(in_seconds(kHandshake));
  }
  return grpc::Status::CANCELLED;
}

grpc::Status Connection::confirm_identity(Deadline deadline,
                                          const std::stop_token& cancellation) const {
  v1::DescribeResponse now;
  grpc::Status status =
      call(*info_, &v1::OracleInfo::Stub::Describe, {}, now, deadline, cancellation);
  if (status.ok()) require_same(now, "the one that answers now");
  return status;
}

void Connection::require_same(const v1::DescribeResponse& other,
                              const std::string& other_name) const {
  std::optional<std::string> difference;
  try {
    difference = schema_difference(description_.schema, "the one that answered first",
                                   wire::read(other.features()), other_name);
  } catch (const wire::Malformed& error) {
    reject(std::string(kDescribeCall), error.what());
  }
  if (!difference && other.oracle_id() != described_.oracle_id()) {
    difference = fmt::format(R"(the id is "{}" in the one that answered first but "{}" in {})",
                             described_.oracle_id(), other.oracle_id(), other_name);
  }
  if (!difference) return;
  throw OracleError(fmt::format("another oracle answers at {}: {}. Serve the same one there",
                                options_.name, *difference));
}

void Connection::compare_replicas(const Address& address) const {
  for (const Endpoint& endpoint : address.endpoints) {
    const Address replica{.endpoints = {endpoint}, .uses_tls = address.uses_tls};
    v1::OracleInfo::Stub stub(open_channel(replica, options_));
    v1::DescribeResponse other;
    // One that is down is no error: gRPC leaves it out until it is back.
    if (call(stub, &v1::OracleInfo::Stub::Describe, {}, other, in_seconds(kCourtesyTimeout)).ok()) {
      require_same(other, endpoint.text());
    }
  }
}

void Connection::cancel(const Request& request) const {
  if (!wire::has_capability(described_, v1::CAPABILITY_CANCEL)) return;
  v1::CancelRequest message;
  message.set_request_id(request.id);
  v1::CancelResponse ignored;
  call(*info_, &v1::OracleInfo::Stub::Cancel, message, ignored, in_seconds(kCourtesyTimeout));
}

Connection::Deadline Connection::setup_deadline() const {
  if (options_.revive_child) return Deadline::max();
  return in_seconds(std::max(options_.timeout.value_or(kSetupTimeout), kLeastSetupTimeout));
}

Connection::Deadline Connection::question_deadline() const {
  if (options_.timeout) return in_seconds(*options_.timeout);
  if (description_.is_person || options_.revive_child) return Deadline::max();
  return in_seconds(kQuestionTimeout);
}

double Connection::patience_in_run() const {
  return options_.retry_for.value_or(description_.is_person ? kEndlessPatience : kPatienceInRun);
}

std::string Connection::printable(const grpc::Status& status) const {
  std::string text = wire::as_utf8(status.error_message());
  if (text.empty()) return fmt::format("gRPC status {}", static_cast<int>(status.error_code()));
  const auto steers_terminal = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  std::ranges::replace_if(text, steers_terminal, '?');
  // An oracle may quote the request's headers in its error.
  const std::string& token = options_.security.token;
  constexpr std::string_view kMask = "[token]";
  for (std::size_t at = 0; !token.empty() && (at = text.find(token, at)) != std::string::npos;
       at += kMask.size()) {
    text.replace(at, token.size(), kMask);
  }
  return text;
}

void Connection::fail(const std::string& subject, const grpc::Status& status) const {
  const std::string cause = printable(status);
  const std::string oracle = "the oracle " + options_.name;
  if (is_transient(status)) {
    throw OracleError(fmt::format(
        "{} became unavailable on {} and did not come back ({}). Start it again and resume; "
        "--retry-for sets how long to wait",
        oracle, subject, cause));
  }
  if (options_.revive_child) {
    if (status.error_code() == grpc::FAILED_PRECONDITION) throw InputError(cause);
    if (status.error_code() == grpc::UNKNOWN) throw OracleError(cause);
  }
  switch (status.error_code()) {
    case grpc::DEADLINE_EXCEEDED:
      throw OracleError(
          fmt::format("{} did not answer {} before the deadline; allow it longer with --timeout",
                      oracle, subject));
    case grpc::UNAUTHENTICATED:
      throw OracleError(
          fmt::format("{} refused {}: {}. Give its token with --token-file or $QUERIST_TOKEN",
                      oracle, subject, cause));
    case grpc::UNIMPLEMENTED:
      throw OracleError(
          fmt::format("{} lacks {} of querist.v1.OracleInfo; check the address", oracle, subject));
    case grpc::INVALID_ARGUMENT:
      throw RequestRefused(fmt::format("{} refused {}: {}", oracle, subject, cause));
    default: throw OracleError(fmt::format("{} failed on {}: {}", oracle, subject, cause));
  }
}

}  // namespace querist
