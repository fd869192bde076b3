#include "server/web/hub.hpp"

#include <utility>

namespace muster::web {

bool Hub::has_room_for(const Caller& caller) const {
  if (visitors.size() >= limits.connections) return false;
  if (caller.on_loopback && limits.exempt_loopback) return true;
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
