#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <utility>

#include "lobby/career_store.hpp"
#include "lobby/proposal.hpp"
#include "protocol/text.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/lobby.pb.h"
#include "tests/support/toy_game.hpp"

namespace muster::test {

// Its mission "pair" needs two players, and a seat's data must not be "junk".
inline Result<v1::Launch> prepare_toy_mission(const ToyGame& toy, v1::MatchSettings settings) {
  lobby::remove_scripted_seats(settings);
  if (std::ranges::count(settings.seats(), "junk", &v1::SeatSettings::data) > 0) return fail("that is junk");
  if (settings.mission() == "pair" && settings.seats_size() < 2) return fail("it takes two");
  if (settings.mission().empty()) return toy.prepare(settings);
  v1::SeatSettings& side = *settings.add_seats();
  side.set_player("side");
  side.set_name("Raiders");
  side.set_team(1);
  return toy.prepare(settings).map([&](v1::Launch launch) {
    launch.set_briefing("about " + settings.mission());
    return launch;
  });
}

// A career is "toy" and then all that has happened to it: " won" for a mission, " PLACE:COMMAND" for a
// change. It is won after three missions. tests/fixtures/career-1.mcareer holds one.
class ToyCampaigns final : public protocol::Campaigns {
 public:
  explicit ToyCampaigns(ToyGame toy = ToyGame()) : toy_(std::move(toy)) {}

  Result<Bytes> begin(const v1::NewCareer& wish) const override {
    if (!wish.campaign().empty()) return fail("there is no campaign '{}'", wish.campaign());
    return "toy";
  }

  Result<v1::CareerProgress> progress(BytesView career) const override {
    if (!career.starts_with("toy")) return fail("that is no toy career");
    v1::CareerProgress progress;
    progress.set_campaign("toy");
    progress.set_campaign_title("Toy Wars");
    progress.set_places(3);
    for (std::size_t at = career.find(" won"); at != BytesView::npos; at = career.find(" won", at + 1))
      progress.set_missions_played(progress.missions_played() + 1);
    if (progress.missions_played() >= 3) progress.set_fate(v1::CareerProgress::FATE_VICTORY);
    progress.set_next_mission(fmt::format("m{}", progress.missions_played() + 1));
    return progress;
  }

  Result<Bytes> details(BytesView career) const override { return Bytes(career); }

  Result<Bytes> change(BytesView career, protocol::Place place, BytesView command) const override {
    if (command == "junk") return fail("the hangar has no junk");
    return fmt::format("{} {}:{}", career, static_cast<std::uint32_t>(place), command);
  }

  // The briefing tells what the launch was made from.
  Result<v1::Launch> prepare(BytesView career, const v1::MatchSettings& settings,
                             std::span<const protocol::Place> places) const override {
    v1::MatchSettings dictated = settings;
    dictated.set_mission(progress(career).value().next_mission());
    return prepare_toy_mission(toy_, dictated).map([&](v1::Launch launch) {
      Bytes briefing = Bytes(career) + " for";
      for (const protocol::Place place : places)
        briefing += fmt::format(" {}", static_cast<std::uint32_t>(place));
      launch.set_briefing(briefing);
      return launch;
    });
  }

  Result<Bytes> conclude(BytesView career, const v1::Ending& /*ending*/) const override {
    if (career.ends_with("cursed")) return fail("the career is cursed");
    return Bytes(career) + " won";
  }

 private:
  ToyGame toy_;
};

// The toy game, with missions and that campaign.
class ToyWithMissions final : public protocol::Game {
 public:
  explicit ToyWithMissions(const ToyRules& rules) : toy_(rules) {}

  std::string_view id() const override { return toy_.id(); }
  std::uint32_t rules_version() const override { return toy_.rules_version(); }
  Result<> check_computer(std::string_view player) const override { return toy_.check_computer(player); }
  std::string_view stand_in() const override { return toy_.stand_in(); }
  Bytes surrender() const override { return toy_.surrender(); }
  v1::Catalog catalog() const override { return toy_.catalog(); }
  Result<v1::Launch> prepare(const v1::MatchSettings& settings) const override {
    return prepare_toy_mission(toy_, settings);
  }
  Result<std::unique_ptr<protocol::Simulation>> launch(const v1::Launch& launch) const override {
    return toy_.launch(launch);
  }
  std::unique_ptr<protocol::View> make_view() const override { return toy_.make_view(); }
  std::shared_ptr<const protocol::Campaigns> campaigns() const override { return campaigns_; }

 private:
  ToyGame toy_;
  std::shared_ptr<const ToyCampaigns> campaigns_ = std::make_shared<const ToyCampaigns>(toy_);
};

// A database whose commits take virtual time. Unlike the real one it would apply a result twice, so that only
// the server keeps it from that.
class SlowDatabase final : public lobby::Registry, private lobby::CareerStore {
 public:
  std::optional<std::string> ban_on(const protocol::Fingerprint& /*key*/,
                                    std::string_view /*address*/) const override {
    return std::nullopt;
  }
  std::optional<std::int32_t> rating_of(const protocol::Fingerprint& /*key*/) const override {
    return std::nullopt;
  }
  void note_visit(const lobby::Person& /*person*/) override {}
  void note_result(lobby::MatchResult result) override {
    write([this, result = std::move(result)] { results.try_emplace(result.match_id, result); });
  }
  void when_stored(std::function<void()> then) override { write(std::move(then)); }
  lobby::CareerStore* careers() override { return this; }

  void commit_what_is_due() const {
    for (; !waiting_.empty() && waiting_.front().first + commit_time <= clock(); waiting_.pop_front())
      waiting_.front().second();
  }
  std::size_t uncommitted() const { return waiting_.size(); }
  void crash() {
    commit_what_is_due();
    waiting_.clear();
  }

  std::function<Instant()> clock;
  Duration commit_time = std::chrono::milliseconds(8);
  std::map<std::string, lobby::Career> stored;
  std::map<std::string, lobby::MatchResult> results;

 private:
  std::vector<lobby::Career> take_careers() override {
    std::vector<lobby::Career> all;
    all.reserve(stored.size());
    for (const auto& [id, career] : stored) all.push_back(career);
    return all;
  }
  std::int64_t wall_time() const override { return static_cast<std::int64_t>(writes_); }
  Result<lobby::Ticket> put_career(lobby::Career career) override {
    return write([this, career = std::move(career)] { stored[career.id()] = career; });
  }
  Result<lobby::Ticket> remove_career(std::string id) override {
    return write([this, id = std::move(id)] { stored.erase(id); });
  }
  lobby::Ticket conclude_mission(lobby::MatchResult result, lobby::Career career) override {
    return write([this, result = std::move(result), career = std::move(career)] {
      results.try_emplace(result.match_id, result);
      stored[career.id()] = career;
    });
  }
  bool has_stored(lobby::Ticket ticket) const override {
    commit_what_is_due();
    return ticket <= lobby::Ticket{writes_ - waiting_.size()};
  }

  lobby::Ticket write(std::function<void()> commit) {
    waiting_.emplace_back(clock(), std::move(commit));
    return lobby::Ticket{++writes_};
  }

  mutable std::deque<std::pair<Instant, std::function<void()>>> waiting_;
  std::uint64_t writes_ = 0;
};

}  // namespace muster::test
