#pragma once

#include <cstdint>
#include <string_view>

#include "server/data_directory.hpp"
#include "server/service/service.hpp"

namespace muster::cli::hosting {

// The room in which one match of computers follows another, each with the seed after the last one's.
class Demo {
 public:
  static constexpr std::string_view room = "demo";

  Demo(server::Service& service, server::DataDirectory& archive, server::Log& log)
      : service_(service), archive_(archive), log_(log) {}

  static bool is_one(const v1::ReplayHeader& header);
  Result<> resume(server::Unfinished match);
  // Unless a match is running, or the server is draining.
  void open();

 private:
  server::RoomPlan plan();

  server::Service& service_;
  server::DataDirectory& archive_;
  server::Log& log_;
  std::uint64_t seed_ = 1;
  bool running_ = false;
};

}  // namespace muster::cli::hosting
