// A mission's triggers, objectives and actions.
#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "games/frontline/content/map_groups.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/mission/source_reader.hpp"
#include "protocol/text.hpp"
#include "sim/mission/zones.hpp"

namespace muster::frontline::mission {
namespace {

using ActionKind = sim::Action::Kind;
using ObjectiveKind = sim::Objective::Kind;
using SubjectKind = sim::Subject::Kind;

constexpr std::size_t max_radio_bytes = 240;
constexpr std::size_t max_objective_bytes = 120;
constexpr std::size_t max_areas_watched = 16;

// The key that makes an objective of each kind, and those that may go with it.
struct ObjectiveForm {
  std::string_view key;
  ObjectiveKind kind;
  std::array<std::string_view, 4> takes;
};
constexpr std::array<ObjectiveForm, 10> objective_forms{{
    {"destroy", ObjectiveKind::destroy, {"category", "count", "within"}},
    {"damage", ObjectiveKind::damage, {"category", "percent", "within"}},
    {"reach", ObjectiveKind::finish_route, {"who", "category", "count", "within"}},
    {"finish_route", ObjectiveKind::finish_route, {"category", "count", "within"}},
    {"hold_out", ObjectiveKind::hold_out, {}},
    {"counter", ObjectiveKind::counter, {"count", "within"}},
    {"keep_safe", ObjectiveKind::keep_safe, {"category", "count"}},
    {"keep_healthy", ObjectiveKind::keep_healthy, {"category", "percent"}},
    {"keep_waiting", ObjectiveKind::keep_waiting, {}},
    {"keep_out", ObjectiveKind::keep_out, {"who", "category"}},
}};

// The place among `keys` of the one that the section has.
std::optional<std::size_t> sole_key(const Section& section, const Names& keys) {
  const auto given = [&](const std::string& key) { return section.has(key); };
  if (std::ranges::count_if(keys, given) == 1)
    return static_cast<std::size_t>(std::ranges::find_if(keys, given) - keys.begin());
  section.fault("", fmt::format("needs exactly one of: {}", fmt::join(keys, ", ")));
  return std::nullopt;
}

class EventReader {
 public:
  explicit EventReader(const SourceReader& reader)
      : reader_(&reader),
        source_(&reader.source()),
        objectives_(reader.top().named("objectives", sim::max_objectives)),
        voice_(reader.top().has("voice") ? reader.top().text("voice") : "Control") {
    for (const auto& [name, number] : source_->facts.counters) counter_names_.push_back(name);
  }

  void read(const std::vector<WrittenForce>& forces) && {
    for (const WrittenForce& force : forces) read_destruction(force);
    const Section triggers = reader_->top().optional_named("triggers", sim::max_triggers);
    for (const std::string& name : triggers.keys())
      read_trigger(
          triggers.child(name, {"enters", "who", "category", "after", "counter", "reaches", "do", "when"}));
    source_->objectives_origin = reader_->top().locate("objectives");
    for (const std::string& name : objectives_.keys()) {
      read_objective(objectives_.child(
          name, {"text",     "destroy",   "damage",       "reach",        "finish_route", "hold_out",
                 "counter",  "keep_safe", "keep_healthy", "keep_waiting", "keep_out",     "who",
                 "category", "count",     "percent",      "optional",     "hidden",       "within",
                 "credits",  "at",        "on_met",       "on_failed",    "when"}));
    }
    check_assignments();
  }

 private:
  std::vector<sim::UnitTypeId> read_category(const Section& section) const {
    const std::string name = lower_case(section.text("category"));
    std::vector<sim::UnitTypeId> types;
    std::set<std::string> known;
    for (std::size_t id = 0; id < source_->rules.unit_types.size(); ++id) {
      const sim::UnitType& type = source_->rules.unit_types[id];
      Names names = type.categories;
      names.push_back(type.name.substr(0, type.name.find(variant_mark)));
      if (std::ranges::count(names, name) > 0) types.push_back(static_cast<sim::UnitTypeId>(id));
      known.insert(names.begin(), names.end());
    }
    if (types.empty() && !name.empty()) {
      section.fault("category", fmt::format("'{}' is neither a category nor a unit type; {}", name,
                                            suggestion(name, {known.begin(), known.end()})));
    }
    return types;
  }

