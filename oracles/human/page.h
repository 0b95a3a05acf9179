#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "querist/oracles/human/desk.h"
#include "querist/oracles/human/http_server.h"
#include "querist/oracles/human/page_link.h"

namespace querist {

struct PageSetup {
  std::optional<std::uint16_t> port;  ///< Without it, the port of the saved link, or any.
  std::string store;                  ///< Of the run that is resumed, whose link then comes back.
  /// The command of a page that outlasts runs. It keeps its link whenever that is run again.
  std::string standing_command;
};

/// Shows a desk as a web page. The page holds no state of its own: each tab asks for the desk's
/// state again and again, and each answer names its question, so that one from a stale tab or a
/// second click is turned away.
class Page {
 public:
  /// `desk` must outlive it.
  Page(Desk& desk, PageSetup setup);

  [[nodiscard]] std::string url() const { return link_.url(); }
  /// Opens the page where there is a desktop, unless a tab from before comes back first.
  void open_browser();

 private:
  using Clock = std::chrono::steady_clock;
  struct Tab {
    Clock::time_point heard;
    std::string version;  ///< Of the state that it has.
  };

  std::unique_ptr<HttpServer> listen();
  std::optional<HttpResponse> respond(const HttpRequest& request);
  std::optional<HttpResponse> state_after(const std::string& tab, const std::string& version);
  [[nodiscard]] std::string version_of(const DeskView& view) const;
  void note_change();
  void deliver_the_result();

  Desk& desk_;
  PageSetup setup_;
  PageLink link_;
  bool is_resumed_ = false;
  std::string run_ = unguessable_token();  // Tells this process's versions from the last one's.

  std::mutex mutex_;
  std::condition_variable_any heard_;
  std::map<std::string, Tab> tabs_;
  bool is_in_use_ = false;  // A run that is refused never gets so far.

  std::unique_ptr<HttpServer> server_;
  std::jthread opener_;
};

}  // namespace querist
