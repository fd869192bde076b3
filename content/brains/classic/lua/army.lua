-- The tasks of the squads that fight.

local point = require("point")
local sites = require("sites")
local squads = require("squads")
local Turn = require("turn")

local LEAST_STRIKE = 3
-- An enemy this near one of the seat's structures is met, however small the wave.
local ALARM_DISTANCE = point.units(560)
local AT_THE_FRONT = point.units(100)
local SIEGE_ARRIVAL = point.units(400)

---A strike squad, and the rally squad that feeds it.
---@class Force
---@field strike integer
---@field rally integer
---@field class "ground"|"ship"
---@field merge_area integer The square of the radius within which the one takes in the other, in world units.
---@field wave_divisor integer
---@field attacking? boolean Set at the wave size, and cleared when too few are left.

local army = {}

---@type Force
army.land =
  { strike = squads.LAND_STRIKE, rally = squads.LAND_RALLY, class = "ground", merge_area = 20000, wave_divisor = 1 }
---@type Force
army.sea =
  { strike = squads.SEA_STRIKE, rally = squads.SEA_RALLY, class = "ship", merge_area = 50000, wave_divisor = 3 }

local siege_aim = point.MAP_CENTRE
local next_lead = 0

---The place of the nearest piece that is wanted. Of two that are equally near, the first.
---@param pieces Piece[]
---@param from Point
---@param wanted? fun(piece: Piece): boolean
---@return Point?
local function nearest(pieces, from, wanted)
  local best, least = nil, math.maxinteger
  for _, piece in ipairs(pieces) do
    local place = Turn.place_of(piece)
    local distance = point.squared_distance(place, from)
    if distance < least and (not wanted or wanted(piece)) then
      best, least = place, distance
    end
  end
  return best
end

