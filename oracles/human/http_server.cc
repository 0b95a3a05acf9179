#include "querist/oracles/human/http_server.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <chrono>
#include <deque>
#include <thread>

#include "querist/logic/error.h"

namespace querist {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::uint32_t kMostHeaderBytes = 32 << 10;  // Cookies of other local servers come too.
constexpr std::uint64_t kMostBodyBytes = 1 << 20;
constexpr auto kLongestHold = std::chrono::seconds(20);
constexpr auto kLongestSilence = std::chrono::seconds(60);
constexpr auto kAcceptPause = std::chrono::milliseconds(100);
// A browser opens six connections to a server at most, and an answer must find one of them free.
constexpr std::size_t kMostHeld = 4;

constexpr const char* kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Any port will do, since a tunnel may bring the page to another one.
bool is_loopback_host(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

HttpResponse plain_refusal(unsigned status, std::string reason) {
  return {status, "text/plain; charset=utf-8", std::move(reason)};
}

std::optional<HttpResponse> refusal_of(const http::request<http::string_body>& request) {
  const std::string host(request[http::field::host]);
  if (!is_loopback_host(host)) return plain_refusal(403, "The Host is not this machine.\n");
  const auto origin = request.find(http::field::origin);
  if (origin != request.end() && origin->value() != "http://" + host) {
    return plain_refusal(403, "The request comes from another site.\n");
  }
  if (request.method() != http::verb::get && request.method() != http::verb::head &&
      request.method() != http::verb::post) {
    return plain_refusal(405, "Only GET, HEAD and POST are served.\n");
  }
  return std::nullopt;
}

}  // namespace

namespace page_server {

class Connection;

struct Site {
  HttpServer::Handler handler;
  std::deque<std::shared_ptr<Connection>> held;  // Oldest first.
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, Site& site)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), site_(site) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(kMostHeaderBytes);
    parser_->body_limit(kMostBodyBytes);
    after(kLongestSilence, &Connection::close);
    http::async_read(socket_, buffer_, *parser_,
                     [self = shared_from_this()](ErrorCode error, auto) { self->on_read(error); });
  }

  /// Returns whether the handler had a response.
  bool try_to_respond() {
    std::optional<HttpResponse> response;
    try {
      response = site_.handler(request_);
    } catch (const std::exception& error) {
      response = plain_refusal(500, error.what());
    }
    if (!response) return false;
    respond(*std::move(response));
    return true;
  }

 private:
  void on_read(ErrorCode error) {
    keep_alive_ = !error && parser_->keep_alive();
    if (error == http::error::body_limit) {
      respond(plain_refusal(413, "The request is too large.\n"));
    } else if (error == http::error::header_limit) {
      respond(plain_refusal(431, "The headers are too large.\n"));
    } else if (error == http::error::end_of_stream || !socket_.is_open()) {
      close();
    } else if (error) {
      respond(plain_refusal(400, "This is not an HTTP request.\n"));
    } else if (auto refusal = refusal_of(parser_->get())) {
      respond(*std::move(refusal));
    } else {
      auto& message = parser_->get();
      request_ = {message.method() == http::verb::post, std::string(message.target()),
                  std::move(message.body())};
      if (!try_to_respond()) hold();
    }
  }

  void hold() {
    if (site_.held.size() == kMostHeld) site_.held.front()->release();
    site_.held.push_back(shared_from_this());
    after(kLongestHold, &Connection::release);
  }

  void release() {
    respond({.status = 204});
    std::erase(site_.held, shared_from_this());
  }

  void respond(HttpResponse response) {
    response_ = {};
    response_.result(response.status);
    if (!response.body.empty()) response_.set(http::field::content_type, response.content_type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("Content-Security-Policy", kContentPolicy);
    response_.set("Referrer-Policy", "same-origin");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(keep_alive_);
    response_.body() = std::move(response.body);
    response_.prepare_payload();
    if (parser_->get().method() == http::verb::head) response_.body().clear();
    after(kLongestSilence, &Connection::close);
    http::async_write(socket_, response_, [self = shared_from_this()](ErrorCode error, auto) {
      if (!error && self->keep_alive_) {
        self->read();
      } else {
        self->socket_.shutdown(Tcp::socket::shutdown_send, error);
        self->drain();
      }
    });
  }

  /// Closing a socket with unread bytes would reset it, and the client would miss the response.
  void drain() {
    socket_.async_read_some(buffer_.prepare(kMostHeaderBytes),
                            [self = shared_from_this()](ErrorCode error, auto) {
                              error ? self->close() : self->drain();
                            });
  }

  void close() {
    ErrorCode ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

  /// Replaces the pending deadline.
  void after(std::chrono::seconds delay, void (Connection::*action)()) {
    timer_.expires_after(delay);
    timer_.async_wait(
        [self = shared_from_this(), action, deadline = ++deadlines_](ErrorCode error) {
          if (!error && deadline == self->deadlines_) ((*self).*action)();
        });
  }

  Tcp::socket socket_;
  asio::steady_timer timer_;
  Site& site_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  http::response<http::string_body> response_;
  bool keep_alive_ = false;
  std::uint64_t deadlines_ = 0;
};

/// A program that is started from this process must not keep the port.
void close_on_exec(int descriptor) { ::fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

}  // namespace page_server

using page_server::close_on_exec;
using page_server::Connection;
using page_server::Site;

class HttpServer::Loop {
 public:
  explicit Loop(std::uint16_t port)
      : acceptor_(context_, {asio::ip::address_v4::loopback(), port}),
        port_(acceptor_.local_endpoint().port()) {
    close_on_exec(acceptor_.native_handle());
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { context_.stop(); }

  [[nodiscard]] std::uint16_t port() const { return port_; }

  void start(Handler handler) {
    site_.handler = std::move(handler);
    accept();
    thread_ = std::jthread([this] { context_.run(); });
  }

  void wake(std::chrono::milliseconds delay) {
    asio::post(context_, [this, delay] {
      alarm_.expires_after(delay);
      alarm_.async_wait([this](ErrorCode replaced) {
        if (replaced) return;
        std::erase_if(site_.held, [](const auto& held) { return held->try_to_respond(); });
      });
    });
  }

 private:
  void accept() {
    acceptor_.async_accept([this](ErrorCode error, Tcp::socket socket) {
      if (error) {  // Out of descriptors, most likely.
        pause_.expires_after(kAcceptPause);
        pause_.async_wait([this](ErrorCode /*cancelled*/) { accept(); });
        return;
      }
      close_on_exec(socket.native_handle());
      socket.set_option(Tcp::no_delay(true), error);
      std::make_shared<Connection>(std::move(socket), site_)->read();
      accept();
    });
  }

  asio::io_context context_{1};
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer pause_{context_};
  asio::steady_timer alarm_{context_};
  Site site_;
  std::jthread thread_;
};

HttpServer::HttpServer(std::uint16_t port) {
  try {
    loop_ = std::make_unique<Loop>(port);
  } catch (const boost::system::system_error& error) {
    throw Error(fmt::format("cannot serve the page on port {}: {}. Choose another with --page-port",
                            port, error.code().message()));
  }
}

HttpServer::~HttpServer() = default;
std::uint16_t HttpServer::port() const { return loop_->port(); }
void HttpServer::start(Handler handler) { loop_->start(std::move(handler)); }
void HttpServer::wake(std::chrono::milliseconds delay) { loop_->wake(delay); }

}  // namespace querist
