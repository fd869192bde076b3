#include "cli/bench/crowd.hpp"

#include <utility>

#include "server/operations/descriptor.hpp"

namespace muster::cli {
namespace {

// A round of polls takes a tick. It goes in slices, or all would acknowledge at the same moment.
constexpr std::size_t slices_per_round = 11;
constexpr Duration slice_interval = std::chrono::milliseconds(3);

}  // namespace

Crowd::Crowd(std::string server, std::vector<std::string> rooms, muster_feed feed, const protocol::Game& game)
    : server_(std::move(server)),
      rooms_(std::move(rooms)),
      feed_(feed),
      game_(game),
      thread_([this](const std::stop_token& stop) {
        const Result<> outcome = run(stop);
        const std::scoped_lock lock(mutex_);
        if (!outcome) tally_.failure = Error{"a watcher failed: " + outcome.error().message};
      }) {}

Crowd::Tally Crowd::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

Result<> Crowd::run(const std::stop_token& stop) {
  operations::allow_many_descriptors();
  for (std::size_t slice = 0; !stop.stop_requested(); slice = (slice + 1) % slices_per_round) {
    const Instant now = read_clock();
    if (watchers_.size() < rooms_.size()) {
      if (auto admitted = admit_next(); !admitted) return admitted;
    }
    for (std::size_t index = slice; index < watchers_.size(); index += slices_per_round) {
      if (auto drained = drain(watchers_[index]); !drained) return drained;
    }
    std::this_thread::sleep_until(now + slice_interval);
  }
  return {};
}

Result<> Crowd::admit_next() {
  const std::string game(game_.id());
  muster_config config{};
  config.size = sizeof config;
  config.game = game.c_str();
  config.rules_version = game_.rules_version();
  config.server = server_.c_str();
  config.room = rooms_[watchers_.size()].c_str();
  config.role = MUSTER_ROLE_WATCHER;
  config.feed = feed_;
  auto client = client::Client::open(config, {});
  if (!client) return fail("{}", client.error().text);
  watchers_.push_back({std::move(*client)});
  return {};
}

Result<> Crowd::drain(Watcher& watcher) {
  // A poll would look at the socket again for every event.
  watcher.link->flush();
  client::Session& session = watcher.link->session();
  for (; auto next = session.next_event(); session.finish_event()) {
    const muster_event* const event = &held_.hold(std::move(*next));
    const std::scoped_lock lock(mutex_);
    const auto advance_to = [&](Tick tick) { tally_.ticks += tick - *std::exchange(watcher.tick, tick); };
    switch (event->type) {
      case MUSTER_EVENT_SNAPSHOT:
        watcher.tick ? ++tally_.interruptions : ++tally_.following;
        watcher.tick = event->as.snapshot.tick;
        break;
      case MUSTER_EVENT_FRAME: advance_to(event->as.frame.tick); break;
      case MUSTER_EVENT_UPDATE: advance_to(event->as.update.tick); break;
      case MUSTER_EVENT_ENDED: return fail("its match ended before the measurement did");
      case MUSTER_EVENT_CLOSED: return fail("{}", event->as.closed.text);
      default: break;
    }
  }
  return {};
}

}  // namespace muster::cli
