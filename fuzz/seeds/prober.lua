-- Calls the API at random, with odd arguments and with what earlier calls gave. The option `waves` seeds it.
local names = require "names"
local state = 1
local function below(bound)
  state = (state * 1103515245 + 12345) % 2147483648
  return state // 256 % bound + 1
end

local values = { 0, 1, -1, 700, 32767, 2147483647, -0.5, 1e30, 0 / 0, "tank", "solar", "hold", true, {},
                 { x = 700, z = 800 }, { x = -30000, z = 30000 }, { queued = true } }
local objects = {}

local function keep(worked, value)
  if not worked or value == nil then return end
  values[#values + 1] = value
  if type(value) == "table" and value[1] ~= nil then return keep(true, value[below(#value)]) end
  if type(value) == "table" or type(value) == "userdata" then objects[#objects + 1] = value end
end

local function argument()
  return values[below(below(2) == 1 and 17 or #values)]
end

local function probe(object, name)
  local member = object[name]
  if type(member) ~= "function" then return member end
  if below(4) == 1 then return member(argument(), argument(), argument()) end
  return member(object, table.unpack({ argument(), argument(), argument() }, 1, below(4) - 1))
end

return {
  onTick = function()
    if #objects == 0 then
      state = state + me.options.waves
      objects = { game, me, game.map, brain, units, weapons, me:units()[1], me:units()[2] }
    end
    for _ = 1, 4 do
      local object = objects[below(#objects)]
      for _, name in ipairs(names) do keep(pcall(probe, object, name)) end
    end
  end,
}
