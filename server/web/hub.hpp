#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "server/web/access.hpp"
#include "server/web/networks.hpp"
#include "server/web/page_files.hpp"
#include "server/web/wire.hpp"
#include "server/web/worker.hpp"

namespace muster::web {

class Visitor;

struct Caller {
  std::string address;
  // What the limit for an address counts it under.
  std::string network;
  bool is_proxy = false;
};

// What the connections of one server share. They may outlive the server by the closing time.
struct Hub {
  HttpLimits limits;
  Access access;
  Networks proxies;
  TlsContext tls;
  PageFiles page;
  // Both are null once the server has stopped.
  Site* site;
  Worker* downloads;

  std::set<Visitor*> visitors{};
  std::map<std::string, std::size_t> visitors_by_network{};
  std::size_t unwritten_bytes = 0;
  std::shared_ptr<HttpTraffic> traffic = std::make_shared<HttpTraffic>();

  Caller caller_at(const asio::ip::address& address) const;
  bool address_has_room(const Caller& caller) const;
  // Whether a connection may hold so many bytes for writing. Its even share is always granted.
  bool can_hold(std::size_t bytes) const;
};

// A connection, counted against the limits for as long as it lives.
class Visitor {
 public:
  Visitor(std::shared_ptr<Hub> hub, Caller caller);
  Visitor(const Visitor&) = delete;
  Visitor& operator=(const Visitor&) = delete;
  virtual ~Visitor();

  // The server is stopping. It ends no visitor's life before it returns.
  virtual void dismiss() = 0;

 protected:
  const std::shared_ptr<Hub>& hub() const { return hub_; }
  const HttpLimits& limits() const { return hub_->limits; }
  const Caller& caller() const { return caller_; }
  std::size_t unwritten_bytes() const { return unwritten_bytes_; }
  void set_unwritten_bytes(std::size_t bytes);

 private:
  std::shared_ptr<Hub> hub_;
  Caller caller_;
  std::size_t unwritten_bytes_ = 0;
};

}  // namespace muster::web
