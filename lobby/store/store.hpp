#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lobby/career_store.hpp"
#include "lobby/registry.hpp"
#include "lobby/store/ban.hpp"
#include "lobby/store/entries.hpp"
#include "protocol/result.hpp"
#include "protocol/time.hpp"

namespace muster::lobby {

// docs/database.md says what happens past each.
struct StoreLimits {
  // With a rating, and again without one.
  std::size_t players = 50'000;
  std::size_t history_seats = 200'000;
  std::size_t bans = 10'000;
  // Visits may take half.
  std::size_t queued_writes = 8192;
};

struct StoreOptions {
  // Called on the store's thread: with the cause when writes begin to fail, and with none when they work
  // again.
  std::function<void(const std::optional<Error>&)> on_trouble = [](const std::optional<Error>&) {};
  std::function<WallTime()> clock = [] {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  };
  Duration retry_interval = std::chrono::seconds(2);
  StoreLimits limits{};
};

struct StoreHealth {
  bool failing = false;
  std::size_t queued_writes = 0;
  std::uint64_t dropped_writes = 0;
};

// The registry and the careers in an SQLite file. Any thread may call it, and none waits for the disk but the
// store's own. Destroying it tries once more to write what is queued.
class Store : public Registry, public CareerStore {
 public:
  // Called once: on the store's thread, after an attempt at every earlier write; or at once, if too many
  // wait.
  template <class T = void>
  using Reply = std::function<void(Result<T>)>;

  static Result<std::unique_ptr<Store>> open(const std::filesystem::path& path, StoreOptions options = {});

  CareerStore* careers() final { return this; }

  // In force at once, in place of any ban on the same target; flush() tells when it is on the disk. The
  // target is text for BanTarget::parse. No length means no end.
  virtual Result<Ban> ban(std::string_view target, std::string_view reason,
                          std::optional<std::chrono::seconds> length) = 0;
  virtual Result<> unban(std::string_view target) = 0;
  // Those in force, oldest first.
  virtual std::vector<Ban> bans() const = 0;

  // Fails if an earlier write is not on the disk yet.
  virtual void flush(Reply<> reply) = 0;
  virtual void players(Search search, PlayerOrder order, Reply<std::vector<PlayerEntry>> reply) = 0;
  // Newest first. The search also finds the start of a match id, a career's id, and a part of a room's name.
  virtual void history(Search search, Reply<std::vector<MatchEntry>> reply) = 0;
  // A consistent copy, in a file that does not exist yet.
  virtual void backup(std::filesystem::path to, Reply<> reply) = 0;

  virtual StoreHealth health() const = 0;
};

}  // namespace muster::lobby
