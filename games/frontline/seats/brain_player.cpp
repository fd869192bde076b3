#include "games/frontline/seats/brain_player.hpp"

#include <utility>

#include "games/frontline/brains/view_pictures.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/view_state.hpp"
#include "games/frontline/seats/seating.hpp"
#include "games/frontline/v1/brain_save.pb.h"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::frontline {
namespace {

using LogKind = protocol::LogLine::Kind;

constexpr std::uint32_t brain_save_version = 1;
// It has to fit in a line of chat, with the words around it.
constexpr std::size_t max_reason_bytes = 300;
// What an order adds to a frame beside its payload.
constexpr std::size_t order_overhead_bytes = 16;

// A room's chat has no line for one seat or for the enemy, so it goes to the fewest that include them.
bool is_for_team(const ai::brain::ChatLine& line, const sim::Scenario& scenario, sim::SeatId speaker) {
  if (line.audience != ai::brain::Audience::one) return line.audience == ai::brain::Audience::allies;
  const auto& seats = scenario.seats;
  return index_of(line.to) >= seats.size() || seats[index_of(line.to)].team == seats[index_of(speaker)].team;
}

}  // namespace

BrainPlayer::BrainPlayer(Result<ai::brain::Seating> seating, sim::Level fallback, Chair chair)
    : chair_(std::move(chair)), fallback_level_(fallback) {
  if (seating) {
    worker_ = std::make_shared<BrainWorker>(std::move(*seating), chair_.world);
  } else {
    why_not_seated_ = seating.error().message;
  }
  if (chair_.refusals != nullptr) refusals_told_ = *chair_.refusals;
}

BrainPlayer::~BrainPlayer() {
  dismiss_brain();
}

Tick BrainPlayer::tick() const {
  return chair_.view != nullptr ? chair_.view->tick : chair_.world.state().globals.tick;
}

std::vector<Bytes> BrainPlayer::think() {
  if (fallback_) return fallback_->think();
  if (!worker_) {
    stop(tick(), why_not_seated_);
    return {};
  }
  const bool due = observe();
  if (due) worker_->want_turn();
  if (thinkers_ != nullptr) {
    worker_->send_to(*thinkers_);
  } else if (due) {
    worker_->work(chair_.shared != nullptr ? &chair_.shared->for_tick(chair_.world.state().globals)
                                           : nullptr);
  }
  collect();
  return release_orders();
}

bool BrainPlayer::observe() {
  begun_ = true;
  ai::brain::Brain& brain = worker_->brain();
  if (chair_.refusals != nullptr && *chair_.refusals > refusals_told_)
    brain.note_refusals(*chair_.refusals - std::exchange(refusals_told_, *chair_.refusals));
  if (chair_.view == nullptr) return brain.observe(chair_.world);
  ai::brain::Picture picture;
  take_picture(*chair_.view, chair_.world.scenario(), chair_.seat, picture);
  return brain.observe(std::move(picture), {});
}

void BrainPlayer::collect() {
  const BrainWorker::Outcome outcome = worker_->take_outcome();
  news_.thinking_time += outcome.time;
  for (const ai::brain::Thoughts& thoughts : outcome.turns) {
    if (!fallback_) take(thoughts);
  }
}

void BrainPlayer::take(const ai::brain::Thoughts& thoughts) {
  for (const ai::brain::LogLine& line : thoughts.log) log_.add(line.tick, LogKind::print, line.text);
  for (const ai::brain::ChatLine& line : thoughts.said) {
    const std::string text = printable(line.text, protocol::max_chat_bytes - 3);
    log_.add(tick(), LogKind::say, text);
    news_.remarks.push_back({Seat{static_cast<std::uint32_t>(index_of(chair_.seat))}, text,
                             is_for_team(line, chair_.world.scenario(), chair_.seat)});
  }
  for (const sim::Order& order : thoughts.orders) {
    waiting_orders_.push_back(encode_order(order));
    waiting_bytes_ += waiting_orders_.back().size() + order_overhead_bytes;
  }
  if (const auto& failure = thoughts.failure) {
    stop(failure->tick, reason_for(*failure), failure->traceback);
  } else if (waiting_bytes_ > max_waiting_order_bytes) {
    stop(tick(), "it gave orders faster than frames can carry them, and 4 MiB of them were waiting");
  }
}

std::vector<Bytes> BrainPlayer::release_orders() {
  std::vector<Bytes> payloads;
  std::size_t bytes = 0;
  for (; !waiting_orders_.empty() && bytes < order_bytes_per_frame; waiting_orders_.pop_front()) {
    bytes += waiting_orders_.front().size() + order_overhead_bytes;
    payloads.push_back(std::move(waiting_orders_.front()));
  }
  waiting_bytes_ -= bytes;
  return payloads;
}

void BrainPlayer::stop(Tick at, std::string_view reason, std::string_view traceback) {
  stopped_ = printable(reason, max_reason_bytes);
  log_.add(at, LogKind::stop, fmt::format("{}{}{}", reason, traceback.empty() ? "" : "\n", traceback));
  hand_over();
}

void BrainPlayer::hand_over() {
  dismiss_brain();
  waiting_orders_.clear();
  waiting_bytes_ = 0;
  fallback_ = chair_.make_builtin(fallback_level_);
}

// Freeing a full Lua heap takes longer than a tick.
void BrainPlayer::dismiss_brain() {
  if (worker_ && thinkers_ != nullptr) thinkers_->run([last_owner = std::move(worker_)] {});
  worker_ = nullptr;
}

void BrainPlayer::prepare_save() {
  if (!worker_ || !begun_) return;
  worker_->want_save();
  if (thinkers_ == nullptr) catch_up();
}

void BrainPlayer::catch_up() {
  if (!worker_) return;
  worker_->work();
  collect();
}

void BrainPlayer::conclude() {
  if (!worker_ || !begun_ || thinkers_ != nullptr) return;
  ai::brain::Brain& brain = worker_->brain();
  if (const std::string report = brain.report(); !report.empty()) log_.add(tick(), LogKind::print, report);
  worker_->want_turn();
  catch_up();
}

Bytes BrainPlayer::save() const {
  v1::BrainSave saved;
  saved.set_version(brain_save_version);
  saved.set_log_bytes(log_.bytes());
  saved.set_stopped(stopped_);
  if (fallback_) {
    saved.set_builtin(fallback_->save());
  } else {
    saved.set_memory(worker_ ? worker_->last_save().value_or(restored_memory_) : restored_memory_);
  }
  return saved.SerializeAsString();
}

Result<> BrainPlayer::restore(BytesView saved) {
  const auto read = protocol::parse<v1::BrainSave>(saved);
  if (!read) return fail("the brain's save cannot be read");
  if (read->version() != brain_save_version)
    return fail("the brain's save has version {}, and this release reads {}", read->version(),
                brain_save_version);
  log_ = SeatLog(read->log_bytes());
  if (!read->stopped().empty()) {
    stopped_ = read->stopped();
    hand_over();
    return fallback_->restore(read->builtin());
  }
  restored_memory_ = read->memory();
  if (worker_ && !restored_memory_.empty()) worker_->brain().restore(restored_memory_);
  return {};
}

void BrainPlayer::hear(const protocol::Remark& remark) {
  if (!worker_) return;
  worker_->brain().hear({static_cast<sim::SeatId>(raw(remark.seat)), remark.text,
                         remark.to_team ? ai::brain::Audience::allies : ai::brain::Audience::all});
}

protocol::ComputerNews BrainPlayer::take_news() {
  news_.log = log_.take();
  return std::exchange(news_, {});
}

}  // namespace muster::frontline
