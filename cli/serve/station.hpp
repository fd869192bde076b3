#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include <boost/asio/signal_set.hpp>

#include "cli/serve/demo.hpp"
#include "cli/serve/provisions.hpp"
#include "lobby/store/store.hpp"
#include "server/operations/agones_link.hpp"
#include "server/operations/monitor.hpp"
#include "server/operations/systemd.hpp"

namespace muster::cli::hosting {

// What a running server is made of. All of it outlives the station.
struct Equipment {
  const Sources& sources;
  const operations::Environment& environment;
  frontline::Frontline& game;
  server::ConsoleLog& log;
  server::DataDirectory& archive;
  lobby::Store& store;
  server::Service& service;
};

struct Reloaded {
  Words changed;
  Words need_restart;
};

// Keeps a service running as its operator wants: the chores, reloading, draining, and reporting to
// supervisors. For the network thread.
class Station {
 public:
  Station(Equipment equipment, const Provisions& provisions);

  // Resumes the matches of the last run and begins the chores. Call it once the ports are open.
  void start();
  // Changes all or nothing. The files are read on another thread.
  void reload(const std::function<void(Result<Reloaded>)>& then);
  Result<> drain(bool then_exit);
  Result<> cancel_drain();

  // Runs the work on a thread for slow things, and `then` on this one.
  template <class Work, class Then>
  void in_background(Work work, const Then& then) {
    if (!errands_.post(std::move(work), then))
      then(fail("too many slow commands are waiting; try again later"));
  }

  const Equipment& equipment() const { return equipment_; }
  const ChosenSettings& settings() const { return *settings_; }
  operations::Monitor& monitor() { return monitor_; }
  operations::Readings readings() const;
  Duration uptime() const { return read_clock() - started_at_; }
  bool exits_when_drained() const { return exit_when_drained_; }

 private:
  void resume_matches();
  void reload_on_hangup();
  Result<Reloaded> apply(Provisions provisions);
  void each_second();
  void trim_heap();
  operations::Occupancy occupancy() const;

  Equipment equipment_;
  server::Service& service_ = equipment_.service;
  server::Log& log_ = equipment_.log;
  // Shared with the reloads that are being read.
  std::shared_ptr<const ChosenSettings> settings_;
  std::optional<std::chrono::sys_seconds> certificate_expiry_;
  Instant started_at_ = read_clock();
  bool last_reload_succeeded_ = true;
  bool exit_when_drained_ = false;
  bool drained_ = false;
  bool trimming_heap_ = false;
  std::optional<Demo> demo_;
  operations::Systemd systemd_;
  std::optional<operations::AgonesLink> agones_;
  operations::Monitor monitor_;
  boost::asio::signal_set hangups_;
  web::Worker errands_;
};

}  // namespace muster::cli::hosting
