#include "querist/cli/learn/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist::cli {

bool can_redraw_a_line() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void ProgressLine::on_asking(Session& session) {
  constexpr std::chrono::milliseconds kInterval(50);
  const auto now = std::chrono::steady_clock::now();
  if (is_shown_ && now - drawn_ < kInterval) return;
  drawn_ = now;
  is_shown_ = true;
  const QueryCounts counts = session.counts();
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - start_).count();
  // Wrapping is off while the line is drawn, so that a narrow terminal does not scroll.
  fmt::print(stderr, "\r\033[?7l{} asked, {} saved; {}; {}:{:02}\033[K\033[?7h",
             counted(counts.asked(), "question"), counts.remembered + counts.deduced,
             printable(session.learner().progress()), seconds / 60, seconds % 60);
}

void ProgressLine::clear() {
  if (is_shown_) std::fputs("\r\033[K", stderr);
  is_shown_ = false;
}

}  // namespace querist::cli
