#include <initializer_list>

#include "fuzz/quick_game.hpp"
#include "fuzz/served.hpp"
#include "games/frontline/v1/campaign.pb.h"
#include "games/frontline/v1/orders.pb.h"

namespace muster::fuzz {
namespace {

constexpr std::size_t referee = Served::native_clients - 1;
constexpr std::size_t page = Served::native_clients;

// Writes a script. Each call that returns a message has it sent as it stands when the next call is made.
class Session {
 public:
  explicit Session(std::string game = "frontline") : game_(std::move(game)) {}

  Session& as(std::size_t client) { return add(Served::client, client); }
  Session& wait(std::uint64_t milliseconds) { return add(Served::wait, milliseconds); }
  Session& add(Served::Action action, const auto& value) {
    if (const auto message = std::exchange(unsent_, std::nullopt))
      script_ += field(Served::message, *message);
    script_ += field(action, value);
    return *this;
  }

  v1::ClientMessage& send() {
    if (unsent_) script_ += field(Served::message, *unsent_);
    return unsent_.emplace();
  }
  v1::LobbyRequest& ask() {
    v1::LobbyRequest& request = *send().mutable_lobby_request();
    request.set_number(++requests_);
    return request;
  }
  v1::CareerRequest& career() { return *ask().mutable_career(); }

  Session& greet(std::size_t client) {
    v1::Hello& hello = *as(client).send().mutable_hello();
    hello.set_protocol_version(protocol::version);
    hello.set_name(fmt::format("player-{}", client));
    hello.set_game(game_);
    hello.set_rules_version(quick_game().rules_version());
    hello.set_instance(1);
    return *this;
  }
  v1::Join& join(v1::Join::Role role = v1::Join::ROLE_ANY) {
    v1::Join& request = *send().mutable_join();
    request.set_room("arena");
    request.set_role(role);
    return request;
  }
  v1::Join& create(std::initializer_list<const char*> players) {
    v1::Join& request = join();
    for (const char* player : players) request.mutable_create()->add_seats()->set_player(player);
    return request;
  }

  Session& order_a_move() {
    frontline::v1::Order order;
    for (std::uint32_t unit = 1; unit < 5; ++unit) order.add_units(unit);
    order.mutable_move()->set_x(900 << 16);
    order.mutable_move()->set_z(900 << 16);
    return add(Served::order, order);
  }
  Session& resign() { return add(Served::order, quick_game().surrender()); }

  Bytes script() { return wait(100).script_; }

