#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/audience.hpp"
#include "server/history.hpp"

namespace muster::server {

// Serves watchers who are kept behind. They follow a copy of the match that runs late, on a worker of its
// own, so nothing that they are sent can be newer than it. The copy exists only while somebody watches.
class DelayedBroadcast {
 public:
  DelayedBroadcast(Context& context, Audience audience, const v1::Launch& launch, const History& history,
                   const Bytes& secret)
      : context_(context),
        audience_(std::move(audience)),
        launch_(launch),
        history_(history),
        secret_(secret) {}

  Audience& audience() { return audience_; }
  const Audience& audience() const { return audience_; }
  bool busy() const { return busy_; }

  // Brings the watchers up to that tick, which the history holds.
  void advance(Instant now, Tick allowed);

 private:
  struct Copy {
    Copy(protocol::MatchState rebuilt, const Bytes& secret)
        : state(std::move(rebuilt)), studio(state, secret) {}

    protocol::MatchState state;
    Studio studio;
  };

  template <class Job>
  void work(std::vector<SharedFrame> frames, Job job);
  void rebuild(Instant now, Tick tick);
  void follow(Instant now, Tick through);

  Context& context_;
  Audience audience_;
  const v1::Launch& launch_;
  const History& history_;
  const Bytes& secret_;
  std::unique_ptr<Copy> copy_;  // Not to be touched while busy_.
  bool busy_ = false;
};

}  // namespace muster::server