---The place of the member that is nearest to their mean, which itself may be in a lake.
---@param members Piece[] At least one.
---@return Point
local function centre_of(members)
  local x, z = 0, 0
  for _, member in ipairs(members) do
    local place = Turn.place_of(member)
    x, z = x + place.x, z + place.z
  end
  return assert(nearest(members, { x = point.quotient(x, #members), z = point.quotient(z, #members) }))
end

---@param turn Turn
---@param from Point
---@param wanted? fun(enemy: Piece): boolean
---@return Point?
local function nearest_enemy(turn, from, wanted)
  local place = nearest(turn:enemies(), from, wanted)
  return place and point.nearest_on_map(place)
end

---@param enemy Piece
---@return boolean
local function is_on_the_surface(enemy)
  return not enemy.unit.airborne
end

---On a client that is sent only what its team sees, there may be no enemy to go for. It then searches the enemies'
---starts and the metal spots in turn.
---@return Point?
local function lead()
  local starts, spots = sites.enemy_starts, sites.metal_spots
  for _ = 1, Turn.PRIVILEGED and 0 or #starts + #spots do
    local place = starts[next_lead + 1] or spots[next_lead + 1 - #starts]
    local position = point.position(place)
    if not me:sees(position.x, position.z) and point.reachable("ground", sites.base, place) then
      return place
    end
    next_lead = (next_lead + 1) % (#starts + #spots)
  end
end

---What it can drive or sail to, or failing that whatever is nearest.
---@param turn Turn
---@param force Force
---@param from Point
---@return Point?
local function objective(turn, force, from)
  local within_reach = nearest_enemy(turn, from, function(enemy)
    return is_on_the_surface(enemy) and point.reachable(force.class, from, Turn.place_of(enemy))
  end)
  return within_reach or nearest_enemy(turn, from, is_on_the_surface) or lead()
end

---@param turn Turn
---@param force Force
---@param from Point
---@return Point?
local function intruder(turn, force, from)
  local structures = {}
  for _, piece in ipairs(turn:own()) do
    if piece.kind.structure then
      table.insert(structures, Turn.place_of(piece))
    end
  end
  return nearest_enemy(turn, from, function(enemy)
    local place = Turn.place_of(enemy)
    return enemy.kind.mobility == force.class
      and point.any_within(structures, place, ALARM_DISTANCE)
      and point.reachable(force.class, from, place)
  end)
end

---The first to rally found the squad, and those that have come near enough join it.
---@param turn Turn
---@param force Force
---@return Piece[] members With those that have just joined.
local function take_in_rally(turn, force)
  local members, rally = turn:members(force.strike), turn:members(force.rally)
  if #rally == 0 then
    return members
  end
  local centre, joining = centre_of(#members > 0 and members or rally), {}
  for _, piece in ipairs(rally) do
    if point.squared_distance(Turn.place_of(piece), centre) <= force.merge_area * point.units(1) * point.units(1) then
      table.insert(joining, piece)
      table.insert(members, piece)
    end
  end
  turn:assign(joining, force.strike)
  return members
end

---Gathers at the front, meets intruders, and attacks once it is a full wave.
---@param turn Turn
---@param force Force
function army.strike(turn, force)
  local members = take_in_rally(turn, force)
  if #members == 0 then
    force.attacking = false
    return
  end
  -- A seat that can build nothing has nobody to wait for.
  local last_stand = not turn:owns_any("has_build_power")
  local enough = last_stand or #members >= LEAST_STRIKE
  local full_wave = #members >= game.ai_rules.wave_size // force.wave_divisor
  force.attacking = enough and (force.attacking or full_wave or last_stand)

  local centre = centre_of(members)
  local place = enough and (force.attacking and objective or intruder)(turn, force, centre)
  if place then
    Turn.send(members, "attack_move", place)
  elseif force.class == "ground" and not point.within(centre, sites.front, AT_THE_FRONT) then
    Turn.send(members, enough and "attack_move" or "move", sites.front)
  end
end

---@param turn Turn
---@param force Force
function army.rally(turn, force)
  -- @quirk Those that the strike squad took in on this very tick are still listed here, and are called back.
  local strike, rally = turn:members(force.strike), turn:members(force.rally)
  if #strike > 0 and #rally > 0 then
    Turn.send(rally, "attack_move", centre_of(strike))
  end
end

---@return Point
local function random_edge()
  local side = Turn.random(4)
  local corner = side < 2 and { x = 0, z = 0 } or point.MAP_SIZE
  if side % 2 == 0 then
    return point.nearest_on_map({ x = point.units(Turn.random(game.map.world_width)), z = corner.z })
  end
  return point.nearest_on_map({ x = corner.x, z = point.units(Turn.random(game.map.world_height)) })
end

---@param turn Turn
function army.raid(turn)
  local wing, rules = turn:members(squads.AIR_RAID), game.ai_rules
  if #wing == 0 then
    return
  end
  -- @quirk A large wing seeks no enemy: it patrols to the map's edge, and fights whatever it flies over.
  local to_the_edge = #wing >= rules.large_wing or (rules.baseless_wing_to_edge and not turn:owns_any("structure"))
  local place = to_the_edge and random_edge() or nearest_enemy(turn, centre_of(wing))
  if place then
    Turn.send(wing, "patrol", place)
  end
end

---Goes to the map's centre, and from there to one enemy after another.
---@param turn Turn
function army.besiege(turn)
  local members = turn:members(squads.SIEGE)
  if #members == 0 then
    return
  end
  local centre = centre_of(members)
  if point.within(siege_aim, centre, SIEGE_ARRIVAL) then
    siege_aim = nearest_enemy(turn, centre, is_on_the_surface) or siege_aim
  end
  Turn.send(members, "attack_move", siege_aim)
end

---@class ArmyMemory
---@field land_attacking? boolean
---@field sea_attacking? boolean
---@field siege_aim Point

---@return ArmyMemory
function army.memory()
  return { land_attacking = army.land.attacking, sea_attacking = army.sea.attacking, siege_aim = siege_aim }
end

---@param memory ArmyMemory
function army.recall(memory)
  army.land.attacking, army.sea.attacking, siege_aim = memory.land_attacking, memory.sea_attacking, memory.siege_aim
end

return army
