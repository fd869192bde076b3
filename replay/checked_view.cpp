#include "replay/checked_view.hpp"

#include "protocol/text.hpp"

namespace muster::replay {

Result<> CheckedView::load(const v1::Keyframe& keyframe) {
  if (!view_) return arrive({}, keyframe.tick(), {});
  return arrive(view_->load(keyframe.view()), keyframe.tick(), Checksum{keyframe.checksum()});
}

Result<> CheckedView::apply(const v1::Update& update) {
  if (!view_) return arrive({}, update.tick(), {});
  return arrive(view_->apply(update.records()), update.tick(), Checksum{update.checksum()});
}

Result<> CheckedView::arrive(const Result<>& decoded, Tick tick, Checksum recorded) {
  if (!decoded) return fail("at tick {} the record track cannot be read: {}", tick, decoded.error().message);
  if (view_ && view_->checksum() != recorded) {
    return fail("at tick {} the record track has {}, but its records give {}", tick, to_hex(recorded),
                to_hex(view_->checksum()));
  }
  tick_ = tick;
  return {};
}

}  // namespace muster::replay
