#include "lobby/store/store.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <iterator>
#include <mutex>
#include <thread>
#include <utility>

#include "lobby/store/career_tables.hpp"
#include "lobby/store/schema.hpp"
#include "lobby/store/tables.hpp"
#include "protocol/text.hpp"

namespace muster::lobby {
namespace {

using namespace std::chrono_literals;

// Visits gather for this long, so that a crowd at the door costs one commit.
constexpr Duration visit_delay = 5s;
constexpr std::size_t max_waiting_requests = 64;
constexpr std::size_t max_reason_bytes = 200;
constexpr std::chrono::years longest_ban{100};
// Pruning reads whole tables, so it waits until they may have grown by this part of their limit.
constexpr std::size_t prunings_per_limit = 100;

using Write = std::function<void(tables::RatingChanges&)>;

class SqliteStore final : public Store {
 public:
  SqliteStore(sql::Connection database, StoreOptions options)
      : options_(std::move(options)),
        database_(std::move(database)),
        bans_(tables::read_bans(database_)),
        ratings_(tables::read_ratings(database_)),
        careers_(tables::read_careers(database_)),
        thread_([this] { work(); }) {}

  ~SqliteStore() override {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
      wake_by(read_clock());
    }
    thread_.join();
  }

  std::optional<std::string> ban_on(const protocol::Fingerprint& key,
                                    std::string_view address) const override {
    const auto ip = parse_remote_address(address);
    const WallTime now = options_.clock();
    const std::scoped_lock lock(mutex_);
    const Ban* longest = nullptr;
    for (const Ban& ban : bans_) {
      if (!ban.in_force(now) || !ban.target.covers(key, ip)) continue;
      if (!longest || (longest->until && ban.in_force(*longest->until))) longest = &ban;
    }
    return longest ? std::optional(longest->notice()) : std::nullopt;
  }

  std::optional<std::int32_t> rating_of(const protocol::Fingerprint& key) const override {
    const std::scoped_lock lock(mutex_);
    const auto found = ratings_.find(key.hex());
    return found == ratings_.end() ? std::nullopt : std::optional(found->second);
  }

  void note_visit(const Person& person) override {
    const std::scoped_lock lock(mutex_);
    if (unwritten() >= options_.limits.queued_writes / 2) {
      ++dropped_writes_;
      return;
    }
    enqueue([this, person, now = options_.clock()](auto&) { tables::add_visit(database_, person, now); },
            visit_delay);
  }

  void note_result(MatchResult result) override {
    const std::scoped_lock lock(mutex_);
    if (!queue_has_room()) {
      ++dropped_writes_;
      result_lost_ = true;
      return;
    }
    enqueue([this, result = std::move(result), now = options_.clock()](auto& changes) {
      tables::add_result(database_, result, now, changes);
    });
    last_result_ = writes_queued_;
  }

  void when_stored(std::function<void()> then) override {
    const std::scoped_lock lock(mutex_);
    if (result_lost_ || waiters_.size() >= options_.limits.queued_writes) return;
    waiters_.push_back({last_result_, std::move(then)});
    if (!failing_) wake_by(read_clock());
  }

  std::vector<Career> take_careers() override {
    const std::scoped_lock lock(mutex_);
    return std::exchange(careers_, {});
  }

  std::int64_t wall_time() const override { return options_.clock().time_since_epoch().count(); }

  Result<Ticket> put_career(Career career) override {
    return try_writing([this, career = std::move(career)](auto&) { tables::put_career(database_, career); });
  }

  Result<Ticket> remove_career(std::string id) override {
    return try_writing([this, id = std::move(id)](auto&) { tables::remove_career(database_, id); });
  }

  // A full queue takes it too: a career has one at most.
  Ticket conclude_mission(MatchResult result, Career career) override {
    const std::scoped_lock lock(mutex_);
    enqueue([this, result = std::move(result), career = std::move(career),
             now = options_.clock()](auto& changes) {
      tables::add_result(database_, result, now, changes);
      tables::advance_career(database_, career);
    });
    last_result_ = writes_queued_;
    return Ticket{writes_queued_};
  }

  bool has_stored(Ticket ticket) const override {
    const std::scoped_lock lock(mutex_);
    return ticket <= Ticket{writes_stored_};
  }

