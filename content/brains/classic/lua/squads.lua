-- The squads, and the sort that gives each new unit its squad and its stance.

local kinds = require("kinds")
local Turn = require("turn")

local squads = {
  UNSORTED = 0,
  STRUCTURES = 1,
  LAND_STRIKE = 2,
  LAND_RALLY = 3,
  CONSTRUCTION = 4,
  DEFENCES = 5,
  SEA_STRIKE = 6,
  SEA_RALLY = 7,
  AIR_RAID = 8,
  SIEGE = 9, -- @quirk The sort puts nobody here.
}

local MOVE_STANCES = { "hold", "manoeuvre", "roam" }
local FEEDS = { [squads.LAND_RALLY] = squads.LAND_STRIKE, [squads.SEA_RALLY] = squads.SEA_STRIKE }
local BY_MOBILITY = {
  ground = squads.LAND_RALLY,
  ship = squads.SEA_RALLY,
  train = squads.DEFENCES, -- @quirk So a train never moves.
  plane = squads.AIR_RAID,
  helicopter = squads.AIR_RAID,
}

---In a seat that a human may have played, the first sort also undoes what would keep units from their tasks.
local taking_over = me.handed_over

---@param kind Kind
---@return integer
local function squad_for(kind)
  if kind.builder then
    return squads.CONSTRUCTION
  elseif kind.structure then
    return kind.armed and squads.DEFENCES or squads.STRUCTURES
  end
  return BY_MOBILITY[kind.mobility]
end

---@param unit Unit
---@param first integer The squad that its type begins in.
---@return boolean
local function is_misplaced(unit, first)
  return unit.squad ~= first and unit.squad ~= FEEDS[first]
end

---Builders keep to their work, and aircraft chase what they see.
---@param kind Kind
---@return MoveStance
local function stance_for(kind)
  if kind.builder then
    return "hold"
  end
  return kind.aircraft and "roam" or "manoeuvre"
end

---A builder that guards, helps or patrols would never be idle, and so never be given work.
---@param turn Turn
local function free_builders(turn)
  local tied = {}
  for _, piece in ipairs(turn:own()) do
    local unit = piece.unit
    if piece.kind.builder and not unit.idle and unit.head_order ~= "repair" and #Turn.projects_of(unit) == 0 then
      table.insert(tied, piece)
    end
  end
  Turn.order(tied, function(group) group:stop() end)
end

---@param lists table<any, Piece[]>
---@param key any
---@param unit Unit
local function file_under(lists, key, unit)
  if unit.finished and not unit.carried then
    lists[key] = lists[key] or {}
    table.insert(lists[key], Turn.piece_of(unit))
  end
end

---@param turn Turn
function squads.sort(turn)
  local by_stance, by_squad = {}, {}
  for _, unit in ipairs(me:units()) do
    local kind = kinds[unit.type_index]
    local stance = stance_for(kind)
    if unit.move_order ~= stance or unit.fire_order ~= "at_will" then
      file_under(by_stance, stance, unit)
    end
    -- @quirk Only squad 0 is sorted: a unit in the wrong squad stays there.
    if unit.squad == squads.UNSORTED or (taking_over and is_misplaced(unit, squad_for(kind))) then
      file_under(by_squad, squad_for(kind), unit)
    end
  end

  for _, stance in ipairs(MOVE_STANCES) do
    if by_stance[stance] then
      local standing_orders = { move = stance, fire = "at_will", direct = Turn.PRIVILEGED }
      Turn.order(by_stance[stance], function(group) group:stance(standing_orders) end)
    end
  end
  for squad = squads.STRUCTURES, squads.SIEGE do
    if by_squad[squad] then
      turn:assign(by_squad[squad], squad)
    end
  end
  if taking_over then
    free_builders(turn)
    taking_over = false
  end
end

return squads
