#pragma once

#include <cstdint>
#include <span>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::v1 {
class CareerProgress;
class Ending;
class Launch;
class MatchSettings;
class NewCareer;
}  // namespace muster::v1

namespace muster::protocol {

// A player's place in a career's roster, from 0.
enum class Place : std::uint32_t {};

// All that the network code knows of a game's campaigns. A career is bytes in a versioned format of the
// game's, which may come from anyone. Each call is a pure function of its arguments and the content, may be
// slow, and is safe from several threads.
class Campaigns {
 public:
  virtual ~Campaigns() = default;

  virtual Result<Bytes> begin(const v1::NewCareer& wish) const = 0;
  virtual Result<v1::CareerProgress> progress(BytesView career) const = 0;
  // For Career.details.
  virtual Result<Bytes> details(BytesView career) const = 0;
  // A CareerChange.command from the player in that place.
  virtual Result<Bytes> change(BytesView career, Place place, BytesView command) const = 0;
  // As Game::prepare(), for the career's next mission. The first seats of the settings are the players', and
  // `places` has an entry for each of them.
  virtual Result<v1::Launch> prepare(BytesView career, const v1::MatchSettings& settings,
                                     std::span<const Place> places) const = 0;
  // The career after that mission. One that was not decided leaves it as it was.
  virtual Result<Bytes> conclude(BytesView career, const v1::Ending& ending) const = 0;
};

}  // namespace muster::protocol
