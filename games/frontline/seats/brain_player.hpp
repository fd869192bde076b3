#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/brain_source.hpp"
#include "games/frontline/seats/brain_worker.hpp"
#include "games/frontline/seats/seat_log.hpp"

namespace muster::frontline {

// A brain behind the interface that the network code knows, and the built-in player once it is stopped.
class BrainPlayer final : public protocol::ComputerPlayer {
 public:
  // With all seats at this, a frame stays under its limit. What is over waits for the next.
  static constexpr std::size_t order_bytes_per_frame = 48 * protocol::kib;
  static constexpr std::size_t max_waiting_order_bytes = 4 * protocol::mib;

  // Without a seating, it is stopped on its first turn, for that reason.
  BrainPlayer(Result<ai::brain::Seating> seating, sim::Level fallback, Chair chair);
  ~BrainPlayer() override;

  std::vector<Bytes> think() override;
  Bytes save() const override;
  Result<> restore(BytesView saved) override;

  void think_on(protocol::Thinkers& thinkers) override { thinkers_ = &thinkers; }
  void prepare_save() override;
  void catch_up() override;
  void conclude() override;
  void hear(const protocol::Remark& remark) override;
  protocol::ComputerNews take_news() override;
  std::string_view stopped() const override { return stopped_; }

 private:
  Tick tick() const;
  bool observe();
  void collect();
  void take(const ai::brain::Thoughts& thoughts);
  std::vector<Bytes> release_orders();
  void stop(Tick at, std::string_view reason, std::string_view traceback = {});
  void hand_over();
  void dismiss_brain();

  Chair chair_;
  sim::Level fallback_level_;
  protocol::Thinkers* thinkers_ = nullptr;
  // Null once stopped, and if it could not be seated.
  std::shared_ptr<BrainWorker> worker_;
  std::string why_not_seated_;
  bool begun_ = false;
  Bytes restored_memory_;
  std::uint64_t refusals_told_ = 0;
  std::deque<Bytes> waiting_orders_;
  std::size_t waiting_bytes_ = 0;
  SeatLog log_;
  protocol::ComputerNews news_;
  std::string stopped_;
  std::unique_ptr<protocol::ComputerPlayer> fallback_;
};

}  // namespace muster::frontline
