#include "querist/oracles/human/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json.hpp>

#include "querist/assets/chart_js.h"
#include "querist/assets/dom_js.h"
#include "querist/assets/editor_js.h"
#include "querist/assets/ending_js.h"
#include "querist/assets/icon_svg.h"
#include "querist/assets/page_css.h"
#include "querist/assets/page_html.h"
#include "querist/assets/page_js.h"
#include "querist/assets/panels_js.h"
#include "querist/assets/stage_js.h"
#include "querist/assets/state_js.h"
#include "querist/assets/statement_js.h"
#include "querist/formats/json.h"
#include "querist/oracles/human/page_actions.h"
#include "querist/oracles/human/page_forms.h"
#include "querist/oracles/human/page_state.h"

namespace querist {
namespace {

/// An open tab asks again at least this often; see kLongestHold.
constexpr auto kTabLifetime = std::chrono::seconds(25);
/// The longest that a closed tab holds up the end of a run.
constexpr auto kLongestFarewell = std::chrono::seconds(2);
/// A tab that has lost its server tries again within this time.
constexpr auto kTabReturn = std::chrono::milliseconds(1500);

/// The next question mostly comes within this time, and a tab then draws once and not three times.
constexpr auto kBetweenQuestions = std::chrono::milliseconds(150);

std::chrono::milliseconds delay_for(const DeskView& view) {
  const bool is_between = !view.question && view.progress && view.progress->stage == Stage::kAsking;
  return is_between ? kBetweenQuestions : std::chrono::milliseconds(0);
}

struct PageFile {
  std::string_view name;
  std::string_view type;
  std::string_view content;
};

constexpr std::string_view kScriptType = "text/javascript; charset=utf-8";
constexpr std::array kPageFiles = {
    PageFile{"", "text/html; charset=utf-8", assets::page_html},
    PageFile{"page.css", "text/css; charset=utf-8", assets::page_css},
    PageFile{"icon.svg", "image/svg+xml", assets::icon_svg},
    PageFile{"chart.js", kScriptType, assets::chart_js},
    PageFile{"dom.js", kScriptType, assets::dom_js},
    PageFile{"editor.js", kScriptType, assets::editor_js},
    PageFile{"ending.js", kScriptType, assets::ending_js},
    PageFile{"page.js", kScriptType, assets::page_js},
    PageFile{"panels.js", kScriptType, assets::panels_js},
    PageFile{"stage.js", kScriptType, assets::stage_js},
    PageFile{"state.js", kScriptType, assets::state_js},
    PageFile{"statement.js", kScriptType, assets::statement_js},
};

HttpResponse text_response(unsigned status, std::string_view text) {
  return {status, "text/plain; charset=utf-8", fmt::format("{}\n", text)};
}

/// Takes as long wherever the first difference is, so that timing gives no part of a token away.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

}  // namespace

Page::Page(Desk& desk, PageSetup setup) : desk_(desk), setup_(std::move(setup)), server_(listen()) {
  is_in_use_ = !setup_.standing_command.empty();
  if (is_in_use_) SavedLink(desk_.wording(), setup_.standing_command).save(link_);
  desk_.watch([this] { note_change(); });
  desk_.before_leaving([this] { deliver_the_result(); });
  server_->start([this](const HttpRequest& request) { return respond(request); });
}

void Page::note_change() {
  const DeskView view = desk_.view();
  server_->wake(delay_for(view));
  const std::scoped_lock lock(mutex_);
  if (is_in_use_ || (!view.progress && !view.question)) return;
  is_in_use_ = true;
  if (view.progress) SavedLink(desk_.wording(), view.progress->run).save(link_);
  heard_.notify_all();
}

std::unique_ptr<HttpServer> Page::listen() {
  const std::optional<std::uint16_t>& port = setup_.port;
  const std::string& owner = setup_.store.empty() ? setup_.standing_command : setup_.store;
  const std::optional<PageLink> last =
      owner.empty() ? std::nullopt : SavedLink(desk_.wording(), owner).load();
  std::unique_ptr<HttpServer> server;
  if (last && port.value_or(last->port) == last->port) {
    try {
      server = std::make_unique<HttpServer>(last->port);
      is_resumed_ = true;
    } catch (const Error&) {
      if (port) throw;
    }
  }
  if (!server) server = std::make_unique<HttpServer>(port.value_or(0));
  link_ = {server->port(), is_resumed_ ? last->token : unguessable_token()};
  return server;
}

void Page::open_browser() {
  if (!has_desktop()) return;
  opener_ = std::jthread([this](const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    heard_.wait(lock, closing, [this] { return is_in_use_; });
    if (is_resumed_) heard_.wait_for(lock, closing, kTabReturn, [this] { return !tabs_.empty(); });
    if (tabs_.empty() && !closing.stop_requested()) open_in_browser(url());
  });
}

std::optional<HttpResponse> Page::respond(const HttpRequest& request) {
  const std::string prefix = "/" + link_.token + "/";
  if (!starts_with_secret(request.path, prefix)) {
    return text_response(403,
                         "This is not the page's link. Open the whole link that Querist "
                         "printed, up to its last slash.");
  }
  const std::string name =
      request.path.substr(prefix.size(), request.path.find('?') - prefix.size());
  if (!request.is_post) {
    const auto* file = std::ranges::find(kPageFiles, name, &PageFile::name);
    if (file == kPageFiles.end()) return text_response(404, "There is no such file.");
    return HttpResponse{200, std::string(file->type), std::string(file->content)};
  }
  try {
    const boost::json::value body = parse_json(request.body, "the request");
    if (name == "state") return state_after(text_field(body, "tab"), text_field(body, "version"));
    if (name == "answer") return take_answer(body, desk_);
    if (name == "wish") return take_instruction(body, desk_);
    if (name == "preview") return preview_rule(body, desk_);
    if (name == "example") return recall_example(body, desk_);
  } catch (const InputError& error) {
    return text_response(400, error.what());
  }
  return text_response(404, "There is no such action.");
}

std::string Page::version_of(const DeskView& view) const {
  return fmt::format("{}.{}", run_, view.version);
}

std::optional<HttpResponse> Page::state_after(const std::string& tab, const std::string& version) {
  {
    const std::scoped_lock lock(mutex_);
    const Clock::time_point now = Clock::now();
    std::erase_if(tabs_, [&](const auto& each) { return now - each.second.heard > kTabLifetime; });
    tabs_[tab] = {now, version};
    heard_.notify_all();
  }
  const DeskView view = desk_.view();
  if (version == version_of(view)) return std::nullopt;
  return HttpResponse{200, "application/json",
                      page_state(view, *view.wording, version_of(view), setup_.standing_command)};
}

// The last state has the downloads in it, so a tab that has it needs the server no more.
void Page::deliver_the_result() {
  const DeskView last = desk_.view();
  if (last.progress && last.progress->result.status != Status::kStopped) {
    SavedLink(desk_.wording(), last.progress->run).forget();
  }
  std::unique_lock lock(mutex_);
  heard_.wait_for(lock, kLongestFarewell, [&] {
    const std::string current = version_of(desk_.view());
    return std::ranges::all_of(tabs_, [&](const auto& each) {
      return each.second.version == current || Clock::now() - each.second.heard > kTabLifetime;
    });
  });
}

}  // namespace querist
