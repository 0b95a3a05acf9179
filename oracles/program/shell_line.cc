#include "querist/oracles/program/shell_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <filesystem>
#include <fstream>

#include "querist/formats/json.h"
#include "querist/oracles/program/named_paths.h"
#include "querist/system/escape.h"
#include "querist/system/spawn.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr std::string_view kScratchVariable = "QUERIST_SCRATCH";

/// Gathers the words of a line, and what they need before them.
class ShellWriter {
 public:
  std::string word(std::string_view text) {
    std::string written;
    std::string plain;
    const auto add = [&](std::string_view piece) {
      if (!plain.empty()) written += command_text({std::exchange(plain, "")});
      written += piece;
    };
    while (!text.empty()) {
      const std::string_view character =
          text.substr(0, std::max<std::size_t>(character_length(text), 1));
      text.remove_prefix(character.size());
      if (character.front() == kScratchMark) {
        has_scratch = true;
        add(fmt::format("\"${}\"", kScratchVariable));
      } else if (character == "\n") {
        // A command's output loses the line ends that it ends in, hence the dot.
        has_line_end_ = true;
        add(R"("${nl%.}")");
      } else if (printable(character) != character) {
        for (const char byte : character)
          add(fmt::format(R"sh("$(printf '\{:03o}')")sh", byte & 0xff));
      } else {
        plain += character;
      }
    }
    add("");
    return written.empty() ? "''" : written;
  }

  std::string command(const std::vector<std::string>& arguments) {
    std::vector<std::string> words;
    for (const std::string& argument : arguments) words.push_back(word(argument));
    // Or the shell would set a variable.
    if (words.front() == arguments.front() && words.front().find('=') != std::string::npos &&
        !words.front().starts_with('-')) {
      words.front() = "'" + words.front() + "'";
    }
    return joined(words, " ");
  }

  [[nodiscard]] std::string finished(const std::string& line) const {
    std::string start = has_line_end_ ? R"(nl=$(printf '\n.'); )" : "";
    if (has_scratch) {
      start += fmt::format(R"sh(export {0}="$(mktemp -d)"; trap 'rm -rf "${0}"' EXIT; )sh",
                           kScratchVariable);
    }
    return start.empty() ? line : "(" + start + line + ")";
  }

  bool has_scratch = false;

 private:
  bool has_line_end_ = false;
};

/// Whether the command, or the start of a file that it names, speaks of the scratch folder.
bool mentions_scratch(const ProgramOptions& options) {
  constexpr std::size_t kLookedAt = std::size_t{1} << 16;
  return std::ranges::any_of(program::words_in(options.command, {}), [&](const std::string& word) {
    std::error_code error;
    const std::string path = word == options.command.front() ? find_executable(word) : word;
    std::string start;
    if (std::filesystem::is_regular_file(path, error) && !word.starts_with("/dev/") &&
        !word.starts_with("/proc/")) {
      start.resize(kLookedAt);
      std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return (word + start).find(kScratchVariable) != std::string::npos;
  });
}

}  // namespace

std::string shell_line(const std::vector<std::string>& arguments) {
  ShellWriter writer;
  return writer.finished(writer.command(arguments));
}

ShellLines::ShellLines(const ProgramOptions& options)
    : command_(options),
      schema_(options.schema),
      needs_input_(!command_.unused_features().empty()),
      knows_scratch_(mentions_scratch(options)) {}

std::string ShellLines::written(const Instance& instance, bool has_input,
                                std::string_view ending) const {
  ShellWriter writer;
  writer.has_scratch = knows_scratch_;
  std::string line;
  if (const auto file = command_.filled_file(instance)) {
    line = file->text.ends_with('\n') ? R"(printf '%s\n')" : "printf %s";
    for (std::string_view rest = file->text; !rest.empty();) {
      const std::size_t length = file->text.ends_with('\n') ? rest.find('\n') : rest.size();
      line += " " + writer.word(rest.substr(0, length));
      rest.remove_prefix(std::min(length + 1, rest.size()));
    }
    line += fmt::format(" >{}; ", writer.word(file->path));
  }
  if (has_input) {
    line += fmt::format(R"(printf '%s\n' {} | )",
                        writer.word(trimmed(json_line(to_json(instance, schema_)))));
  }
  line += writer.command(command_.filled(instance));
  return writer.finished(line.append(ending));
}

std::string ShellLines::line(const Instance& instance, bool reads_input) const {
  return written(instance, reads_input || needs_input_, "");
}

std::string ShellLines::bare_line(const Instance& instance, std::string_view ending) const {
  return written(instance, false, ending);
}

}  // namespace querist
