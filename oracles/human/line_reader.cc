#include "querist/oracles/human/line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <cerrno>

namespace querist {
namespace {

constexpr int kInputPollMilliseconds = 30;
constexpr std::size_t kLongestLine = 4096;

}  // namespace

std::optional<std::string> LineReader::next(const std::function<bool()>& is_wanted) {
  is_at_end_ = false;  // A terminal can go on after Ctrl-D.
  while (is_wanted()) {
    const std::size_t end = unread_.find('\n');
    if (end != std::string::npos || (is_at_end_ && !unread_.empty())) {
      std::string line = unread_.substr(0, std::min(end, kLongestLine));
      unread_.erase(0, end == std::string::npos ? end : end + 1);
      is_at_end_ = false;
      return boost::algorithm::trim_copy(line);
    }
    if (is_at_end_) break;
    if (unread_.size() > kLongestLine) unread_.resize(kLongestLine);
    read_some();
  }
  return std::nullopt;
}

void LineReader::read_some() {
  pollfd input{descriptor_, POLLIN, 0};
  if (::poll(&input, 1, kInputPollMilliseconds) <= 0) return;
  std::array<char, kLongestLine> bytes{};
  const ssize_t count = ::read(descriptor_, bytes.data(), bytes.size());
  if (count > 0) {
    unread_.append(bytes.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
    is_at_end_ = true;
  }
}

}  // namespace querist
