#include "replay/checked_view.hpp"

#include "protocol/text.hpp"

namespace muster::replay {

Result<> CheckedView::load(const v1::Keyframe& keyframe) {
  return arrive(view_->load(keyframe.view()), keyframe.tick(), Checksum{keyframe.checksum()});
}

Result<> CheckedView::apply(const v1::Update& update) {
  return arrive(view_->apply(update.records()), update.tick(), Checksum{update.checksum()});
}

Result<> CheckedView::arrive(const Result<>& decoded, Tick tick, Checksum recorded) {
  if (!decoded) return fail("at tick {} the record track cannot be read: {}", tick, decoded.error().message);
  if (view_->checksum() != recorded) {
    return fail("at tick {} the record track has {}, but its records give {}", tick, to_hex(recorded),
                to_hex(view_->checksum()));
  }
  tick_ = tick;
  return {};
}

}  // namespace muster::replay
