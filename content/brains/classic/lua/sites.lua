-- Where structures may go: grids round the base, laid out once.

local point = require("point")
local Turn = require("turn")

-- The largest factory, and a lane for what it makes.
local PLOT_PITCH = point.units(144)
local PLOT_RINGS = 7
-- Fine, because the water that is deep enough for a shipyard and within a builder's reach is a narrow band.
local HARBOUR_PITCH = point.units(32)
local HARBOUR_RINGS = 32
local QUAY_REACH = point.units(128)
local FRONT_DISTANCE = point.units(620)
-- A builder keeps this far from armed enemies, and a commander stays this near home.
local DANGER_DISTANCE = point.units(500)
local COMMANDERS_RANGE = point.units(700)

---@class Sites
---@field base Point
---@field front Point Between the base and the nearest enemy's: where the army gathers, and towers stand.
---@field enemy_starts Point[] Nearest first.
---@field metal_spots Point[] All of the map's.
local sites = {}

---Each with the best first.
---@type Point[], Point[], Point[], Point[]
local plots, forward_plots, harbours, own_metal = {}, {}, {}, {}

---The wanted points of a grid, nearest first. It is turned to face the map's centre, so that mirrored starts get
---mirrored bases.
---@param centre Point
---@param pitch integer
---@param rings integer
---@param wanted fun(p: Point): boolean
---@return Point[]
local function grid_round(centre, pitch, rings, wanted)
  local step_x = centre.x <= point.MAP_CENTRE.x and pitch or -pitch
  local step_z = centre.z <= point.MAP_CENTRE.z and pitch or -pitch
  local points = {}
  for row = -rings, rings do
    for column = -rings, rings do
      local p = { x = centre.x + step_x * column, z = centre.z + step_z * row }
      if point.is_on_map(p) and wanted(p) then
        table.insert(points, p)
      end
    end
  end
  return point.nearest_first(points, centre)
end

local function read_map()
  local starts = {}
  for _, player in ipairs(me:players()) do
    local start = point.of({ x = player.start_x, z = player.start_z })
    if player.player == me.player then
      sites.base = start
    elseif player.team ~= me.team then -- @quirk An ally of another team counts as an enemy here.
      table.insert(starts, start)
    end
  end
  sites.enemy_starts = point.nearest_first(starts, sites.base)
  sites.metal_spots = {}
  for _, spot in ipairs(game.map:metal_spots()) do
    sites.metal_spots[spot.index] = point.of(spot)
  end
end

---A third of the way to the enemy, drawn back until the army can drive there.
---@return Point
local function find_front()
  local base, enemy = sites.base, sites.enemy_starts[1] or point.MAP_CENTRE
  local third = { x = base.x + point.quotient(enemy.x - base.x, 3), z = base.z + point.quotient(enemy.z - base.z, 3) }
  local front = point.towards(base, third, FRONT_DISTANCE)
  while point.squared_distance(front, base) > 0 and not point.reachable("ground", base, front) do
    front = point.towards(front, base, PLOT_PITCH // 2)
  end
  return front
end

---@param p Point
---@return boolean
local function is_plot(p)
  local in_the_way = point.within(p, sites.front, PLOT_PITCH)
    or point.any_within(sites.metal_spots, p, PLOT_PITCH * 2 // 3)
  return not in_the_way and point.reachable("ground", sites.base, p)
end

---@param p Point
---@return boolean
local function is_open_water(p)
  return point.reachable("ship", p, p)
end

---Whether a builder can stand on the shore near it.
---@param harbour Point
---@return boolean
local function has_quay(harbour)
  for bearing = 0, 315, 45 do
    if point.reachable("ground", sites.base, point.step(harbour, point.degrees(bearing), QUAY_REACH)) then
      return true
    end
  end
  return false
end

---Only on a sea that leads to an enemy.
---@return Point[]
local function find_harbours()
  local enemy_waters = {}
  for _, start in ipairs(sites.enemy_starts) do
    enemy_waters[#enemy_waters + 1] = grid_round(start, PLOT_PITCH, PLOT_RINGS - 2, is_open_water)[1]
  end
  if #enemy_waters == 0 then
    return {}
  end
  return grid_round(sites.base, HARBOUR_PITCH, HARBOUR_RINGS, function(p)
    for _, water in ipairs(is_open_water(p) and enemy_waters or {}) do
      if point.reachable("ship", p, water) then
        return has_quay(p)
      end
    end
    return false
  end)
end

function sites.lay_out()
  read_map()
  sites.front = find_front()
  plots = grid_round(sites.base, PLOT_PITCH, PLOT_RINGS, is_plot)
  forward_plots = point.nearest_first(plots, sites.front)
  harbours = find_harbours()
  -- Its own share of the map, and a little of the middle.
  for _, spot in ipairs(sites.metal_spots) do
    local distance = point.distance(spot, sites.base)
    local is_an_enemys = point.any_within(sites.enemy_starts, spot, distance - distance // 8)
    if not is_an_enemys and point.reachable("ground", sites.base, spot) then
      table.insert(own_metal, spot)
    end
  end
end

---Where a structure asked for at that point would stand, if it can.
---@param kind Kind
---@param p Point
---@return Point?
local function site_at(kind, p)
  local _, _, centre = brain.place(kind.index, point.position(p), 0)
  return centre and point.of(centre)
end

---@param turn Turn
---@param spot Point
---@return boolean
local function is_threatened(turn, spot)
  for _, enemy in ipairs(turn:enemies()) do
    if enemy.kind.armed and point.within(Turn.place_of(enemy), spot, DANGER_DISTANCE) and not enemy.unit.airborne then
      return true
    end
  end
  return false
end

---@param turn Turn
---@param builder Piece
---@param kind Kind
---@param claimed Point[]
---@return Point?
local function find_metal(turn, builder, kind, claimed)
  for _, spot in ipairs(point.nearest_first(own_metal, Turn.place_of(builder))) do
    local too_far = builder.kind.commander and not point.within(spot, sites.base, COMMANDERS_RANGE)
    local site = not too_far and not point.any_within(claimed, spot, PLOT_PITCH // 4) and site_at(kind, spot)
    if site and not is_threatened(turn, spot) then
      return site
    end
  end
end

---The best free site for that builder, apart from those that others are on their way to.
---@param turn Turn
---@param builder Piece
---@param kind Kind
---@param claimed Point[]
---@return Point?
function sites.find(turn, builder, kind, claimed)
  if kind.mine then
    return find_metal(turn, builder, kind, claimed)
  end
  for _, p in ipairs(kind.floats and harbours or kind.armed and forward_plots or plots) do
    local site = not point.any_within(claimed, p, PLOT_PITCH // 2) and site_at(kind, p)
    if site then
      return site
    end
  end
end

return sites
