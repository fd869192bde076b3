-- Where to build.

local intel = require "intel"
local plane = require "plane"

local PLOT_SPACING = 144 -- leaves lanes between the largest factories
local PLOT_RINGS = 6
local SAFE_FROM_ENEMIES = 600

local sites = {}

---The metal spots that can be reached from home.
---@type Point[]
sites.spots = {}

---@type Point[]
local plots = {}

function sites.start()
  local home = intel.home
  for _, spot in ipairs(game.map:metal_spots()) do
    if game.map:reachable(home, spot, "ground") then
      table.insert(sites.spots, { x = fixed(spot.x):tonumber(), z = fixed(spot.z):tonumber() })
    end
  end
  for row = -PLOT_RINGS, PLOT_RINGS do
    for column = -PLOT_RINGS, PLOT_RINGS do
      local plot = { x = home.x + column * PLOT_SPACING, z = home.z + row * PLOT_SPACING }
      local _, to_metal = plane.nearest(sites.spots, plot)
      if to_metal > PLOT_SPACING * 0.6 and game.map:reachable(home, plot, "ground") then
        table.insert(plots, plot)
      end
    end
  end
end

---@param own Census
---@param kind Kind
---@param place Point
---@return boolean
local function is_free(own, kind, place)
  local _, to_plan = plane.nearest(own.plans, place)
  return to_plan > PLOT_SPACING / 3 and brain.place(kind.record, place, 0) ~= nil
end

---The free plot that is nearest to the builder, with a pull towards home.
---@param own Census
---@param kind Kind
---@param builder Piece
---@return Point?
function sites.plot(own, kind, builder)
  local least = math.huge
  return (plane.least(plots, function(plot)
    local cost = plane.distance(plot, builder) + plane.distance(plot, intel.home) / 2
    if cost < least and is_free(own, kind, plot) then
      least = cost
      return cost
    end
  end))
end

---The nearest metal spot that is free and safe, within some distance of home.
---@param own Census
---@param kind Kind
---@param builder Piece
---@param reach number
---@return Point?
function sites.spot(own, kind, builder, reach)
  local enemy = intel.enemy_start()
  return (plane.least(sites.spots, function(spot)
    local from_home = plane.distance(spot, intel.home)
    return from_home <= math.min(reach, plane.distance(spot, enemy) * 1.1)
      and is_free(own, kind, spot)
      and intel.near("strength", spot, SAFE_FROM_ENEMIES) == 0
      and plane.distance(spot, builder)
  end))
end

return sites
