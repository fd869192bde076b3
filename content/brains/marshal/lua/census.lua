-- What we have, and what we have ordered, read once for each round of thought.

local catalog = require "catalog"

---One of our finished units, or a frame.
---@class Piece: Point
---@field unit Unit
---@field kind Kind

---A structure that a builder has been told to put up, or has begun.
---@class Plan: Point
---@field kind Kind

---@class Census
---@field private by_role table<Role, Piece[]>
---@field private coming table<Role, integer>
---@field structures Piece[] with their frames
---@field frames Piece[] of structures
---@field attended table<integer, boolean> by id, what a builder is at work on
---@field plans Plan[]
---@field metal number income, once the plans are carried out
---@field energy number likewise
local Census = {}
Census.__index = Census

---@param role Role
---@return Piece[] finished
function Census:of(role)
  return self.by_role[role] or {}
end

---@param role Role
---@return integer count with those that are on order
function Census:count(role)
  return #self:of(role) + (self.coming[role] or 0)
end

---Counts an order, so that the next builder or factory does not give the same.
---@param kind Kind
---@param site? Point
function Census:expect(kind, site)
  self.coming[kind.role] = (self.coming[kind.role] or 0) + 1
  if site then
    self.plans[#self.plans + 1] = { kind = kind, x = site.x, z = site.z }
    self.metal = self.metal + kind.metal
    self.energy = self.energy + kind.energy
  end
end

---@param piece Piece
function Census:add_finished(piece)
  local role = piece.kind.role
  self.by_role[role] = self.by_role[role] or {}
  table.insert(self.by_role[role], piece)
  if role == "converter" then
    self.energy = self.energy + piece.kind.energy
  end
  for _, order in ipairs(piece.kind.products[1] and piece.unit.orders or {}) do
    if order.kind == "build" then
      self:expect(catalog.kinds[order.parameter_1], { x = order.x:tonumber(), z = order.z:tonumber() })
    elseif order.kind == "queue" then
      self:expect(catalog.kinds[order.parameter_1])
    elseif order.target then
      self.attended[order.target.id] = true
    end
  end
end

local census = {}

---@return Census
function census.take()
  local own = setmetatable({
    by_role = {},
    coming = {},
    structures = {},
    frames = {},
    attended = {},
    plans = {},
    metal = me.metal_produced:tonumber(),
    energy = me.energy_produced:tonumber(),
  }, Census)
  for _, unit in ipairs(me:units()) do
    local kind = catalog.kinds[unit.type_index]
    local piece = { unit = unit, kind = kind, x = unit.x:tonumber(), z = unit.z:tonumber() }
    if kind.structure then
      table.insert(own.structures, piece)
    end
    if unit.finished then
      own:add_finished(piece)
    elseif kind.structure then
      table.insert(own.frames, piece)
      own:expect(kind, piece)
    end
  end
  return own
end

---@param pieces (Piece|Sighting)[]
---@return number
function census.strength(pieces)
  local sum = 0
  for _, piece in ipairs(pieces) do
    sum = sum + piece.kind.strength
  end
  return sum
end

---@param pieces Piece[]
---@return Group
function census.group(pieces)
  local members = {}
  for place, piece in ipairs(pieces) do
    members[place] = piece.unit
  end
  return brain.group(members)
end

return census
