#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "server/server.hpp"

namespace muster::server {

// One page's WebSocket, as a link of the server's.
class PageGateway final : public web::SocketHandler {
 public:
  // `wake` has the server's driver look at what the page has set off.
  PageGateway(Instant now, Server& server, std::shared_ptr<web::Socket> socket, std::function<void()> wake)
      : server_(server), link_(server.on_page_connected(now, std::move(socket))), wake_(std::move(wake)) {
    wake_();
  }

  void on_message(Instant now, BytesView message) override {
    server_.on_page_message(now, link_, message);
    wake_();
  }
  void on_lost(Instant now) override { server_.on_lost(now, link_); }

 private:
  Server& server_;
  LinkId link_;
  std::function<void()> wake_;
};

}  // namespace muster::server