 private:
  std::string game_;
  Bytes script_;
  std::optional<v1::ClientMessage> unsent_;
  std::uint32_t requests_ = 0;
};

Bytes duel(v1::Feed feed, bool under_fog) {
  Session session;
  v1::Join& join = session.greet(0).create({"human", "builtin"});
  join.set_feed(feed);
  join.mutable_create()->set_enforce_fog(under_fog);
  session.wait(200).order_a_move().wait(500).send().mutable_say()->set_text("good game");
  session.resign().wait(200).ask().set_rematch(true);
  return session.script();
}

Bytes trouble() {
  Session session;
  session.greet(0).create({"human", "human"});
  session.greet(1).join();
  session.wait(300).order_a_move().add(Served::drop_link, 1U).wait(1500);
  session.greet(1).join().set_match_id(Gossip::match);
  v1::Desync& desync = *session.wait(100).as(0).send().mutable_desync();
  desync.set_tick(3);
  desync.set_halted_at(4);
  v1::ClientDatagram gaps;
  gaps.add_gaps(10);
  gaps.add_gaps(20);
  session.add(Served::datagram, gaps).wait(300).as(1).send().mutable_leave();
  return session.script();
}

Bytes lobby_of(std::size_t guest) {
  Session session;
  v1::Join& join = session.greet(0).create({"human", "human"});
  join.mutable_options()->set_start(v1::RoomOptions::START_WHEN_READY);
  join.mutable_options()->set_pauses(2);
  session.greet(guest).ask().set_list(true);
  session.join(v1::Join::ROLE_WATCHER);
  session.ask().mutable_sit()->set_seat(1);
  session.ask().mutable_choose()->set_colour(5);
  session.as(0).ask().set_list(true);
  session.ask().set_set_password("sesame");
  session.ask().mutable_set_options()->set_start(v1::RoomOptions::START_WHEN_READY);
  v1::MatchSettings& settings = *session.ask().mutable_set_match();
  for (const char* player : {"human", "human", "builtin:easy"}) settings.add_seats()->set_player(player);
  session.wait(50).ask().set_ready(true);
  session.as(guest).ask().set_ready(true);
  session.as(0).ask().set_start(true);
  session.wait(6000).wait(100).ask().set_pause(true);
  session.ask().set_pause(false);
  session.as(guest).order_a_move().ask().mutable_call_vote()->set_kind(v1::Motion::KIND_PAUSE);
  session.as(0).ask().set_vote(true);
  session.ask().set_give_ownership(2);
  session.ask().set_kick(2);
  return session.script();
}

Bytes watched() {
  Session session;
  session.greet(1).create({"builtin", "brain:starter"}).mutable_create()->set_watcher_delay_s(1);
  session.greet(0).join(v1::Join::ROLE_WATCHER).set_feed(v1::FEED_RECORDS);
  session.greet(page).join(v1::Join::ROLE_WATCHER).set_team(1);
  session.greet(referee).join(v1::Join::ROLE_WATCHER);
  session.wait(700).wait(700).ask().set_pause(true);
  session.ask().mutable_reserve()->set_key(Gossip::second_key);
  session.ask().mutable_restart()->set_match_id(Gossip::match);
  session.send().mutable_say()->set_to_watchers(true);
  return session.script();
}

Bytes relayed(bool input_every_tick) {
  Session session("rovers");
  v1::GameTerms& terms =
      *session.greet(0).create({"human", "human", "human"}).mutable_create()->mutable_terms();
  terms.set_rules_version(quick_game().rules_version());
  terms.set_tick_us(50'000);
  terms.set_checksum_interval(2);
  terms.set_snapshots(true);
  terms.set_input_every_tick(input_every_tick);
  terms.set_settings("short");
  session.greet(1).join();
  session.greet(2).join();
  session.wait(300).add(Served::order, "left").as(input_every_tick ? 0 : 2).add(Served::stray, 1U).wait(500);
  session.add(Served::stray, 0U).add(Served::answer, field(v1::Bulk::kSnapshotFieldNumber, "")).wait(500);
  session.as(1).add(Served::drop_link, 1U);
  v1::Join& again = session.greet(1).join();
  again.set_match_id(Gossip::match);
  again.mutable_held()->set_tick(4);
  session.greet(referee).join(v1::Join::ROLE_WATCHER);
  session.wait(200);
  for (std::size_t player = 0; player < 3; ++player) {
    v1::Standing& standing = *session.as(player).send().mutable_result_report()->mutable_standing();
    standing.set_winner(0);
    standing.mutable_decided_at()->set_tick(4);
    standing.mutable_decided_at()->set_checksum(4);
  }
  return session.script();
}

Bytes mission() {
  Session session;
  session.greet(0).create({"human"}).mutable_create()->set_mission("proving-ground");
  return session.wait(300).resign().script();
}

Bytes career(bool played) {
  Session session;
  session.greet(0).career().mutable_begin()->set_name("Winter");
  session.wait(100);
  if (played) {
    session.create({"human"}).mutable_create()->set_career(Gossip::career);
    return session.wait(300).resign().wait(200).script();
  }
  frontline::v1::HangarCommand command;
  command.set_repair_share(2);
  v1::CareerChange& change = *session.career().mutable_change();
  change.set_id(Gossip::career);
  change.set_command(command.SerializeAsString());
  session.wait(100).career().set_export_file(Gossip::career);
  session.wait(100).greet(1).career().set_accept(Gossip::invitation);
  session.wait(100).career().set_import_file(Gossip::career_file);
  session.wait(100).as(0).career().set_list(true);
  for (const bool enlists : {false, true}) {
    v1::CareerRequest& request = session.career();
    v1::Enlistment& friend_of_it = enlists ? *request.mutable_enlist() : *request.mutable_dismiss();
    friend_of_it.set_id(Gossip::career);
    friend_of_it.set_key(Gossip::second_key);
  }
  session.career().set_show(Gossip::career);
  session.career().set_leave(Gossip::career);
  return session.script();
}

}  // namespace

std::vector<Bytes> sessions() {
  return {duel(v1::FEED_LOCKSTEP, false),
          duel(v1::FEED_RECORDS, true),
          duel(v1::FEED_LOCKSTEP_WITH_ROUNDS, false),
          trouble(),
          lobby_of(1),
          lobby_of(page),
          watched(),
          relayed(false),
          relayed(true),
          mission(),
          career(false),
          career(true)};
}

}  // namespace muster::fuzz
