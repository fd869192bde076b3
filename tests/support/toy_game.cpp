#include "tests/support/toy_game.hpp"

#include "tests/support/noise.hpp"

namespace muster::test {
namespace {

class ToyComputer final : public protocol::ComputerPlayer {
 public:
  ToyComputer(const protocol::Simulation& simulation, Seat seat)
      : simulation_(simulation), seat_(raw(seat)) {}

  std::vector<Bytes> think() override {
    if ((simulation_.tick() + seat_) % 4 != 0) return {};
    return {toy_order(seat_, ++given_)};
  }

 private:
  const protocol::Simulation& simulation_;
  std::uint32_t seat_;
  std::uint32_t given_ = 0;
};

class ToySimulation final : public protocol::Simulation {
 public:
  ToySimulation(ToyRules rules, std::uint64_t seed) : rules_(std::move(rules)), hash_(seed) {}

  std::vector<protocol::DeclinedOrder> step(std::span<const protocol::OrderView> orders) override {
    std::vector<protocol::DeclinedOrder> declined;
    mix(++tick_);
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

  Tick tick() const override { return tick_; }
  Checksum checksum() const override { return Checksum{hash_}; }
  bool decided() const override { return rules_.decided_at && tick_ >= *rules_.decided_at; }

  v1::Standing standing() const override {
    v1::Standing standing;
    if (decided()) standing.set_winner(0);
    return standing;
  }

  Bytes snapshot() const override {
    Bytes bytes;
    append_little_endian(bytes, tick_);
    append_little_endian(bytes, hash_);
    return bytes + noise(rules_.snapshot_padding);
  }

  Result<> load(BytesView snapshot) override {
    constexpr std::size_t state_bytes = sizeof tick_ + sizeof hash_;
    if (snapshot.size() < state_bytes || snapshot.substr(state_bytes) != noise(rules_.snapshot_padding)) {
      return fail("that is not a toy snapshot");
    }
    tick_ = read_little_endian<Tick>(snapshot);
    hash_ = read_little_endian<std::uint64_t>(snapshot, sizeof tick_);
    return {};
  }

  Result<std::vector<std::string>> diff(BytesView other) const override {
    return std::vector<std::string>(other == snapshot() ? 0 : 1, "hash");
  }

  void corrupt() override { ++hash_; }

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(
      Seat seat, std::string_view /*player*/) const override {
    return std::make_unique<ToyComputer>(*this, seat);
  }

 private:
  void mix(std::uint64_t value) { hash_ = (hash_ ^ value) * 0x9E3779B97F4A7C15U + 1; }

  ToyRules rules_;
  Tick tick_ = 0;
  std::uint64_t hash_;
};

}  // namespace

Result<> ToyGame::check_computer(std::string_view player) const {
  if (player != "toy") return fail("'{}' is not a computer player", player);
  return {};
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
  if (launch.settings().map() == "broken") return fail("the map is broken");
  return std::make_unique<ToySimulation>(rules_, launch.settings().seed());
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
