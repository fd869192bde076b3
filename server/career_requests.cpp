// The part of CareerDesk that turns what players and the operator ask for into errands.
#include <algorithm>
#include <utility>

#include "lobby/career_file.hpp"
#include "lobby/terms.hpp"
#include "protocol/text.hpp"
#include "server/career_desk.hpp"

namespace muster::server {
namespace {

using lobby::Career;
using protocol::Campaigns;

constexpr std::size_t max_career_list_bytes = protocol::max_server_message_bytes * 3 / 4;
constexpr std::size_t max_founders_remembered = 4096;

// It says the same of a career that is somebody else's.
tl::unexpected<Error> no_such_career(std::string_view text) {
  return fail("you have no career '{}' on this server", printable(text, protocol::max_name_bytes));
}

Result<> begin_career(const Campaigns& campaigns, const v1::NewCareer& wish, const lobby::Person& founder,
                      Career& career) {
  return campaigns.begin(wish)
      .and_then([&](const Bytes& state) { return career.take_state(campaigns, state); })
      .and_then([&] {
        const v1::CareerProgress& progress = career.summary.progress();
        const std::string& title =
            progress.campaign_title().empty() ? progress.campaign() : progress.campaign_title();
        career.summary.set_name(wish.name().empty() ? printable(trim(title), protocol::max_name_bytes)
                                                    : wish.name());
        return check_name("career's name", career.name());
      })
      .and_then([&] { return career.admit(founder); });
}

Result<> change_career(const Campaigns& campaigns, const lobby::Person& player, BytesView command,
                       Career& career) {
  if (!career.counts_against(player.key)) career.confirm(player);
  return career.state()
      .and_then([&](const Bytes& state) {
        return campaigns.change(state, career.place_of(player.key).value(), command);
      })
      .and_then([&](const Bytes& state) { return career.take_state(campaigns, state); });
}

Result<> leave_as_it_is(const Campaigns& /*campaigns*/, Career& /*career*/) {
  return {};
}

void put_last_changed_first(std::vector<v1::CareerSummary>& summaries) {
  std::ranges::stable_sort(summaries, std::ranges::greater{}, &v1::CareerSummary::changed_at);
}

}  // namespace

Result<> CareerDesk::check_keeps_careers() const {
  if (store_ == nullptr || !context_.game.campaigns()) return fail("this server keeps no careers");
  return {};
}

Result<CareerDesk::Shared> CareerDesk::find_for(const protocol::Fingerprint& key,
                                                std::string_view id_or_name) const {
  if (const auto kept = check_keeps_careers(); !kept) return pass_on(kept);
  const std::string wanted = lower_case(trim(id_or_name));
  if (Shared career = find(wanted); career && career->place_of(key)) return career;
  Shared named;
  for (const auto& [id, career] : careers_) {
    if (!career->counts_against(key) || lower_case(career->name()) != wanted) continue;
    if (named) return fail("you have several careers named '{}'; give the id", career->name());
    named = career;
  }
  if (!named) return no_such_career(id_or_name);
  return named;
}

void CareerDesk::request(Instant now, const Asker& asker, const v1::CareerRequest& request,
                         const Reply& reply) {
  const auto taken = check_keeps_careers().and_then([&] { return take_request(now, asker, request, reply); });
  if (!taken) reply(now, pass_on(taken));
}

// It replies, now or later, unless it fails.
Result<> CareerDesk::take_request(Instant now, const Asker& asker, const v1::CareerRequest& request,
                                  const Reply& reply) {
  using Request = v1::CareerRequest;
  using Kind = Errand::Kind;
  const lobby::Person& person = asker.person;
  if (count_errands([&](const Errand& errand) { return errand.asker == person.key.hex(); }) >=
          max_errands_per_key ||
      count_errands([](const Errand&) { return true; }) >= max_errands)
    return fail("too many requests about careers are waiting; try again");

  switch (request.body_case()) {
    case Request::kList: reply(now, list_for(person.key)); return {};
    case Request::kAccept: return accept(asker, request.accept(), reply);
    case Request::kShow: return visit(asker, request.show(), {Kind::visit, leave_as_it_is, reply});
    case Request::kExportFile:
      return visit(asker, request.export_file(), {Kind::exporting, leave_as_it_is, reply});
    case Request::kBegin: {
      v1::NewCareer wish = request.begin();
      if (wish.seed() == 0) wish.set_seed(lobby::draw_seed());
      const auto edit = [wish, person](const Campaigns& campaigns, Career& career) {
        return begin_career(campaigns, wish, person, career);
      };
      return found(now, asker, edit, reply);
    }
    case Request::kImportFile: {
      const auto edit = [file = request.import_file(), game = context_.game.id(), person](
                            const Campaigns& campaigns, Career& career) {
        return lobby::import_career(file, game, campaigns, person, career);
      };
      return found(now, asker, edit, reply);
    }
    case Request::kLeave: {
      const auto edit = [person](const Campaigns&, Career& career) {
        career.remove(person.key);
        return Result<>{};
      };
      return visit(asker, request.leave(), {Kind::departure, edit, reply});
    }
    case Request::kChange: {
      const auto edit = [person, command = request.change().command()](const Campaigns& campaigns,
                                                                       Career& career) {
        return change_career(campaigns, person, command, career);
      };
      return visit(asker, request.change().id(), {Kind::visit, edit, reply});
    }
    case Request::kEnlist: {
      const auto edit = [hex = request.enlist().key(), name = asker.friends_name](const Campaigns&,
                                                                                  Career& career) {
        return protocol::Fingerprint::parse(hex).and_then(
            [&](const auto& key) { return career.invite({key, name}); });
      };
      return visit(asker, request.enlist().id(), {Kind::visit, edit, reply});
    }
    case Request::kDismiss: {
      const auto edit = [hex = request.dismiss().key(), person](const Campaigns&, Career& career) {
        return protocol::Fingerprint::parse(hex).and_then(
            [&](const auto& key) { return career.dismiss(person.key, key); });
      };
      return visit(asker, request.dismiss().id(), {Kind::visit, edit, reply});
    }
    case Request::BODY_NOT_SET: break;
  }
  return fail("this server does not know that request; it may be older than the client");
}

// Anybody can invite a key, so its own careers come first.
v1::CareerAnswer CareerDesk::list_for(const protocol::Fingerprint& key) const {
  std::vector<v1::CareerSummary> summaries;
  for (const auto& [id, career] : careers_) {
    if (career->place_of(key)) summaries.push_back(summary_of(*career));
  }
  put_last_changed_first(summaries);
  std::ranges::stable_partition(
      summaries, [&](const v1::CareerSummary& summary) { return find(summary.id())->counts_against(key); });
  v1::CareerAnswer answer;
  std::size_t bytes = 0;
  for (v1::CareerSummary& summary : summaries) {
    bytes += summary.ByteSizeLong();
    if (bytes <= max_career_list_bytes) *answer.add_careers() = std::move(summary);
  }
  return answer;
}

Result<> CareerDesk::check_has_room_for(const protocol::Fingerprint& key) const {
  const auto theirs =
      std::ranges::count_if(careers_, [&](const auto& entry) { return entry.second->counts_against(key); });
  const std::size_t arriving = count_errands([&](const Errand& errand) {
    return errand.kind == Errand::Kind::arrival && errand.asker == key.hex();
  });
  if (static_cast<std::size_t>(theirs) + arriving < context_.options.max_careers_per_key) return {};
  return fail("a player can have {} careers on this server; export one and leave it",
              context_.options.max_careers_per_key);
}

Result<> CareerDesk::found(Instant now, const Asker& asker, Edit edit, const Reply& reply) {
  const auto unborn = std::ranges::count_if(lines_, [this](const auto& line) { return !find(line.first); });
  if (careers_.size() + static_cast<std::size_t>(unborn) >= context_.options.max_careers)
    return fail("the server is at its limit of {} careers; tell its operator", context_.options.max_careers);
  if (auto allowed = check_has_room_for(asker.person.key); !allowed) return allowed;
  if (founders_.size() >= max_founders_remembered) founders_.clear();
  // The bucket takes a minute for a second.
  auto& bucket = founders_.try_emplace(asker.address, protocol::Rate{1, new_careers_at_once}).first->second;
  if (!bucket.take(Instant(now.time_since_epoch() / 60)))
    return fail("your address has begun many careers of late; wait a minute");
  enqueue(Career::blank().id(), {Errand::Kind::arrival, std::move(edit), reply, asker.person.key.hex()});
  return {};
}

Result<> CareerDesk::accept(const Asker& asker, std::string_view invitation, const Reply& reply) {
  const std::string code = lower_case(trim(invitation));
  const auto lapsed = [] {
    return fail("that invitation is to no career on this server; ask for a new one");
  };
  const auto inviting =
      std::ranges::find_if(careers_, [&](const auto& entry) { return entry.second->invitation == code; });
  if (inviting == careers_.end()) return lapsed();
  if (!inviting->second->counts_against(asker.person.key)) {
    if (auto allowed = check_has_room_for(asker.person.key); !allowed) return allowed;
  }
  const auto edit = [code, lapsed, person = asker.person](const Campaigns&, Career& career) -> Result<> {
    if (career.invitation != code) return lapsed();
    // A link that is followed again changes nothing, so it works during a mission.
    return career.counts_against(person.key) ? Result<>{} : career.admit(person);
  };
  enqueue(inviting->first, {Errand::Kind::arrival, edit, reply, asker.person.key.hex()});
  return {};
}

Result<> CareerDesk::visit(const Asker& asker, std::string_view id_or_name, Errand errand) {
  const auto career = find_for(asker.person.key, id_or_name);
  if (!career) return pass_on(career);
  errand.asker = asker.person.key.hex();
  // An errand ahead of it may take their place away.
  errand.edit = [key = asker.person.key, edit = std::move(errand.edit)](const Campaigns& campaigns,
                                                                        Career& copy) {
    return copy.place_of(key) ? edit(campaigns, copy) : no_such_career(copy.id());
  };
  enqueue((*career)->id(), std::move(errand));
  return {};
}

std::vector<v1::CareerSummary> CareerDesk::search(std::string_view text) const {
  const std::string wanted = lower_case(trim(text));
  const auto fits = [&wanted](const std::string& id, const std::string& name) {
    return id.starts_with(wanted) || lower_case(name).find(wanted) != std::string::npos;
  };
  const auto plays = [&fits](const v1::CareerPlayer& player) { return fits(player.key(), player.name()); };
  std::vector<v1::CareerSummary> summaries;
  for (const auto& [id, career] : careers_) {
    if (fits(id, career->name()) || std::ranges::any_of(career->summary.players(), plays))
      summaries.push_back(summary_of(*career));
  }
  put_last_changed_first(summaries);
  return summaries;
}

Result<CareerDesk::Shared> CareerDesk::find_for_operator(std::string_view id) const {
  if (const auto kept = check_keeps_careers(); !kept) return pass_on(kept);
  if (Shared career = find(lower_case(trim(id)))) return career;
  return fail("there is no career with the id '{}'", printable(id, protocol::max_name_bytes));
}

Result<Bytes> CareerDesk::export_file(std::string_view id) const {
  return find_for_operator(id).map(
      [this](const Shared& career) { return lobby::export_career(*career, context_.game.id()); });
}

void CareerDesk::remove(Instant now, std::string_view id, const Reply& reply) {
  const auto edit = [](const Campaigns&, Career& career) {
    career.summary.clear_players();
    return Result<>{};
  };
  if (const auto career = find_for_operator(id)) {
    enqueue((*career)->id(), {Errand::Kind::departure, edit, reply});
  } else {
    reply(now, pass_on(career));
  }
}

}  // namespace muster::server
