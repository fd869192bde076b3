#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <openssl/types.h>

#include "protocol/bytes.hpp"

namespace muster::test {

struct HttpAnswer {
  // 0 if the connection ended first.
  unsigned status = 0;
  // By their names in lower case.
  std::map<std::string, std::string> fields{};
  Bytes body{};
};

enum class Opcode : std::uint8_t { text = 1, binary = 2, close = 8, ping = 9 };

struct SocketFrame {
  Opcode opcode{};
  Bytes payload;
};

// A blocking connection to loopback that sends whatever it is told, however wrong. Only a hang reaches its
// time limit, and then it throws.
class WebClient {
 public:
  explicit WebClient(std::uint16_t port, const std::string& address = "127.0.0.1");
  WebClient(const WebClient&) = delete;
  WebClient& operator=(const WebClient&) = delete;
  ~WebClient();

  // False unless the server shows that certificate.
  bool start_tls(const std::string& certificate_file);

  void send(BytesView bytes);
  // Fewer if the connection ends.
  Bytes receive(std::size_t count);
  Bytes receive_to_end() { return receive(Bytes::npos); }

  HttpAnswer receive_header();
  HttpAnswer receive_answer();
  // Each field ends with \r\n. A Host is added unless there is one.
  void send_request(std::string_view method, std::string_view target, std::string_view fields = {});
  HttpAnswer get(std::string_view target, std::string_view fields = {});

  // Returns the status, which is 101 if all is well.
  unsigned upgrade(std::string_view fields = {});
  void send_frame(BytesView payload, Opcode opcode = Opcode::binary);
  std::optional<SocketFrame> receive_frame();
  // Passes over other frames. 0 if the connection ends without a closing one.
  unsigned receive_close_code();

 private:
  std::uint16_t port_;
  int socket_ = -1;
  std::shared_ptr<SSL> tls_;
};

bool has_ipv6_loopback();
// Self-signed, for localhost, and good for an hour.
void make_certificate(const std::string& certificate_file, const std::string& key_file);

}  // namespace muster::test
