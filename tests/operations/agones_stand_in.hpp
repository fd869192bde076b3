#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <netinet/in.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>

#include "protocol/text.hpp"
#include "server/operations/descriptor.hpp"

namespace muster::test {

// A GameServer as the sidecar's REST interface shows it, after sdk.swagger.json and beta.swagger.json in
// Agones's sdks/swagger.
struct GameServer {
  struct Answer {
    unsigned status;
    std::string body = "{}";
  };

  Answer answer(std::string_view method, std::string_view path, const std::string& body) {
    if (method == "GET" && path == "/gameserver") {
      return {200,
              nlohmann::json{{"object_meta", {{"labels", labels}}}, {"status", {{"state", state}}}}.dump()};
    }
    const auto fields = nlohmann::json::parse(body, nullptr, false);
    if (!fields.is_object()) return {400};
    if (method == "PATCH" && has_counter && path == "/v1beta1/counters/rooms") return update_counter(fields);
    if (method != "POST" || !fields.empty()) return {404};
    if (path == "/health") {
      ++health_pings;
      return {200};
    }
    for (const auto& [call, next] :
         {std::pair{"/ready", "Ready"}, {"/allocate", "Allocated"}, {"/shutdown", "Shutdown"}}) {
      if (path != call) continue;
      asked_states.push_back(state = next);
      return {200};
    }
    return {404};
  }

  // 64-bit integers are strings, and a count must be within the capacity.
  Answer update_counter(const nlohmann::json& fields) {
    for (const auto& [name, value] : fields.items()) {
      const auto number =
          value.is_string() ? parse_number<std::size_t>(value.get<std::string>()) : std::nullopt;
      if (!number || (name != "capacity" && name != "count") || (name == "count" && *number > capacity))
        return {400};
      (name == "count" ? count : capacity) = *number;
    }
    count = std::min(count, capacity);
    return {200};
  }

  std::string state = "Scheduled";
  std::vector<std::string> asked_states{};
  nlohmann::json labels = nlohmann::json::object();
  bool has_counter = true;
  std::size_t count = 0;
  std::size_t capacity = 0;
  unsigned health_pings = 0;
};

// Serves a GameServer on a free port of loopback, which refuses connections until start().
class Sidecar {
 public:
  Sidecar() {
    socklen_t size = sizeof address_;
    auto* const generic = reinterpret_cast<sockaddr*>(&address_);
    if (::bind(socket_.get(), generic, size) != 0 || ::getsockname(socket_.get(), generic, &size) != 0)
      throw std::runtime_error("cannot bind the sidecar");
  }
  ~Sidecar() { ::shutdown(socket_.get(), SHUT_RDWR); }

  std::uint16_t port() const { return ntohs(address_.sin_port); }

  void start() {
    ::listen(socket_.get(), 8);
    thread_ = std::jthread([this] {
      while (const auto caller =
                 operations::Descriptor(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)))
        serve(caller.get());
    });
  }

  GameServer look() {
    const std::scoped_lock lock(mutex_);
    return game_server_;
  }

  void label(const std::string& key, const std::string& value) {
    const std::scoped_lock lock(mutex_);
    game_server_.labels[key] = value;
  }

 private:
  void serve(int caller) {
    std::string header;
    for (char letter = 0; !header.ends_with("\r\n\r\n"); header += letter) {
      if (::read(caller, &letter, 1) != 1) return;
    }
    constexpr std::string_view length_field = "Content-Length: ";
    std::string body(std::stoul(header.substr(header.find(length_field) + length_field.size())), ' ');
    if (!body.empty()) ::recv(caller, body.data(), body.size(), MSG_WAITALL);
    const std::size_t path = header.find(' ') + 1;
    const std::scoped_lock lock(mutex_);
    const auto answer = game_server_.answer(header.substr(0, path - 1),
                                            header.substr(path, header.find(' ', path) - path), body);
    // In chunks, as Go's HTTP server sends what it did not measure.
    const std::string text =
        fmt::format("HTTP/1.1 {} X\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n0\r\n\r\n",
                    answer.status, answer.body.size(), answer.body);
    ::send(caller, text.data(), text.size(), MSG_NOSIGNAL);
  }

  operations::Descriptor socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  sockaddr_in address_{
      .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
  std::mutex mutex_;
  GameServer game_server_;
  std::jthread thread_;
};

}  // namespace muster::test
