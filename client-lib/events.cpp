#include "client-lib/events.hpp"

#include <cstring>
#include <span>
#include <utility>

#include "client-lib/lobby_views.hpp"

namespace muster::client {

const muster_event& HeldEvent::hold(Event event) {
  event_ = std::move(event);
  shelf_.clear();
  // Assigning would clear only the union's first member.
  std::memset(&view_, 0, sizeof view_);
  view_.size = sizeof view_;
  std::visit([this](const auto& held) { show(held); }, event_);
  return view_;
}

void HeldEvent::keep(const auto& presence_changes) {
  presence_changes_.clear();
  for (const v1::PresenceChange& change : presence_changes)
    presence_changes_.push_back({change.seat(), change.presence()});
}

void HeldEvent::show(const Joined& joined) {
  view_.type = MUSTER_EVENT_JOINED;
  view_.as.joined = {
      .room = safe_text(joined.joined.room()),
      .server_key = joined.server_key.c_str(),
      .seat = joined.joined.has_seat() ? static_cast<std::int32_t>(joined.joined.seat()) : MUSTER_NONE,
      .open_seats = joined.joined.open_seats(),
      .match_id = safe_text(joined.joined.match_id()),
      .feed = joined.joined.feed(),
      .note = safe_text(joined.joined.note()),
      .view_team =
          joined.joined.has_view_team() ? static_cast<std::int32_t>(joined.joined.view_team()) : MUSTER_NONE,
      .delay_s = joined.joined.delay_s(),
  };
}

void HeldEvent::show(const LaunchFor& given) {
  const v1::Launch& launch = given.launch;
  const muster_match* const match = shelve(launch.settings(), shelf_);
  const std::string& settings = launch.settings().terms().settings();
  message_ = launch.SerializeAsString();
  view_.type = MUSTER_EVENT_LAUNCH;
  view_.as.launch = {
      .game = safe_text(launch.game()),
      .rules_version = launch.rules_version(),
      .tick_us = launch.tick_us(),
      .seed = launch.settings().seed(),
      .seat_count = static_cast<std::uint32_t>(launch.settings().seats_size()),
      .message = message_.data(),
      .message_size = message_.size(),
      .seats = shelf_.keep_each(std::span(match->seats, match->seat_count),
                                [](const muster_seat& seat) { return &seat; }),
      .settings = settings.data(),
      .settings_size = settings.size(),
      .match = match,
      .briefing = launch.briefing().data(),
      .briefing_size = launch.briefing().size(),
      .seat = given.seat ? static_cast<std::int32_t>(raw(*given.seat)) : MUSTER_NONE,
      .again = given.again ? 1 : 0,
  };
}

void HeldEvent::show(const SnapshotFor& given) {
  const v1::Snapshot& snapshot = given.snapshot;
  view_.type = MUSTER_EVENT_SNAPSHOT;
  view_.as.snapshot = {
      .tick = snapshot.tick(),
      .checksum = snapshot.checksum(),
      .state = snapshot.state().data(),
      .state_size = snapshot.state().size(),
      .last_orders = snapshot.last_orders().data(),
      .seat_count = static_cast<std::uint32_t>(snapshot.last_orders_size()),
      .last = snapshot.has_ending() ? 1 : 0,
      .cause = given.cause,
      .presence = snapshot.presence().data(),
      .keyframe = snapshot.has_keyframe() ? snapshot.keyframe().view().data() : nullptr,
      .keyframe_size = snapshot.keyframe().view().size(),
      .keyframe_checksum = snapshot.keyframe().checksum(),
  };
}

void HeldEvent::show(const FrameAt& frame) {
  orders_.clear();
  inputs_.clear();
  for (const Bytes& input : frame.inputs) {
    if (!input.empty())
      orders_.push_back({static_cast<std::uint32_t>(inputs_.size()), 0, input.data(), input.size()});
    inputs_.push_back({input.data(), input.size()});
  }
  for (const v1::Order& order : frame.frame.orders()) {
    if (order.voided() || !inputs_.empty()) continue;
    orders_.push_back({order.seat(), order.sequence(), order.payload().data(), order.payload().size()});
  }
  keep(frame.frame.presence_changes());
  view_.type = MUSTER_EVENT_FRAME;
  view_.as.frame = {
      .tick = frame.tick,
      .checksum = frame.frame.checksum(),
      .orders = orders_.data(),
      .order_count = orders_.size(),
      .last = frame.frame.has_ending() ? 1 : 0,
      .last_order = frame.last_order,
      .presence_changes = presence_changes_.data(),
      .presence_change_count = presence_changes_.size(),
      .inputs = inputs_.empty() ? nullptr : inputs_.data(),
      .input_count = static_cast<std::uint32_t>(inputs_.size()),
      .checksum_wanted = frame.checksum_wanted ? 1 : 0,
  };
}

void HeldEvent::show(const UpdateAt& given) {
  const v1::Update& update = given.update;
  keep(update.presence_changes());
  view_.type = MUSTER_EVENT_UPDATE;
  view_.as.update = {
      .tick = update.tick(),
      .checksum = update.checksum(),
      .records = update.records().data(),
      .records_size = update.records().size(),
      .last = update.has_ending() ? 1 : 0,
      .last_order = given.last_order,
      .presence_changes = presence_changes_.data(),
      .presence_change_count = presence_changes_.size(),
  };
}

void HeldEvent::show(const LinkNews& news) {
  view_.type = MUSTER_EVENT_LINK;
  view_.as.link = {news.up ? 1 : 0, safe_text(news.text)};
}

void HeldEvent::show(const Lag& lag) {
  view_.type = MUSTER_EVENT_LAG;
  view_.as.lag = {lag.seats.data(), static_cast<std::uint32_t>(lag.seats.size())};
}

void HeldEvent::show(const v1::Chat& chat) {
  view_.type = MUSTER_EVENT_CHAT;
  view_.as.chat = {safe_text(chat.name()), safe_text(chat.text()),
                   chat.has_seat() ? static_cast<std::int32_t>(chat.seat()) : MUSTER_NONE, chat.audience()};
}

void HeldEvent::show(const v1::OrderRefused& refused) {
  view_.type = MUSTER_EVENT_ORDER_REFUSED;
  view_.as.order_refused = {refused.sequence(), safe_text(refused.text())};
}

void HeldEvent::show(const muster_desync& desync) {
  view_.type = MUSTER_EVENT_DESYNC;
  view_.as.desync = desync;
}

void HeldEvent::show(const muster_disagreement& disagreement) {
  view_.type = MUSTER_EVENT_DISAGREEMENT;
  view_.as.disagreement = disagreement;
}

void HeldEvent::show(const v1::StateRequest& request) {
  const bool dump = request.kind() == v1::StateRequest::KIND_DUMP;
  view_.type = dump ? MUSTER_EVENT_DUMP : MUSTER_EVENT_SAVE;
  (dump ? view_.as.dump : view_.as.save).tick = request.tick();
}

void HeldEvent::show(const EndingAt& ended) {
  const v1::Standing& standing = ended.ending.standing();
  message_ = ended.ending.SerializeAsString();
  view_.type = MUSTER_EVENT_ENDED;
  view_.as.ended = {
      .tick = ended.tick,
      .reason = ended.replay_cut ? std::int32_t{MUSTER_END_REPLAY_CUT} : std::int32_t{ended.ending.reason()},
      .winner = standing.has_winner() ? static_cast<std::int32_t>(standing.winner()) : MUSTER_NONE,
      .message = message_.data(),
      .message_size = message_.size(),
      .outcome = standing.outcome().data(),
      .outcome_size = standing.outcome().size()};
}

void HeldEvent::show(const v1::RoomState& room) {
  message_ = room.SerializeAsString();
  Shelf fresh;
  room_ = shelve(room, fresh);
  room_shelf_ = std::move(fresh);
  view_.type = MUSTER_EVENT_ROOM;
  view_.as.room = {.state = room_, .message = message_.data(), .message_size = message_.size()};
}

void HeldEvent::show(const v1::LobbyAnswer& answer) {
  message_ = answer.SerializeAsString();
  view_.type = MUSTER_EVENT_ANSWER;
  view_.as.answer = {.request = answer.number(),
                     .refusal = answer.refusal().empty() ? nullptr : safe_text(answer.refusal()),
                     .directory = answer.has_directory() ? shelve(answer.directory(), shelf_) : nullptr,
                     .message = message_.data(),
                     .message_size = message_.size(),
                     .career = answer.has_career() ? shelve(answer.career(), shelf_) : nullptr};
}

void HeldEvent::show(const NextMatch& /*next*/) {
  room_ = nullptr;
  view_.type = MUSTER_EVENT_NEXT_MATCH;
}

void HeldEvent::show(const Closed& closed) {
  view_.type = MUSTER_EVENT_CLOSED;
  view_.as.closed = {closed.reason, closed.server_reason, safe_text(closed.text)};
}

}  // namespace muster::client
