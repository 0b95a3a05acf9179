#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include "querist/cli/command.h"
#include "querist/logic/error.h"

namespace {

int fail(const char* message, int code) noexcept {
  std::fprintf(stderr, "querist: %s\n", message);
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes becomes a failed write, like a full disk.
  try {
    const int code = querist::cli::run_command_line({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw querist::Error(fmt::format("cannot write the output: {}", std::strerror(errno)));
    }
    return code;
  } catch (const querist::InputError& error) {
    return fail(error.what(), querist::cli::kExitBadInput);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", querist::cli::kExitFailure);
  } catch (const std::exception& error) {
    return fail(error.what(), querist::cli::kExitFailure);
  }
}
