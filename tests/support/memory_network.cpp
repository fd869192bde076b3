#include "tests/support/memory_network.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "protocol/limits.hpp"

namespace muster::test {

using protocol::Channel;
using protocol::Side;

class MemoryNetwork::MemoryHost final : public protocol::enet::Host {
 public:
  // Without a link of its own it is the server, and has them all.
  MemoryHost(MemoryNetwork& network, std::optional<LinkId> own)
      : network_(network),
        own_(own),
        here_(own ? Side::client : Side::server),
        there_(own ? Side::server : Side::client) {}

  void send(LinkId link, Channel channel, BytesView packet) override {
    if (packet.size() > protocol::max_packet_bytes)
      throw std::length_error("ENet would fragment this packet");
    if (!network_.end_of(link, here_).open) return;
    if (network_.tap) network_.tap(link, there_, channel, packet);
    End& to = network_.end_of(link, there_);
    to.bytes_addressed += packet.size() + header_bytes;
    traffic_.bytes_sent += packet.size() + header_bytes;
    if (channel == Channel::reliable) {
      network_.carry_in_order(link, there_, {Arrival::Kind::packet, channel, Bytes(packet)});
    } else {
      network_.carry_datagram(link, there_, packet);
    }
  }

  std::size_t backlog(LinkId link) const override {
    return network_.end_of(link, there_).unread_reliable_bytes;
  }

  void close(LinkId link) override {
    if (!std::exchange(network_.end_of(link, here_).open, false)) return;
    network_.carry_in_order(link, there_, {Arrival::Kind::lost});
  }

  void service(Instant now, protocol::Endpoint& endpoint) override {
    if (own_) network_.try_to_connect(*own_);
    for_each_end([&](LinkId link, End& end) {
      while (end.open && !end.inbox.empty() && end.inbox.begin()->first <= now) {
        deliver(link, end, end.inbox.extract(end.inbox.begin()).mapped(), endpoint);
      }
    });
    endpoint.advance(now);
  }

  Instant next_deadline() const override {
    Instant next = never;
    for_each_end([&](LinkId, const End& end) {
      if (end.open && !end.inbox.empty()) next = std::min(next, end.inbox.begin()->first);
    });
    return next;
  }

  void wait(Duration at_most) override { network_.pass(at_most); }
  int socket() const override { return -1; }
  protocol::enet::Address address() const override { return {}; }
  protocol::enet::Traffic traffic() const override { return traffic_; }

  bool idle() const override {
    bool idle = true;
    for_each_end([&](LinkId, const End& end) { idle = idle && !end.open; });
    return idle;
  }

 private:
  template <class Visit>
  void for_each_end(Visit visit) const {
    if (own_) {
      visit(*own_, network_.end_of(*own_, here_));
      return;
    }
    for (auto& [id, link] : network_.links_) {
      if (link.answered && !link.severed) visit(id, link.ends[static_cast<std::size_t>(here_)]);
    }
  }

  void deliver(LinkId link, End& end, const Arrival& arrival, protocol::Endpoint& endpoint) {
    switch (arrival.kind) {
      case Arrival::Kind::connected: endpoint.on_connected(network_.now_, link, "memory"); break;
      case Arrival::Kind::lost:
        end.open = false;
        endpoint.on_lost(network_.now_, link);
        break;
      case Arrival::Kind::packet:
        if (arrival.channel == Channel::reliable) end.unread_reliable_bytes -= arrival.packet.size();
        traffic_.bytes_received += arrival.packet.size() + header_bytes;
        endpoint.on_packet(network_.now_, link, arrival.channel, arrival.packet);
        break;
    }
  }

