#include "server/web/hub.hpp"

#include <utility>

#include "protocol/text.hpp"

namespace muster::web {

Caller Hub::caller_at(const asio::ip::address& address) const {
  // A proxy that listens for both families writes IPv4 so.
  const bool mapped = address.is_v6() && address.to_v6().is_v4_mapped();
  const std::string text = mapped
                               ? asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string()
                               : address.to_string();
  Caller caller{text, text, proxies.contains(text)};
  // One subscriber has a whole /64.
  if (address.is_v6() && !mapped) caller.network = to_hex(view_of(address.to_v6().to_bytes().data(), 8));
  return caller;
}

bool Hub::address_has_room(const Caller& caller) const {
  if (caller.is_proxy) return true;
  const auto present = visitors_by_network.find(caller.network);
  return present == visitors_by_network.end() || present->second < limits.connections_per_address;
}

bool Hub::can_hold(std::size_t bytes) const {
  return unwritten_bytes < limits.total_backlog_bytes ||
         bytes <= limits.total_backlog_bytes / limits.connections;
}

Visitor::Visitor(std::shared_ptr<Hub> hub, Caller caller) : hub_(std::move(hub)), caller_(std::move(caller)) {
  hub_->visitors.insert(this);
  ++hub_->visitors_by_network[caller_.network];
}

Visitor::~Visitor() {
  set_unwritten_bytes(0);
  hub_->visitors.erase(this);
  if (--hub_->visitors_by_network[caller_.network] == 0) hub_->visitors_by_network.erase(caller_.network);
}

void Visitor::set_unwritten_bytes(std::size_t bytes) {
  hub_->unwritten_bytes = hub_->unwritten_bytes - unwritten_bytes_ + bytes;
  unwritten_bytes_ = bytes;
}

}  // namespace muster::web
