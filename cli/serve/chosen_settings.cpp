#include "cli/serve/chosen_settings.hpp"

#include <algorithm>

namespace muster::cli::hosting {
namespace {

constexpr const char* config_variable = "MUSTER_CONFIG";

using Layer = std::map<std::string, Written>;

Layer defaults_layer() {
  Layer layer;
  for (const Setting& setting : settings())
    layer[setting.key] = {setting.words_of(setting.usual), {setting.key}};
  return layer;
}

Layer environment_layer(const operations::Environment& environment) {
  Layer layer;
  for (const Setting& setting : settings()) {
    const std::string text = operations::value_in(environment, setting.variable());
    // Kubernetes sets MUSTER_PORT=tcp://... in every pod beside a Service named muster.
    const bool is_service_link =
        setting.key.ends_with("port") && (text.starts_with("tcp://") || text.starts_with("udp://"));
    if (!text.empty() && !is_service_link)
      layer[setting.key] = {setting.words_of(text), {setting.variable()}};
  }
  return layer;
}

Layer flags_layer(const Sources& sources) {
  Layer layer;
  for (const Setting& setting : settings()) {
    if (const auto given = sources.flags.find(setting.key); given != sources.flags.end())
      layer[setting.key] = {given->second, {setting.flag()}};
  }
  return layer;
}

// The two are one setting, so either overrides both.
void settle_password(Layer& layer, Faults& faults) {
  const auto is_set = [&](const char* key) {
    return layer.contains(key) && !layer.at(key).words.front().empty();
  };
  if (is_set("password") && is_set("password_file"))
    faults.add(layer.at("password_file").place.fault("a password is given too; keep one of the two"));
  if (is_set("password")) layer["password_file"].words = {""};
  if (is_set("password_file")) layer["password"].words = {""};
}

Words doubts_about(const operations::Environment& environment) {
  Words known{config_variable};
  for (const Setting& setting : settings()) known.push_back(setting.variable());
  Words doubts;
  for (const auto& [name, value] : environment) {
    if (!name.starts_with("MUSTER_") || std::ranges::count(known, name) > 0) continue;
    if (const std::string hint = frontline::suggestion(name, known); hint.ends_with('?'))
      doubts.push_back(fmt::format("{} is not a setting; {}", printable(name), hint));
  }
  return doubts;
}

}  // namespace

ChosenSettings ChosenSettings::from(const Sources& sources, const operations::Environment& environment,
                                    Faults& faults) {
  ChosenSettings chosen;
  chosen.file = sources.file.value_or(operations::value_in(environment, config_variable));
  chosen.doubts = doubts_about(environment);
  ConfigFile written =
      sources.file || !chosen.file.empty() ? read_config_file(chosen.file, faults) : ConfigFile{};
  for (WrittenRoom& room : written.rooms) {
    chosen.config.rooms.push_back(std::move(room.plan));
    chosen.room_places.push_back(std::move(room.place));
  }
  for (Layer layer :
       {defaults_layer(), written.values, environment_layer(environment), flags_layer(sources)}) {
    settle_password(layer, faults);
    for (const Setting& setting : settings()) {
      const auto value = layer.find(setting.key);
      if (value == layer.end()) continue;
      if (const auto read = setting.read(chosen.config, value->second.words)) {
        chosen.values[setting.key] = value->second;
      } else {
        faults.add(value->second.place.fault(read.error().message));
      }
    }
  }
  if (chosen.config.data_dir.empty()) chosen.config.data_dir = sources.usual_data_dir;
  chosen.values.at("data_dir").words = {chosen.config.data_dir};
  if (chosen.config.data_dir.empty())
    faults.add({"--data-dir", 0, "", "is needed, since there is no home directory"});
  return chosen;
}

Words ChosenSettings::keep_fixed(const ChosenSettings& running) {
  Words keys;
  for (const Setting& setting : settings()) {
    const Written& fixed = running.values.at(setting.key);
    if (setting.applies == Applies::on_reload || values.at(setting.key).words == fixed.words) continue;
    keys.push_back(setting.key);
    values[setting.key] = fixed;
    setting.read(config, fixed.words);
  }
  return keys;
}

Words ChosenSettings::keys_that_differ_from(const ChosenSettings& other) const {
  Words keys;
  for (const Setting& setting : settings()) {
    if (values.at(setting.key).words != other.values.at(setting.key).words) keys.push_back(setting.key);
  }
  const auto same_room = [](const server::RoomPlan& a, const server::RoomPlan& b) {
    return a.name == b.name && a.password == b.password &&
           a.settings.SerializeAsString() == b.settings.SerializeAsString() &&
           a.options.SerializeAsString() == b.options.SerializeAsString();
  };
  if (!std::ranges::equal(config.rooms, other.config.rooms, same_room)) keys.emplace_back("rooms");
  return keys;
}

}  // namespace muster::cli::hosting
