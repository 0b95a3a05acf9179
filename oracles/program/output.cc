#include "querist/oracles/program/output.h"

#include <algorithm>

#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::program {
namespace {

constexpr std::size_t kNoteBytes = 300;
constexpr std::size_t kKeptBytes = 4096;
constexpr std::size_t kKeptAtEachEnd = std::size_t{1} << 18;
constexpr std::size_t kLastLines = 8;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// Drops ECMA-48 control sequences, which end in a byte from @ to ~.
std::string without_colours(std::string_view text) {
  std::string plain;
  for (std::size_t start = 0; (start = text.find("\x1b[")) != std::string_view::npos;) {
    plain += text.substr(0, start);
    text.remove_prefix(start + 2);
    while (!text.empty() && (text.front() < '@' || text.front() > '~')) text.remove_prefix(1);
    if (!text.empty()) text.remove_prefix(1);
  }
  return plain += text;
}

}  // namespace

std::string as_note(std::string_view line) {
  std::string note = without_colours(line);
  std::ranges::replace(note, '\t', ' ');
  note = std::string(trimmed(note));
  if (note.size() <= kNoteBytes) return printable(note);
  std::size_t end = kNoteBytes;
  while (end > kNoteBytes - 3 && continues_character(note[end])) --end;
  return printable(note.substr(0, end)) + "...";
}

void KeptStream::add(std::string_view bytes) {
  const std::size_t room = std::min(bytes.size(), kKeptAtEachEnd - start_.size());
  start_ += bytes.substr(0, room);
  end_ += bytes.substr(room);
  if (end_.size() > 2 * kKeptAtEachEnd) {
    end_.erase(0, end_.size() - kKeptAtEachEnd);
    has_gap_ = true;
  }
}

std::vector<std::string> KeptStream::lines() const {
  const std::string text = start_ + (has_gap_ ? "\n" : "") + end_;
  std::vector<std::string> kept;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = std::min(rest.find_first_of("\r\n"), rest.size());
    kept.push_back(without_colours(rest.substr(0, std::min(length, kKeptBytes))));
    rest.remove_prefix(
        std::min(length + (rest.substr(length).starts_with("\r\n") ? 2 : 1), rest.size()));
  }
  return kept;
}

void Output::add(std::string_view bytes, bool is_error_output) {
  tail_ += bytes.substr(bytes.size() - std::min(bytes.size(), kKeptBytes));
  tail_.erase(0, tail_.size() - std::min(tail_.size(), kKeptBytes));
  (is_error_output ? errors_ : results_).add(bytes);
}

std::string Output::last_words() const {
  std::string lines;
  std::string_view rest = tail_;
  for (std::size_t count = 0; count < kLastLines && !rest.empty();) {
    const std::size_t start = rest.rfind('\n') + 1;
    if (const std::string line = as_note(rest.substr(start)); !line.empty()) {
      lines.insert(0, "\n  " + line);
      ++count;
    }
    rest = rest.substr(0, start == 0 ? 0 : start - 1);
  }
  return lines.empty() ? "" : " Its last output:" + lines;
}

}  // namespace querist::program
