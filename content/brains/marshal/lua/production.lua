-- What factories make: the first role on the list of which we have too few.

local catalog = require "catalog"
local intel = require "intel"

local QUEUE_LENGTH = 2 -- so that a factory never waits for our next thought
local LINE_FOR_A_SUPPORT = 4
local FIGHTERS = 1
local STRIKERS = 3

---@param own Census
---@return { role: Role, count: number }[]
local function wishes(own)
  local _, aircraft = intel.field_army()
  local line = own:count("line")
  return {
    { role = "builder", count = 3 },
    { role = "scout", count = 1 + line // 20 },
    { role = "builder", count = math.min(3 + line // 3, 6) },
    { role = "flak", count = math.min(aircraft, line // 6) },
    { role = "support", count = line // LINE_FOR_A_SUPPORT },
    { role = "line", count = math.huge },
    { role = "fighter", count = FIGHTERS },
    { role = "striker", count = STRIKERS + line // 20 },
    { role = "fighter", count = aircraft },
  }
end

---@param own Census
---@param factory Piece
local function supply(own, factory)
  for _, wish in ipairs(wishes(own)) do
    local kind = own:count(wish.role) < wish.count and catalog.best(factory.kind, wish.role)
    if kind and factory.unit:queue(kind.record) then
      own:expect(kind)
      return
    end
  end
end

local production = {}

---@param own Census
function production.direct(own)
  for _, role in ipairs { "factory", "airfield" } do
    for _, factory in ipairs(own:of(role)) do
      if #factory.unit.orders < QUEUE_LENGTH then
        supply(own, factory)
      end
    end
  end
end

return production
