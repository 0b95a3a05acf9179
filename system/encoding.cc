// Turns the bytes of a file into UTF-8 with \n. ICU does the decoding, and nothing is guessed.

#include "querist/system/encoding.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

#include "querist/logic/error.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

std::string& given_encoding() {
  static std::string name;
  return name;
}

/// Null where there is no byte-order mark.
const char* marked_encoding(std::string_view bytes) {
  constexpr std::size_t kLongestMark = 4;
  UErrorCode status = U_ZERO_ERROR;
  const std::string start(bytes.substr(0, kLongestMark));
  const char* name =
      ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), nullptr, &status);
  return name != nullptr && std::string_view(name).starts_with("UTF-") ? name : nullptr;
}

struct DecodedStart {
  std::string text;  ///< Up to the first byte that is not text in the encoding.
  bool is_whole = false;
  bool has_zero = false;  ///< That byte is a zero, as in UTF-16 or in what is no text.
};

DecodedStart converted(std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text;
  text.reserve(bytes.size() + (bytes.size() / 4));
  std::array<char, 1 << 14> buffer{};
  std::array<UChar, 1 << 10> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  const char* in = bytes.data();
  do {
    status = U_ZERO_ERROR;
    char* out = buffer.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &out, buffer.data() + buffer.size(), &in,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_written,
                   pivot.data() + pivot.size(), 0, 1, &status);
    text.append(buffer.data(), out);
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  const std::size_t zero = text.find('\0');
  if (zero != std::string::npos) text.resize(zero);
  return {std::move(text), U_SUCCESS(status) != 0 && zero == std::string::npos,
          zero != std::string::npos};
}

void refuse_archives(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    fail_at(source, 0,
            "this is a workbook or an archive, not text; save the sheet as CSV, or as a workbook "
            "whose name ends in .xlsx");
  }
  if (bytes.starts_with("\x1f\x8b")) fail_at(source, 0, "this is compressed; unpack it first");
}

/// Also takes \r\r\n, which a file gets when it is converted for Windows twice.
void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    const bool is_return = text[i] == '\r';
    if (is_return && (text.compare(i, 2, "\r\n") == 0 || text.compare(i, 3, "\r\r\n") == 0))
      continue;
    text[kept++] = is_return ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

void set_other_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer known(ucnv_open(name.c_str(), &status));
  if (U_FAILURE(status) != 0 && !name.empty()) {
    throw InputError(shown(name) +
                     " is no known encoding; names are such as windows-1252, windows-1251, "
                     "shift_jis and utf-16le");
  }
  given_encoding() = name;
}

const std::string& other_encoding() { return given_encoding(); }

bool is_unicode_text(std::string_view bytes) {
  return marked_encoding(bytes) != nullptr || converted(bytes, "UTF-8").is_whole;
}

std::string decoded_text(std::string bytes, const std::string& source) {
  refuse_archives(bytes, source);
  // ASCII is UTF-8 already, and a large table is spared a copy.
  if (std::ranges::any_of(bytes, [](char c) { return static_cast<signed char>(c) <= 0; })) {
    const char* marked = marked_encoding(bytes);
    std::string encoding = marked != nullptr ? marked : "UTF-8";
    if (!other_encoding().empty() && !is_unicode_text(bytes)) encoding = other_encoding();
    auto [text, is_whole, has_zero] = converted(bytes, encoding);
    if (!is_whole) {
      unify_line_ends(text);
      const std::string naming = fmt::format("name the file's encoding, as in --encoding {}, or ",
                                             has_zero ? "utf-16le" : "windows-1252");
      fail_at(
          source, static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1,
          fmt::format(
              "this line is not {} text{}; {}save the file as UTF-8 (in Excel, as \"CSV UTF-8\")",
              encoding, has_zero ? ": it has a zero byte" : "", marked != nullptr ? "" : naming));
    }
    bytes = std::move(text);
  }
  unify_line_ends(bytes);
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // DOS's end of file.
  return bytes;
}

}  // namespace querist
