// A status message travels in a header, where each byte outside printable ASCII takes three. By
// default nginx has 4 KB for all the headers of a reply, and resets the stream at more.

#include "querist/oracles/grpc/failure_status.h"

#include <cstddef>
#include <string>

#include "querist/proto/messages.h"

namespace querist {
namespace {

/// How many bytes from `first` on take at most `room` in a header.
template <typename Iterator>
std::size_t bytes_that_fit(Iterator first, Iterator last, std::size_t room) {
  std::size_t count = 0;
  for (; first != last; ++first, ++count) {
    const std::size_t width = *first >= ' ' && *first <= '~' && *first != '%' ? 1 : 3;
    if (width > room) break;
    room -= width;
  }
  return count;
}

}  // namespace

grpc::Status failure_status(grpc::StatusCode code, std::string_view message) {
  constexpr std::size_t kEachEnd = 1200;
  const std::string text = wire::as_utf8(message);
  const std::size_t start = bytes_that_fit(text.begin(), text.end(), kEachEnd);
  const std::size_t end = bytes_that_fit(text.rbegin(), text.rend(), kEachEnd);
  if (start + end >= text.size()) return {code, text};
  return {code, wire::as_utf8(text.substr(0, start) + " [...] " + text.substr(text.size() - end))};
}

}  // namespace querist
