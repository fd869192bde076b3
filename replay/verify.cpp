#include "replay/verify.hpp"

#include "protocol/wire.hpp"

namespace muster::replay {

Result<Verification> verify(Reader& reader, const protocol::Game& game, std::optional<Tick> to_tick,
                            const std::function<void(Tick)>& on_tick) {
  const auto launched = game.launch(reader.header().launch());
  if (!launched) return pass_on(launched);
  protocol::Simulation& simulation = **launched;

  while (simulation.checksum() == reader.checksum() && reader.tick() != to_tick) {
    const auto frame = reader.next_frame();
    if (!frame) return pass_on(frame);
    if (*frame == nullptr) {
      if (to_tick) return fail("the replay ends at tick {}, before tick {}", reader.tick(), *to_tick);
      break;
    }
    simulation.step(protocol::orders_of(**frame));
    if (on_tick) on_tick(reader.tick());
  }
  const Checksum checksum = simulation.checksum();
  return Verification{reader.tick(), checksum, simulation.standing(), checksum == reader.checksum()};
}

}  // namespace muster::replay
