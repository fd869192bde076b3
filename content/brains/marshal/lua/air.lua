-- Aircraft are given tasks, and the game's doctrine flies them: fighters patrol over our side, and strikers go
-- for what the enemy has left without air defence.

local census = require "census"
local intel = require "intel"
local plane = require "plane"
local scouts = require "scouts"

local PATROL_LENGTH = 0.45 -- of the way to the enemy
local FLAK_RADIUS = 800
local DETOUR_FOR_FLAK = 30 -- units of distance that a point of damage a second is worth

local air = {}

local patrols, strikes = 0, 0

---@return string
function air.report()
  return ("%d air patrols, %d air strikes"):format(patrols, strikes)
end

---@param pieces Piece[]
---@return Piece[]
local function idle_of(pieces)
  local idle = {}
  for _, piece in ipairs(pieces) do
    if piece.unit.idle then
      idle[#idle + 1] = piece
    end
  end
  return idle
end

---@param fighters Piece[]
local function patrol(fighters)
  local home, enemy = intel.home, intel.enemy_start()
  local route = { plane.towards(home, enemy, plane.distance(home, enemy) * PATROL_LENGTH), home }
  if census.group(fighters):task("combat_air_patrol", { route = route, loop = true }) then
    patrols = patrols + 1
    print(("air patrol of %d"):format(#fighters))
  end
end

---@param strikers Piece[]
local function strike(strikers)
  local target = plane.least(intel.known, function(enemy)
    return enemy.kind.structure
      and plane.distance(enemy, strikers[1]) + intel.near("anti_air", enemy, FLAK_RADIUS) * DETOUR_FOR_FLAK
  end)
  local place = target or scouts.least_known(strikers[1])
  local plan = { route = { { x = place.x, z = place.z } }, subject = target and target.unit }
  if census.group(strikers):task("strike", plan) then
    strikes = strikes + 1
    print(("air strike of %d at %.0f, %.0f"):format(#strikers, place.x, place.z))
  end
end

---@param own Census
function air.direct(own)
  local fighters, strikers = idle_of(own:of("fighter")), idle_of(own:of("striker"))
  if fighters[1] then
    patrol(fighters)
  end
  if strikers[1] then
    strike(strikers)
  end
end

return air
