#include "cli/serve/config_file.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include <yaml-cpp/yaml.h>

#include "cli/match/seats.hpp"
#include "games/frontline/content/yaml_document.hpp"
#include "lobby/terms.hpp"
#include "protocol/files.hpp"
#include "server/operations/environment.hpp"

namespace muster::cli::hosting {
namespace {

constexpr std::size_t max_list_items = 10'000;
constexpr std::size_t max_value_bytes = 4096;
constexpr std::size_t max_standing_rooms = 256;

Result<std::string> scalar_of(const YAML::Node& node) {
  // `password: #1` is a comment, and must not pass for no password.
  if (node.IsNull())
    return fail("has no value; give one, in quotes if it begins with '#', or remove the line");
  if (!node.IsScalar()) return fail("expected one value, found a list or mapping");
  // YAML takes `!secret` for a tag on an empty value.
  if (node.Tag().size() > 1 && node.Tag().starts_with('!'))
    return fail("begins with '!', so put it in quotes");
  if (node.Scalar().size() > max_value_bytes) return fail("is over the limit of {} bytes", max_value_bytes);
  return node.Scalar();
}

using RoomReader = std::function<Result<>(server::RoomPlan&, std::string_view)>;

template <class Read, class Store>
RoomReader room_field(Read read, Store store) {
  return [=](server::RoomPlan& plan, std::string_view text) {
    return read(text).map([&](const auto& value) { store(plan, value); });
  };
}

template <class T>
auto count_up_to(T most) {
  return [most](std::string_view text) { return read_count<T>(text, 0, most); };
}

// All but the seats and the options.
const std::map<std::string, RoomReader>& room_readers() {
  using Plan = server::RoomPlan;
  const auto content = [](std::string_view text) { return Result<std::string>(lower_case(trim(text))); };
  const auto start = [](std::string_view text) {
    return read_choice(text, {"when_full", "when_ready"}).map([](std::size_t place) {
      return place == 0 ? v1::RoomOptions::START_WHEN_FULL : v1::RoomOptions::START_WHEN_READY;
    });
  };
  static const std::map<std::string, RoomReader> readers{
      {"name", room_field(read_name, [](Plan& plan, const auto& value) { plan.name = value; })},
      {"password", room_field(read_password, [](Plan& plan, const auto& value) { plan.password = value; })},
      {"map", room_field(content, [](Plan& plan, const auto& value) { plan.settings.set_map(value); })},
      {"rules", room_field(content, [](Plan& plan, const auto& value) { plan.settings.set_rules(value); })},
      {"mission",
       room_field(content, [](Plan& plan, const auto& value) { plan.settings.set_mission(value); })},
      {"seed", room_field(count_up_to(std::numeric_limits<std::uint64_t>::max()),
                          [](Plan& plan, auto value) { plan.settings.set_seed(value); })},
      {"enforce_fog",
       room_field(read_toggle, [](Plan& plan, auto value) { plan.settings.set_enforce_fog(value); })},
      {"watcher_delay", room_field(count_up_to(protocol::max_watcher_delay_s),
                                   [](Plan& plan, auto value) { plan.settings.set_watcher_delay_s(value); })},
      {"start", room_field(start, [](Plan& plan, auto value) { plan.options.set_start(value); })},
      {"pauses", room_field(count_up_to(lobby::max_pauses),
                            [](Plan& plan, auto value) { plan.options.set_pauses(value); })},
      {"pause_seconds", room_field(count_up_to(lobby::max_pause_seconds),
                                   [](Plan& plan, auto value) { plan.options.set_pause_seconds(value); })},
      {"refuse_orders_in_pause",
       room_field(read_toggle,
                  [](Plan& plan, auto value) { plan.options.set_refuse_orders_in_pause(value); })},
  };
  return readers;
}

Result<> add_seat(server::RoomPlan& plan, const std::string& text) {
  return parse_seat(text, PeerSeats::refused).map([&](const SeatFlag& flag) {
    *plan.settings.add_seats() = settings_of(flag);
  });
}

Result<> add_option(server::RoomPlan& plan, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) return fail("expected NAME=VALUE, such as difficulty=hard");
  v1::Option& option = *plan.settings.add_options();
  option.set_name(printable(text.substr(0, equals)));
  option.set_value(printable(text.substr(equals + 1)));
  return {};
}

class ConfigReader {
 public:
  ConfigReader(std::filesystem::path path, Faults& faults) : path_(std::move(path)), faults_(faults) {}

  ConfigFile read(const YAML::Node& top) {
    Words keys{"format", "rooms"};
    for (const Setting& setting : settings()) keys.push_back(setting.key);
    for_each_key(top, "", keys, [this](const std::string& key, const YAML::Node& value, const Place& place) {
      const auto setting = std::ranges::find(settings(), key, &Setting::key);
      if (setting != settings().end()) read_setting(*setting, value, place);
      if (key == "rooms") read_rooms(value, place);
    });
    return std::move(file_);
  }

 private:
  Place place_of(const YAML::Node& node, std::string key) const {
    return {path_.string(), frontline::line_of(node.Mark()), std::move(key)};
  }

  template <class T>
  bool holds(const Result<T>& result, const Place& place) {
    if (!result) faults_.add(place.fault(result.error().message));
    return result.has_value();
  }

