#include "server/match_runner.hpp"

#include <utility>

#include "server/games.hpp"

namespace muster::server {
namespace {

v1::Sidecar sidecar_of(const lobby::Room& room, const MatchTerms& terms) {
  v1::Sidecar sidecar;
  sidecar.set_match_id(room.match_id());
  sidecar.set_secret(terms.secret);
  if (terms.tick_limit) sidecar.set_tick_limit(*terms.tick_limit);
  for (const std::optional<lobby::Person>& holder : room.holders())
    sidecar.add_seats()->set_key(holder ? holder->key.hex() : "");
  return sidecar;
}

MatchTerms as_served(MatchTerms terms, const Context& context) {
  terms.thinkers = context.options.thinkers;
  terms.saves_computers = context.options.resumes();
  return terms;
}

MatchTerms terms_of(const v1::Sidecar& sidecar) {
  return {sidecar.has_tick_limit() ? std::optional(sidecar.tick_limit()) : std::nullopt, sidecar.secret(),
          sidecar.epoch()};
}

Result<std::unique_ptr<Match>> rebuild_match(const Context& context, const v1::Launch& launch,
                                             const v1::Sidecar& sidecar, const Excerpt& excerpt) {
  if (sidecar.resumptions_there() > MatchRunner::max_resumptions_at_one_tick) {
    return fail("it was resumed {} times at tick {} and never got further",
                MatchRunner::max_resumptions_at_one_tick, sidecar.resumed_at());
  }
  auto state = excerpt.rebuild(game_of(context, launch), launch);
  if (!state) return pass_on(state);
  return Match::start(game_of(context, launch), launch, std::move(*state),
                      as_served(terms_of(sidecar), context));
}

}  // namespace

Result<MatchRunner::Start> MatchRunner::begin(const Context& context, const lobby::Room& room,
                                              MatchTerms terms, std::span<const v1::Frame> prelude) {
  auto state = protocol::MatchState::launch(game_of(context, room.launch()), room.launch());
  if (!state) return pass_on(state);
  v1::Sidecar sidecar = sidecar_of(room, terms);
  auto match = Match::start(game_of(context, room.launch()), room.launch(), std::move(*state),
                            as_served(std::move(terms), context));
  if (!match) return pass_on(match);

  v1::ReplayHeader header = (*match)->header(room.launch());
  header.set_room(room.name());
  header.set_match_id(room.match_id());
  if (Archive* archive = context.options.archive) {
    Archive::Recording recording = archive->begin_replay(header);
    (*match)->record_to(std::move(recording.sink), &header);
    sidecar.set_replay_file(std::move(recording.file_name));
  }
  if (const auto followed = (*match)->follow(prelude); !followed) return pass_on(followed);
  return finish_starting(
      std::unique_ptr<MatchRunner>(new MatchRunner(context, std::move(*match), std::move(sidecar))), header);
}

Result<MatchRunner::Start> MatchRunner::resume(const Context& context, const Unfinished& unfinished,
                                               const Excerpt& excerpt) {
  Archive& archive = *context.options.archive;
  const v1::ReplayHeader& header = unfinished.remains.header;
  const Tick tick = excerpt.checkpoint.tick + static_cast<Tick>(excerpt.frames.size());
  v1::Sidecar sidecar = unfinished.sidecar;
  sidecar.set_resumptions_there(sidecar.resumed_at() == tick ? sidecar.resumptions_there() + 1 : 1);
  sidecar.set_resumed_at(tick);
  archive.save_sidecar(sidecar);

  const bool ended = unfinished.remains.ending.has_value();
  auto match = rebuild_match(context, header.launch(), sidecar, excerpt);
  // A replay that an earlier run has closed has an ending that the state lacks.
  if (match && ended && !(*match)->state().ledger().ending) match = fail("its replay has been closed");
  if (!match) {
    if (!ended) archive.close_unplayable(unfinished);
    archive.release(sidecar);
    return pass_on(match);
  }
  for (int seat = 0; seat < sidecar.seats_size(); ++seat) {
    const auto restored =
        (*match)->computers().restore(Seat{static_cast<std::uint32_t>(seat)}, sidecar.seats(seat).computer());
    if (restored) continue;
    context.log.warning("computer_not_restored",
                        {{"room", header.room()}, {"seat", seat}, {"reason", restored.error().message}});
  }
  if (!ended) (*match)->record_to(archive.continue_replay(unfinished), nullptr);
  return finish_starting(
      std::unique_ptr<MatchRunner>(new MatchRunner(context, std::move(*match), std::move(sidecar))), header);
}

MatchRunner::MatchRunner(const Context& context, std::unique_ptr<Match> match, v1::Sidecar sidecar)
    : context_(context),
      match_(std::move(match)),
      sidecar_(std::move(sidecar)),
      studio_(match_->state(), sidecar_.secret()) {}

MatchRunner::Start MatchRunner::finish_starting(std::unique_ptr<MatchRunner> runner,
                                                const v1::ReplayHeader& header) {
  Checkpoint checkpoint = Checkpoint::of(runner->match_->checkpoint());
  runner->save_sidecar();
  return {std::move(runner), protocol::pack_launch(header.launch(), Checksum{header.checksum()}),
          std::move(checkpoint)};
}

SealedFrame MatchRunner::step(TickInput input) {
  SealedFrame sealed = match_->step(std::move(input));
  if (sealed.computers_stopped > 0) sidecar_is_stale_ = true;
  return sealed;
}

MatchRunner::Aftermath MatchRunner::finish_tick(const v1::Frame& frame, const Demand& demand) {
  Aftermath aftermath{studio_.after_tick(demand), {}, {}};
  if (auto checkpoint = match_->record(frame)) {
    aftermath.checkpoint = Checkpoint::of(std::move(*checkpoint));
    sidecar_is_stale_ = true;
  }
  if (std::exchange(sidecar_is_stale_, false)) save_sidecar();
  aftermath.logged_orders = match_->logged_orders();
  return aftermath;
}

Tick MatchRunner::suspend() {
  match_->checkpoint();
  match_->computers().prepare_saves();
  match_->computers().catch_up();
  // An orderly stop is no sign that the match is to blame.
  sidecar_.clear_resumptions_there();
  save_sidecar();
  return match_->state().tick();
}

void MatchRunner::keep_room(Bytes memory) {
  sidecar_.set_room(std::move(memory));
  if (context_.options.resumes()) context_.options.archive->save_sidecar(sidecar_);
}

void MatchRunner::record_save(BytesView packed) {
  v1::Bulk bulk = protocol::unpack(packed).value();
  bulk.mutable_snapshot()->clear_feed_number();
  match_->record_save(bulk.snapshot());
}

void MatchRunner::save_sidecar() {
  if (!context_.options.resumes()) return;
  for (v1::Sidecar::Seat& seat : *sidecar_.mutable_seats()) seat.clear_computer();
  for (auto& [seat, saved] : match_->computers().saves())
    sidecar_.mutable_seats(static_cast<int>(raw(seat)))->set_computer(std::move(saved));
  context_.options.archive->save_sidecar(sidecar_);
}

}  // namespace muster::server
