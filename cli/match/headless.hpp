#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/match/local_match.hpp"
#include "games/frontline/seats/shadows.hpp"
#include "server/match.hpp"

namespace muster::cli {

struct HeadlessTerms {
  std::optional<Tick> ticks{};
  // The replay's path.
  std::optional<std::string> record{};
  // A brain that the library has admitted.
  std::optional<std::string> shadow{};
  // Has brains save as often as a server would.
  bool saves = false;
};

// A match with no network and no clock, which waits for its brains.
class HeadlessMatch {
 public:
  static Result<HeadlessMatch> start(const LocalMatch& local, const HeadlessTerms& terms);

  // Fails if the replay cannot be written.
  Result<> step(bool cut_short);
  bool over() const { return last_.frame.has_ending(); }

  const server::SealedFrame& last() const { return last_; }
  // What the shadows wrote during the last step.
  const std::vector<frontline::Shadows::Line>& shadows_log() const { return shadows_log_; }
  // Null without shadows.
  const frontline::Shadows::Verdict* verdict() const { return shadows_ ? &shadows_->verdict() : nullptr; }
  const protocol::Simulation& simulation() const { return match_->simulation(); }

 private:
  explicit HeadlessMatch(std::unique_ptr<server::Match> match) : match_(std::move(match)) {}
  Result<> record_to(const std::string& path, const v1::Launch& launch);

  std::unique_ptr<server::Match> match_;
  bool recorded_ = false;
  std::optional<frontline::Shadows> shadows_;
  std::vector<frontline::Shadows::Line> shadows_log_;
  server::SealedFrame last_;
};

// What went wrong, in a sentence, unless the shadows agreed throughout.
std::optional<std::string> fault_of(const frontline::Shadows::Verdict& verdict);

}  // namespace muster::cli
