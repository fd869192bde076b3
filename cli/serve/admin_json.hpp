#pragma once

#include "lobby/store/entries.hpp"
#include "server/operations/admin_socket.hpp"
#include "server/server.hpp"

// How the admin socket's answers show things.
namespace muster::cli::hosting {

operations::Json admin_json(const v1::RoomSummary& room);
operations::Json admin_json(const server::Visitor& visitor);
operations::Json admin_json(const lobby::Ban& ban);
operations::Json admin_json(const lobby::PlayerEntry& player);
operations::Json admin_json(const lobby::MatchEntry& match);
operations::Json admin_json(const v1::CareerSummary& career);
operations::Json admin_json(const std::optional<lobby::WallTime>& time);

// {name: [item, ...]}
template <class Item>
operations::Json admin_list(const char* name, const std::vector<Item>& items) {
  operations::Json list = operations::Json::array();
  for (const Item& item : items) list.push_back(admin_json(item));
  return {{name, std::move(list)}};
}

}  // namespace muster::cli::hosting
