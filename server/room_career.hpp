#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/career_desk.hpp"

namespace muster::server {

// A room's hold on its career, and what its people are shown of it. Without a career it does nothing.
class RoomCareer {
 public:
  RoomCareer(Context& context, std::string room, std::string match_id);
  RoomCareer(const RoomCareer&) = delete;
  RoomCareer& operator=(const RoomCareer&) = delete;
  ~RoomCareer() { release(); }

  // Its newest revision. Null if there is none, or it is gone.
  CareerDesk::Shared newest() const { return desk_.find(id_); }
  bool gone() const { return !id_.empty() && !newest(); }
  // A change or a result is on its way.
  bool busy() const { return desk_.is_busy(id_); }
  const std::optional<v1::Career>& shown() const { return shown_; }
  // It rises when that changes.
  std::uint64_t revision() const { return revision_; }
  // The room may be destroyed.
  bool idle() const { return !reading_ && !(concluded_ && desk_.is_concluding(id_)); }

  // For a launch that has been adopted. The career is free, or null.
  void take(const CareerDesk::Shared& career, Bytes details);
  // For a match that is resumed. It is held again unless it has moved on since the launch.
  void resume(const v1::Launch& launch);
  void begin_mission();
  // False if the result is no career's.
  bool conclude(const lobby::MatchResult& result);
  void release();
  // After the launch: has a worker read the revisions that follow.
  void follow();

 private:
  void show(const CareerDesk::Shared& career, Bytes details);

  Context& context_;
  CareerDesk& desk_;
  std::string room_;
  std::string match_id_;

  std::string id_;
  bool holds_ = false;
  bool concluded_ = false;
  CareerDesk::Shared read_;
  bool reading_ = false;
  std::optional<v1::Career> shown_;
  std::uint64_t revision_ = 0;
};

}  // namespace muster::server
