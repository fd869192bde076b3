#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lobby/career_store.hpp"
#include "server/context.hpp"

namespace muster::server {

// A server's careers, on the network thread. Each has a line of errands, which a worker runs one at a time.
// What an errand changes is seen only once it is on the disk, so no launch is made from a revision that a
// crash could take back.
class CareerDesk {
 public:
  static constexpr std::size_t max_errands = 256;
  static constexpr std::size_t max_errands_per_key = 8;
  // Of one address: so many at once, and then one a minute.
  static constexpr std::int64_t new_careers_at_once = 30;

  using Shared = std::shared_ptr<const lobby::Career>;
  using Reply = std::function<void(Instant, Result<v1::CareerAnswer>)>;

  struct Asker {
    lobby::Person person;
    std::string address;
    // Of the key that the request enlists, if it is connected.
    std::string friends_name{};
  };

  explicit CareerDesk(Context& context);

  // Null if there is none. The pointer changes with each revision.
  Shared find(std::string_view id) const;
  // By its id or its name, among those in which the key has a place.
  Result<Shared> find_for(const protocol::Fingerprint& key, std::string_view id_or_name) const;
  Result<Shared> find_for_operator(std::string_view id) const;
  // With the room that has it.
  v1::CareerSummary summary_of(const lobby::Career& career) const;

  // The reply may come from inside the call.
  void request(Instant now, const Asker& asker, const v1::CareerRequest& request, const Reply& reply);

  // A career is in one room at a time, which its match's id names.
  Result<> check_free(const lobby::Career& career, std::string_view match_id = {}) const;
  void hold(const std::string& id, std::string room, std::string match_id);
  // Nothing changes it from now until the result.
  void begin_mission(const std::string& id) { holds_.at(id).in_mission = true; }
  void release(const std::string& id) { holds_.erase(id); }
  // For the match that holds it. The desk releases it when the result is stored.
  void conclude(lobby::MatchResult result);
  // The store has yet to be given a result of its.
  bool is_concluding(std::string_view id) const;
  bool is_busy(std::string_view id) const { return lines_.contains(id); }
  // False, and it is never called, unless the career is busy and few enough wait.
  bool when_settled(std::string_view id, std::function<void(Instant)> then);

  // For the operator: the last changed first. The text is the start of an id or a key, or a part of a name.
  std::vector<v1::CareerSummary> search(std::string_view text) const;
  Result<Bytes> export_file(std::string_view id) const;
  void remove(Instant now, std::string_view id, const Reply& reply);

  // Call it several times a second while it is not dormant.
  void advance(Instant now);
  bool dormant() const { return lines_.empty(); }
  // No worker has a job of its.
  bool idle() const { return jobs_ == 0; }

 private:
  // Runs on a worker, on a copy.
  using Edit = std::function<Result<>(const protocol::Campaigns&, lobby::Career&)>;

  struct Errand {
    enum class Kind { visit, arrival, departure, exporting, result };

    Kind kind;
    Edit edit;
    Reply reply{};
    // Empty for the server's own.
    std::string asker{};
    std::optional<lobby::MatchResult> result{};
  };
  struct Outcome {
    lobby::Career career;
    Bytes details{};
    bool changed = false;
  };
  struct Line {
    std::deque<Errand> errands;
    // Of the first errand, while the disk works.
    std::optional<std::pair<lobby::Ticket, Outcome>> unstored;
    std::vector<std::function<void(Instant)>> waiters;
  };
  struct Hold {
    std::string room;
    std::string match_id;
    bool in_mission = false;
  };

  void enqueue(const std::string& id, Errand errand);
  void begin_errand(const std::string& id);
  static Result<Outcome> run_errand(const protocol::Campaigns& campaigns, const Edit& edit, Errand::Kind kind,
                                    const lobby::Career& before);
  void store(Instant now, const std::string& id, Result<Outcome> outcome);
  Result<lobby::Ticket> write(Errand& errand, lobby::Career& career);
  void publish(const std::string& id, const Errand& errand, const lobby::Career& career);
  void finish_errand(Instant now, const std::string& id, const Result<Outcome>& outcome);
  v1::CareerAnswer answer_to(const Errand& errand, const Outcome& outcome) const;
  std::size_t count_errands(const std::function<bool(const Errand&)>& counts) const;

  // career_requests.cpp
  Result<> check_keeps_careers() const;
  v1::CareerAnswer list_for(const protocol::Fingerprint& key) const;
  Result<> take_request(Instant now, const Asker& asker, const v1::CareerRequest& request,
                        const Reply& reply);
  Result<> found(Instant now, const Asker& asker, Edit edit, const Reply& reply);
  Result<> accept(const Asker& asker, std::string_view invitation, const Reply& reply);
  Result<> visit(const Asker& asker, std::string_view id_or_name, Errand errand);
  Result<> check_has_room_for(const protocol::Fingerprint& key) const;

  Context& context_;
  lobby::CareerStore* store_;  // Null if the server keeps none.
  std::map<std::string, Shared, std::less<>> careers_;
  std::map<std::string, Line, std::less<>> lines_;
  std::map<std::string, Hold, std::less<>> holds_;
  std::map<std::string, protocol::TokenBucket> founders_;
  std::size_t jobs_ = 0;
};

}  // namespace muster::server
