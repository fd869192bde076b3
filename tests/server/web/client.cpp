#include "tests/server/web/client.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>

#include <netdb.h>
#include <netinet/in.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/files.hpp"
#include "protocol/text.hpp"
#include "server/web/request_target.hpp"

namespace muster::test {
namespace {

std::uint64_t big_endian_value(BytesView bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

}  // namespace

WebClient::WebClient(std::uint16_t port, const std::string& address) : port_(port) {
  std::signal(SIGPIPE, SIG_IGN);
  addrinfo wanted{};
  wanted.ai_flags = AI_NUMERICHOST;
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (::getaddrinfo(address.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0)
    throw std::runtime_error(address + " is not an address");
  const std::shared_ptr<addrinfo> peer(found, ::freeaddrinfo);
  socket_ = ::socket(peer->ai_family, SOCK_STREAM, 0);
  const timeval patience{.tv_sec = 60, .tv_usec = 0};
  ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // Fixed, so that the kernel does not hide a reader's stall behind a buffer that grows.
  const int buffer_bytes = 128 * 1024;
  ::setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
  if (::connect(socket_, peer->ai_addr, peer->ai_addrlen) == 0) return;
  const std::string why = last_system_error();
  ::close(socket_);
  throw std::runtime_error("cannot connect: " + why);
}

WebClient::~WebClient() {
  ::close(socket_);
}

bool WebClient::start_tls(const std::string& certificate_file) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL_CTX_load_verify_locations(context.get(), certificate_file.c_str(), nullptr);
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  tls_ = {SSL_new(context.get()), SSL_free};
  SSL_set_fd(tls_.get(), socket_);
  return SSL_connect(tls_.get()) == 1;
}

void WebClient::send(BytesView bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()))
                              : ::write(socket_, bytes.data(), bytes.size());
    if (sent <= 0) return;
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

Bytes WebClient::receive(std::size_t count) {
  Bytes bytes;
  std::array<char, 16384> piece{};
  while (bytes.size() < count) {
    const std::size_t wanted = std::min(count - bytes.size(), piece.size());
    errno = 0;
    const ssize_t got = tls_ ? SSL_read(tls_.get(), piece.data(), static_cast<int>(wanted))
                             : ::read(socket_, piece.data(), wanted);
    if (got < 0 && errno == EAGAIN) throw std::runtime_error("the server neither answers nor hangs up");
    if (got <= 0) break;
    bytes.append(piece.data(), static_cast<std::size_t>(got));
  }
  return bytes;
}

HttpAnswer WebClient::receive_header() {
  Bytes header;
  while (!header.ends_with("\r\n\r\n")) {
    const Bytes next = receive(1);
    if (next.empty()) return {};
    header += next;
  }
  std::string_view lines = trim(header);
  HttpAnswer answer{parse_number<unsigned>(web::take_until(lines, '\n').substr(9, 3)).value()};
  while (!lines.empty()) {
    std::string_view line = web::take_until(lines, '\n');
    const std::string name = lower_case(web::take_until(line, ':'));
    answer.fields[name] = trim(line);
  }
  return answer;
}

HttpAnswer WebClient::receive_answer() {
  HttpAnswer answer = receive_header();
  if (const auto length = answer.fields.find("content-length"); length != answer.fields.end())
    answer.body = receive(parse_number<std::size_t>(length->second).value());
  return answer;
}

void WebClient::send_request(std::string_view method, std::string_view target, std::string_view fields) {
  const bool has_host = fields.find("Host:") != std::string_view::npos;
  send(fmt::format("{} {} HTTP/1.1\r\n{}{}\r\n", method, target,
                   has_host ? "" : fmt::format("Host: 127.0.0.1:{}\r\n", port_), fields));
}

HttpAnswer WebClient::get(std::string_view target, std::string_view fields) {
  send_request("GET", target, fields);
  return receive_answer();
}

unsigned WebClient::upgrade(std::string_view fields) {
  constexpr std::string_view usual =
      "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  return get("/api/socket", fmt::format("{}{}", usual, fields)).status;
}

void WebClient::send_frame(BytesView payload, Opcode opcode) {
  constexpr unsigned last_or_masked = 0x80;
  const std::size_t size = payload.size();
  const int length_bytes = (size > 125 ? 2 : 0) + (size > 65535 ? 6 : 0);
  const std::size_t long_mark = length_bytes == 2 ? 126 : 127;
  Bytes frame{static_cast<char>(last_or_masked | static_cast<unsigned>(opcode)),
              static_cast<char>(last_or_masked | (length_bytes == 0 ? size : long_mark))};
  for (int byte = length_bytes - 1; byte >= 0; --byte) frame.push_back(static_cast<char>(size >> (8 * byte)));
  // A mask of zeros changes nothing.
  send(frame.append(4, '\0').append(payload));
}

std::optional<SocketFrame> WebClient::receive_frame() {
  const Bytes head = receive(2);
  if (head.size() < 2) return std::nullopt;
  std::uint64_t size = big_endian_value(head.substr(1));
  if (size >= 126) size = big_endian_value(receive(size == 126 ? 2 : 8));
  return SocketFrame{static_cast<Opcode>(head[0] & 0xF), receive(size)};
}

unsigned WebClient::receive_close_code() {
  while (const auto frame = receive_frame()) {
    if (frame->opcode == Opcode::close)
      return static_cast<unsigned>(big_endian_value(frame->payload.substr(0, 2)));
  }
  return 0;
}

void make_certificate(const std::string& certificate_file, const std::string& key_file) {
  const std::shared_ptr<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::shared_ptr<X509> certificate(X509_new(), X509_free);
  X509_NAME* const subject = X509_get_subject_name(certificate.get());
  X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_ASC, unsigned_data("localhost"), 9, -1, 0);
  X509_set_issuer_name(certificate.get(), subject);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), EVP_sha256());
  PEM_write_X509(open_file(certificate_file, "w").value().get(), certificate.get());
  PEM_write_PrivateKey(open_file(key_file, "w").value().get(), key.get(), nullptr, nullptr, 0, nullptr,
                       nullptr);
}

bool has_ipv6_loopback() {
  const int probe = ::socket(AF_INET6, SOCK_STREAM, 0);
  sockaddr_in6 address{};
  address.sin6_family = AF_INET6;
  address.sin6_addr = in6addr_loopback;
  const bool bound = ::bind(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  ::close(probe);
  return bound;
}

}  // namespace muster::test
