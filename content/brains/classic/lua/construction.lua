-- The tasks of factories and builders.

local Census = require("census")
local needs = require("needs")
local point = require("point")
local preferences = require("preferences")
local sites = require("sites")
local squads = require("squads")
local Turn = require("turn")

local BUILDERS_TO_SPARE = 5
local CIRCLE_RADIUS = point.units(216)

local construction = {}

---Each factory that is on its last unit picks another.
---@param turn Turn
---@param squad? integer
function construction.run_factories(turn, squad)
  local census
  for _, factory in ipairs(turn:members(squad or squads.STRUCTURES, "factory")) do
    if #Turn.projects_of(factory.unit) <= 1 then
      census = census or Census.take()
      local now = needs.assess(census)
      local product = preferences.pick(census, factory.kind.builds, function(kind) return needs.of_unit(now, kind) end)
      if product then
        factory.unit:queue(product.index)
        census:add_planned(product)
      end
    end
  end
end

---@param builder Piece
local function circle_base(builder)
  local heading = point.direction(sites.base, Turn.place_of(builder)) + point.degrees(60)
  Turn.send({ builder }, "move", point.nearest_on_map(point.step(sites.base, heading, CIRCLE_RADIUS)))
end

---Those whose builder has died or been called away.
---@return Unit[]
local function abandoned_frames()
  local own, attended, frames = me:units(), {}, {}
  for _, unit in ipairs(own) do
    local subject = unit.head_order == "repair" and not unit.carried and unit.orders[1].target
    if subject then
      attended[subject] = true
    end
  end
  for _, unit in ipairs(own) do
    if not unit.finished and not attended[unit] then
      table.insert(frames, unit)
    end
  end
  return frames
end

---What the builders of one turn share, so that no two take the same job.
---@class Works
---@field census Census
---@field frames Unit[]
---@field claimed Point[] Sites that a builder is on its way to.

---@param builders Piece[]
---@return Works
local function survey(builders)
  local claimed = {}
  for _, builder in ipairs(builders) do
    for _, project in ipairs(Turn.projects_of(builder.unit)) do
      table.insert(claimed, point.of(project))
    end
  end
  return { census = Census.take(), frames = abandoned_frames(), claimed = claimed }
end

---@param turn Turn
---@param builder Piece
---@param works Works
local function employ(turn, builder, works)
  if #works.frames > 0 then
    -- @quirk It takes the last frame of the list, however far off that is.
    builder.unit:repair(table.remove(works.frames))
    return
  end
  local now, site_of = needs.assess(works.census), {}
  local structure = preferences.pick(works.census, builder.kind.builds, function(kind)
    local need = needs.of_structure(now, kind)
    -- A new kind of factory comes before another of the same.
    if kind.factory and works.census:count(kind) > 0 then
      need = math.min(need, needs.SOME)
    end
    site_of[kind] = need ~= needs.NONE and sites.find(turn, builder, kind, works.claimed)
    return site_of[kind] and need or needs.NONE
  end)
  if not structure then
    circle_base(builder)
    return
  end
  table.insert(works.claimed, site_of[structure])
  works.census:add_planned(structure)
  builder.unit:build(structure.index, point.position(site_of[structure]))
end

---Each idle builder finishes a frame, picks a structure, or circles the base.
---@param turn Turn
function construction.run_builders(turn)
  local builders = turn:members(squads.CONSTRUCTION)
  local capturers_pause = turn.tick < me.builds_held_until or #builders >= game.ai_rules.withhold_builders
  local works
  for _, builder in ipairs(builders) do
    if builder.kind.builder and builder.unit.idle then
      if builder.kind.captures and #builders >= BUILDERS_TO_SPARE then
        -- @quirk From five builders up it circles, even if the rules would withhold it only from more.
        circle_base(builder)
      elseif not (builder.kind.captures and capturers_pause) then
        works = works or survey(builders)
        employ(turn, builder, works)
      end
    end
  end
end

return construction
