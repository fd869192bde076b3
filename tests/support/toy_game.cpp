#include "tests/support/toy_game.hpp"

#include <stdexcept>

#include "protocol/text.hpp"
#include "protocol/v1/lobby.pb.h"
#include "tests/support/noise.hpp"

namespace muster::test {
namespace {

struct ToyState {
  Tick tick = 0;
  std::uint64_t hash = 0;
};

Bytes encode(const ToyState& state) {
  Bytes bytes;
  append_little_endian(bytes, state.tick);
  append_little_endian(bytes, state.hash);
  return bytes;
}

constexpr std::size_t state_bytes = sizeof(Tick) + sizeof(std::uint64_t);

ToyState decode(BytesView bytes) {
  return {read_little_endian<Tick>(bytes), read_little_endian<std::uint64_t>(bytes, sizeof(Tick))};
}

class ToyComputer final : public protocol::ComputerPlayer {
 public:
  ToyComputer(const ToyState& state, Seat seat) : state_(state), seat_(raw(seat)) {}

  std::vector<Bytes> think() override {
    if ((state_.tick + seat_) % 4 != 0) return {};
    return {toy_order(seat_, ++given_)};
  }

  Bytes save() const override { return std::to_string(given_); }

  Result<> restore(BytesView saved) override {
    const auto given = parse_number<std::uint32_t>(saved);
    if (!given) return fail("that is not a toy's save");
    given_ = *given;
    return {};
  }

 private:
  const ToyState& state_;
  std::uint32_t seat_;
  std::uint32_t given_ = 0;
};

// Records are the difference of the state, so that one lost or doubled leaves the view wrong.
class ToyRecorder final : public protocol::ViewRecorder {
 public:
  explicit ToyRecorder(const ToyState& state) : state_(state), told_(state), observed_(state.tick) {}

  void observe() override {
    if (state_.tick != ++observed_) throw std::logic_error("a recorder must observe each tick once");
  }

  Bytes take_records() override {
    if (state_.tick != observed_) throw std::logic_error("a recorder has missed a tick");
    const ToyState before = std::exchange(told_, state_);
    return encode({told_.tick - before.tick, told_.hash - before.hash});
  }

  Bytes keyframe() const override { return encode(told_); }
  Checksum checksum() const override { return Checksum{told_.hash}; }

 private:
  const ToyState& state_;
  ToyState told_;
  Tick observed_;
};

class ToyView final : public protocol::View {
 public:
  Result<> load(BytesView keyframe) override {
    state_ = {};
    return apply(keyframe);
  }

  Result<> apply(BytesView records) override {
    if (records.size() != state_bytes) return fail("those are not toy records");
    state_.tick += decode(records).tick;
    state_.hash += decode(records).hash;
    return {};
  }

  Checksum checksum() const override { return Checksum{state_.hash}; }
  Bytes keyframe() const override { return encode(state_); }
  v1::Standing standing() const override { return {}; }
  void corrupt() override { ++state_.hash; }

  std::vector<std::string> check_rounds(const protocol::Simulation& simulation) const override {
    return std::vector<std::string>(simulation.checksum() == checksum() ? 0 : 1, "hash");
  }

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(
      const v1::Launch& /*launch*/, Seat seat, std::string_view /*player*/) const override {
    return std::make_unique<ToyComputer>(state_, seat);
  }

 private:
  ToyState state_;
};

class ToySimulation final : public protocol::Simulation {
 public:
  ToySimulation(ToyRules rules, std::uint64_t seed) : rules_(std::move(rules)), state_{0, seed} {}

  std::vector<protocol::DeclinedOrder> step(std::span<const protocol::OrderView> orders) override {
    std::vector<protocol::DeclinedOrder> declined;
    mix(++state_.tick);
    for (std::size_t index = 0; index < orders.size(); ++index) {
      const auto& [seat, payload] = orders[index];
      if (payload.starts_with(static_cast<char>('0' + raw(seat)))) {
        for (const char byte : payload) mix(static_cast<unsigned char>(byte));
      } else {
        declined.push_back({index, "not yours: " + Bytes(payload)});
      }
    }
    return declined;
  }

