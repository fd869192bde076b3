#pragma once

#include <string_view>
#include <vector>

#include "ai/brain/api/lua/api.hpp"

namespace muster::ai::brain {

// One call of an order method, on a unit or a group. The first thing that is wrong with it decides its fate.
class OrderCall {
 public:
  // The units are the argument at that index. A group's dead and foreign members are passed over.
  OrderCall(lua_State* lua, std::string_view method, int index = 1);

  const std::vector<sim::UnitHandle>& units() const { return units_; }
  void refuse(Fate fate);

  // These read an argument. They raise if it is of the wrong kind, and refuse if the seat has lost it.
  sim::Vec2 place(int index);
  sim::UnitHandle target(int index);
  // One that some of the units can make.
  sim::UnitTypeId product(int index, bool in_a_factory);

  // Gives the order unless it has been refused, and pushes whether it did.
  int finish(sim::Command command, bool queued = false);
  bool given() const { return fate_ == Fate::given; }

 private:
  void enlist(const UnitObject& object, Fate& first_fault);

  lua_State* lua_;
  std::string_view method_;
  std::vector<sim::UnitHandle> units_;
  Fate fate_ = Fate::given;
};

int order_task(lua_State* lua);

}  // namespace muster::ai::brain