  MemoryNetwork& network_;
  std::optional<LinkId> own_;
  Side here_;
  Side there_;
  protocol::enet::Traffic traffic_;
};

std::unique_ptr<protocol::enet::Host> MemoryNetwork::listen() {
  listening_ = true;
  return std::make_unique<MemoryHost>(*this, std::nullopt);
}

std::unique_ptr<protocol::enet::Host> MemoryNetwork::connect(const Station* station) {
  static const Station anywhere;
  const LinkId id{links_.size() + 1};
  links_[id] = {.station = station != nullptr ? station : &anywhere, .dialled_at = now_};
  try_to_connect(id);
  return std::make_unique<MemoryHost>(*this, id);
}

// With ENet's times.
void MemoryNetwork::try_to_connect(LinkId id) {
  Link& link = links_.at(id);
  if (link.answered || now_ < link.next_try) return;
  link.next_try = now_ + std::chrono::milliseconds(625);
  if (listening_ && !link.severed && now_ >= link.station->offline_until) {
    link.answered = true;
    for (const Side side : {Side::client, Side::server}) carry_in_order(id, side, {Arrival::Kind::connected});
  } else if (now_ - link.dialled_at >= std::chrono::seconds(10)) {
    link.next_try = never;
    end_of(id, Side::client).inbox.emplace(now_, Arrival{Arrival::Kind::lost});
  }
}

void MemoryNetwork::inject(LinkId link, Side to, Channel channel, BytesView packet) {
  End& end = end_of(link, to);
  if (channel == Channel::reliable) end.unread_reliable_bytes += packet.size();
  end.inbox.emplace(now_, Arrival{Arrival::Kind::packet, channel, Bytes(packet)});
}

void MemoryNetwork::cut(LinkId link) {
  for (End& end : links_.at(link).ends) end.inbox.emplace(now_, Arrival{Arrival::Kind::lost});
}

void MemoryNetwork::sever(LinkId link) {
  links_.at(link).severed = true;
}

void MemoryNetwork::kill_server() {
  listening_ = false;
  for (auto& [id, link] : links_) link.severed = link.severed || link.answered;
}

std::uint64_t MemoryNetwork::bytes_sent_to_client(LinkId link) const {
  return links_.at(link).ends[static_cast<std::size_t>(Side::client)].bytes_addressed;
}

const Faults& MemoryNetwork::faults_of(const Link& link) const {
  return link.station->faults ? *link.station->faults : faults;
}

Duration MemoryNetwork::one_way(const Faults& line) {
  const auto spread = static_cast<std::uint64_t>(2 * line.jitter.count() + 1);
  return line.delay - line.jitter + Duration{static_cast<Duration::rep>(random_() % spread)};
}

void MemoryNetwork::carry_in_order(LinkId id, Side side, Arrival arrival) {
  constexpr int max_tries = 1000;  // A dead line must not hang the test.
  const Link& link = links_.at(id);
  const Faults& line = faults_of(link);
  End& to = end_of(id, side);
  to.unread_reliable_bytes += arrival.packet.size();
  if (link.severed) return;
  const Duration retry = std::max<Duration>(line.delay * 5 / 2, std::chrono::milliseconds(100));
  Instant at = std::max(now_, link.station->offline_until) + one_way(line);
  for (int tries = 0; tries < max_tries && happens(line.loss_percent); ++tries) at += retry;
  to.last_in_order = std::max(to.last_in_order, at);
  to.inbox.emplace(to.last_in_order, std::move(arrival));
}

void MemoryNetwork::carry_datagram(LinkId id, Side side, BytesView packet) {
  const Link& link = links_.at(id);
  const Faults& line = faults_of(link);
  End& to = end_of(id, side);
  if (link.severed || now_ < link.station->offline_until) return;
  if (happens(line.loss_percent) || to.inbox.size() >= max_unread_packets) return;
  for (int copies = happens(line.duplicate_percent) ? 2 : 1; copies > 0; --copies) {
    to.inbox.emplace(now_ + one_way(line),
                     Arrival{Arrival::Kind::packet, Channel::unreliable, Bytes(packet)});
  }
}

}  // namespace muster::test
