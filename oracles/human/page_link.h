#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "querist/oracles/human/wording.h"

namespace querist {

/// Where a page is served.
struct PageLink {
  [[nodiscard]] std::string url() const;

  std::uint16_t port = 0;
  std::string token;
};

/// Keeps the link of an unfinished dialogue under $XDG_STATE_HOME, so that the page comes back at
/// the same link after a restart and an open tab finds it. That is a convenience, so nothing here
/// fails: at worst the link is a new one.
class SavedLink {
 public:
  /// There is one for each `owner`, a store or a server, with its features.
  SavedLink(const Wording& wording, const std::string& owner);

  [[nodiscard]] std::optional<PageLink> load() const;
  void save(const PageLink& link) const;
  void forget() const;

 private:
  std::string path_;
};

/// Whether open_in_browser() has a chance.
bool has_desktop();
/// Hands `url` to xdg-open, and does not wait.
void open_in_browser(const std::string& url);

}  // namespace querist
