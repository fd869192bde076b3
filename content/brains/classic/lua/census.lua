-- How many of each type the seat has, or has ordered.

local kinds = require("kinds")
local point = require("point")
local Turn = require("turn")

---@class Census
---@field builders integer
---@field factories integer
---@field mines integer
---@field plants integer
---@field private counts table<Kind, integer>
---@field private coming_energy integer In thousandths a second.
local Census = {}
Census.__index = Census

---@return Census
function Census.take()
  local census =
    setmetatable({ builders = 0, factories = 0, mines = 0, plants = 0, counts = {}, coming_energy = 0 }, Census)
  for _, unit in ipairs(me:units()) do
    local kind = kinds[unit.type_index]
    if not unit.finished then
      census:add_planned(kind)
    elseif not unit.carried then -- @quirk A passenger counts towards no limit.
      census:add(kind)
    end
    if kind.has_build_power and not unit.idle and not unit.carried then
      for _, project in ipairs(Turn.projects_of(unit)) do
        census:add_planned(kinds[project.parameter_1])
      end
    end
  end
  return census
end

---@param kind Kind
function Census:add(kind)
  self.counts[kind] = (self.counts[kind] or 0) + 1
  if kind.builder then self.builders = self.builders + 1 end
  if kind.factory then self.factories = self.factories + 1 end
  if kind.mine then self.mines = self.mines + 1 end
  if kind.plant then self.plants = self.plants + 1 end
end

---@param kind Kind
function Census:add_planned(kind)
  self:add(kind)
  self.coming_energy = self.coming_energy + kind.energy_made - kind.energy_used
end

---@param kind Kind
---@return integer
function Census:count(kind)
  return self.counts[kind] or 0
end

---What the unfinished and the planned will add to the energy income, a second. It may be negative.
---@return integer
function Census:energy_to_come()
  return point.quotient(self.coming_energy, 1000)
end

return Census