  sim::Subject choose_subject(const Section& section, std::string_view key) const {
    constexpr std::array kinds{SubjectKind::players, SubjectKind::commander, SubjectKind::anybody};
    Names names = as_names(whole_subjects);
    for (const SideSource& side : source_->sides) names.push_back(side.name);
    const std::size_t first_force = names.size();
    std::ranges::move(force_names(*source_), std::back_inserter(names));
    const std::size_t chosen = section.choice(key, names).value_or(0);
    if (chosen < kinds.size()) return {.kind = kinds.at(chosen)};
    if (chosen < first_force)
      return {.kind = SubjectKind::side, .index = static_cast<std::uint32_t>(chosen - kinds.size())};
    return {.kind = SubjectKind::group, .index = force_named(*source_, names[chosen])};
  }

  sim::Subject read_subject(const Section& section, std::string_view key, SubjectKind fallback = {}) const {
    sim::Subject subject = section.has(key) ? choose_subject(section, key) : sim::Subject{.kind = fallback};
    if (section.has("category")) subject.types = read_category(section);
    return subject;
  }

  std::vector<std::uint32_t> read_zones(const Section& section, std::string_view key) const {
    const Section list = section.one_or_more(key, max_areas_watched);
    std::vector<std::uint32_t> zones;
    for (const std::string& item : list.keys()) {
      if (const auto area = list.choice(item, source_->area_names))
        zones.push_back(static_cast<std::uint32_t>(*area));
    }
    return zones;
  }

  std::uint32_t read_counter(const Section& section) const {
    const auto chosen = section.choice("counter", counter_names_);
    if (!chosen) return 0;
    return *source_->facts.counters_read.insert(source_->facts.counters.at(counter_names_[*chosen])).first;
  }

  void read_counting(const Section& section, std::string_view key, ActionKind kind,
                     sim::Actions& actions) const {
    const Section all = section.optional_named(key, sim::max_actions);
    for (const std::string& name : all.keys()) {
      const auto value = static_cast<std::int16_t>(all.integer(name, any_counter_value));
      if (const auto found = source_->facts.counters.find(name); found != source_->facts.counters.end()) {
        actions.push_back({kind, found->second, value});
        source_->facts.counters_written.insert(found->second);
      } else {
        all.fault(name, is_reserved_in_conditions(name)
                            ? "can only be read"
                            : "is not under 'counters'; " + suggestion(name, counter_names_));
      }
    }
  }

  void read_commands(const Section& section, std::string_view key, ActionKind kind,
                     sim::Actions& actions) const {
    const Section list = section.one_or_more(key, sim::max_actions);
    for (const std::string& item : list.keys()) {
      const auto index = choose_force(list, item, *source_);
      if (!index) continue;
      const Force& force = source_->forces[*index];
      if (kind == ActionKind::wake && !force.role.waits)
        list.fault(item, fmt::format("'{}' does not wait; give it 'waits: true'", force.name));
      if (kind == ActionKind::expose && !force.role.shielded)
        list.fault(item, fmt::format("'{}' is not protected; give it 'protected: true'", force.name));
      actions.push_back({kind, *index});
    }
  }

  void read_assignments(const Section& section, sim::Actions& actions) {
    const Section list = section.one_or_more("assign", sim::max_actions);
    for (const std::string& item : list.keys()) {
      const auto index = list.choice(item, objectives_.keys());
      if (!index) continue;
      actions.push_back({ActionKind::assign, static_cast<std::uint32_t>(*index)});
      assigned_.insert(*index);
    }
  }

