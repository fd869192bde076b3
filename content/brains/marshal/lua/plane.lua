-- Points on the ground, in plain numbers: they are much cheaper to reckon with than `fixed` values.

---@class Point: Position
---@field x number
---@field z number

local MARGIN = 48

local plane = {}

---@param a Point
---@param b Point
---@return number
function plane.distance(a, b)
  local dx, dz = a.x - b.x, a.z - b.z
  return math.sqrt(dx * dx + dz * dz)
end

---The nearest point that is well inside the map.
---@param x number
---@param z number
---@return Point
function plane.on_map(x, z)
  return {
    x = math.max(MARGIN, math.min(x, game.map.world_width - MARGIN)),
    z = math.max(MARGIN, math.min(z, game.map.world_height - MARGIN)),
  }
end

---So far along the way from one point to another; if negative, so far the other way.
---@param from Point
---@param to Point
---@param length number
---@return Point
function plane.towards(from, to, length)
  local share = math.min(length / math.max(plane.distance(from, to), 1), 1)
  return plane.on_map(from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share)
end

---The item with the least cost, and that cost. An item without a cost is left out.
---@generic T
---@param items T[]
---@param cost_of fun(item: T): number|false|nil
---@return T?, number
function plane.least(items, cost_of)
  local best, least = nil, math.huge
  for _, item in ipairs(items) do
    local cost = cost_of(item)
    if cost and cost < least then
      best, least = item, cost
    end
  end
  return best, least
end

---@generic T: Point
---@param points T[]
---@param to Point
---@return T?, number distance
function plane.nearest(points, to)
  return plane.least(points, function(point)
    return plane.distance(point, to)
  end)
end

---@generic T: Point
---@param points T[]
---@param centre Point
---@param radius number
---@return T[]
function plane.within(points, centre, radius)
  local found = {}
  for _, point in ipairs(points) do
    if plane.distance(point, centre) <= radius then
      found[#found + 1] = point
    end
  end
  return found
end

return plane
