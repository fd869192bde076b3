#include "server/career_desk.hpp"

#include <algorithm>
#include <utility>

#include "lobby/career_file.hpp"
#include "protocol/text.hpp"

namespace muster::server {
namespace {

bool same_career(const lobby::Career& one, const lobby::Career& other) {
  return one.packed == other.packed && one.invitation == other.invitation &&
         one.summary.SerializeAsString() == other.summary.SerializeAsString();
}

// An undecided mission leaves the game's bytes as they were.
Result<> apply_result(const protocol::Campaigns& campaigns, const lobby::MatchResult& result,
                      lobby::Career& career) {
  for (std::size_t seat = 0; seat < result.keys.size(); ++seat) {
    if (const auto& key = result.keys[seat])
      career.confirm({*key, result.settings.seats(static_cast<int>(seat)).name()});
  }
  if (result.ending.reason() != v1::Ending::REASON_DECIDED) return {};
  career.summary.set_last_match_id(result.match_id);
  return career.state()
      .and_then([&](const Bytes& state) { return campaigns.conclude(state, result.ending); })
      .and_then([&](const Bytes& state) { return career.take_state(campaigns, state); });
}

}  // namespace

CareerDesk::CareerDesk(Context& context)
    : context_(context),
      store_(context.options.registry != nullptr ? context.options.registry->careers() : nullptr) {
  if (store_ == nullptr) return;
  for (lobby::Career& career : store_->take_careers()) {
    const Shared kept = std::make_shared<const lobby::Career>(std::move(career));
    careers_.emplace(kept->id(), kept);
  }
}

CareerDesk::Shared CareerDesk::find(std::string_view id) const {
  const auto found = careers_.find(id);
  return found == careers_.end() ? nullptr : found->second;
}

v1::CareerSummary CareerDesk::summary_of(const lobby::Career& career) const {
  v1::CareerSummary summary = career.summary;
  if (const auto hold = holds_.find(career.id()); hold != holds_.end()) {
    summary.set_room(hold->second.room);
    summary.set_in_mission(hold->second.in_mission);
  }
  return summary;
}

Result<> CareerDesk::check_free(const lobby::Career& career, std::string_view match_id) const {
  const auto hold = holds_.find(career.id());
  if (hold == holds_.end() || hold->second.match_id == match_id) return {};
  return fail("the career '{}' is in room '{}'; join that", career.name(), hold->second.room);
}

void CareerDesk::hold(const std::string& id, std::string room, std::string match_id) {
  holds_.try_emplace(id, Hold{std::move(room), std::move(match_id)});
}

void CareerDesk::conclude(lobby::MatchResult result) {
  const std::string id = result.settings.career();
  Edit edit = [result](const protocol::Campaigns& campaigns, lobby::Career& career) {
    return apply_result(campaigns, result, career);
  };
  enqueue(id, {.kind = Errand::Kind::result, .edit = std::move(edit), .result = std::move(result)});
}

bool CareerDesk::is_concluding(std::string_view id) const {
  const auto line = lines_.find(id);
  return line != lines_.end() && std::ranges::any_of(line->second.errands, [](const Errand& errand) {
           return errand.result.has_value();
         });
}

bool CareerDesk::when_settled(std::string_view id, std::function<void(Instant)> then) {
  const auto line = lines_.find(id);
  if (line == lines_.end() || line->second.waiters.size() >= max_errands) return false;
  line->second.waiters.push_back(std::move(then));
  return true;
}

void CareerDesk::enqueue(const std::string& id, Errand errand) {
  Line& line = lines_[id];
  line.errands.push_back(std::move(errand));
  if (line.errands.size() == 1) begin_errand(id);
}

void CareerDesk::begin_errand(const std::string& id) {
  const Errand& errand = lines_.at(id).errands.front();
  Shared before = find(id);
  if (!before) {
    // It has no players, so only an errand that founds it will succeed.
    auto blank = std::make_shared<lobby::Career>(lobby::Career::blank());
    blank->summary.set_id(id);
    before = std::move(blank);
  }
  ++jobs_;
  context_.workers.compute([campaigns = context_.game.campaigns(), edit = errand.edit, kind = errand.kind,
                            before] { return run_errand(*campaigns, edit, kind, *before); },
                           [this, id](Instant now, Result<Outcome> outcome) {
                             --jobs_;
                             store(now, id, std::move(outcome));
                           });
}

Result<CareerDesk::Outcome> CareerDesk::run_errand(const protocol::Campaigns& campaigns, const Edit& edit,
                                                   Errand::Kind kind, const lobby::Career& before) {
  Outcome outcome{before};
  if (const auto edited = edit(campaigns, outcome.career); !edited) return pass_on(edited);
  outcome.changed = kind == Errand::Kind::result || !same_career(outcome.career, before);
  if (kind == Errand::Kind::result || kind == Errand::Kind::departure) return outcome;
  auto details = outcome.career.details(campaigns);
  // A career that the game cannot read any more can still be taken elsewhere.
  if (!details && kind != Errand::Kind::exporting) return pass_on(details);
  outcome.details = std::move(details).value_or("");
  return outcome;
}

void CareerDesk::store(Instant now, const std::string& id, Result<Outcome> outcome) {
  Line& line = lines_.at(id);
  Errand& errand = line.errands.front();
  if (!outcome && errand.result) {
    context_.log.error(
        "career_result_refused",
        {{"career", id}, {"match_id", errand.result->match_id}, {"reason", outcome.error().message}});
    outcome = Outcome{.career = *find(id), .changed = true};
  }
  if (!outcome || !outcome->changed) {
    finish_errand(now, id, outcome);
  } else if (const auto ticket = write(errand, outcome->career)) {
    line.unstored.emplace(*ticket, std::move(*outcome));
  } else {
    finish_errand(now, id, pass_on(ticket));
  }
}

// Every result raises the revision, which is how a match that is resumed knows that it has been counted.
Result<lobby::Ticket> CareerDesk::write(Errand& errand, lobby::Career& career) {
  career.summary.set_revision(career.summary.revision() + 1);
  career.summary.set_changed_at(store_->wall_time());
  if (errand.result) return store_->conclude_mission(*std::exchange(errand.result, std::nullopt), career);
  if (const v1::CareerSummary held = summary_of(career); held.in_mission())
    return fail("'{}' cannot be changed until its mission in room '{}' is over", career.name(), held.room());
  return career.deserted() ? store_->remove_career(career.id()) : store_->put_career(career);
}

void CareerDesk::advance(Instant now) {
  std::vector<std::string> stored;
  for (const auto& [id, line] : lines_) {
    if (line.unstored && store_->has_stored(line.unstored->first)) stored.push_back(id);
  }
  for (const std::string& id : stored) {
    Line& line = lines_.at(id);
    Outcome outcome = std::exchange(line.unstored, std::nullopt)->second;
    publish(id, line.errands.front(), outcome.career);
    finish_errand(now, id, std::move(outcome));
  }
}

void CareerDesk::publish(const std::string& id, const Errand& errand, const lobby::Career& career) {
  const v1::CareerProgress& progress = career.summary.progress();
  if (errand.kind == Errand::Kind::result) {
    holds_.erase(id);
    context_.log.info("career_mission_stored", {{"career", id},
                                                {"revision", career.summary.revision()},
                                                {"missions_played", progress.missions_played()}});
  } else if (career.deserted()) {
    careers_.erase(id);
    context_.log.info("career_removed", {{"career", id}, {"name", career.name()}});
    return;
  } else if (!careers_.contains(id)) {
    context_.log.info(
        "career_begun",
        {{"career", id}, {"name", career.name()}, {"campaign", progress.campaign()}, {"key", errand.asker}});
  }
  careers_[id] = std::make_shared<const lobby::Career>(career);
}

void CareerDesk::finish_errand(Instant now, const std::string& id, const Result<Outcome>& outcome) {
  Line& line = lines_.at(id);
  const Errand errand = std::move(line.errands.front());
  line.errands.pop_front();
  std::vector<std::function<void(Instant)>> waiters;
  if (line.errands.empty()) {
    waiters = std::move(line.waiters);
    lines_.erase(id);
  } else {
    begin_errand(id);
  }
  if (errand.reply)
    errand.reply(now, outcome.map([&](const Outcome& done) { return answer_to(errand, done); }));
  for (const auto& then : waiters) then(now);
}

v1::CareerAnswer CareerDesk::answer_to(const Errand& errand, const Outcome& outcome) const {
  v1::CareerAnswer answer;
  if (errand.kind == Errand::Kind::departure) return answer;
  *answer.mutable_career()->mutable_summary() = summary_of(outcome.career);
  answer.mutable_career()->set_details(outcome.details);
  answer.set_invitation(outcome.career.invitation);
  if (errand.kind == Errand::Kind::exporting)
    answer.set_file(lobby::export_career(outcome.career, context_.game.id()));
  return answer;
}

std::size_t CareerDesk::count_errands(const std::function<bool(const Errand&)>& counts) const {
  std::size_t count = 0;
  for (const auto& [id, line] : lines_)
    count += static_cast<std::size_t>(std::ranges::count_if(line.errands, counts));
  return count;
}

}  // namespace muster::server
