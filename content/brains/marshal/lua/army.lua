-- Where the army goes. It gathers at the front until it outweighs what the enemy has shown, then takes the
-- enemy's structures, nearest first. It turns back for a raid at home, and from a fight that it would lose.

local census = require "census"
local intel = require "intel"
local plane = require "plane"
local scouts = require "scouts"
local tactics = require "tactics"

local FRONT = 0.3 -- of the way to the enemy
local SMALLEST_ATTACK = 14 -- units
local LARGEST_WAIT = 90 -- units
local ODDS_TO_ATTACK = 1.4
local ODDS_TO_RETREAT = 0.8
local BODY_RADIUS = 380
local BATTLE_RADIUS = 800
local RAID_RADIUS = 600

local army = {}

local attacking = false
local attacks = 0

---@param saved? table what `army.save` returned
function army.start(saved)
  if saved then
    attacking, attacks = saved.attacking, saved.attacks
  end
end

---@return table
function army.save()
  return { attacking = attacking, attacks = attacks }
end

---@return string
function army.report()
  return ("%d attacks"):format(attacks)
end

---@param own Census
---@return Piece[]
local function muster(own)
  local pieces = {}
  for _, role in ipairs { "line", "support", "flak" } do
    table.move(own:of(role), 1, #own:of(role), #pieces + 1, pieces)
  end
  return pieces
end

---The largest crowd, found from a sample of its members, and its middle.
---@param pieces Piece[]
---@return Piece[], Point
local function main_body(pieces)
  local body = {}
  for place = 1, #pieces, #pieces // 8 + 1 do
    local crowd = plane.within(pieces, pieces[place], BODY_RADIUS + 2 * #pieces)
    body = #crowd > #body and crowd or body
  end
  local x, z = 0, 0
  for _, piece in ipairs(body) do
    x, z = x + piece.x, z + piece.z
  end
  return body, { x = x / #body, z = z / #body }
end

---@return Point
local function front()
  local home, enemy = intel.home, intel.enemy_start()
  return plane.towards(home, enemy, math.min(plane.distance(home, enemy) * FRONT, 1000))
end

---The enemy on the ground that is nearest to home, of those that threaten a structure.
---@param own Census
---@return Sighting?
local function raider(own)
  return (plane.least(intel.in_sight, function(enemy)
    return enemy.kind.strength > 0
      and not (enemy.kind.structure or enemy.kind.flies or enemy.kind.role == "other")
      and select(2, plane.nearest(own.structures, enemy)) < RAID_RADIUS
      and plane.distance(enemy, intel.home)
  end))
end

---The commander if it is near, or else the nearest enemy that stays put or is in sight.
---@param centre Point
---@return Point
local function objective(centre)
  local target = plane.least(intel.known, function(enemy)
    local kind = enemy.kind
    return (kind.structure or enemy.unit and not kind.flies and kind.role ~= "scout")
      and kind.record.minwaterdepth == 0
      and plane.distance(enemy, centre) - (kind.role == "commander" and BATTLE_RADIUS or 0)
  end)
  return target or scouts.least_known(centre)
end

---@param body Piece[]
---@param centre Point
local function weigh_odds(body, centre)
  local strength = census.strength(body)
  if attacking then
    local opposed = intel.near("strength", centre, BATTLE_RADIUS)
    attacking = #body >= SMALLEST_ATTACK / 2 and strength >= opposed * ODDS_TO_RETREAT
    if not attacking then
      print(("%d units fall back"):format(#body))
    end
  elseif #body >= LARGEST_WAIT or #body >= SMALLEST_ATTACK and strength >= intel.field_army() * ODDS_TO_ATTACK then
    attacking, attacks = true, attacks + 1
    print(("%d units attack"):format(#body))
  end
end

---@param own Census
function army.direct(own)
  local pieces = muster(own)
  if not pieces[1] then
    return
  end
  local body, centre = main_body(pieces)
  weigh_odds(body, centre)

  local threat = raider(own)
  local outweighed = intel.near("strength", centre, BATTLE_RADIUS) * ODDS_TO_RETREAT > census.strength(body)
  if outweighed and plane.distance(centre, intel.home) > BODY_RADIUS then
    tactics.send(pieces, "move", intel.home)
    return
  end

  local vanguard, reserve = {}, {}
  for _, piece in ipairs(tactics.focus_fire(pieces, intel.in_sight)) do
    table.insert(attacking and plane.distance(piece, centre) < BATTLE_RADIUS and vanguard or reserve, piece)
  end
  tactics.send(vanguard, "attack_move", objective(centre))
  tactics.send(reserve, "attack_move", threat or attacking and centre or front())
end

return army
