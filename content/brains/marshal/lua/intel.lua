-- What we have seen of the enemy. Structures are remembered until their place is seen empty, and the rest for a while.

local catalog = require "catalog"
local plane = require "plane"

---@class Sighting: Point
---@field kind Kind
---@field tick integer when it was last seen
---@field unit? Unit while it is in sight

local SECOND = 30 -- ticks
local REMEMBERED_FOR = 120 * SECOND
local PLACE_TRUSTED_FOR = 20 * SECOND

local intel = {}

---@type Sighting[]
intel.known = {}
---@type Sighting[]
intel.in_sight = {}
---@type Point
intel.home = nil

---@type table<integer, Sighting>
local by_id = {}

---@param saved? table what `intel.save` returned
function intel.start(saved)
  local player = me:players()[me.player + 1]
  intel.home = { x = fixed(player.start_x):tonumber(), z = fixed(player.start_z):tonumber() }
  for id, note in pairs(saved or {}) do
    by_id[id] = { kind = catalog.kinds[note.index], x = note.x, z = note.z, tick = note.tick }
  end
end

---@return table
function intel.save()
  local notes = {}
  for id, sighting in pairs(by_id) do
    notes[id] = { index = sighting.kind.index, x = sighting.x, z = sighting.z, tick = sighting.tick }
  end
  return notes
end

---@param unit Unit
function intel.forget(unit)
  by_id[unit.id] = nil
end

---@param unit Unit
---@param tick integer
local function sight(unit, tick)
  by_id[unit.id] = {
    unit = unit,
    kind = catalog.kinds[unit.type_index],
    x = unit.x:tonumber(),
    z = unit.z:tonumber(),
    tick = tick,
  }
end

---@param sighting Sighting
---@param tick integer
local function is_stale(sighting, tick)
  if sighting.kind.structure then
    return sighting.tick < tick and me:sees(sighting.x, sighting.z)
  end
  return tick - sighting.tick > REMEMBERED_FOR
end

function intel.look()
  local tick = me.tick
  for _, unit in ipairs(me.seen) do
    sight(unit, tick)
  end
  intel.known, intel.in_sight = {}, {}
  for id, sighting in pairs(by_id) do
    if sighting.unit and sighting.tick == tick then
      table.insert(intel.in_sight, sighting)
    else
      sighting.unit = nil
    end
    if is_stale(sighting, tick) then
      by_id[id] = nil
    else
      table.insert(intel.known, sighting)
    end
  end
end

---Sums a figure over the enemies that are probably near a place.
---@param figure "strength"|"anti_air"
---@param place Point
---@param radius number
---@return number
function intel.near(figure, place, radius)
  local sum, since = 0, me.tick - PLACE_TRUSTED_FOR
  for _, sighting in ipairs(intel.known) do
    local kind = sighting.kind
    if kind[figure] > 0 and not kind.flies and (kind.structure or sighting.tick >= since) then
      sum = sum + (plane.distance(sighting, place) <= radius and kind[figure] or 0)
    end
  end
  return sum
end

---What could meet us in the field, wherever it is.
---@return number strength, integer aircraft
function intel.field_army()
  local strength, aircraft = 0, 0
  for _, sighting in ipairs(intel.known) do
    local kind = sighting.kind
    if kind.flies then
      aircraft = aircraft + 1
    elseif not kind.structure and kind.role ~= "commander" and kind.role ~= "other" then
      strength = strength + kind.strength
    end
  end
  return strength, aircraft
end

---Where the nearest enemy that still plays began.
---@return Point
function intel.enemy_start()
  local starts = {}
  for _, player in ipairs(me:players()) do
    if player.alive and not player.allied then
      table.insert(starts, { x = fixed(player.start_x):tonumber(), z = fixed(player.start_z):tonumber() })
    end
  end
  return plane.nearest(starts, intel.home) or intel.home
end

return intel
