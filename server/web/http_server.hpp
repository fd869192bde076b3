#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/limits.hpp"
#include "protocol/result.hpp"
#include "protocol/token_bucket.hpp"
#include "server/web/site.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace muster::web {

// docs/web.md says what happens past each.
struct HttpLimits {
  std::size_t connections = 900;
  // An IPv6 /64 is one address.
  std::size_t connections_per_address = 64;
  std::uint32_t header_bytes = 16 * protocol::kib;
  // For a TLS handshake, and for each request's header from the end of the answer before.
  Duration request_time = std::chrono::seconds(10);
  // For the site to answer.
  Duration answer_time = std::chrono::seconds(60);
  // A connection that takes none of what is written to it.
  Duration write_stall = std::chrono::seconds(20);
  // A WebSocket that has not even answered a ping.
  Duration socket_silence = std::chrono::seconds(30);
  Duration closing_time = std::chrono::seconds(2);
  std::size_t message_bytes = protocol::max_order_bytes + protocol::kib;
  protocol::Rate messages{.per_second = 200, .burst = 1000};
  // Of one WebSocket, beside its largest message.
  std::size_t backlog_bytes = 8 * protocol::mib;
  // Past it, no connection may hold more than an even share.
  std::size_t total_backlog_bytes = 256 * protocol::mib;
};

struct HttpOptions {
  // An IPv4 or IPv6 address, or a host name. 0.0.0.0 brings :: with it, and 127.0.0.1 brings ::1.
  std::string bind = "127.0.0.1";
  // 0 picks a free one.
  std::uint16_t port = 0;
  // PEM files. With them, the port speaks only TLS.
  std::optional<std::filesystem::path> certificate{};
  std::optional<std::filesystem::path> key{};
  // Such as "https://play.example.org". Their hosts are also allowed as a request's Host.
  std::vector<std::string> allowed_origins{};
  // Reverse proxies, as Networks::parse() reads them. They speak for many, so the limit for an address
  // applies to the one in X-Forwarded-For instead.
  std::vector<std::string> trusted_proxies{"loopback"};
  // Every request needs it, in the cookie that /?token=TOKEN sets.
  std::optional<std::string> token{};
  // In place of the page that is built in.
  std::optional<std::filesystem::path> page_dir{};
  HttpLimits limits{};
};

// Over all connections, without the cost of TCP and TLS.
struct HttpTraffic {
  std::uint64_t bytes_received = 0;
  std::uint64_t bytes_sent = 0;
};

// The origin as a browser spells it.
Result<std::string> canonical_origin(std::string_view given);

// Checks that the two PEM files belong together, and returns when the certificate expires.
Result<std::chrono::sys_seconds> inspect_certificate(const std::filesystem::path& certificate,
                                                     const std::filesystem::path& key);

// 128 random bits as hexadecimal digits.
std::string make_token();

// Serves the page and a Site on the one thread that runs the io_context. Destroying it stops it, and must
// come before the end of both.
class HttpServer {
 public:
  static Result<std::unique_ptr<HttpServer>> listen(boost::asio::io_context& io, HttpOptions options,
                                                    Site& site);

  virtual ~HttpServer() = default;
  virtual std::uint16_t port() const = 0;
  // Where a browser on this machine finds the page, with the token if there is one.
  virtual std::string url() const = 0;
  virtual HttpTraffic traffic() const = 0;
  // Reads the certificate again and takes the origins, proxies and limits, or fails and changes nothing. Open
  // connections stay open.
  virtual Result<> reconfigure(const HttpOptions& options) = 0;
  // Destroys every SocketHandler, unwarned, and calls the site no more; so do not call it from a handler.
  // WebSockets get the closing time to deliver their backlog, and then the io_context has no work of ours.
  virtual void stop() = 0;
};

}  // namespace muster::web
