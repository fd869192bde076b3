-- Geometry in the simulation's own integers. A squared distance needs more bits than a float or a `fixed` has,
-- and one rounded differently would pick another site.

---On the ground, in 65,536ths of a world unit.
---@class Point
---@field x integer
---@field z integer

local point = {}

local UNIT = 65536
local FULL_TURN = 65536

---@param count integer
---@return integer
function point.units(count)
  return count * UNIT
end

---@param count integer
---@return integer
function point.degrees(count)
  return count * FULL_TURN // 360
end

---Rounds towards zero, as the simulation does. Lua's `//` rounds down.
---@param dividend integer
---@param divisor integer Above zero.
---@return integer
function point.quotient(dividend, divisor)
  return dividend >= 0 and dividend // divisor or -(-dividend // divisor)
end

---@param place Position|Unit
---@return Point
function point.of(place)
  return { x = fixed(place.x):raw(), z = fixed(place.z):raw() }
end

---For the API's calls. These floats are exact.
---@param p Point
---@return Position
function point.position(p)
  return { x = p.x / UNIT, z = p.z / UNIT }
end

---@param a Point
---@param b Point
---@return integer
function point.squared_distance(a, b)
  local x, z = a.x - b.x, a.z - b.z
  return x * x + z * z
end

---@param a Point
---@param b Point
---@return integer
function point.distance(a, b)
  return geometry.planar_length((a.x - b.x) / UNIT, (a.z - b.z) / UNIT):raw()
end

---@param a Point
---@param b Point
---@param reach integer
---@return boolean
function point.within(a, b, reach)
  local x, z = a.x - b.x, a.z - b.z
  return x * x + z * z <= reach * reach
end

---@param points Point[]
---@param p Point
---@param reach integer
---@return boolean
function point.any_within(points, p, reach)
  for index = 1, #points do
    if point.within(points[index], p, reach) then
      return true
    end
  end
  return false
end

---@param from Point
---@param to Point
---@return integer heading
function point.direction(from, to)
  return geometry.direction((to.x - from.x) / UNIT, (to.z - from.z) / UNIT)
end

---@param from Point
---@param heading integer
---@param distance integer
---@return Point
function point.step(from, heading, distance)
  return {
    x = from.x + geometry.cosine_scaled(heading % FULL_TURN, fixed.raw(distance)):raw(),
    z = from.z + geometry.sine_scaled(heading % FULL_TURN, fixed.raw(distance)):raw(),
  }
end

---`to` itself, if it is no further off than `most`.
---@param from Point
---@param to Point
---@param most integer
---@return Point
function point.towards(from, to, most)
  if point.within(from, to, most) then
    return to
  end
  local distance = point.distance(from, to)
  return {
    x = from.x + point.quotient((to.x - from.x) * most, distance),
    z = from.z + point.quotient((to.z - from.z) * most, distance),
  }
end

---A new list. Those that are equally far keep their order.
---@param points Point[]
---@param from Point
---@return Point[]
function point.nearest_first(points, from)
  local order, distances = {}, {}
  for index, p in ipairs(points) do
    order[index], distances[index] = index, point.squared_distance(p, from)
  end
  table.sort(order, function(a, b)
    return distances[a] < distances[b] or (distances[a] == distances[b] and a < b)
  end)
  local sorted = {}
  for rank, index in ipairs(order) do
    sorted[rank] = points[index]
  end
  return sorted
end

---@type Point
point.MAP_SIZE = { x = point.units(game.map.world_width), z = point.units(game.map.world_height) }
---@type Point
point.MAP_CENTRE = { x = point.MAP_SIZE.x // 2, z = point.MAP_SIZE.z // 2 }

---@param p Point
---@return boolean
function point.is_on_map(p)
  return p.x >= 0 and p.z >= 0 and p.x < point.MAP_SIZE.x and p.z < point.MAP_SIZE.z
end

---@param p Point
---@return Point
function point.nearest_on_map(p)
  return {
    x = math.max(0, math.min(p.x, point.MAP_SIZE.x - 1)),
    z = math.max(0, math.min(p.z, point.MAP_SIZE.z - 1)),
  }
end

---@param class "ground"|"ship"
---@param from Point
---@param to Point
---@return boolean
function point.reachable(class, from, to)
  return game.map:reachable(point.position(from), point.position(to), class) == true
end

return point
