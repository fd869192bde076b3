#pragma once

#include <utility>

#include "games/frontline/content/library.hpp"
#include "server/web/game_guide.hpp"

namespace muster::cli {

class FrontlineGuide final : public web::GameGuide {
 public:
  explicit FrontlineGuide(frontline::ContentLibrary library = {}) : library_(std::move(library)) {}

  web::ContentList content() const override;
  Result<Bytes> scenery(const v1::Launch& launch) const override;
  std::vector<web::SeatFigures> figures(const protocol::View& view) const override;
  std::vector<web::Loss> losses(const protocol::View& view) const override;

 private:
  frontline::ContentLibrary library_;
};

}  // namespace muster::cli
