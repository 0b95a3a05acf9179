#include "querist/oracles/program/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "querist/oracles/interfaces/oracle.h"
#include "querist/oracles/program/guard.h"
#include "querist/oracles/program/sandbox.h"
#include "querist/oracles/program/strays.h"
#include "querist/system/folders.h"
#include "querist/system/spawn.h"

namespace querist::program {
namespace {

namespace asio = boost::asio;
using Descriptor = asio::posix::stream_descriptor;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kLongestLine = std::size_t{1} << 20;
constexpr std::size_t kLongestWholeOutput = std::size_t{1} << 26;
constexpr std::size_t kChunkBytes = std::size_t{1} << 16;
// Enough to empty the largest pipe, yet an end where some other process goes on writing to it.
constexpr std::size_t kMostReadyChunks = 64;
constexpr double kGoodbyeSeconds = 1;
constexpr double kLongestTimeoutSeconds = 1e9;  // More would overflow the clock.

[[noreturn]] void throw_system_failure(std::string_view action) {
  throw Error(
      fmt::format("cannot {} for the program: {}", action, std::generic_category().message(errno)));
}

void connect_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_failure("open a pipe");
  reader.assign(ends[0]);
  writer.assign(ends[1]);
}

void connect_sockets(Descriptor& one, Descriptor& other) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_failure("open a socket");
  }
  one.assign(ends[0]);
  other.assign(ends[1]);
}

}  // namespace

/// The guard of one run, with the run's scratch folder.
class GuardedRun {
 public:
  /// Throws std::system_error if the program cannot start.
  GuardedRun(std::vector<std::string> arguments, std::vector<int> descriptors,
             const Sandbox* sandbox, const std::optional<FilledFile>& file)
      : scratch_(make_private_folder(temporary_folder(), "querist-run-")),
        variable_("QUERIST_SCRATCH=" + scratch_) {
    try {
      const auto placed = [this](std::string text) {
        boost::algorithm::replace_all(text, std::string(1, kScratchMark), scratch_);
        return text;
      };
      for (std::string& argument : arguments) argument = placed(argument);
      if (file && !(std::ofstream(placed(file->path), std::ios::binary)
                    << placed(file->text) << std::flush)) {
        throw_system_failure("write the file");
      }
      std::optional<PrivateView> view;
      const auto first = static_cast<int>(descriptors.size());
      if (sandbox != nullptr) {
        const std::vector<int>& namespaces =
            view.emplace(sandbox->mounts_with(scratch_)).namespaces();
        descriptors.insert(descriptors.end(), namespaces.begin(), namespaces.end());
      }
      // The guard stays outside, where the scratch folder is.
      const auto last_step = [&] {
        const int error = become_guard(scratch_.c_str());
        return error == 0 && view ? view->enter(first) : error;
      };
      // Away from the terminal, so that Ctrl-C is never taken for a crash of the program.
      guard_ = spawn({.arguments = std::move(arguments),
                      .descriptors = std::move(descriptors),
                      .variables = {variable_},
                      .is_detached = true,
                      .last_step = last_step});
    } catch (...) {
      std::error_code ignored;
      std::filesystem::remove_all(scratch_, ignored);
      throw;
    }
  }
  GuardedRun(const GuardedRun&) = delete;
  GuardedRun& operator=(const GuardedRun&) = delete;

  /// Waits for the guard, and does its work if somebody killed it.
  ~GuardedRun() {
    siginfo_t end{};
    while (waitid(P_PID, static_cast<id_t>(guard_), &end, WEXITED | WNOWAIT) < 0 &&
           errno == EINTR) {
    }
    try {
      if (end.si_code == CLD_KILLED || end.si_code == CLD_DUMPED) {
        kill_strays(guard_, variable_);
        run_helper({"/bin/sh", "-c", kRemoveFolder, scratch_}, "");
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the folder then stays.
    }
    wait_for(guard_);
  }

  [[nodiscard]] const std::string& scratch() const { return scratch_; }

 private:
  std::string scratch_;
  std::string variable_;
  pid_t guard_ = 0;
};

Event event_of(int status) {
  return WIFSIGNALED(status) ? Event{Event::Kind::kSignalled, WTERMSIG(status)}
                             : Event{Event::Kind::kExited, WEXITSTATUS(status)};
}

class Process::Running {
 public:
  Running(std::vector<std::string> arguments, bool is_conversation, const Sandbox* sandbox,
          const std::optional<FilledFile>& file)
      : is_conversation_(is_conversation) {
    Descriptor stdout_end(io_);
    Descriptor stderr_end(io_);
    Descriptor guard_end(io_);
    connect_pipe(stdin_end_, stdin_);
    connect_pipe(stdout_.descriptor, stdout_end);
    connect_pipe(stderr_.descriptor, stderr_end);
    connect_sockets(socket_, guard_end);
    try {
      guard_.emplace(std::move(arguments),
                     std::vector{stdin_end_.native_handle(), stdout_end.native_handle(),
                                 stderr_end.native_handle(), guard_end.native_handle()},
                     sandbox, file);
    } catch (const std::system_error& error) {
      end_ = Event{Event::Kind::kNotStarted, error.code().value()};
      return;
    }

    keep_reading(stdout_);
    keep_reading(stderr_);
    asio::async_read(socket_, asio::buffer(&wait_status_, sizeof wait_status_),
                     [this](boost::system::error_code error, std::size_t /*size*/) {
                       end_ = error ? Event{} : event_of(wait_status_);
                     });
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { shutdown(socket_.native_handle(), SHUT_WR); }

  void write(const std::string& input) {
    const auto text = std::make_shared<std::string>(input);
    asio::async_write(stdin_, asio::buffer(*text), [this, text](auto /*error*/, std::size_t size) {
      written_ += size;
      if (!is_conversation_) close_input();
    });
  }

  void close_input() { stdin_.close(); }

  Event wait(std::optional<double> timeout_seconds, const std::stop_token& cancellation) {
    const std::stop_callback wake_up(cancellation, [this] { asio::post(io_, [] {}); });
    const std::chrono::duration<double> allowed(
        std::min(timeout_seconds.value_or(kLongestTimeoutSeconds), kLongestTimeoutSeconds));
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed);
    for (;;) {
      if (end_) read_what_is_ready();
      if (std::optional<std::string> line = take_line()) {
        return {.kind = Event::Kind::kLine, .line = std::move(*line)};
      }
      if (end_) return *end_;
      throw_if_cancelled(cancellation);
      if (Clock::now() >= deadline) return {Event::Kind::kTimedOut};
      io_.run_one_until(deadline);
    }
  }

