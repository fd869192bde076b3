-- Scouts tour the metal spots, where an enemy must build, and run from whatever can shoot.

local intel = require "intel"
local plane = require "plane"
local sites = require "sites"

local WARY_WITHIN = 520
local NEVER = -3000 -- the tick at which an unseen spot counts as seen

local scouts = {}

---When each spot was last in sight.
---@type table<Point, integer>
local seen_at = {}

---The place most worth a look from here: long unseen, near, and on the enemy's side.
---@param from Point
---@return Point
function scouts.least_known(from)
  local enemy = intel.enemy_start()
  return plane.least(sites.spots, function(spot)
    return (seen_at[spot] or NEVER) + plane.distance(spot, from) + plane.distance(spot, enemy)
  end) or enemy
end

---@param scout Piece
local function guide(scout)
  local danger, distance = plane.least(intel.in_sight, function(enemy)
    return enemy.kind.firepower > 0 and plane.distance(enemy, scout)
  end)
  if danger and distance < WARY_WITHIN then
    scout.unit:move(plane.towards(scout, danger, -300))
  elseif scout.unit.idle then
    scout.unit:attack_move(scouts.least_known(scout))
  end
end

---@param own Census
function scouts.direct(own)
  local tick = me.tick
  for _, spot in ipairs(sites.spots) do
    if me:sees(spot.x, spot.z) then
      seen_at[spot] = tick
    end
  end
  for _, scout in ipairs(own:of("scout")) do
    guide(scout)
  end
end

return scouts
