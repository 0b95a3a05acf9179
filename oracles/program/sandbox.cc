#include "querist/oracles/program/sandbox.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "querist/oracles/program/output.h"
#include "querist/oracles/program/sandbox_mounts.h"
#include "querist/system/spawn.h"
#include "querist/system/text.h"

namespace querist::program {
namespace {

/// A shell in a new sandbox, which says its process id and then waits until this is destroyed.
class ViewHolder {
 public:
  explicit ViewHolder(const std::vector<std::string>& mounts) {
    std::vector<std::string> command{"bwrap"};
    command.insert(command.end(), mounts.begin(), mounts.end());
    command.insert(command.end(), {"--", "/bin/sh", "-c", "echo $$; read -r _"});
    try {
      if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
      }
      process_ = spawn({.arguments = std::move(command),
                        .descriptors = {ends_[1], ends_[1], ends_[1]},
                        .is_detached = true});
    } catch (const std::system_error& error) {
      failure_ = error.code() == std::errc::no_such_file_or_directory
                     ? "bubblewrap is not installed"
                     : "bubblewrap cannot start: " + error.code().message();
    }
    close(ends_[1]);
  }
  ViewHolder(const ViewHolder&) = delete;
  ViewHolder& operator=(const ViewHolder&) = delete;
  ~ViewHolder() {
    close(ends_[0]);
    if (process_ > 0) wait_for(process_);
  }

  /// Waits until the sandbox is set up. Throws NoSandbox.
  [[nodiscard]] pid_t shell() const {
    if (process_ == 0) throw NoSandbox(failure_);
    std::string said;
    std::array<char, 512> block{};
    for (ssize_t size = 0; (size = read(ends_[0], block.data(), block.size())) != 0;) {
      if (size < 0 && errno != EINTR) break;
      said.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
      if (!said.ends_with('\n')) continue;
      // The loader or the shell may have warned of something before.
      const std::string_view line = trimmed(said);
      if (const auto id = number_in<pid_t>(line.substr(line.rfind('\n') + 1))) return *id;
    }
    throw NoSandbox(said.empty() ? "bubblewrap failed" : as_note(said.substr(0, said.find('\n'))));
  }

 private:
  std::array<int, 2> ends_{-1, -1};
  pid_t process_ = 0;
  std::string failure_;
};

ino_t namespace_id(int descriptor) {
  struct stat status{};
  fstat(descriptor, &status);
  return status.st_ino;
}

bool allows_overlay(const std::filesystem::path& folder, std::string& cause) {
  try {
    return ViewHolder({"--ro-bind", "/", "/", "--overlay-src", folder, "--tmp-overlay", folder})
               .shell() > 0;
  } catch (const NoSandbox& failure) {
    cause = failure.what();
    return false;
  }
}

}  // namespace

PrivateView::PrivateView(const std::vector<std::string>& mounts)
    : folder_(std::filesystem::current_path()) {
  const ViewHolder holder(mounts);
  const pid_t shell = holder.shell();
  const auto open_namespace = [](pid_t process, const char* kind) {
    return open(fmt::format("/proc/{}/ns/{}", process, kind).c_str(), O_RDONLY | O_CLOEXEC);
  };
  const int files = open_namespace(shell, "mnt");
  if (files < 0) {
    throw NoSandbox("its namespace cannot be opened: " + std::generic_category().message(errno));
  }
  // Only the owner of the mounts may enter them, and bubblewrap ends in a user namespace below
  // that.
  const int ours = open_namespace(getpid(), "user");
  ino_t user = namespace_id(ours);
  close(ours);
  const auto become = [&](int next) {
    if (next >= 0 && namespace_id(next) != user) {
      user = namespace_id(next);
      namespaces_.push_back(next);
    } else {
      close(next);
    }
  };
  become(ioctl(files, NS_GET_USERNS));
  namespaces_.push_back(files);
  become(open_namespace(shell, "user"));
}

PrivateView::~PrivateView() { std::ranges::for_each(namespaces_, close); }

int PrivateView::enter(int first) const {
  for (int each = first; each < first + std::ssize(namespaces_); ++each) {
    if (setns(each, 0) != 0) return errno;
    close(each);
  }
  // These are the machine's own nodes, whose mode root could change. They can still be written to.
  for (const char* device :
       {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"}) {
    mount(nullptr, device, nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID, nullptr);
  }
  return chdir(folder_.c_str()) == 0 ? 0 : errno;
}

Sandbox::Sandbox(const std::set<std::string>& words, const std::vector<std::string>& writable) {
  static_cast<void>(ViewHolder({"--ro-bind", "/", "/"}).shell());
  std::string cause = "the temporary folder is not writable";
  mounts_ =
      sandbox_mounts(words, [&](const auto& folder) { return allows_overlay(folder, cause); });
  if (mounts_.empty()) throw NoSandbox(cause);
  for (const std::string& path : writable)
    mounts_.insert(mounts_.end(), {"--dev-bind", path, path});

  const PrivateView trial(mounts_);
  try {
    wait_for(spawn({.arguments = {"/bin/sh", "-c", ""},
                    .descriptors = trial.namespaces(),
                    .is_detached = true,
                    .last_step = [&] { return trial.enter(0); }}));
  } catch (const std::system_error& error) {
    throw NoSandbox("it cannot be entered: " + error.code().message());
  }
}

std::vector<std::string> Sandbox::mounts_with(const std::string& scratch) const {
  std::vector<std::string> mounts = mounts_;
  const std::string real = std::filesystem::canonical(scratch);
  mounts.insert(mounts.end(), {"--bind", real, real});
  return mounts;
}

}  // namespace querist::program
