// The part of HostedRoom that takes requests to its lobby, by way of a worker if they change the match.
#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "server/games.hpp"
#include "server/hosted_room.hpp"

namespace muster::server {

v1::ServerMessage answer_message(std::uint32_t number, const Result<>& outcome) {
  v1::ServerMessage message;
  message.mutable_lobby_answer()->set_number(number);
  if (!outcome) message.mutable_lobby_answer()->set_refusal(printable(outcome.error().message));
  return message;
}

void answer(Session& session, std::uint32_t number, const Result<>& outcome) {
  session.send(answer_message(number, outcome));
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
  if (const auto career = career_.newest(); career && !career->place_of(session.key()))
    return fail("only a player of the career can go on to its next mission");
  return lobby_.check_may_rematch(guest.member);
}

void HostedRoom::serve_requests(Instant now) {
  while (!catch_up(now) && !requests_.empty()) {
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
    auto proposal = request.has_choose() ? lobby_.propose_choice(guest.member, request.choose())
                                         : propose_match(guest, request.set_match());
    if (!proposal) return pass_on(proposal);
    prepare(std::move(*proposal));
    return {};
  }
  if (request.call_vote().kind() == v1::Motion::KIND_SURRENDER && game.surrender().empty())
    return fail("the server knows no way to surrender in {}; give up in the game, or leave",
                room().launch().game());
  if (request.has_restart()) {
    if (protocol::is_relayed(room().launch()))
      return fail("a relayed match cannot be restarted from a replay");
    const Archive* const archive = context_.options.archive;
    return lobby_.check_may_restart(guest.member).map([&] {
      v1::Restart restart;
      restart.set_match_id(lower_case(trim(request.restart().match_id())));
      restart.set_tick(request.restart().tick());
      prepare({.restart = restart},
              [&game, folder = archive != nullptr ? archive->replay_folder() : "", restart] {
                return read_prelude(folder, game, restart).map(prepare_restart);
              });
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

Result<lobby::Proposal> HostedRoom::propose_match(const Guest& guest, const v1::MatchSettings& wish) const {
  Result<CareerDesk::Shared> career = wish.career().empty() ? nullptr : career_.newest();
  if (!wish.career().empty() && wish.career() != room().settings().career())
    career = context_.careers->find_for(guest.session->key(), wish.career());
  return career.and_then([&](const CareerDesk::Shared& named) {
    return lobby_.propose_match(guest.member, in_game_of(room().settings(), wish), named);
  });
}

// Returns whether a worker is preparing something, which requests and the launch wait for.
bool HostedRoom::catch_up(Instant now) {
  if (preparing_ || match_ || called_off_) return preparing_.has_value();
  auto proposal = lobby_.overdue(now, career_.newest());
  catching_up_ = proposal.has_value();
  if (proposal) prepare(std::move(*proposal));
  return catching_up_;
}

void HostedRoom::prepare(lobby::Proposal proposal) {
  auto job = [&game = game_of(context_, room().launch()), least_delay_s = context_.options.watcher_delay_s,
              proposal] { return prepare_proposal(game, least_delay_s, proposal); };
  prepare(std::move(proposal), std::move(job));
}

template <class Job>
void HostedRoom::prepare(lobby::Proposal proposal, Job job) {
  preparing_ = std::move(proposal);
  context_.workers.compute(std::move(job), [this](Instant now, Result<Preparation> preparation) {
    finish_preparing(now, std::move(preparation));
  });
}

// No match is launched meanwhile, so the lobby can still take it.
void HostedRoom::finish_preparing(Instant now, Result<Preparation> preparation) {
  const lobby::Proposal proposal = std::exchange(preparing_, std::nullopt).value();
  const auto take_it = [&] {
    return preparation ? adopt(now, proposal, std::move(*preparation)) : pass_on(preparation);
  };
  if (std::exchange(catching_up_, false)) {
    if (const Result<> taken = take_it(); !taken && !lobby_.do_without(proposal, taken.error()))
      on_called_off({v1::Goodbye::REASON_ROOM_CLOSED, "the room cannot go on: " + taken.error().message});
    advance(now);
  } else {
    const auto [link, request] = std::move(requests_.front());
    requests_.pop_front();
    if (Guest* const guest = guests_.find(link); guest != nullptr && !guest->session->closed()) {
      const Result<> taken = take_it();
      advance(now);
      guests_.tell(now, lobby_, scene(now), *guest);
      answer(*guest->session, request.number(), taken);
    }
  }
  serve_requests(now);
}

Result<> HostedRoom::adopt(Instant now, lobby::Proposal proposal, Preparation preparation) {
  if (called_off_) return fail("the room is closed");
  if (const auto& career = proposal.cast.career) {
    if (auto free = context_.careers->check_free(*career, room().match_id()); !free) return free;
  }
  const CareerDesk::Shared before = lobby_.career();
  if (!has_career()) last_attended_ = now;
  lobby_.adopt(std::move(proposal), std::move(preparation.launch));
  career_.take(lobby_.career(), std::move(preparation.career_details));
  prelude_ = std::move(preparation.prelude);
  if (before && lobby_.career()) seat_the_enlisted(now, *before);
  return {};
}

// They came to play, and have had to watch so far.
void HostedRoom::seat_the_enlisted(Instant now, const lobby::Career& before) {
  for (auto& [link, guest] : guests_.all()) {
    const protocol::Fingerprint& key = guest.session->key();
    if (guest.request.role() == v1::Join::ROLE_WATCHER || before.place_of(key) || room().seat_of(key))
      continue;
    const std::vector<Seat> seats = room().seats_open_to(key);
    if (seats.empty() || guest.session->closed()) continue;
    v1::LobbyRequest request;
    request.mutable_sit()->set_seat(raw(seats.front()));
    if (lobby_.handle(now, guest.member, request)) play_through(guest);
  }
}

}  // namespace muster::server
