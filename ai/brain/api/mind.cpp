#include "ai/brain/api/mind.hpp"

#include <algorithm>
#include <utility>

#include "ai/brain/api/keepsake.hpp"
#include "ai/brain/api/lua/api.hpp"
#include "ai/brain/api/lua/hooks.hpp"
#include "ai/brain/api/news.hpp"
#include "sim/streams.hpp"

namespace muster::ai::brain {
namespace {

using Stage = Failure::Stage;

// A late brain is told of the ticks that it has missed, so that `tick % 30 == 0` still comes round; but of no
// more than its bank holds.
constexpr sim::Tick most_ticks_caught_up = 30;

}  // namespace

void Brain::Mind::restore(std::string_view saved) {
  auto keepsake = read_keepsake(saved);
  if (!keepsake) {
    log("the saved state was left out: it cannot be read");
  } else if (keepsake->digest != host_.seating.package->digest()) {
    log("the saved state was left out: another version of the package saved it");
  } else {
    host_.knowledge.recall(std::move(keepsake->names));
    saved_ = std::move(keepsake->value);
  }
}

Alarm Brain::Mind::take_turn(Delivery& delivery, sim::Random* shared) {
  if (failure_) return alarm_;
  host_.knowledge.take(*delivery.picture);
  host_.ground_is_stale = true;
  host_.units_ordered = 0;
  host_.fates_in_turn = {};
  host_.count(Fate::by_engine, static_cast<std::int64_t>(delivery.refusals));
  sim::Random observed = host_.now().shared_random;
  host_.shared_stream = shared != nullptr ? shared : &observed;
  host_.shared_draws = 0;

  if (!sandbox_) start();
  if (!failure_) {
    const auto played = sandbox_->run_turn(host_.now().tick, [&](lua_State* lua) { play(lua, delivery); });
    if (!played) give_up(Stage::playing, played.error().message, played.error().traceback);
  }
  if (failure_ && shared != nullptr) {
    // Its draws reach no frame, so the seats after it must find the stream as it was.
    shared->skip(-std::uint64_t{host_.shared_draws});
  } else if (!failure_ && host_.shared_draws > 0) {
    host_.thoughts.orders.push_back({host_.seating.seat, {}, sim::AdvanceSharedStream{host_.shared_draws}});
  }
  for (const sim::Order& order : host_.thoughts.orders) host_.errands.note(order, host_.scenario.map);
  host_.shared_stream = nullptr;
  return alarm_;
}

void Brain::Mind::start() {
  const Seating& seating = host_.seating;
  // What restore() has logged came before there was a tick.
  for (auto& line : host_.thoughts.log) line.tick = host_.now().tick;
  sandbox_.emplace(Sandbox::Options{
      .package = seating.package,
      .seed = sim::private_stream(host_.scenario.seed, seating.seat).next(),
      .tick = host_.now().tick,
      .print = [this](std::int64_t /*tick*/, std::string_view line) { log(std::string(line)); },
      .profile = seating.profile,
      .host = &host_,
      .limits = seating.limits});
  const bool loaded = run_phase(Stage::loading, "load", [](lua_State* lua) {
    install_api(lua);
    load_hooks(lua);
  });
  std::optional<std::string> misfit;
  if (!loaded || !run_phase(Stage::starting, "fits", [&](lua_State* lua) { misfit = call_fits(lua); }))
    return;
  if (misfit) {
    give_up(Stage::fitting, *misfit, {});
  } else {
    run_phase(Stage::starting, "start", [this](lua_State* lua) { call_start(lua, saved_); });
  }
}

void Brain::Mind::play(lua_State* lua, const Delivery& delivery) {
  const Knowledge& knowledge = host_.knowledge;
  const std::vector<sim::UnitHandle> dead = the_dead(knowledge, delivery.incidents);
  std::vector<News> news;
  if (wants_news(lua)) news = gather_news(knowledge, host_.rules(), delivery.incidents, host_.errands);
  host_.errands.review(knowledge, dead);

  for (const sim::UnitHandle unit : dead) mark_dead(lua, unit);
  update_contacts(lua);
  for (const News& each : news) tell(lua, each);
  for (const sim::UnitHandle unit : dead) forget_unit(lua, unit);
  forget_lost_contacts(lua);
  for (const ChatLine& line : delivery.chat) tell(lua, line);
  run_timers(lua);

  const sim::Tick tick = knowledge.now().tick;
  const bool follows_on = !knowledge.before().seats.empty() && knowledge.before().tick < tick;
  const sim::Tick missed = follows_on && alarm_.at == 0 ? tick - knowledge.before().tick - 1 : 0;
  const bool ticks = call_on_tick(lua, tick - std::min(missed, most_ticks_caught_up - 1), tick);
  const std::int64_t timer = sandbox_->next_timer().value_or(Alarm::never);
  alarm_ = {ticks ? 0 : static_cast<sim::Tick>(std::min<std::int64_t>(timer, Alarm::never)), wants_news(lua)};
}

std::string Brain::Mind::save() {
  if (sandbox_ && !failure_) {
    run_phase(Stage::playing, "save", [this](lua_State* lua) {
      auto value = call_save(lua);
      if (value) {
        saved_ = std::move(*value);
      } else {
        log("the save was left out: " + value.error());
      }
    });
  }
  return write_keepsake({host_.seating.package->digest(), host_.knowledge.names(), saved_});
}

std::string Brain::Mind::report() {
  std::string text;
  if (sandbox_ && !failure_)
    run_phase(Stage::playing, "report", [&](lua_State* lua) { text = call_report(lua); });
  return text;
}

bool Brain::Mind::run_phase(Stage stage, std::string_view name, const Sandbox::Body& body) {
  const auto outcome = sandbox_->run_phase(name, body);
  if (!outcome) give_up(stage, outcome.error().message, outcome.error().traceback);
  return outcome.has_value();
}

void Brain::Mind::give_up(Stage stage, std::string message, std::string traceback) {
  failure_ = {stage, host_.now().tick, std::move(message), std::move(traceback)};
  host_.thoughts.orders.clear();
  host_.thoughts.failure = failure_;
  alarm_ = {Alarm::never, false};
  sandbox_.reset();
}

}  // namespace muster::ai::brain
