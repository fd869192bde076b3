#include "cli/trials/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace muster::cli {
namespace {

using Column = std::vector<double>;
using Matrix = std::vector<Column>;

constexpr double z_95 = 1.959964;
constexpr double elo_per_logit = 400 / std::numbers::ln10;
constexpr double mean_rating = 1500;
constexpr int max_newton_steps = 200;

// Gauss-Jordan. The matrix is positive definite, so no pivot needs choosing.
Matrix inverse_of(Matrix matrix) {
  const std::size_t size = matrix.size();
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    const double scale = 1 / std::exchange(matrix[pivot][pivot], 1);
    for (double& cell : matrix[pivot]) cell *= scale;
    for (std::size_t row = 0; row < size; ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (std::size_t column = 0; column < size; ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
    }
  }
  return matrix;
}

struct Likelihood {
  Column slope;
  Matrix covariance;
};

// Only differences are known, so the information matrix is singular. Adding 1/n to each cell, and taking it
// from the inverse again, gives the covariance of strengths whose mean is held.
Likelihood likelihood_at(const Column& strengths, std::span<const Pairing> pairings) {
  const double share = 1 / static_cast<double>(strengths.size());
  Column slope(strengths.size());
  Matrix information(strengths.size(), Column(strengths.size(), share));
  for (const auto& [first, second, score] : pairings) {
    const double matches = score.matches() + 1;
    const double expected = 1 / (1 + std::exp(strengths[second] - strengths[first]));
    const double surprise = score.points() + 0.5 - matches * expected;
    const double weight = matches * expected * (1 - expected);
    slope[first] += surprise;
    slope[second] -= surprise;
    information[first][first] += weight;
    information[second][second] += weight;
    information[first][second] -= weight;
    information[second][first] -= weight;
  }
  Matrix covariance = inverse_of(std::move(information));
  for (Column& row : covariance) {
    for (double& cell : row) cell -= share;
  }
  return {std::move(slope), std::move(covariance)};
}

// Newton's, shortened so that it cannot overshoot. Returns how far it would have gone.
double step_towards_best_fit(Column& strengths, const Likelihood& likelihood) {
  Column step;
  double longest = 0;
  for (const Column& row : likelihood.covariance) {
    step.push_back(std::inner_product(row.begin(), row.end(), likelihood.slope.begin(), 0.0));
    longest = std::max(longest, std::abs(step.back()));
  }
  for (std::size_t player = 0; player < strengths.size(); ++player)
    strengths[player] += step[player] / std::max(1.0, 2 * longest);
  return longest;
}

}  // namespace

Estimate share_of(const Score& score) {
  if (score.matches() == 0) return {0.5, 0, 1};
  const double matches = score.matches();
  const double share = score.points() / matches;
  const double pull = z_95 * z_95 / matches;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = z_95 * std::sqrt((share * (1 - share) + pull / 4) / matches) / (1 + pull);
  return {share, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

std::vector<Estimate> rate(std::size_t players, std::span<const Pairing> pairings) {
  Column strengths(players);
  Likelihood likelihood = likelihood_at(strengths, pairings);
  for (int step = 0; step < max_newton_steps && step_towards_best_fit(strengths, likelihood) > 1e-9; ++step)
    likelihood = likelihood_at(strengths, pairings);

  std::vector<Estimate> ratings;
  for (std::size_t player = 0; player < players; ++player) {
    const double rating = mean_rating + elo_per_logit * strengths[player];
    const double reach = z_95 * elo_per_logit * std::sqrt(likelihood.covariance[player][player]);
    ratings.push_back({rating, rating - reach, rating + reach});
  }
  return ratings;
}

}  // namespace muster::cli
