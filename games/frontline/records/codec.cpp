#include "games/frontline/records/codec.hpp"

#include <map>

#include "games/frontline/records/rounds.hpp"
#include "games/frontline/records/table_codec.hpp"
#include "games/frontline/records/validation.hpp"
#include "protocol/wire.hpp"

namespace muster::frontline::records {
namespace {

// Calls visit(name, the table, its reader in the message, its writer).
void for_each_table(auto visit) {
  using R = v1::Records;
  visit("match", &Tables::match, &R::match, &R::mutable_match);
  visit("seats", &Tables::seats, &R::seats, &R::mutable_seats);
  visit("offers", &Tables::offers, &R::offers, &R::mutable_offers);
  visit("units", &Tables::units, &R::units, &R::mutable_units);
  visit("duties", &Tables::duties, &R::duties, &R::mutable_duties);
  visit("plans", &Tables::plans, &R::plans, &R::mutable_plans);
  visit("contacts", &Tables::contacts, &R::contacts, &R::mutable_contacts);
  visit("wrecks", &Tables::wrecks, &R::wrecks, &R::mutable_wrecks);
  visit("rounds", &Tables::rounds, &R::rounds, &R::mutable_rounds);
  visit("decoys", &Tables::decoys, &R::decoys, &R::mutable_decoys);
  visit("fog", &Tables::fog, &R::fog, &R::mutable_fog);
  visit("tasks", &Tables::tasks, &R::tasks, &R::mutable_tasks);
  visit("sectors", &Tables::sectors, &R::sectors, &R::mutable_sectors);
  visit("mission", &Tables::mission, &R::mission, &R::mutable_mission);
  visit("objectives", &Tables::objectives, &R::objectives, &R::mutable_objectives);
  visit("subjects", &Tables::subjects, &R::subjects, &R::mutable_subjects);
  visit("members", &Tables::members, &R::members, &R::mutable_members);
  visit("radio", &Tables::radio, &R::radio, &R::mutable_radio);
}

// The event from which the next of each kind differs.
class LastEvents {
 public:
  explicit LastEvents(Tick tick) : tick_(tick) {}

  Event& operator[](EventKind kind) { return last_.try_emplace(kind, Event{kind, tick_}).first->second; }

 private:
  Tick tick_;
  std::map<EventKind, Event> last_;
};

v1::Records write_tables(Tick tick, const Tables& before, const Tables& after) {
  v1::Records out;
  out.set_tick(tick);
  for_each_table([&](std::string_view, auto table, auto, auto writer) {
    v1::Table changes = table_changes(before.*table, after.*table);
    if (changes.removed_size() + changes.added_size() + changes.changed_size() > 0)
      *(out.*writer)() = std::move(changes);
  });
  return out;
}

Result<v1::Records> parse_records(BytesView bytes) {
  if (bytes.size() > max_records_bytes) return fail("the records are over {} bytes", max_records_bytes);
  auto message = protocol::parse<v1::Records>(bytes);
  if (!message) return fail("the records cannot be read");
  return std::move(*message);
}

Result<> read_tables(ViewState& state, const v1::Records& message) {
  Result<> outcome;
  for_each_table([&](std::string_view name, auto table, auto reader, auto) {
    if (!outcome) return;
    if (const auto applied = apply_changes(state.*table, (message.*reader)()); !applied)
      outcome = fail("in the records' table of {}, {}", name, applied.error().message);
  });
  return outcome ? validate(state) : outcome;
}

Result<std::vector<Event>> read_events(const v1::Records& message) {
  const v1::Events& written = message.events();
  if (static_cast<std::size_t>(written.kinds_size()) > max_events)
    return fail("the records have more than {} events", max_events);
  DifferenceReader reader(written);
  if (!reader.serves(written.kinds_size()))
    return fail("the records' masks and differences do not match their events");
  std::vector<Event> events;
  LastEvents last(message.tick());
  for (const std::uint32_t kind : written.kinds()) {
    if (kind >= event_kind_limit) return fail("the records have an event of kind {}", kind);
    Event& event = last[EventKind{kind}];
    reader.apply(event);
    events.push_back(event);
  }
  return events;
}

}  // namespace

Bytes write_keyframe(const ViewState& state, BytesView legend) {
  v1::Records out = write_tables(state.tick, {}, state);
  out.set_legend(Bytes(legend));
  return out.SerializeAsString();
}

Bytes write_update(const ViewState& expected, std::span<const Event> events, const Tables& wanted) {
  v1::Records out = write_tables(expected.tick, expected, wanted);
  LastEvents last(expected.tick);
  for (const Event& event : events) {
    out.mutable_events()->add_kinds(static_cast<std::uint32_t>(event.kind));
    write_differences(*out.mutable_events(), std::exchange(last[event.kind], event), event);
  }
  return out.SerializeAsString();
}

Result<ViewState> read_keyframe(BytesView bytes) {
  const auto message = parse_records(bytes);
  if (!message) return pass_on(message);
  if (message->legend().empty()) return fail("the keyframe has no legend");
  auto legend = read_legend(message->legend());
  if (!legend) return pass_on(legend);
  ViewState state{{}, std::move(*legend), message->tick()};
  if (const auto read = read_tables(state, *message); !read) return pass_on(read);
  return state;
}

Bytes legend_in(BytesView keyframe) {
  return protocol::parse<v1::Records>(keyframe).value().legend();
}

Result<std::vector<Event>> read_update(ViewState& state, BytesView bytes) {
  const auto message = parse_records(bytes);
  if (!message) return pass_on(message);
  if (!message->legend().empty()) return fail("the records are a keyframe, not an update");
  if (message->tick() < state.tick)
    return fail("the records are of tick {}, and the view is at {}", message->tick(), state.tick);
  auto events = read_events(*message);
  if (!events) return events;
  if (const auto valid = validate(*events, state, message->tick()); !valid) return pass_on(valid);
  drift(state, message->tick());
  if (const auto moved = follow_rounds(state.rounds, *events); !moved) return pass_on(moved);
  if (const auto read = read_tables(state, *message); !read) return pass_on(read);
  return events;
}

}  // namespace muster::frontline::records