  Tick tick() const override { return state_.tick; }
  Checksum checksum() const override { return Checksum{state_.hash}; }
  bool decided() const override { return rules_.decided_at && state_.tick >= *rules_.decided_at; }

  v1::Standing standing() const override {
    v1::Standing standing;
    if (decided()) standing.set_winner(0);
    return standing;
  }

  Bytes snapshot() const override { return encode(state_) + noise(rules_.snapshot_padding); }

  Result<> load(BytesView snapshot) override {
    if (snapshot.size() < state_bytes || snapshot.substr(state_bytes) != noise(rules_.snapshot_padding)) {
      return fail("that is not a toy snapshot");
    }
    state_ = decode(snapshot);
    return {};
  }

  Result<std::vector<std::string>> diff(BytesView other) const override {
    return std::vector<std::string>(other == snapshot() ? 0 : 1, "hash");
  }

  void corrupt() override { ++state_.hash; }

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(
      Seat seat, std::string_view /*player*/) const override {
    return std::make_unique<ToyComputer>(state_, seat);
  }

  std::unique_ptr<protocol::ViewRecorder> record(protocol::Viewpoint /*viewpoint*/,
                                                 BytesView /*secret*/) const override {
    return std::make_unique<ToyRecorder>(state_);
  }

  std::function<bool(BytesView)> horizon() const override {
    return [now = state_.tick](BytesView payload) {
      const std::size_t mark = payload.rfind('@');
      return mark != BytesView::npos && parse_number<Tick>(payload.substr(mark + 1)) > now;
    };
  }

 private:
  void mix(std::uint64_t value) { state_.hash = (state_.hash ^ value) * 0x9E3779B97F4A7C15U + 1; }

  ToyRules rules_;
  ToyState state_;
};

}  // namespace

Result<> ToyGame::check_computer(std::string_view player) const {
  if (player != "toy") return fail("'{}' is not a computer player", player);
  return {};
}

Bytes ToyGame::surrender() const {
  return "surrender";
}

v1::Catalog ToyGame::catalog() const {
  v1::Catalog catalog;
  catalog.add_maps()->set_name("toyland");
  catalog.add_computers()->set_player("toy");
  return catalog;
}

Result<v1::Launch> ToyGame::prepare(const v1::MatchSettings& settings) const {
  if (settings.seats().empty()) return fail("a toy match needs a seat");
  v1::Launch launch;
  launch.set_game(std::string(id()));
  launch.set_rules_version(rules_version());
  launch.set_tick_us(tick_us);
  *launch.mutable_settings() = settings;
  for (const Bytes& data : rules_.content) {
    v1::ContentFile& file = *launch.add_content();
    file.set_path(fmt::format("file-{}", launch.content_size()));
    file.set_data(data);
  }
  return launch;
}

Result<std::unique_ptr<protocol::Simulation>> ToyGame::launch(const v1::Launch& launch) const {
  if (launch.game() != id()) return fail("the match is of another game");
  if (launch.rules_version() != rules_version()) return fail("the match has another rules version");
  if (launch.settings().map() == "broken") return fail("the map is broken");
  return std::make_unique<ToySimulation>(rules_, launch.settings().seed() + rules_.local_changes);
}

std::unique_ptr<protocol::View> ToyGame::make_view() const {
  return std::make_unique<ToyView>();
}

Bytes toy_order(std::uint32_t seat, std::uint32_t nth) {
  return fmt::format("{}: order number {}", seat, nth);
}

v1::MatchSettings seats(std::initializer_list<const char*> players) {
  v1::MatchSettings settings;
  for (const char* player : players) settings.add_seats()->set_player(player);
  return settings;
}

}  // namespace muster::test
