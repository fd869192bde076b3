// The part of HostedRoom that takes requests to its lobby, by way of a worker if they change the match.
#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "server/games.hpp"
#include "server/hosted_room.hpp"

namespace muster::server {
namespace {

// It is in every RoomState.
constexpr std::size_t max_settings_bytes = 32 * protocol::kib;

}  // namespace

Result<v1::Launch> prepare_launch(const protocol::Game& game, std::uint32_t least_watcher_delay_s,
                                  v1::MatchSettings settings) {
  if (const auto settled = settle_watcher_delay(least_watcher_delay_s, settings); !settled)
    return pass_on(settled);
  auto launch = game.prepare(settings);
  if (launch && launch->settings().ByteSizeLong() > max_settings_bytes)
    return fail("the match's settings are over the limit of {} bytes", max_settings_bytes);
  return launch;
}

void answer(Session& session, std::uint32_t number, const Result<>& outcome) {
  v1::ServerMessage message;
  message.mutable_lobby_answer()->set_number(number);
  if (!outcome) message.mutable_lobby_answer()->set_refusal(printable(outcome.error().message));
  session.send(message);
}

void HostedRoom::request(Instant now, Session& session, const v1::LobbyRequest& request) {
  if (requests_.size() >= max_waiting_requests) {
    answer(session, request.number(), fail("the room is busy; try again"));
    return;
  }
  requests_.emplace_back(session.link(), request);
  serve_requests(now);
}

Result<> HostedRoom::check_may_rematch(const Session& session) const {
  const Guest& guest = guests_.all().at(session.link());
  if (guest.chatter.delayed) return fail("a delayed watcher cannot open a rematch");
  return lobby_.check_may_rematch(guest.member);
}

void HostedRoom::serve_requests(Instant now) {
  while (!preparing_ && !requests_.empty()) {
    const auto [link, request] = requests_.front();
    Guest* const guest = guests_.find(link);
    if (guest == nullptr || guest->session->closed()) {
      requests_.pop_front();
      continue;
    }
    const Result<> outcome = carry_out(now, *guest, request);
    if (preparing_) return;
    requests_.pop_front();
    advance(now);
    // The state goes first, so that whoever reads the answer sees what it did.
    guests_.tell(now, lobby_, scene(now), *guest);
    answer(*guest->session, request.number(), outcome);
  }
}

// If it leaves preparing_ set, the answer is still to come.
Result<> HostedRoom::carry_out(Instant now, Guest& guest, const v1::LobbyRequest& request) {
  const protocol::Game& game = game_of(context_, room().launch());
  if (request.has_set_match() || request.has_choose()) {
    return lobby_.propose(guest.member, request).map([&](const v1::MatchSettings& proposed) {
      prepare([&game, least_delay_s = context_.options.watcher_delay_s,
               settings = in_game_of(room().settings(), proposed)] {
        return prepare_launch(game, least_delay_s, settings).map([](v1::Launch launch) {
          return Prelude{std::move(launch), {}, protocol::Ledger(0)};
        });
      });
    });
  }
  if (request.call_vote().kind() == v1::Motion::KIND_SURRENDER && game.surrender().empty())
    return fail("the server knows no way to surrender in {}; give up in the game, or leave",
                room().launch().game());
  if (request.has_restart()) {
    if (protocol::is_relayed(room().launch()))
      return fail("a relayed match cannot be restarted from a replay");
    const Archive* const archive = context_.options.archive;
    return lobby_.check_may_restart(guest.member).map([&] {
      prepare([&game, folder = archive != nullptr ? archive->replay_folder() : "",
               restart = request.restart()] { return read_prelude(folder, game, restart); });
    });
  }
  // Even a refusal would tell them what has happened since.
  const bool about_people =
      request.has_give_ownership() || (request.has_kick() && !lobby_.is_player(request.kick()));
  if (guest.chatter.delayed && !is_referee(guest.session->key()) && !about_people)
    return fail("a delayed watcher cannot do that");
  return lobby_.handle(now, guest.member, request).map([&] {
    if (request.has_sit()) play_through(guest);
  });
}

// Of a key's connections, the one that asked for the seat plays it.
void HostedRoom::play_through(Guest& guest) {
  for (auto& [link, other] : guests_.all()) {
    if (other.member == guest.member) other.chatter.seat.reset();
  }
  guest.chatter.seat = lobby_.seat_of(guest.member);
}

template <class Job>
void HostedRoom::prepare(Job job) {
  preparing_ = true;
  context_.workers.compute(
      std::move(job), [this](Instant now, Result<Prelude> prepared) { adopt(now, std::move(prepared)); });
}

// No match is launched while a request waits, so the lobby can still take it.
void HostedRoom::adopt(Instant now, Result<Prelude> prepared) {
  preparing_ = false;
  const auto [link, request] = std::move(requests_.front());
  requests_.pop_front();
  Guest* const guest = guests_.find(link);
  if (guest != nullptr && !guest->session->closed()) {
    if (prepared) {
      std::optional<v1::Restart> restart;
      if (request.has_restart()) {
        restart.emplace().set_match_id(lower_case(trim(request.restart().match_id())));
        restart->set_tick(request.restart().tick());
      }
      lobby_.adopt(prepared->launch, restart);
      prelude_.reset();
      if (restart) prelude_ = std::move(*prepared);
    }
    advance(now);
    guests_.tell(now, lobby_, scene(now), *guest);
    answer(*guest->session, request.number(), prepared ? Result<>{} : pass_on(prepared));
  }
  serve_requests(now);
}

}  // namespace muster::server
