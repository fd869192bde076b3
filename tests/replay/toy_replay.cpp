#include "tests/replay/toy_replay.hpp"

#include <numeric>

#include "protocol/compression.hpp"
#include "protocol/wire.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

v1::Launch toy_launch(const ToyGame& game, std::uint64_t seed) {
  v1::MatchSettings settings = seats({"toy", "toy"});
  settings.set_seed(seed);
  return must(game.prepare(settings));
}

}  // namespace

Result<> ChunkList::append(Bytes bytes) {
  appended_ += bytes.size();
  chunks_.push_back(std::move(bytes));
  return {};
}

Result<> ChunkList::sync() {
  durable_ = appended_;
  return {};
}

Bytes joined(const std::vector<Bytes>& chunks) {
  return std::accumulate(chunks.begin(), chunks.end(), Bytes());
}

ToyRecording::ToyRecording(std::unique_ptr<replay::Sink> sink, Plan plan)
    : plan_(std::move(plan)),
      game_(plan_.rules),
      launch_(toy_launch(game_, plan_.seed)),
      state_(must(protocol::MatchState::launch(game_, launch_))),
      history_{state_.snapshot()} {
  v1::ReplayHeader header;
  *header.mutable_launch() = launch_;
  header.set_checksum(raw(checksum_at(0)));
  header.set_match_id("0123456789abcdef0123456789abcdef");
  writer_.emplace(std::move(sink), state_, header);
  checkpoint();
}

void ToyRecording::play_to(Tick tick) {
  while (state_.tick() < tick) {
    frames_.push_back(next_frame());
    history_.push_back(state_.snapshot());
    writer_->append(frames_.back());
    if (state_.tick() % plan_.checkpoint_every == 0) checkpoint();
  }
}

void ToyRecording::resume(Tick tick, std::unique_ptr<replay::Sink> sink) {
  must(state_.load(history_.at(tick)));
  frames_.resize(tick);
  history_.resize(tick + 1);
  writer_.emplace(std::move(sink), state_);
  checkpoint();
}

v1::Frame ToyRecording::next_frame() {
  v1::Frame frame;
  if (const std::uint32_t seat = state_.tick() % 4; seat < 2) {
    v1::Order& order = *frame.add_orders();
    order.set_seat(seat);
    order.set_sequence(state_.ledger().last_orders[seat] + 1);
    order.set_payload(toy_order(seat, order.sequence()));
  }
  if (extra_order_) frame.add_orders()->set_payload(*std::exchange(extra_order_, std::nullopt));
  must(state_.apply(frame));
  frame.set_checksum(raw(state_.simulation().checksum()));
  if (state_.tick() == plan_.last_tick) {
    frame.mutable_ending()->set_reason(v1::Ending::REASON_TICK_LIMIT);
    *frame.mutable_ending()->mutable_standing() = state_.simulation().standing();
    state_.end(frame.ending());
  }
  return frame;
}

template <class Message>
Bytes rewritten(BytesView chunk, const std::function<void(Message&)>& change) {
  const replay::ChunkHead head = replay::read_chunk_head(chunk.substr(0, replay::chunk_head_bytes)).value();
  const Bytes body =
      must(protocol::decompress(chunk.substr(replay::chunk_head_bytes), replay::max_chunk_bytes));
  Message message = protocol::parse<Message>(body).value();
  change(message);
  return must(replay::make_chunk(head.kind, head.tick, message.SerializeAsString()));
}

template Bytes rewritten(BytesView, const std::function<void(v1::ReplayFrames&)>&);
template Bytes rewritten(BytesView, const std::function<void(v1::Snapshot&)>&);

ShortReplay::ShortReplay()
    : match(std::make_unique<ChunkList>(chunks), {.checkpoint_every = 20, .last_tick = last_tick}) {
  match.play_to(last_tick);
  whole = joined(chunks);
}

std::size_t ShortReplay::end_of(std::size_t chunk) const {
  std::size_t end = 0;
  for (std::size_t index = 0; index <= chunk; ++index) end += chunks.at(index).size();
  return end;
}

Tick ShortReplay::last_tick_within(std::size_t bytes) const {
  if (bytes >= end_of(frames_36)) return last_tick;
  if (bytes >= end_of(frames_21)) return 35;
  if (bytes >= end_of(frames_16)) return 20;
  return bytes >= end_of(frames_1) ? 15 : 0;
}

}  // namespace muster::test
