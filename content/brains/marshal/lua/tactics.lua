-- Whom to shoot. Left alone, each unit fires at the nearest enemy; together they kill one after another.

local plane = require "plane"

local VOLLEY = 1.5 -- seconds of fire that are counted on, so that no more shoot at a unit than will kill it
local COMMANDER_WORTH = 20 -- times what its gun would make it

local tactics = {}

---What killing it gains.
---@param enemy Sighting
---@return number
local function worth(enemy)
  local kind = enemy.kind
  return (kind.firepower + kind.price / 50) * (kind.role == "commander" and COMMANDER_WORTH or 1)
end

---Gives a target to each piece that has one in range.
---@param pieces Piece[]
---@param enemies Sighting[] in sight
---@return Piece[] without a target
function tactics.focus_fire(pieces, enemies)
  local targets = {}
  for _, enemy in ipairs(enemies) do
    if not enemy.unit.airborne then
      local target = { unit = enemy.unit, x = enemy.x, z = enemy.z, health = enemy.unit.health }
      target.rank = target.health / worth(enemy)
      table.insert(targets, target)
    end
  end
  table.sort(targets, function(a, b)
    return a.rank < b.rank
  end)

  local free = {}
  for _, piece in ipairs(pieces) do
    local chosen
    for _, target in ipairs(targets) do
      if target.health > 0 and plane.distance(piece, target) < piece.kind.range then
        chosen = target
        break
      end
    end
    if chosen then
      chosen.health = chosen.health - piece.kind.firepower * VOLLEY
      local order = piece.unit.orders[1]
      if not order or order.target ~= chosen.unit then
        piece.unit:attack(chosen.unit)
      end
    else
      free[#free + 1] = piece
    end
  end
  return free
end

---Sends pieces to a place. Those that are on their way there already are left in peace.
---@param pieces Piece[]
---@param how "move"|"attack_move"
---@param goal Point
function tactics.send(pieces, how, goal)
  local slack = 80 + 16 * math.sqrt(#pieces)
  local members = {}
  for _, piece in ipairs(pieces) do
    local order = piece.unit.orders[1]
    local bound_for = order and order.kind == how and { x = order.x:tonumber(), z = order.z:tonumber() }
    if order and not bound_for or plane.distance(bound_for or piece, goal) > slack then
      members[#members + 1] = piece.unit
    end
  end
  if members[1] then
    local group = brain.group(members)
    group[how](group, goal)
  end
end

return tactics
