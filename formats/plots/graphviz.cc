#include "querist/formats/plots/graphviz.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

#include "querist/formats/escape.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

/// A nameless temporary file. Unlike a pipe it never fills, and raises no SIGPIPE.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view content = "") : file_(std::tmpfile()) {
    if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
        std::fflush(file_.get()) != 0 || lseek(descriptor(), 0, SEEK_SET) != 0) {
      throw Error(
          fmt::format("cannot write a temporary file for Graphviz: {}", std::strerror(errno)));
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::string content() const {
    std::string text;
    std::array<char, 4096> block{};
    for (ssize_t got = 0; (got = pread(descriptor(), block.data(), block.size(),
                                       static_cast<off_t>(text.size()))) > 0;) {
      text.append(block.data(), static_cast<std::size_t>(got));
    }
    return text;
  }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Closer> file_;
};

pid_t start_dot(const ScratchFile& input, const ScratchFile& output, const ScratchFile& messages) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
  std::string program = "dot";
  std::string format = "-Tsvg";
  const std::array<char*, 3> arguments = {program.data(), format.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, "dot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw Error(
        fmt::format("cannot run Graphviz's `dot` to draw the diagram: {}; install it (apt "
                    "install graphviz), or write the diagram as a .dot file",
                    std::strerror(error)));
  }
  return child;
}

}  // namespace

std::optional<std::string> graphviz_svg(std::string_view dot,
                                        const std::function<bool()>& should_stop) {
  const ScratchFile input(dot);
  const ScratchFile output;
  const ScratchFile messages;
  const pid_t child = start_dot(input, output, messages);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (should_stop()) kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  const std::string svg = output.content();
  const std::size_t start = svg.find("<svg");
  if (status == 0 && start != std::string::npos) return svg.substr(start);
  if (should_stop()) return std::nullopt;
  const std::string said = messages.content();
  throw Error(fmt::format(
      "Graphviz's `dot` failed: {}; write the diagram as a .dot file instead",
      said.empty() ? "it gave no picture" : printable(said.substr(0, said.find('\n')))));
}

}  // namespace querist
