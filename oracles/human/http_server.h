#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace querist {

struct HttpRequest {
  bool is_post = false;  ///< Otherwise a GET or a HEAD.
  std::string path;
  std::string body;
};

struct HttpResponse {
  unsigned status = 200;
  std::string content_type;
  std::string body;
};

/// A small HTTP server on 127.0.0.1, with one thread of its own. It refuses a request that is too
/// large, and one that a page from elsewhere could have made: a Host that is not the loopback's,
/// or a foreign Origin.
class HttpServer {
 public:
  /// Runs on the server's thread. With no response the request is held, and put to the handler
  /// again after each wake(); one held for long gets 204.
  using Handler = std::function<std::optional<HttpResponse>(const HttpRequest&)>;

  /// Takes any free port for 0. Throws Error where it cannot listen.
  explicit HttpServer(std::uint16_t port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] std::uint16_t port() const;
  void start(Handler handler);
  /// Thread-safe. It takes the place of a wake whose delay has not passed yet.
  void wake(std::chrono::milliseconds delay);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace querist