  Result<Ban> ban(std::string_view target, std::string_view reason,
                  std::optional<std::chrono::seconds> length) override {
    auto parsed = BanTarget::parse(target);
    if (!parsed) return pass_on(parsed);
    if (reason.size() > max_reason_bytes)
      return fail("a reason may be {} bytes long at most", max_reason_bytes);
    if (length && (*length < 1s || *length > longest_ban)) {
      return fail("a ban lasts from a second to {} years, or has no end", longest_ban.count());
    }
    const WallTime now = options_.clock();
    Ban added{std::move(*parsed), printable(trim(reason)), now,
              length ? std::optional(now + *length) : std::nullopt};

    const std::scoped_lock lock(mutex_);
    if (!queue_has_room()) return queue_is_full();
    std::erase_if(bans_, [&](const Ban& old) {
      return !old.in_force(now) || old.target.text() == added.target.text();
    });
    if (bans_.size() >= options_.limits.bans) {
      return fail("there are {} bans already; lift some, or ban a network in place of its addresses",
                  bans_.size());
    }
    bans_.push_back(added);
    enqueue([this, added](auto&) { tables::put_ban(database_, added); });
    return added;
  }

  Result<> unban(std::string_view target) override {
    const auto parsed = BanTarget::parse(target);
    if (!parsed) return pass_on(parsed);
    const std::scoped_lock lock(mutex_);
    if (!queue_has_room()) return queue_is_full();
    const auto found =
        std::ranges::find_if(bans_, [&](const Ban& old) { return old.target.text() == parsed->text(); });
    if (found == bans_.end() || !found->in_force(options_.clock())) {
      return fail("there is no ban on exactly {}", parsed->text());
    }
    bans_.erase(found);
    enqueue([this, lifted = *parsed](auto&) { tables::remove_ban(database_, lifted); });
    return {};
  }

  std::vector<Ban> bans() const override {
    const WallTime now = options_.clock();
    const std::scoped_lock lock(mutex_);
    std::vector<Ban> in_force;
    std::ranges::copy_if(bans_, std::back_inserter(in_force),
                         [&](const Ban& ban) { return ban.in_force(now); });
    return in_force;
  }

  void flush(Reply<> reply) override {
    request(std::move(reply), [this] { return last_write_; });
  }

  void players(Search search, PlayerOrder order, Reply<std::vector<PlayerEntry>> reply) override {
    request(std::move(reply), [this, search = std::move(search), order] {
      return sql::attempt([&] { return tables::read_players(database_, search, order); });
    });
  }

  void history(Search search, Reply<std::vector<MatchEntry>> reply) override {
    request(std::move(reply), [this, search = std::move(search)] {
      return sql::attempt([&] { return tables::read_history(database_, search); });
    });
  }

  void backup(std::filesystem::path to, Reply<> reply) override {
    request(std::move(reply), [this, to = std::move(to)] { return database_.copy_to(to); });
  }

  StoreHealth health() const override {
    const std::scoped_lock lock(mutex_);
    return {failing_, unwritten(), dropped_writes_};
  }

 private:
  struct Waiter {
    std::uint64_t writes_needed;
    std::function<void()> then;
  };

  static tl::unexpected<Error> queue_is_full() {
    return fail("the database has too many writes waiting; look at the server's disk");
  }

  Result<Ticket> try_writing(Write write) {
    const std::scoped_lock lock(mutex_);
    if (failing_) return fail("the server cannot write to its database; tell its operator");
    if (!queue_has_room()) return queue_is_full();
    enqueue(std::move(write));
    return Ticket{writes_queued_};
  }

  // These four are called with the lock held.
  std::size_t unwritten() const { return static_cast<std::size_t>(writes_queued_ - writes_stored_); }
  bool queue_has_room() const { return unwritten() < options_.limits.queued_writes; }

  void enqueue(Write write, Duration within = {}) {
    writes_.push_back(std::move(write));
    ++writes_queued_;
    if (!failing_) wake_by(read_clock() + within);
  }

  void wake_by(Instant deadline) {
    if (deadline >= wake_at_) return;
    wake_at_ = deadline;
    wake_.notify_one();
  }

