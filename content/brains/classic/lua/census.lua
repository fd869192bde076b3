-- How many of each type the seat has, or has ordered.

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

---@param turn Turn
---@return Census
function Census.take(turn)
  local census =
    setmetatable({ builders = 0, factories = 0, mines = 0, plants = 0, counts = {}, coming_energy = 0 }, Census)
  for _, piece in ipairs(turn:own()) do
    if piece.finished then
      census:add(piece.kind)
    else
      census:add_planned(piece.kind)
    end
    if #piece.kind.builds > 0 then
      for _, project in ipairs(Turn.projects_of(piece)) do
        census:add_planned(project.kind)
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
