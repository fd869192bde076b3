#include "cli/serve/admin_desk.hpp"

#include <algorithm>
#include <ctime>
#include <future>
#include <map>
#include <set>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <fmt/format.h>

#include "cli/report.hpp"
#include "cli/serve/admin_json.hpp"
#include "server/operations/backup.hpp"
#include "server/replay_pins.hpp"
#include "server/service/probes.hpp"

namespace muster::cli::hosting {
namespace {

using operations::Json;

std::string required(const Json& request, const char* key) {
  return request.at(key).get<std::string>();
}

lobby::Search search_in(const Json& request) {
  const lobby::Search usual;
  return {request.value("search", ""), request.value("limit", usual.limit),
          request.value("offset", usual.offset)};
}

// Names are not unique, and a ban must not hit the wrong person.
Result<std::string> only_key(const std::set<std::string>& keys, const std::string& name) {
  if (keys.size() == 1) return *keys.begin();
  if (keys.empty())
    return fail("'{}' is no key, address, network or known player's name", printable(name, 80));
  return fail("{} players are called '{}'; give one's key:\n{}", keys.size(), printable(name),
              fmt::join(keys, "\n"));
}

}  // namespace

AdminDesk::~AdminDesk() {
  while (const int count = *awaited_replies_) awaited_replies_->wait(count);
}

void AdminDesk::handle(const Json& request, const Answer& answer) {
  static const std::map<std::string, Result<Json> (AdminDesk::*)(const Json&)> at_once{
      {"status", &AdminDesk::status},   {"rooms", &AdminDesk::rooms},
      {"clients", &AdminDesk::clients}, {"say", &AdminDesk::say},
      {"kick", &AdminDesk::kick},       {"close", &AdminDesk::close},
      {"drain", &AdminDesk::drain},     {"bans", &AdminDesk::bans},
      {"careers", &AdminDesk::careers}, {"export-career", &AdminDesk::export_career}};
  static const std::map<std::string, void (AdminDesk::*)(const Json&, const Answer&)> later{
      {"ban", &AdminDesk::ban},
      {"unban", &AdminDesk::unban},
      {"players", &AdminDesk::players},
      {"history", &AdminDesk::history},
      {"reload", &AdminDesk::reload},
      {"backup", &AdminDesk::backup},
      {"pin", &AdminDesk::pin},
      {"unpin", &AdminDesk::pin},
      {"pins", &AdminDesk::pins},
      {"metrics", &AdminDesk::metrics},
      {"remove-career", &AdminDesk::remove_career}};
  static const std::set<std::string> only_looking{"status",  "rooms", "clients", "bans",   "players",
                                                  "history", "pins",  "metrics", "careers"};
  // Each verb reads all of its request before it does anything.
  try {
    const std::string verb = required(request, "verb");
    if (!only_looking.contains(verb))
      station_.equipment().log.info(
          "admin", {{"request", request.dump(-1, ' ', false, Json::error_handler_t::replace)}});
    if (at_once.contains(verb)) {
      answer((this->*at_once.at(verb))(request));
    } else if (later.contains(verb)) {
      (this->*later.at(verb))(request, answer);
    } else {
      answer(fail("this server has no verb '{}'", printable(verb, 40)));
    }
  } catch (const Json::exception& error) {
    answer(fail("the request is malformed: {}", error.what()));
  }
}

Result<Json> AdminDesk::status(const Json& /*request*/) {
  const operations::Readings now = station_.readings();
  Json status{{"name", now.info.name()},
              {"state", state_of(service_.server())},
              {"exits_when_drained", station_.exits_when_drained()},
              {"release", now.info.release()},
              {"rules_version", now.info.rules_version()},
              {"uptime_s", std::chrono::floor<std::chrono::seconds>(station_.uptime()).count()}};
  status.update(facts_);
  status.update({{"config", text_or_null(station_.settings().file)},
                 {"last_reload_succeeded", now.last_reload_succeeded},
                 {"certificate_expires", admin_json(now.certificate_expiry)},
                 {"rooms", now.rooms.size()},
                 {"max_rooms", now.max_rooms},
                 {"players", now.clients.players},
                 {"watchers", now.clients.watchers},
                 {"matches", now.statistics.matches},
                 {"ticks", now.statistics.ticks},
                 {"late_ticks", now.statistics.late_ticks},
                 {"desyncs", now.statistics.desyncs},
                 {"disk_errors", now.disk_errors},
                 {"database_failing", now.database_failing}});
  return status;
}

Result<Json> AdminDesk::rooms(const Json& /*request*/) {
  return admin_list("rooms", service_.server().summaries(read_clock()));
}

Result<Json> AdminDesk::clients(const Json& /*request*/) {
  return admin_list("clients", service_.server().visitors());
}

Result<Json> AdminDesk::say(const Json& request) {
  return service_.change_server()
      .announce(required(request, "text"), request.value("room", ""))
      .map([](std::size_t rooms) { return Json{{"rooms", rooms}}; });
}

Result<Json> AdminDesk::kick(const Json& request) {
  return service_.change_server()
      .kick(read_clock(), required(request, "who"), request.value("reason", ""))
      .map([](const std::vector<server::Visitor>& visitors) { return admin_list("kicked", visitors); });
}

Result<Json> AdminDesk::close(const Json& request) {
  const std::string room = required(request, "room");
  return service_.change_server().close_room(read_clock(), room, request.value("reason", "")).map([&] {
    return Json{{"closed", room}};
  });
}

Result<Json> AdminDesk::drain(const Json& request) {
  const auto done =
      request.value("cancel", false) ? station_.cancel_drain() : station_.drain(request.value("exit", false));
  if (!done) return pass_on(done);
  return Json{{"state", state_of(service_.server())}, {"rooms", service_.server().room_count()}};
}

Result<Json> AdminDesk::bans(const Json& /*request*/) {
  return admin_list("bans", store_.bans());
}

Result<Json> AdminDesk::careers(const Json& request) {
  const lobby::Search search = search_in(request);
  std::vector<v1::CareerSummary> found = service_.server().careers().search(search.text);
  found.erase(found.begin(),
              found.begin() + static_cast<std::ptrdiff_t>(std::min(search.offset, found.size())));
  found.resize(std::min({found.size(), search.limit, lobby::Search::max_limit}));
  return admin_list("careers", found);
}

Result<Json> AdminDesk::export_career(const Json& request) {
  const std::string career = required(request, "career");
  return service_.server().careers().export_file(career).map(
      [&](const Bytes& file) { return Json{{"career", career}, {"hex", to_hex(file)}}; });
}

void AdminDesk::remove_career(const Json& request, const Answer& answer) {
  const std::string career = required(request, "career");
  service_.change_server().careers().remove(
      read_clock(), career, [answer, career](Instant, const auto& removed) {
        answer(removed.map([&](const auto& /*nothing*/) { return Json{{"removed", career}}; }));
      });
}

template <class T>
lobby::Store::Reply<T> AdminDesk::back_here(std::function<void(Result<T>)> then) {
  ++*awaited_replies_;
  // What `then` holds belongs to this thread, so none of it may stay with the store.
  const auto held = std::make_shared<decltype(then)>(std::move(then));
  return [&io = service_.io(), held, awaited = awaited_replies_](Result<T> outcome) {
    boost::asio::post(
        io, [next = std::exchange(*held, nullptr), outcome = std::move(outcome)] { next(outcome); });
    --*awaited;
    awaited->notify_all();
  };
}

void AdminDesk::find_target(const std::string& who, const Answer& answer,
                            const std::function<void(std::string)>& then) {
  const auto conclude = [answer, then](const Result<std::string>& target) {
    target ? then(*target) : answer(pass_on(target));
  };
  const std::string name = lower_case(trim(who));
  std::set<std::string> present;
  for (const server::Visitor& visitor : service_.server().visitors()) {
    if (lower_case(visitor.person.name) == name) present.insert(visitor.person.key.hex());
  }
  if (lobby::BanTarget::parse(who)) {
    then(who);
  } else if (!present.empty()) {
    conclude(only_key(present, who));
  } else {
    using Players = std::vector<lobby::PlayerEntry>;
    store_.players({name, lobby::Search::max_limit}, lobby::PlayerOrder::last_seen,
                   back_here<Players>([conclude, name, who](const Result<Players>& found) {
                     conclude(found.and_then([&](const Players& known) {
                       std::set<std::string> keys;
                       for (const lobby::PlayerEntry& player : known) {
                         if (lower_case(player.name) == name) keys.insert(player.key);
                       }
                       return only_key(keys, who);
                     }));
                   }));
  }
}

void AdminDesk::answer_once_stored(Json result, const Answer& answer) {
  store_.flush(back_here<void>([result = std::move(result), answer](const Result<>& stored) {
    answer(stored ? Result<Json>(result)
                  : fail("it is in force, but not on the disk yet: {}", stored.error().message));
  }));
}

void AdminDesk::ban(const Json& request, const Answer& answer) {
  const std::string reason = request.value("reason", "");
  std::optional<std::chrono::seconds> length;
  if (request.contains("seconds")) length = std::chrono::seconds(request.at("seconds").get<std::int64_t>());
  find_target(required(request, "who"), answer, [this, reason, length, answer](const std::string& target) {
    const auto added = store_.ban(target, reason, length);
    if (!added) {
      answer(pass_on(added));
      return;
    }
    Json result = admin_json(*added);
    result["put_out"] = service_.change_server().enforce_bans(read_clock());
    answer_once_stored(std::move(result), answer);
  });
}

void AdminDesk::unban(const Json& request, const Answer& answer) {
  find_target(required(request, "who"), answer, [this, answer](const std::string& target) {
    const auto lifted = store_.unban(target);
    lifted ? answer_once_stored({{"unbanned", target}}, answer) : answer(pass_on(lifted));
  });
}

void AdminDesk::players(const Json& request, const Answer& answer) {
  using Players = std::vector<lobby::PlayerEntry>;
  const auto order =
      request.value("by_rating", false) ? lobby::PlayerOrder::rating : lobby::PlayerOrder::last_seen;
  store_.players(search_in(request), order, back_here<Players>([answer](const Result<Players>& found) {
                   answer(found.map([](const Players& known) { return admin_list("players", known); }));
                 }));
}

void AdminDesk::history(const Json& request, const Answer& answer) {
  using Matches = std::vector<lobby::MatchEntry>;
  store_.history(search_in(request), back_here<Matches>([answer](const Result<Matches>& found) {
                   answer(found.map([](const Matches& matches) { return admin_list("matches", matches); }));
                 }));
}

void AdminDesk::reload(const Json& /*request*/, const Answer& answer) {
  station_.reload([answer](const Result<Reloaded>& outcome) {
    answer(outcome.map([](const Reloaded& done) {
      return Json{{"changed", done.changed}, {"need_restart", done.need_restart}};
    }));
  });
}

void AdminDesk::backup(const Json& request, const Answer& answer) {
  const std::filesystem::path usual = data_dir_ / "backups" / utc_text(std::time(nullptr), "%Y%m%dT%H%M%SZ");
  const std::filesystem::path target = request.value("directory", usual.string());
  const auto copy_database = [&store = store_](const std::filesystem::path& directory) {
    const auto copied = std::make_shared<std::promise<Result<>>>();
    store.backup(directory / database_name,
                 [copied](Result<> outcome) { copied->set_value(std::move(outcome)); });
    return copied->get_future().get();
  };
  station_.in_background(
      [data_dir = data_dir_, target, copy_database] {
        return operations::back_up(data_dir, target, copy_database).map([&](operations::BackupSize size) {
          return Json{{"directory", target.string()}, {"files", size.files}, {"bytes", size.bytes}};
        });
      },
      answer);
}

void AdminDesk::pin(const Json& request, const Answer& answer) {
  station_.in_background(
      [replays = data_dir_ / "replays", name = required(request, "replay"),
       pinned = request.at("verb") == "pin"] {
        return server::find_replay(replays, name).and_then([&](const std::filesystem::path& replay) {
          return server::set_pinned(replay, pinned).map([&] {
            return Json{{"replay", replay.filename().string()}, {"pinned", pinned}};
          });
        });
      },
      answer);
}

void AdminDesk::pins(const Json& /*request*/, const Answer& answer) {
  station_.in_background(
      [replays = data_dir_ / "replays"]() -> Result<Json> {
        Json list = Json::array();
        for (const std::filesystem::path& name : server::pinned_replays(replays))
          list.push_back({{"replay", name.string()}});
        return Json{{"pins", std::move(list)}};
      },
      answer);
}

void AdminDesk::metrics(const Json& /*request*/, const Answer& answer) {
  station_.monitor().scrape([answer](const Result<std::string>& scraped) {
    answer(scraped.map([](const std::string& text) { return Json{{"text", text}}; }));
  });
}

}  // namespace muster::cli::hosting
