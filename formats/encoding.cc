// Turns the bytes of a file, however it was saved, into UTF-8 with \n.

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "querist/formats/file.h"
#include "querist/formats/text.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

std::size_t line_at_end_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
}

std::string converted(std::string bytes, const char* encoding, const std::string& source) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error(fmt::format("{}: this system cannot read {}; save it as UTF-8", source, encoding));
  }
  std::string text;
  char* in = bytes.data();
  std::size_t in_left = bytes.size();
  for (bool is_stuck = false; in_left > 0 && !is_stuck;) {
    std::array<char, 1 << 14> buffer{};
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    is_stuck = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    text.append(buffer.data(), out);
  }
  iconv_close(converter);
  if (in_left > 0) {
    fail_at(source, line_at_end_of(text),
            "this is not text in UTF-8, UTF-16 or Windows-1252; save the file as UTF-8");
  }
  return text;
}

/// By the byte-order mark, or by the zero bytes that go with ASCII characters.
const char* wide_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  const std::string_view start = bytes.substr(0, 512);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) * 4 <= start.size()) return nullptr;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

void refuse_archives(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    fail_at(source, 0, "this is a workbook or an archive, not text; save the sheet as CSV");
  }
  if (bytes.starts_with("\x1f\x8b")) fail_at(source, 0, "this is compressed; unpack it first");
}

/// Also takes \r\r\n, which a file gets when it is converted for Windows twice.
void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("\r\n") || rest.starts_with("\r\r\n")) continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

std::string as_utf8(std::string text, const std::string& source) {
  std::size_t first_fault = std::string::npos;
  std::size_t faults = 0;
  std::size_t characters = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (static_cast<unsigned char>(text[i]) < 0x80) continue;
    if (const std::size_t length = character_length(std::string_view(text).substr(i))) {
      ++characters;
      i += length - 1;
    } else {
      ++faults;
      first_fault = std::min(first_fault, i);
    }
  }
  if (faults == 0) return text;
  // Windows-1252 forms a UTF-8 character only by rare chance.
  if (characters * 20 < faults) return converted(std::move(text), "CP1252", source);
  fail_at(source, line_at_end_of(std::string_view(text).substr(0, first_fault)),
          "this line is not UTF-8, though other text in the file is; save the file as UTF-8");
}

}  // namespace

std::string decoded_text(std::string bytes, const std::string& source) {
  refuse_archives(bytes, source);
  if (const char* wide = wide_encoding(bytes)) bytes = converted(std::move(bytes), wide, source);
  unify_line_ends(bytes);
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    fail_at(source, line_at_end_of(std::string_view(bytes).substr(0, zero)),
            "this is not text: it has a zero byte");
  }
  std::string text = as_utf8(std::move(bytes), source);
  if (text.starts_with("\ufeff")) text.erase(0, 3);
  if (text.ends_with('\x1a')) text.pop_back();  // DOS's end of file.
  return text;
}

}  // namespace querist