  const std::string& unread_lines() {
    read_what_is_ready();
    return lines_;
  }

  [[nodiscard]] bool has_crashed() const { return end_ && end_->kind == Event::Kind::kSignalled; }

  bool has_read_input() {
    int waiting = 0;
    return ioctl(stdin_end_.native_handle(), FIONREAD, &waiting) == 0 &&
           std::cmp_less(waiting, written_);
  }

  [[nodiscard]] std::string scratch() const { return guard_ ? guard_->scratch() : ""; }

  Output output;
  std::string* whole_output = nullptr;

 private:
  struct Stream {
    Descriptor descriptor;
    std::vector<char> chunk = std::vector<char>(kChunkBytes);
  };

  void keep_reading(Stream& stream) {
    stream.descriptor.async_read_some(
        asio::buffer(stream.chunk),
        [this, &stream](boost::system::error_code error, std::size_t size) {
          const std::string_view bytes(stream.chunk.data(), size);
          if (is_conversation_ && &stream == &stdout_) {
            if (lines_.size() < kLongestLine) lines_ += bytes;
          } else {
            output.add(bytes, &stream == &stderr_);
            const bool is_kept = whole_output != nullptr && &stream == &stdout_;
            if (is_kept && whole_output->size() < kLongestWholeOutput) *whole_output += bytes;
          }
          if (!error) keep_reading(stream);
        });
  }

  void read_what_is_ready() {
    for (std::size_t i = 0; i < kMostReadyChunks && io_.poll_one() > 0; ++i) {
    }
  }

  /// A line that is too long, or that the program's end cut short, comes as far as it goes.
  std::optional<std::string> take_line() {
    const std::size_t end = lines_.find('\n');
    if (lines_.empty() || (end == std::string::npos && lines_.size() < kLongestLine && !end_)) {
      return std::nullopt;
    }
    std::string line = lines_.substr(0, end);
    lines_.erase(0, line.size() + 1);
    return line;
  }

  bool is_conversation_;
  asio::io_context io_;
  Descriptor stdin_{io_};
  Descriptor stdin_end_{io_};  // Held open, so that a program that reads nothing causes no SIGPIPE.
  Stream stdout_{Descriptor(io_)};
  Stream stderr_{Descriptor(io_)};
  Descriptor socket_{io_};
  std::optional<GuardedRun> guard_;
  std::size_t written_ = 0;
  int wait_status_ = 0;
  std::optional<Event> end_;
  std::string lines_;
};

Process::Process(std::vector<std::string> arguments, bool is_conversation, const Sandbox* sandbox,
                 const std::optional<FilledFile>& file)
    : running_(std::make_unique<Running>(std::move(arguments), is_conversation, sandbox, file)) {}

Process::~Process() = default;

Event Process::exchange(const std::string& input, std::optional<double> timeout_seconds,
                        const std::stop_token& cancellation) {
  running_->write(input);
  return running_->wait(timeout_seconds, cancellation);
}

std::string Process::unasked_output() { return running_->unread_lines(); }

bool Process::has_crashed() const { return running_->has_crashed(); }

void Process::say_goodbye() {
  running_->close_input();
  running_->wait(kGoodbyeSeconds, {});
}

void Process::keep_whole_output(std::string& text) { running_->whole_output = &text; }

bool Process::has_read_input() const { return running_->has_read_input(); }

std::string Process::without_scratch(std::string text) const {
  if (const std::string folder = running_->scratch(); !folder.empty()) {
    boost::algorithm::erase_all(text, folder + "/");
    boost::algorithm::replace_all(text, folder, "{scratch}");
  }
  return text;
}

const Output& Process::output() const { return running_->output; }

}  // namespace querist::program
