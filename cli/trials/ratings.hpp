#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The statistics of a tournament. Every interval is one of 95%.
namespace muster::cli {

// As the first of two players sees it.
struct Score {
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;

  std::uint32_t matches() const { return wins + draws + losses; }
  double points() const { return wins + draws / 2.0; }
};

struct Pairing {
  std::size_t first = 0;
  std::size_t second = 0;
  Score score{};
};

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// The share of the points, with Wilson's interval.
Estimate share_of(const Score& score);

// The Bradley-Terry ratings that fit best, on Elo's scale and with a mean of 1500. Each pairing is given one
// draw more than it had, which keeps the rating of an unbeaten player finite. The pairings must connect all
// the players.
std::vector<Estimate> rate(std::size_t players, std::span<const Pairing> pairings);

}  // namespace muster::cli