  sim::Message read_message(const Section& list, std::string_view item) const {
    if (!list.is_mapping(item)) return {voice_, list.prose(item, max_radio_bytes)};
    const Section section = list.child(item, {"from", "text"});
    return {section.has("from") ? section.text("from") : voice_, section.prose("text", max_radio_bytes)};
  }

  void read_messages(const Section& section, sim::Actions& actions) const {
    std::vector<sim::Message>& messages = source_->messages;
    const Section list = section.one_or_more("say", sim::max_actions);
    for (const std::string& item : list.keys()) {
      const sim::Message message = read_message(list, item);
      const auto same = std::ranges::find_if(messages, [&](const sim::Message& other) {
        return other.speaker == message.speaker && other.text == message.text;
      });
      actions.push_back({ActionKind::say, static_cast<std::uint32_t>(same - messages.begin())});
      if (same == messages.end()) messages.push_back(message);
      if (messages.size() > sim::max_triggers)
        list.fault(item, fmt::format("makes more than {} messages", sim::max_triggers));
    }
  }

  sim::Actions read_actions(const Section& owner, std::string_view key) {
    const Section section = owner.child(key, {"set", "add", "wake", "expose", "demolish", "assign", "say"});
    sim::Actions actions;
    read_counting(section, "set", ActionKind::set_counter, actions);
    read_counting(section, "add", ActionKind::add_to_counter, actions);
    read_commands(section, "wake", ActionKind::wake, actions);
    read_commands(section, "expose", ActionKind::expose, actions);
    read_commands(section, "demolish", ActionKind::demolish, actions);
    read_assignments(section, actions);
    read_messages(section, actions);
    if (actions.size() > sim::max_actions)
      owner.fault(key, fmt::format("has more than {} actions", sim::max_actions));
    return actions;
  }

  void read_destruction(const WrittenForce& force) {
    for (const std::string_view key : {"on_each_loss", "on_destroyed"}) {
      if (!force.section.has(key)) continue;
      source_->destruction_actions.push_back(
          {{.kind = SubjectKind::group, .index = static_cast<std::uint32_t>(force.index)},
           key == "on_each_loss",
           read_actions(force.section, key)});
      if (source_->destruction_actions.size() > sim::max_triggers)
        force.section.fault(key, fmt::format("makes more than {} destruction actions", sim::max_triggers));
    }
  }

  void read_trigger(const Section& section) {
    using Kind = sim::Trigger::Kind;
    sim::Trigger trigger{.actions = read_actions(section, "do")};
    const auto kind = sole_key(section, {"enters", "after", "counter"});
    if (!kind) return;
    trigger.kind = static_cast<Kind>(*kind);
    if (trigger.kind == Kind::entry) {
      trigger.subject = read_subject(section, "who", SubjectKind::players);
      trigger.zones = read_zones(section, "enters");
    } else {
      section.refuse({"who", "category"}, "only goes with 'enters'");
    }
    if (trigger.kind == Kind::counter) {
      trigger.counter = read_counter(section);
      trigger.at_least = static_cast<std::int16_t>(section.integer("reaches", any_counter_value, 1));
    } else {
      section.refuse({"reaches"}, "only goes with 'counter'");
    }
    trigger.at = section.decimal("after", any_start_time, Decimal{}).ticks();
    source_->triggers.push_back({std::move(trigger), reader_->condition(section)});
  }

  void read_aim(const Section& section, std::string_view key, sim::Objective& objective) const {
    if (key == "reach" || key == "keep_out") {
      objective.subject =
          read_subject(section, "who", key == "reach" ? SubjectKind::commander : SubjectKind::players);
      objective.zones = read_zones(section, key);
    } else if (key == "hold_out") {
      objective.time = section.decimal(key, {1, any_start_time.most}).ticks();
    } else if (key == "counter") {
      objective.counter = read_counter(section);
    } else {
      objective.subject = read_subject(section, key);
    }
  }