  template <class T>
  void request(Reply<T> reply, auto answer) {
    std::unique_lock lock(mutex_);
    if (requests_.size() >= max_waiting_requests) {
      lock.unlock();
      reply(fail("the database is busy; try again"));
      return;
    }
    requests_.emplace_back([reply = std::move(reply), answer = std::move(answer)] { reply(answer()); });
    wake_by(read_clock());
  }

  void work() {
    for (bool last_round = false; !last_round;) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [this] { return wake_at_ != never; });
      while (read_clock() < wake_at_) wake_.wait_until(lock, Instant(wake_at_));
      wake_at_ = never;
      last_round = closing_;
      std::ranges::move(std::exchange(writes_, {}), std::back_inserter(batch_));
      const auto requests = std::exchange(requests_, {});
      lock.unlock();

      if (!batch_.empty()) write_batch();
      for (const auto& then : take_satisfied_waiters()) then();
      for (const auto& answer : requests) answer();
    }
  }

  void write_batch() {
    const StoreLimits& limits = options_.limits;
    const std::size_t pruning_interval = std::max<std::size_t>(limits.players / prunings_per_limit, 1);
    const bool prunes = batch_.size() >= writes_until_pruning_;
    tables::RatingChanges changes;
    const bool worked_before = last_write_.has_value();
    const auto written = sql::attempt([&] {
      database_.transact([&] {
        for (const Write& write : batch_) write(changes);
        if (!prunes) return;
        tables::prune_bans(database_, options_.clock());
        tables::prune_players(database_, limits.players, changes);
        tables::prune_history(database_, limits.history_seats);
      });
    });

    if (written) {
      writes_until_pruning_ = prunes ? pruning_interval : writes_until_pruning_ - batch_.size();
      note_stored(std::exchange(batch_, {}).size(), changes);
      last_write_ = {};
      if (!worked_before) options_.on_trouble(std::nullopt);
    } else {
      note_failure();
      last_write_ = fail("cannot write to the database, and will keep trying: {}", written.error().message);
      if (worked_before) options_.on_trouble(last_write_.error());
    }
  }

  void note_stored(std::size_t count, const tables::RatingChanges& changes) {
    const std::scoped_lock lock(mutex_);
    failing_ = false;
    writes_stored_ += count;
    for (const auto& [key, rating] : changes) {
      if (rating) {
        ratings_[key] = *rating;
      } else {
        ratings_.erase(key);
      }
    }
    // What came during a failure has woken nobody.
    if (!writes_.empty()) wake_by(read_clock() + options_.retry_interval);
  }

  void note_failure() {
    const std::scoped_lock lock(mutex_);
    failing_ = true;
    wake_by(read_clock() + options_.retry_interval);
  }

  std::vector<std::function<void()>> take_satisfied_waiters() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::function<void()>> satisfied;
    for (; !waiters_.empty() && waiters_.front().writes_needed <= writes_stored_; waiters_.pop_front()) {
      satisfied.push_back(std::move(waiters_.front().then));
    }
    return satisfied;
  }

  const StoreOptions options_;

  // The thread's own.
  sql::Connection database_;
  std::vector<Write> batch_;  // Kept until it is committed.
  Result<> last_write_;
  std::size_t writes_until_pruning_ = 0;

  mutable std::mutex mutex_;  // Never held while the disk works.
  std::condition_variable wake_;
  Instant wake_at_ = never;
  std::vector<Ban> bans_;
  tables::Ratings ratings_;
  std::vector<Career> careers_;
  std::vector<Write> writes_;
  std::vector<std::function<void()>> requests_;
  std::deque<Waiter> waiters_;
  std::uint64_t writes_queued_ = 0;
  std::uint64_t writes_stored_ = 0;
  std::uint64_t last_result_ = 0;
  std::uint64_t dropped_writes_ = 0;
  bool failing_ = false;
  bool result_lost_ = false;
  bool closing_ = false;

  std::thread thread_;
};

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const std::filesystem::path& path, StoreOptions options) {
  auto database = open_database(path, released_migrations());
  if (!database) return pass_on(database);
  auto store = sql::attempt([&]() -> std::unique_ptr<Store> {
    return std::make_unique<SqliteStore>(std::move(*database), std::move(options));
  });
  if (!store) return fail("cannot read the database {}: {}", printable(path.string()), store.error().message);
  return store;
}

}  // namespace muster::lobby
