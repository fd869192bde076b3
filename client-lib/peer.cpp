#include "client-lib/peer.hpp"

#include <span>
#include <utility>
#include <vector>

#include "protocol/wire.hpp"

namespace muster::client {

Peer::Peer(ClientHandle client, const protocol::Game& game, PeerOptions options)
    : client_(std::move(client)), game_(game), options_(std::move(options)) {}

bool Peer::pump(std::chrono::milliseconds timeout) {
  if (finished_) return false;
  const muster_event* event = nullptr;
  const muster_status status =
      muster_client_poll(client_.get(), static_cast<std::uint32_t>(timeout.count()), &event);
  if (status == MUSTER_NO_EVENT) return false;
  if (const auto polled = checked(status); !polled) {
    report_.failure = polled.error();
    finished_ = true;
    return false;
  }
  if (options_.on_event) options_.on_event(*event);
  if (const auto handled = handle(*event); !handled) {
    report_.failure = handled.error();
    leave();
  }
  return true;
}

void Peer::leave() {
  if (std::exchange(leaving_, true)) return;
  const Duration followed = options_.now() - following_since_;
  if (report_.first_tick && followed > Duration{}) {
    report_.bytes_received_per_s =
        static_cast<double>(bytes_received() - bytes_before_following_) / in_seconds(followed);
  }
  muster_client_leave(client_.get());
}

Result<> Peer::submit(BytesView payload) {
  OrderSequence sequence = 0;
  auto submitted = checked(muster_client_submit(client_.get(), payload.data(), payload.size(), &sequence));
  if (submitted) {
    pending_.push_back({sequence, options_.now()});
    ++report_.orders_sent;
  }
  return submitted;
}

Result<> Peer::handle(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_JOINED:
      if (event.as.joined.seat != MUSTER_NONE)
        report_.seat = Seat{static_cast<std::uint32_t>(event.as.joined.seat)};
      break;
    case MUSTER_EVENT_LAUNCH: return launch(event.as.launch);
    case MUSTER_EVENT_SNAPSHOT: return load(event.as.snapshot);
    case MUSTER_EVENT_FRAME: return step(event.as.frame);
    case MUSTER_EVENT_ORDER_REFUSED: ++report_.orders_refused; break;
    case MUSTER_EVENT_DESYNC:
      ++report_.desyncs;
      if (!report_.first_desync_tick) report_.first_desync_tick = event.as.desync.tick;
      break;
    case MUSTER_EVENT_ENDED:
      report_.ended = event.as.ended;
      leave();
      break;
    case MUSTER_EVENT_CLOSED: note_closed(event.as.closed); break;
    default: break;
  }
  return {};
}

Result<> Peer::launch(const muster_launch& launch) {
  const auto message = protocol::parse<v1::Launch>(view_of(launch.message, launch.message_size));
  if (!message) return fail("the launch does not parse");
  report_.settings = message->settings();
  auto simulation = game_.launch(*message);
  if (!simulation) return pass_on(simulation);
  simulation_ = std::move(*simulation);
  if (!options_.computer || !report_.seat) return {};
  return simulation_->make_computer(*report_.seat, *options_.computer)
      .map([this](std::unique_ptr<protocol::ComputerPlayer> computer) { computer_ = std::move(computer); });
}

Result<> Peer::load(const muster_snapshot& snapshot) {
  if (auto loaded = simulation_->load(view_of(snapshot.state, snapshot.state_size)); !loaded) return loaded;
  if (simulation_->checksum() != Checksum{snapshot.checksum} || simulation_->tick() != snapshot.tick) {
    return fail("the snapshot of tick {} does not have the checksum that the server gives for it",
                snapshot.tick);
  }
  if (!report_.first_tick) {
    report_.first_tick = snapshot.tick;
    following_since_ = options_.now();
    bytes_before_following_ = bytes_received();
  } else if (!report_.in_step) {
    ++report_.repairs;
  }
  report_.tick = snapshot.tick;
  report_.checksum = Checksum{snapshot.checksum};
  report_.in_step = true;
  if (report_.seat) note_applied(snapshot.last_orders[raw(*report_.seat)]);
  return {};
}

Result<> Peer::step(const muster_frame& frame) {
  std::vector<protocol::OrderView> orders;
  for (const muster_order& order : std::span(frame.orders, frame.order_count)) {
    orders.push_back({Seat{order.seat}, view_of(order.payload, order.payload_size)});
    if (Seat{order.seat} == report_.seat) note_applied(order.sequence);
  }
  simulation_->step(orders);
  if (frame.tick == options_.corrupt_at) simulation_->corrupt();

  report_.tick = frame.tick;
  report_.checksum = simulation_->checksum();
  report_.in_step = report_.checksum == Checksum{frame.checksum};
  if (report_.in_step && frame.last == 0) play_on();
  return checked(muster_client_report_checksum(client_.get(), frame.tick, raw(report_.checksum)));
}

void Peer::play_on() {
  if (options_.follow_ticks && report_.tick - *report_.first_tick >= *options_.follow_ticks) {
    if (pending_.empty()) leave();
    return;
  }
  if (!computer_) return;
  for (const Bytes& payload : computer_->think()) {
    // The link has closed or is choked. The events that follow say which, and the next turn tries again.
    if (!submit(payload)) break;
  }
}

void Peer::note_applied(OrderSequence through) {
  for (; !pending_.empty() && pending_.front().sequence <= through; pending_.pop_front()) {
    report_.order_delay.add(options_.now() - pending_.front().submitted);
    ++report_.orders_applied;
  }
}

void Peer::note_closed(const muster_closed& closed) {
  if (!leaving_) report_.failure = Error{closed.text};
  leave();
  finished_ = true;
}

std::uint64_t Peer::bytes_received() const {
  muster_statistics statistics{};
  statistics.size = sizeof statistics;
  muster_client_statistics(client_.get(), &statistics);
  return statistics.bytes_received;
}

Result<> Peer::checked(muster_status status) const {
  if (status != MUSTER_OK) return fail("{}", muster_client_error(client_.get()));
  return {};
}

}  // namespace muster::client
