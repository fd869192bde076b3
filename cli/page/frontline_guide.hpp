#pragma once

#include "server/web/game_guide.hpp"

namespace muster::cli {

class FrontlineGuide final : public web::GameGuide {
 public:
  // To the content that is built in.
  FrontlineGuide() = default;
  // To whatever content the game has at the time.
  explicit FrontlineGuide(const protocol::Game& game) : game_(&game) {}

  web::ContentList content() const override;
  Result<Bytes> scenery(const v1::Launch& launch) const override;
  std::vector<web::SeatFigures> figures(const protocol::View& view) const override;
  std::vector<web::Loss> losses(const protocol::View& view) const override;

 private:
  const protocol::Game* game_ = nullptr;
};

}  // namespace muster::cli
