#include "server/room_career.hpp"

#include <utility>

namespace muster::server {

RoomCareer::RoomCareer(Context& context, std::string room, std::string match_id)
    : context_(context), desk_(*context.careers), room_(std::move(room)), match_id_(std::move(match_id)) {}

void RoomCareer::take(const CareerDesk::Shared& career, Bytes details) {
  release();
  id_ = career ? career->id() : "";
  holds_ = career != nullptr;
  if (holds_) desk_.hold(id_, room_, match_id_);
  show(career, std::move(details));
}

void RoomCareer::resume(const v1::Launch& launch) {
  const CareerDesk::Shared career = desk_.find(launch.settings().career());
  if (!career || !context_.game.campaigns()) return;
  id_ = career->id();
  holds_ = career->summary.revision() == launch.career_revision() && desk_.check_free(*career);
  if (!holds_) return;
  desk_.hold(id_, room_, match_id_);
  begin_mission();
}

void RoomCareer::begin_mission() {
  if (!holds_) return;
  desk_.begin_mission(id_);
  if (shown_) shown_->mutable_summary()->set_in_mission(true);
  ++revision_;
}

bool RoomCareer::conclude(const lobby::MatchResult& result) {
  if (std::exchange(holds_, false)) {
    concluded_ = true;
    desk_.conclude(result);
  }
  return concluded_;
}

void RoomCareer::release() {
  if (std::exchange(holds_, false)) desk_.release(id_);
}

void RoomCareer::follow() {
  const CareerDesk::Shared career = newest();
  if (reading_ || !career || career == read_) return;
  reading_ = true;
  context_.workers.compute(
      [career, campaigns = context_.game.campaigns()] { return career->details(*campaigns).value_or(""); },
      [this, career](Instant, Bytes details) {
        reading_ = false;
        // An older revision would be shown with the hold of the newer.
        if (career == newest()) show(career, std::move(details));
      });
}

void RoomCareer::show(const CareerDesk::Shared& career, Bytes details) {
  if (!career && !shown_) return;
  ++revision_;
  read_ = career;
  shown_.reset();
  if (!career) return;
  v1::Career& shown = shown_.emplace();
  *shown.mutable_summary() = desk_.summary_of(*career);
  shown.set_details(std::move(details));
}

}  // namespace muster::server
