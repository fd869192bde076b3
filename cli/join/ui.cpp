#include "cli/join/ui.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>

#include "cli/join/local_page.hpp"
#include "cli/page/frontline_guide.hpp"
#include "cli/page/own_page.hpp"
#include "server/web/match_routes.hpp"

namespace muster::cli {
namespace {

// The client library waits on its own socket only, so the two take turns. This much is added to a frame.
constexpr std::chrono::milliseconds page_turn{3};

class LoopbackUi final : public JoinUi, public web::Site {
 public:
  explicit LoopbackUi(const protocol::Game& game)
      : routes_({.mode = web::SiteMode::join, .rooms = [this] { return page_.listing(); }}, game, guide_,
                io_) {}

  Result<> listen(const PageFlags& flags) {
    auto listening = offer_own_page(io_, flags, *this, "The match is at");
    if (!listening) return pass_on(listening);
    http_ = std::move(*listening);
    return {};
  }

  void listen_in(client::PeerOptions& options) override {
    options.on_event = [this, earlier = std::move(options.on_event)](const muster_event& event) {
      if (earlier) earlier(event);
      page_.before(event);
    };
    options.after_event = [this, earlier = std::move(options.after_event)](const muster_event& event) {
      page_.after(event);
      if (earlier) earlier(event);
    };
  }

  void serve(client::Peer& peer) override {
    page_.attach(peer);
    page_.advance(read_clock());
    io_.run_for(page_turn);
  }

  void finish() override {
    http_->stop();
    io_.run_for(std::chrono::seconds(2));
  }

  void get(const web::Request& request, web::Respond respond) override {
    routes_.get(request, std::move(respond));
  }

  std::unique_ptr<web::SocketHandler> connect(Instant /*now*/, std::shared_ptr<web::Socket> socket) override {
    return page_.connect(std::move(socket));
  }

 private:
  boost::asio::io_context io_{1};
  FrontlineGuide guide_;
  LocalPage page_;
  web::MatchRoutes routes_;
  std::unique_ptr<web::HttpServer> http_;
};

}  // namespace

Result<std::unique_ptr<JoinUi>> JoinUi::open(const PageFlags& flags, const protocol::Game& game) {
  auto ui = std::make_unique<LoopbackUi>(game);
  if (const auto listening = ui->listen(flags); !listening) return pass_on(listening);
  return ui;
}

}  // namespace muster::cli
