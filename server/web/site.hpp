#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "protocol/bytes.hpp"
#include "protocol/time.hpp"

// What stands behind the web server. Every call in either direction is made on the server's thread.
namespace muster::web {

// A GET or a HEAD. Both parts are decoded.
struct Request {
  std::string path;
  std::map<std::string, std::string> query;
};

struct Response {
  unsigned status = 200;
  std::string content_type;
  Bytes body{};
  // In place of the body: sent as a download, as long as it is now.
  std::optional<std::filesystem::path> file{};
};

// Call it once, now or later.
using Respond = std::function<void(Response)>;

// The server's end of a WebSocket. No call blocks or calls back.
class Socket {
 public:
  virtual ~Socket() = default;
  virtual void send(Bytes message) = 0;
  // Bytes that have yet to be written. A socket that lets too many gather is closed.
  virtual std::size_t backlog() const = 0;
  // Tries for a short while to deliver the backlog. The handler hears no more.
  virtual void close() = 0;
  virtual std::string address() const = 0;
};

class SocketHandler {
 public:
  virtual ~SocketHandler() = default;
  virtual void on_message(Instant now, BytesView message) = 0;
  virtual void on_lost(Instant now) = 0;
};

class Site {
 public:
  virtual ~Site() = default;
  // Whether a path is the site's. The web server takes the others for files of the page.
  virtual bool has_route(const std::string& path) const { return path.starts_with("/api/"); }
  virtual void get(const Request& request, Respond respond) = 0;
  // For /api/socket. Null refuses it.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): a site that accepts keeps the socket.
  virtual std::unique_ptr<SocketHandler> connect(Instant /*now*/, std::shared_ptr<Socket> /*socket*/) {
    return nullptr;
  }
};

}  // namespace muster::web
