#include "ai/brain/api/order_names.hpp"

namespace muster::ai::brain {

std::string_view order_name(sim::Verb verb) {
  using sim::Verb;
  switch (verb) {
    case Verb::move: return "move";
    case Verb::attack_move: return "attack_move";
    case Verb::patrol: return "patrol";
    case Verb::attack_ground: return "attack_ground";
    case Verb::unload: return "unload";
    case Verb::attack: return "attack";
    case Verb::guard: return "guard";
    case Verb::assist: return "help";
    case Verb::repair: return "repair";
    case Verb::capture: return "capture";
    case Verb::load: return "load";
    case Verb::build: return "build";
    case Verb::produce: return "queue";
    case Verb::reclaim: return "reclaim";
    case Verb::self_destruct: return "self_destruct";
    case Verb::set_stance: return "stance";
    case Verb::join_squad: return "assign";
    default: return "task";  // Or a formation's march, which only a human orders.
  }
}

std::string_view order_name(const sim::Step& step) {
  return step.task == sim::TaskKind::none ? order_name(step.verb) : "task";
}

}  // namespace muster::ai::brain
