// The bytes of one connection to the web server: requests, and after an upgrade a WebSocket's frames.
#include <array>

#include <sys/socket.h>
#include <unistd.h>

#include "cli/page/frontline_guide.hpp"
#include "fuzz/quick_game.hpp"
#include "fuzz/served.hpp"
#include "fuzz/target.hpp"
#include "replay/reader.hpp"
#include "server/web/http_connection.hpp"
#include "server/web/match_routes.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz::of_web {
namespace {

enum : std::uint32_t {
  piece = 1,  // Arrives by itself.
  needs_token = 2,
};

constexpr std::size_t max_pieces = 20;
const std::string match_id(32, 'a');

class Echo final : public web::SocketHandler {
 public:
  explicit Echo(std::shared_ptr<web::Socket> socket) : socket_(std::move(socket)) {}

  void on_message(Instant /*now*/, BytesView message) override {
    socket_->send(socket_->address().append(message));
    if (message == "bye") socket_->close();
  }
  void on_lost(Instant /*now*/) override {}

 private:
  std::shared_ptr<web::Socket> socket_;
};

// The real routes, over one replay. The target `server` has what a page says on its socket.
class ReplaySite final : public web::Site {
 public:
  void get(const web::Request& request, web::Respond respond) override {
    routes_.get(request, std::move(respond));
  }
  std::unique_ptr<web::SocketHandler> connect(Instant /*now*/, std::shared_ptr<web::Socket> socket) override {
    return std::make_unique<Echo>(std::move(socket));
  }

  std::shared_ptr<web::Hub> make_hub(const web::HttpOptions& options) {
    return std::make_shared<web::Hub>(
        web::Hub{options.limits, test::must(web::Access::make(options, 80, true)),
                 test::must(web::Networks::parse(options.trusted_proxies)), nullptr,
                 test::must(web::PageFiles::open({})), this, &downloads_});
  }

  boost::asio::io_context io;

 private:
  cli::FrontlineGuide guide_{quick_game()};
  web::MatchRoutes routes_{{.replays = scratch_path("replays")}, quick_game(), guide_, io};
  web::Worker downloads_{io, 100};
};

// A pair of sockets needs no port, and leaves none waiting.
void run_web(const Fields& input) {
  static ReplaySite site;
  static const std::array hubs{site.make_hub({.allowed_origins = {"https://play.example"}}),
                               site.make_hub({.token = "sesame"})};
  const std::shared_ptr<web::Hub>& hub = hubs[find(input, needs_token).value % hubs.size()];
  std::array<int, 2> ends{};
  require(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) == 0, "a pair of sockets opens");
  web::serve_http(hub, hub->caller_at(web::asio::ip::address_v4::loopback()),
                  web::Wire({site.io.get_executor(), web::asio::ip::tcp::v4(), ends[0]}, nullptr,
                            hub->limits.write_stall, hub->traffic));
  const auto serve = [&] {
    static std::array<char, 65536> answer;
    do {
      site.io.restart();
      site.io.poll();
    } while (::read(ends[1], answer.data(), answer.size()) > 0);
  };
  for (std::size_t index = 0; index < std::min(input.size(), max_pieces); ++index) {
    ::send(ends[1], input[index].bytes.data(), input[index].bytes.size(), MSG_NOSIGNAL);
    serve();
  }
  ::shutdown(ends[1], SHUT_WR);
  for (serve(); !hub->visitors.empty(); serve()) site.io.run_one_for(std::chrono::milliseconds(10));
  ::close(ends[1]);
}

void record_a_match() {
  Served served;
  served.follow(split(sessions().front()).value());
  // The same file, with an id that seeds can name.
  BytesView file = *served.archive().replay;
  v1::ReplayHeader header = test::must(replay::Reader::open(scratch_file("recorded", file))).header();
  header.set_match_id(match_id);
  file.remove_prefix(replay::replay_container.preamble_bytes());
  file.remove_prefix(replay::chunk_head_bytes +
                     replay::read_chunk_head(file.substr(0, replay::chunk_head_bytes))->stored_bytes);
  const Bytes chunk =
      test::must(replay::make_chunk(replay::ChunkKind::header, 0, header.SerializeAsString()));
  scratch_file("replays/match.mreplay", replay::replay_container.preamble() + chunk + Bytes(file));
}

Bytes request(std::string_view target, std::string_view fields = {}, std::string_view verb = "GET") {
  return field(piece, fmt::format("{} {} HTTP/1.1\r\nHost: localhost:80\r\n{}\r\n", verb, target, fields));
}

// Its mask is all zeros.
Bytes frame(unsigned char first_byte, BytesView payload) {
  return field(
      piece,
      Bytes{static_cast<char>(first_byte), static_cast<char>(0x80U | payload.size()), 0, 0, 0, 0}.append(
          payload));
}

Seeds web_seeds() {
  record_a_match();
  const Bytes upgrade =
      request("/api/socket",
              "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
              "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: https://play.example\r\n"
              "X-Forwarded-For: 2001:db8::1, 192.0.2.1, 127.0.0.1\r\n");
  Seeds seeds{request("/", "If-None-Match: \"a\", W/\"b\"\r\nOrigin: http://localhost:80\r\n") +
                  request("/index.html", "Connection: close\r\n", "HEAD"),
              request("/a%20b/../c?x=%41+b&y", "Content-Length: 0\r\n"),
              request("/", "Transfer-Encoding: chunked\r\n", "POST"),
              field(needs_token, 1U) + request("/?token=sesame") +
                  request("/api/site", "Cookie: a=b; muster_80=sesame\r\n"),
              upgrade + frame(0x82, "hello") + frame(0x89, "ping") + frame(0x02, "b") + frame(0x80, "ye"),
              upgrade + frame(0x81, "text") + frame(0x88, "\x03\xE8")};
  for (const char* route : {"site", "content", "rooms", "replays", "maps/duel/scenery"})
    seeds.push_back(request(fmt::format("/api/{}", route)));
  for (const char* part : {"", "/scenery", "/briefing", "/segment?tick=0&view=all", "/segment?tick=10&view=1",
                           "/timeline", "/log", "/replay"})
    seeds.push_back(request(fmt::format("/api/matches/{}{}", match_id, part)));
  return seeds;
}

}  // namespace

Target target() {
  return {web_seeds, run_web};
}

}  // namespace muster::fuzz::of_web
