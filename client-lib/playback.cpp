#include "client-lib/playback.hpp"

#include <algorithm>
#include <limits>
#include <thread>
#include <utility>

#include "protocol/text.hpp"

namespace muster::client {
namespace {

Result<> check_playable(const replay::Reader& reader, const v1::Hello& hello) {
  const v1::Launch& launch = reader.header().launch();
  if (std::cmp_greater(launch.settings().seats_size(), protocol::max_seats))
    return fail("{} has over {} seats", reader.name(), protocol::max_seats);
  if (hello.game().empty()) return {};
  if (launch.game() != hello.game())
    return fail("{} is a replay of {}, not of {}", reader.name(), printable(launch.game()), hello.game());
  if (launch.rules_version() != hello.rules_version()) {
    return fail("{} needs version {} of {}, and this is version {}", reader.name(), launch.rules_version(),
                hello.game(), hello.rules_version());
  }
  if (launch.settings().has_terms() && launch.settings().terms().content_hash() != hello.content_hash())
    return fail("{} was played with other content", reader.name());
  return {};
}

}  // namespace

Outcome<std::unique_ptr<Playback>> Playback::open(const char* path, const v1::Hello& hello,
                                                  std::function<Instant()> clock) {
  // Opening a pipe could block for ever.
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
    return tl::unexpected(Failure{MUSTER_ERROR_SYSTEM, fmt::format("there is no file {}", printable(path))});
  auto reader = replay::Reader::open(path);
  if (!reader) return failure(MUSTER_ERROR_REPLAY, reader);
  if (const auto playable = check_playable(*reader, hello); !playable)
    return failure(MUSTER_ERROR_REPLAY, playable);
  auto scout = replay::Reader::open(path);
  if (!scout) return failure(MUSTER_ERROR_REPLAY, scout);

  auto playback = std::make_unique<Playback>(std::move(*reader), std::move(*scout), std::move(clock));
  const auto begun = playback->scout_to(0).and_then(
      [&](v1::Snapshot first) { return playback->begin_at(std::move(first), MUSTER_SNAPSHOT_FIRST); });
  if (!begun) return failure(MUSTER_ERROR_REPLAY, begun);
  playback->find_the_end();
  return playback;
}

Playback::Playback(replay::Reader reader, replay::Reader scout, std::function<Instant()> clock)
    : reader_(std::move(reader)), scout_(std::move(scout)), clock_(std::move(clock)) {
  v1::Joined joined;
  joined.set_room(reader_.header().room());
  joined.set_match_id(reader_.header().match_id());
  events_.emplace_back(Joined{std::move(joined), {}});
  events_.emplace_back(LaunchFor{launch()});
}

// Damage is told when playback gets there.
void Playback::find_the_end() {
  if (!scout_.seek(std::numeric_limits<Tick>::max()) && !scout_.seek(0)) return;
  while (scout_.next_frame().value_or(nullptr) != nullptr) {
  }
  last_tick_ = scout_.tick();
  complete_ = scout_.ending().has_value();
}

Result<v1::Snapshot> Playback::scout_to(Tick tick) {
  return (relayed() ? scout_.seek_save(tick) : scout_.seek(tick)).map([](const v1::Snapshot* found) {
    v1::Snapshot snapshot = *found;
    snapshot.clear_keyframe();
    return snapshot;
  });
}

// The scout stands after the snapshot, and takes over.
Result<> Playback::begin_at(v1::Snapshot snapshot, muster_snapshot_cause cause) {
  auto follower = Follower::begin(snapshot, {}, launch().settings(), tally_);
  if (!follower) return fail("{} is damaged: {}", reader_.name(), follower.error().message);
  follower_ = std::move(*follower);
  std::swap(reader_, scout_);
  first_tick_ = snapshot.tick();
  at_the_end_ = false;
  playhead_.restart();
  if (allowed_ != all_steps) allowed_ = 0;

  std::erase_if(events_, [](const Event& event) { return std::holds_alternative<SnapshotFor>(event); });
  if (launched_ && snapshot.state().empty()) events_.emplace_back(LaunchFor{launch(), std::nullopt, true});
  events_.emplace_back(SnapshotFor{launched_ ? cause : MUSTER_SNAPSHOT_FIRST, std::move(snapshot)});
  return {};
}

Outcome<const muster_event*> Playback::poll(Duration timeout) {
  if (finished_) return not_now("the client is closed");
  if (!closed_) {
    auto event = next_event();
    if (event && *event) {
      launched_ = launched_ || std::holds_alternative<SnapshotFor>(**event);
      return &held_.hold(std::move(**event));
    }
    if (!event) close({MUSTER_CLOSE_BAD_REPLAY, event.error().message});
  }
  if (closed_) {
    finished_ = true;
    return &held_.hold(*closed_);
  }
  std::this_thread::sleep_for(timeout);
  return nullptr;
}

Result<std::optional<Event>> Playback::next_event() {
  if (const auto raised = raise_desync(); !raised) return pass_on(raised);
  if (events_.empty()) {
    if (const auto read = read_frame(); !read) return pass_on(read);
  }
  if (events_.empty()) {
    return follower_->next_event(allowed_).map_error([this](const Error& error) {
      return Error{
          fmt::format("{} is damaged after tick {}: {}", reader_.name(), follower_->tick(), error.message)};
    });
  }
  Event event = std::move(events_.front());
  events_.pop_front();
  return event;
}

// Keeps one frame ahead of the caller.
Result<> Playback::read_frame() {
  if (at_the_end_ || follower_->over() || follower_->received() > follower_->handed()) return {};
  const auto frame = reader_.next_frame();
  if (!frame) return pass_on(frame);
  if (*frame != nullptr) {
    v1::FeedItem item;
    *item.mutable_frame() = **frame;
    follower_->add(std::move(item));
    last_tick_ = std::max(last_tick_, reader_.tick());
    return {};
  }
  at_the_end_ = true;
  events_.emplace_back(
      EndingAt{follower_->tick(), reader_.ending().value_or(v1::Ending{}), !reader_.ending()});
  return {};
}

// Playback goes on through a desync, so that one can look at what went wrong. Only a save that does not load
// is given up, for the one before.
Result<> Playback::raise_desync() {
  const auto desync = follower_->take_desync();
  if (!desync) return {};
  ++tally_.desyncs;
  events_.emplace_front(*desync);
  if (!relayed() || desync->tick != first_tick_ || first_tick_ == 0) return {};
  const Tick failed = first_tick_;
  return scout_to(failed - 1).and_then([&](v1::Snapshot earlier) {
    return begin_at(std::move(earlier), MUSTER_SNAPSHOT_REPAIR);
  });
}

Outcome<muster_pace> Playback::pace() {
  if (finished_) return not_now("the client is closed");
  const double elapsed_s = playhead_.begin_turn(clock_());
  const Steps handed = follower_->handed();
  allowed_ = handed;
  // The clock starts once the caller has loaded.
  if (closed_ || !events_.empty()) return pace_of({}, 0);

  const double tick_s = in_seconds(believable_tick(launch().tick_us()));
  const double speed = speed_percent_ / 100.0;
  // A caller that was held up, as by a debugger, misses nothing.
  const double max_elapsed_s = std::max(0.25, tick_s);
  double position = playhead_.position() + (std::min(elapsed_s, max_elapsed_s) * speed / tick_s);
  constexpr double nearly_a_step = 0.999;
  if (sought_) position = static_cast<double>(steps_to(*sought_)) + nearly_a_step;
  Allotment allotment =
      playhead_.move_to(position, handed, steps_to(last_tick_), speed > 0 ? tick_s / speed : tick_s);
  if (sought_ && allotment.through >= steps_to(*sought_)) sought_.reset();
  if (speed_percent_ == 0 && !sought_) allotment.wait = Allotment{}.wait;
  allowed_ = allotment.through;
  return pace_of(allotment, handed);
}

Outcome<> Playback::seek(Tick tick) {
  if (closed_) return not_now("the client is closed");
  if (tick > last_tick_)
    return bad_argument(fmt::format("the replay ends at tick {}, before tick {}", last_tick_, tick));
  auto snapshot = scout_to(tick);
  if (!snapshot) return failure(MUSTER_ERROR_REPLAY, snapshot);
  const Tick here = follower_->tick();
  if (tick < here || snapshot->tick() > here || follower_->desynced()) {
    if (const auto begun = begin_at(std::move(*snapshot), MUSTER_SNAPSHOT_SEEK); !begun)
      return failure(MUSTER_ERROR_REPLAY, begun);
  } else if (allowed_ != all_steps) {
    allowed_ = follower_->handed();
  }
  sought_ = tick;
  return {};
}

Outcome<> Playback::set_speed(std::uint32_t percent) {
  if (percent > max_speed_percent)
    return bad_argument(fmt::format("the speed is at most {} percent", max_speed_percent));
  speed_percent_ = percent;
  return {};
}

Outcome<> Playback::report_checksum(Tick tick, Checksum checksum) {
  if (!launched_ && tick == 0) {
    if (!relayed() && checksum != Checksum{reader_.header().checksum()}) {
      close({MUSTER_CLOSE_DIFFERENT_CONTENT, "this game builds another match from the replay's launch"});
    }
    return {};
  }
  // What is reported between a seek and its snapshot is of the state before.
  const auto is_snapshot = [](const Event& event) { return std::holds_alternative<SnapshotFor>(event); };
  if (launched_ && std::ranges::any_of(events_, is_snapshot)) return {};
  if (!launched_ || tick > follower_->tick())
    return not_now(fmt::format("tick {} has not been handed over", tick));
  follower_->note_checksum(tick, checksum);
  return {};
}

Outcome<> Playback::report_state(BytesView /*state*/) {
  if (!follower_->desynced()) return not_now("no state is wanted, and there is no desync to explain");
  return {};
}

Outcome<> Playback::report_result(v1::Standing standing) {
  const v1::TickChecksum& decided = standing.decided_at();
  if (!relayed() || follower_->own_checksum(decided.tick())) return {};
  return report_checksum(decided.tick(), Checksum{decided.checksum()});
}

muster_statistics Playback::statistics() const {
  muster_statistics statistics{};
  statistics.checksums_matched = tally_.matched;
  statistics.desyncs = tally_.desyncs;
  return statistics;
}

muster_playback Playback::describe() const {
  return {.size = sizeof(muster_playback),
          .started_at = reader_.header().started_at(),
          .tick = follower_->tick(),
          .last_tick = last_tick_,
          .speed_percent = speed_percent_,
          .complete = complete_ ? 1 : 0};
}

void Playback::leave() {
  close({MUSTER_CLOSE_LEFT, "left the replay"});
}

void Playback::close(Closed why) {
  if (!closed_) closed_ = std::move(why);
}

}  // namespace muster::client