  void check_aim(const Section& section, std::string_view key, const sim::Objective& objective) const {
    const sim::Subject& subject = objective.subject;
    const Force* const force = subject.kind == SubjectKind::group ? &source_->forces[subject.index] : nullptr;
    if (!section.sound(key)) return;
    if (key == "finish_route" && (force == nullptr || force->group.task.route.empty()))
      section.fault(key, "must name a group that has a route; for others, use 'reach'");
    if (key == "keep_waiting" && (force == nullptr || !force->role.waits))
      section.fault(key, "must name a group that waits");
    if (force == nullptr) return;
    const auto counts = [&](sim::UnitTypeId type) {
      return subject.types.empty() || std::ranges::count(subject.types, type) > 0;
    };
    for (const Alternative& one : force->alternatives) {
      const auto units = std::ranges::count_if(one.units, counts);
      if (!one.units.empty() && units < std::max(objective.count, 1))
        section.fault(key,
                      fmt::format("'{}' may have only {} such units, which is too few", force->name, units));
    }
  }

  std::optional<sim::Vec2> usual_place(const sim::Objective& objective) const {
    if (objective.kind == ObjectiveKind::keep_out) return std::nullopt;
    if (!objective.zones.empty()) return sim::centre_of(source_->areas[objective.zones.back()]);
    if (objective.subject.kind != SubjectKind::group) return std::nullopt;
    const sim::Group& group = source_->forces[objective.subject.index].group;
    if (group.task.route.empty()) return group.front.position;
    if (objective.kind == ObjectiveKind::finish_route) return group.task.route.back().place;
    return std::nullopt;
  }

  void read_objective(const Section& section) {
    sim::Objective objective{.text = section.prose("text", max_objective_bytes),
                             .required = !section.flag("optional"),
                             .assigned = !section.flag("hidden"),
                             .percent = section.integer("percent", {1, 100}, 50),
                             .time = section.decimal("within", {1, any_start_time.most}, Decimal{}).ticks(),
                             .credits = section.integer("credits", any_credits, 0)};
    Names keys;
    for (const ObjectiveForm& form : objective_forms) keys.emplace_back(form.key);
    if (const auto chosen = sole_key(section, keys)) {
      const ObjectiveForm& form = objective_forms.at(*chosen);
      for (const std::string_view key : {"who", "category", "count", "percent", "within"}) {
        if (std::ranges::count(form.takes, key) == 0)
          section.refuse({key}, fmt::format("does not go with '{}'", form.key));
      }
      objective.kind = form.kind;
      objective.count =
          section.integer("count", {1, any_counter_value.most}, form.kind == ObjectiveKind::counter ? 1 : 0);
      read_aim(section, form.key, objective);
      check_aim(section, form.key, objective);
    }
    objective.place = section.has("at") ? reader_->point(section, "at") : usual_place(objective);
    if (section.has("on_met")) objective.on_met = read_actions(section, "on_met");
    if (section.has("on_failed")) objective.on_failed = read_actions(section, "on_failed");
    source_->objectives.push_back({std::move(objective), reader_->condition(section)});
  }

  void check_assignments() const {
    // Another fault may be why an action was not read.
    if (!objectives_.sound_so_far()) return;
    for (std::size_t index = 0; index < source_->objectives.size(); ++index) {
      const bool hidden = !source_->objectives[index].thing.assigned;
      if (hidden == assigned_.contains(index)) continue;
      objectives_.fault(objectives_.keys()[index], hidden
                                                       ? "is hidden, and no action assigns it"
                                                       : "is assigned by an action; give it 'hidden: true'");
    }
  }

  const SourceReader* reader_;
  Source* source_;
  Section objectives_;
  std::string voice_;
  Names counter_names_;
  std::set<std::size_t> assigned_;
};

}  // namespace

void read_events(const SourceReader& reader, const std::vector<WrittenForce>& forces) {
  EventReader(reader).read(forces);
}

}  // namespace muster::frontline::mission
