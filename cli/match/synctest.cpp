#include "cli/match/synctest.hpp"

#include <array>
#include <utility>

#include "cli/match/module_match.hpp"
#include "cli/terminal.hpp"
#include "games/module/game.hpp"
#include "games/module/rehearsal.hpp"
#include "replay/reader.hpp"

namespace muster::cli {
namespace {

using module::Rehearsal;

// Where the orders come from.
class SyncTestScript {
 public:
  static Result<SyncTestScript> open(const module::SharedModule& module, const SyncTestOptions& options) {
    if (!options.replay) {
      return prepare_module_launch(module, options.match).map([&](v1::Launch launch) {
        return SyncTestScript(std::move(launch), std::nullopt,
                              options.ticks.value_or(SyncTestOptions::usual_ticks));
      });
    }
    auto reader = replay::Reader::open(*options.replay);
    if (!reader) return pass_on(reader);
    v1::Launch launch = reader->header().launch();
    if (const auto fits = module::ModuleGame(module).check_launch(launch); !fits) return pass_on(fits);
    return SyncTestScript(std::move(launch), std::move(*reader), options.ticks);
  }

  const v1::Launch& launch() const { return launch_; }
  bool over(const Rehearsal& rehearsal) const {
    return exhausted_ || rehearsal.tick() == last_tick_ || (!reader_ && rehearsal.decided());
  }

  Rehearsal::Verdict run_tick(Rehearsal& rehearsal) {
    if (!reader_) return rehearsal.play();
    const auto frame = reader_->next_frame();
    if (!frame) return pass_on(frame);
    exhausted_ = *frame == nullptr;
    return exhausted_ ? std::nullopt : rehearsal.follow(**frame);
  }

 private:
  SyncTestScript(v1::Launch launch, std::optional<replay::Reader> reader, std::optional<Tick> last_tick)
      : launch_(std::move(launch)), reader_(std::move(reader)), last_tick_(last_tick) {}

  v1::Launch launch_;
  std::optional<replay::Reader> reader_;
  std::optional<Tick> last_tick_;
  bool exhausted_ = false;
};

void add_divergence(Report& report, const std::optional<module::Divergence>& found) {
  constexpr std::array checks{"create", "think", "load", "rerun", "isolation", "replay"};
  report.facts["first_desync_tick"] = found ? Json(found->tick) : Json();
  report.facts["failed_check"] = found ? Json(checks.at(static_cast<std::size_t>(found->check))) : Json();
  report.facts["differences"] = found ? Json(found->differences) : Json::array();
  if (found) report.failure = Error{fmt::format("at tick {}, {}", found->tick, found->explanation)};
}

}  // namespace

Result<Report> run(const SyncTestOptions& options) {
  catch_interrupts();
  const auto module = module::Module::open(options.match.module.file.value());
  if (!module) return pass_on(module);
  auto script = SyncTestScript::open(*module, options);
  if (!script) return pass_on(script);
  auto rehearsal = Rehearsal::begin(*module, script->launch());
  if (!rehearsal) return pass_on(rehearsal);

  ProgressLine progress;
  Rehearsal::Verdict verdict = rehearsal->check_launch();
  while (verdict && !*verdict && !script->over(*rehearsal) && !interrupted()) {
    verdict = script->run_tick(*rehearsal);
    if (progress.due()) progress.show(rehearsal->tick());
  }
  if (!verdict) return fail("at tick {}, {}", rehearsal->tick(), verdict.error().message);

  Report report;
  report.facts["game"] = (*module)->game();
  report.add_position(rehearsal->tick(), rehearsal->checksum());
  report.facts["orders_applied"] = rehearsal->orders();
  report.facts["decided"] = rehearsal->decided();
  if (interrupted()) report.failure = Error{"interrupted"};
  add_divergence(report, *verdict);
  return report;
}

}  // namespace muster::cli
