// It forks, since posix_spawn() can neither tie a child to its parent's life nor put a guard in
// between. The child is a copy of a process with threads, so it allocates nothing and takes no
// lock.

#include "querist/system/spawn.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <thread>

namespace querist {
namespace {

constexpr int kStatusOfLostProcess = W_EXITCODE(255, 0);

[[noreturn]] void throw_errno(int error) {
  throw std::system_error(error, std::generic_category());
}

/// As the exec functions take them, with a null at the end. `strings` must outlive it.
std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& variables) {
  std::vector<std::string> all = variables;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view variable = *inherited;
    const std::string_view start = variable.substr(0, variable.find('=') + 1);
    if (std::ranges::none_of(variables, [&](auto& own) { return own.starts_with(start); })) {
      all.emplace_back(variable);
    }
  }
  return all;
}

/// Gives each descriptor its place, and moves `report` past them. Returns whether all went well.
bool place_descriptors(std::vector<int>& descriptors, int& report, bool closes_others) {
  const int count = static_cast<int>(descriptors.size());
  const auto move_past = [count](int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, count);
  };
  report = move_past(report);
  for (int& descriptor : descriptors) {
    descriptor =
        move_past(descriptor == kNullDevice ? open("/dev/null", O_RDWR | O_CLOEXEC) : descriptor);
  }
  for (int place = 0; place < count; ++place) {
    if (dup2(descriptors[static_cast<std::size_t>(place)], place) < 0) return false;
  }
  if (!closes_others) return true;
  if (report != count) report = dup3(report, count, O_CLOEXEC);
  closefrom(count + 1);
  return true;
}

/// Makes the new process what `launch` asks for. Returns 0 or an errno.
int prepare_child(const Launch& launch, std::vector<int>& descriptors, int& report) {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  if (launch.is_detached) setsid();
  if (launch.dies_with_this_thread) prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (!place_descriptors(descriptors, report, launch.is_detached)) return errno;
  if (!launch.folder.empty() && chdir(launch.folder.c_str()) != 0) return errno;
  if (const int error = launch.last_step ? launch.last_step() : 0; error != 0) return error;
  sigset_t none;
  sigemptyset(&none);
  if (!launch.blocks_signals) sigprocmask(SIG_SETMASK, &none, nullptr);
  return 0;
}

/// A nameless temporary file. Unlike a pipe it never fills, and raises no SIGPIPE.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view content = "") : file_(std::tmpfile()) {
    if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
        std::fflush(file_.get()) != 0 || lseek(descriptor(), 0, SEEK_SET) != 0) {
      throw std::system_error(errno, std::generic_category(), "no temporary file can be written");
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

}  // namespace

std::string find_executable(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  const char* path = std::getenv("PATH");
  std::string_view folders = path != nullptr ? path : "/usr/bin:/bin";
  for (;;) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    std::string file = fmt::format("{}/{}", folder.empty() ? "." : folder, name);
    const bool is_folder = access((file + "/.").c_str(), F_OK) == 0;
    if (!is_folder && access(file.c_str(), X_OK) == 0) return file;
    if (folder.size() == folders.size()) return "";
    folders.remove_prefix(folder.size() + 1);
  }
}

pid_t spawn(const Launch& launch) {
  const std::string executable =
      launch.executable.empty() ? find_executable(launch.arguments.front()) : launch.executable;
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> variables = environment_with(launch.variables);
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(variables);
  std::vector<int> descriptors = launch.descriptors;
  std::array<int, 2> report{};  // Carries an errno back, or closes at the exec.
  if (pipe2(report.data(), O_CLOEXEC) != 0) throw_errno(errno);

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t process = fork();
  int error = process < 0 ? errno : 0;
  if (process == 0) {
    error = prepare_child(launch, descriptors, report[1]);
    if (error == 0 && execve(executable.c_str(), argv.data(), envp.data()) != 0) error = errno;
    _exit(write(report[1], &error, sizeof error) < 0 ? 2 : 1);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  close(report[1]);
  while (read(report[0], &error, sizeof error) < 0 && errno == EINTR) {
  }
  close(report[0]);
  if (error == 0) return process;
  if (process > 0) wait_for(process);
  throw_errno(error);
}

int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) return kStatusOfLostProcess;
  }
  return status;
}

HelperOutput run_helper(const std::vector<std::string>& arguments, std::string_view input,
                        const std::function<bool()>& should_stop) {
  const ScratchFile given(input);
  const ScratchFile output;
  const ScratchFile errors;
  const pid_t helper =
      spawn({.arguments = arguments,
             .descriptors = {given.descriptor(), output.descriptor(), errors.descriptor()},
             .dies_with_this_thread = true});
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(helper, &status, WNOHANG)) != helper;) {
    if (ended < 0) throw std::system_error(errno, std::generic_category(), "its end is not known");
    if (should_stop && should_stop()) kill(helper, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return {status, output.content(), errors.content()};
}

}  // namespace querist
