#include "server/computer_seats.hpp"

#include <utility>

#include "protocol/text.hpp"
#include "server/match.hpp"

namespace muster::server {
namespace {

v1::SeatLogLine::Kind stored_kind(protocol::LogLine::Kind kind) {
  switch (kind) {
    case protocol::LogLine::Kind::say: return v1::SeatLogLine::KIND_SAY;
    case protocol::LogLine::Kind::stop: return v1::SeatLogLine::KIND_STOP;
    case protocol::LogLine::Kind::limit: return v1::SeatLogLine::KIND_LIMIT;
    case protocol::LogLine::Kind::print: break;
  }
  return v1::SeatLogLine::KIND_PRINT;
}

}  // namespace

ComputerSeats::ComputerSeats(const protocol::MatchState& state, v1::MatchSettings settings,
                             std::string_view stand_in, protocol::Thinkers* thinkers)
    : state_(state), settings_(std::move(settings)), stand_in_(stand_in), thinkers_(thinkers) {}

Result<> ComputerSeats::seat_all() {
  for (int index = 0; index < settings_.seats_size(); ++index) {
    const Seat seat{static_cast<std::uint32_t>(index)};
    const std::string& player = settings_.seats(index).player();
    if (player == protocol::human_player) {
      note_presence(seat, state_.ledger().presence[raw(seat)]);
    } else if (const auto seated = seat_one(seat, player, false); !seated) {
      return pass_on(seated);
    }
  }
  return {};
}

Result<> ComputerSeats::seat_one(Seat seat, std::string_view player, bool stands_in) {
  auto made = state_.simulation().make_computer(seat, player);
  if (!made) return pass_on(made);
  if (thinkers_ != nullptr) (*made)->think_on(*thinkers_);
  computers_[seat] = {std::move(*made), stands_in};
  return {};
}

void ComputerSeats::note_presence(Seat seat, v1::Presence presence) {
  computers_.erase(seat);
  // A game that has no stand-in leaves the seat idle.
  if (presence == v1::PRESENCE_STAND_IN) static_cast<void>(seat_one(seat, stand_in_, true));
}

void ComputerSeats::hear(const v1::Chat& line) {
  const bool to_team = line.audience() == v1::Chat::AUDIENCE_TEAM;
  if (!to_team && line.audience() != v1::Chat::AUDIENCE_ALL) return;
  if (!line.has_seat() || std::cmp_greater_equal(line.seat(), settings_.seats_size())) return;
  const protocol::Remark remark{Seat{line.seat()}, line.text(), to_team};
  for (const auto& [seat, computer] : computers_) {
    if (seat == remark.seat || (to_team && state_.team_of(seat) != state_.team_of(remark.seat))) continue;
    computer.player->hear(remark);
  }
}

void ComputerSeats::think(SealedFrame& sealed, bool last) {
  if (computers_.empty()) return;
  const Instant begun = read_clock();
  for (auto& [seat, computer] : computers_) {
    add_orders(seat, computer, sealed.frame);
    if (last) computer.player->conclude();
    add_news(seat, computer, sealed);
  }
  // After all have thought, so that none hears a line a tick sooner for sitting further down.
  for (const v1::Chat& line : sealed.chat) hear(line);
  sealed.thinking_time += read_clock() - begun;
}

void ComputerSeats::add_orders(Seat seat, Computer& computer, v1::Frame& frame) const {
  OrderSequence sequence = state_.ledger().last_orders[raw(seat)];
  for (Bytes& payload : computer.player->think()) {
    v1::Order& order = *frame.add_orders();
    order.set_seat(raw(seat));
    // The absent player's numbering is left alone: orders of theirs may yet arrive.
    if (!computer.stands_in) order.set_sequence(++sequence);
    order.set_payload(std::move(payload));
  }
}

void ComputerSeats::add_news(Seat seat, Computer& computer, SealedFrame& sealed) const {
  protocol::ComputerNews news = computer.player->take_news();
  sealed.thinking_time += news.thinking_time;
  for (protocol::LogLine& line : news.log) {
    v1::SeatLogLine& stored = sealed.log.emplace_back();
    stored.set_seat(raw(seat));
    stored.set_tick(line.tick);
    stored.set_kind(stored_kind(line.kind));
    stored.set_text(std::move(line.text));
  }
  for (protocol::Remark& remark : news.remarks) {
    v1::Chat& line = sealed.chat.emplace_back();
    line.set_name(name_of(seat));
    line.set_seat(raw(seat));
    line.set_text(std::move(remark.text));
    line.set_audience(remark.to_team ? v1::Chat::AUDIENCE_TEAM : v1::Chat::AUDIENCE_ALL);
  }
  if (computer.player->stopped().empty() || std::exchange(computer.stop_is_known, true)) return;
  ++sealed.computers_stopped;
  v1::Chat& line = sealed.chat.emplace_back();
  line.set_audience(v1::Chat::AUDIENCE_ANNOUNCEMENT);
  line.set_text(fmt::format("{} in seat {} was stopped, and the built-in player takes over: {}",
                            name_of(seat), raw(seat), computer.player->stopped()));
}

std::string ComputerSeats::name_of(Seat seat) const {
  const v1::SeatSettings& settings = settings_.seats(static_cast<int>(raw(seat)));
  return printable(settings.has_package() ? settings.package().name() : settings.player(),
                   protocol::max_name_bytes);
}

void ComputerSeats::note_stops(v1::Standing& standing) const {
  for (const auto& [seat, computer] : computers_) {
    if (std::cmp_less(raw(seat), standing.seats_size()))
      standing.mutable_seats(static_cast<int>(raw(seat)))
          ->set_stopped(std::string(computer.player->stopped()));
  }
}

void ComputerSeats::prepare_saves() {
  for (const auto& [seat, computer] : computers_) computer.player->prepare_save();
}

void ComputerSeats::catch_up() {
  for (const auto& [seat, computer] : computers_) computer.player->catch_up();
}

std::map<Seat, Bytes> ComputerSeats::saves() const {
  std::map<Seat, Bytes> saves;
  for (const auto& [seat, computer] : computers_) saves[seat] = computer.player->save();
  return saves;
}

Result<> ComputerSeats::restore(Seat seat, BytesView saved) {
  const auto found = computers_.find(seat);
  if (found == computers_.end() || saved.empty()) return {};
  Computer& computer = found->second;
  auto restored = computer.player->restore(saved);
  computer.stop_is_known = !computer.player->stopped().empty();
  return restored;
}

}  // namespace muster::server
