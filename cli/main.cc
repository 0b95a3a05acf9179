#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include "querist/cli/command.h"
#include "querist/logic/error.h"
#include "querist/logic/setting_names.h"

namespace {

constexpr querist::SettingNames kNamesOnTheCommandLine{
    .examples = "--examples",
    .background = "--background",
    .pool = "--pool",
    .store = "--answers",
    .repeat = "--repeat",
    .assumed_noise = "--assume-noise",
    .repeat_in_sampling = "--sample-repeat",
    .strength = "--strength",
    .exhaustive = "--exhaustive",
    .distribution = "--distribution",
    .tolerance = "--tolerate",
    .internal_disjunction = "--language internal-disjunction",
    .most_search = "--max-search",
    .any_learner = "`querist learn`",
    .constraint_learner = "`querist learn constraints`",
    .horn_learner = "`querist learn horn`",
    .candidate_elimination = "`querist learn candidate-elimination`",
    .basis = "`querist basis`",
    .oracle_check = "`querist check-oracle`"};

int fail(const char* message, int code) noexcept {
  std::fprintf(stderr, "querist: %s\n", message);
  return code;
}

/// The next file to be opened, such as a store, would take the place of a closed stream. Messages
/// to a closed stderr go nowhere, but a result that is lost stays an error.
void plug_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

int main(int argc, char** argv) {
  plug_closed_streams();
  querist::setting_names() = kNamesOnTheCommandLine;
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes becomes a failed write, like a full disk.
  std::signal(SIGCHLD, SIG_DFL);  // A parent that ignores it would hide how each child ends.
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