  void for_each_key(const YAML::Node& mapping, const std::string& prefix, const Words& known, auto visit) {
    std::map<std::string, int> first_lines;
    for (const auto& entry : mapping) {
      if (faults_.full()) return;
      std::string key = frontline::key_of(entry.first);
      std::ranges::replace(key, '-', '_');
      const Place place = place_of(entry.first, prefix + key);
      if (std::ranges::count(known, key) == 0) {
        faults_.add(place.fault("is not a setting; " + frontline::suggestion(key, known)));
      } else if (const auto [first, is_new] = first_lines.emplace(key, place.line); !is_new) {
        faults_.add(place.fault(fmt::format("is given twice, first on line {}", first->second)));
      } else {
        visit(key, entry.second, place);
      }
    }
  }

  // A lone value is a list of one, and a list whose items are all commented out is empty.
  std::vector<YAML::Node> items_of(const YAML::Node& node, const Place& place, std::size_t most) {
    if (node.IsNull()) return {};
    if (!node.IsSequence()) return {node};
    if (node.size() <= most) return {node.begin(), node.end()};
    faults_.add(place.fault(fmt::format("has over {} items", most)));
    return {};
  }

  std::string located(const std::string& text) const {
    const std::string home = operations::value_in(operations::read_environment(), "HOME");
    if (text.starts_with("~/") && !home.empty()) return home + text.substr(1);
    return text.empty() ? text : (path_.parent_path() / text).string();
  }

  void read_setting(const Setting& setting, const YAML::Node& value, const Place& place) {
    Written written{{}, place};
    if (setting.shape != Shape::list) {
      const auto text = scalar_of(value);
      if (!holds(text, place)) return;
      written.words.push_back(setting.shape == Shape::path ? located(*text) : *text);
    } else {
      for (const YAML::Node& item : items_of(value, place, max_list_items)) {
        // One at a time, so that each fault has its own line.
        const Place item_place = item.IsNull() ? place : place_of(item, place.key);
        const auto text = scalar_of(item);
        if (!holds(text, item_place)) continue;
        const Words words = setting.value_name == "FILE" ? Words{located(*text)} : setting.words_of(*text);
        if (holds(setting.check(words), item_place))
          written.words.insert(written.words.end(), words.begin(), words.end());
      }
    }
    file_.values.emplace(setting.key, std::move(written));
  }

  void read_rooms(const YAML::Node& value, const Place& place) {
    std::set<std::string> names;
    std::size_t index = 0;
    for (const YAML::Node& item : items_of(value, place, max_standing_rooms)) {
      WrittenRoom room{{}, place_of(item, fmt::format("rooms[{}]", index++))};
      const std::size_t faults_before = faults_.all().size();
      if (item.IsMap()) read_room(item, room);
      if (faults_.all().size() > faults_before) continue;
      if (room.plan.name.empty()) {
        faults_.add(room.place.fault("needs a name, as in '- name: Lobby'"));
      } else if (!names.insert(lower_case(room.plan.name)).second) {
        faults_.add(room.place.fault(fmt::format("an earlier room is called '{}' too", room.plan.name)));
      } else {
        file_.rooms.push_back(std::move(room));
      }
    }
  }

  void read_room(const YAML::Node& mapping, WrittenRoom& room) {
    server::RoomPlan& plan = room.plan;
    plan.standing = true;
    plan.options.set_start(v1::RoomOptions::START_WHEN_READY);
    Words keys{"seats", "options"};
    for (const auto& [key, reader] : room_readers()) keys.push_back(key);
    for_each_key(mapping, room.place.key + ".", keys,
                 [&](const std::string& key, const YAML::Node& value, const Place& place) {
                   if (room_readers().contains(key)) {
                     holds(scalar_of(value).and_then(
                               [&](const std::string& text) { return room_readers().at(key)(plan, text); }),
                           place);
                     return;
                   }
                   const auto add = key == "seats" ? add_seat : add_option;
                   for (const YAML::Node& item : items_of(value, place, protocol::max_seats)) {
                     holds(scalar_of(item).and_then([&](const std::string& text) { return add(plan, text); }),
                           place_of(item, place.key));
                   }
                 });
    const v1::MatchSettings& match = plan.settings;
    if (match.mission().empty() && !match.options().empty())
      faults_.add(room.place.fault("has options, which only a mission takes"));
    if (!match.mission().empty() && !(match.map() + match.rules()).empty())
      faults_.add(room.place.fault("has a mission, which brings its own map and rules"));
    // The game's own default is a match of computers.
    if (plan.settings.seats().empty()) {
      for (int seat = 0; seat < 2; ++seat)
        plan.settings.add_seats()->set_player(std::string(protocol::human_player));
    }
  }

  std::filesystem::path path_;
  Faults& faults_;
  ConfigFile file_;
};

}  // namespace

ConfigFile read_config_file(const std::filesystem::path& path, Faults& faults) {
  auto text = read_file(path, frontline::max_content_file_bytes);
  if (!text) {
    faults.add({"--config", 0, "", text.error().message});
    return {};
  }
  Faults of_syntax;
  const auto document = frontline::Document::parse({path.string(), std::move(*text)}, of_syntax);
  for (const Fault& fault : of_syntax.all()) {
    // A config without a format is of the first.
    if (!document || fault.key != "format") faults.add(fault);
  }
  return document ? ConfigReader(path, faults).read(*document->top) : ConfigFile{};
}

}  // namespace muster::cli::hosting
