-- The ruleset's profile of weights and limits, and the weighted pick that uses it.

local kinds = require("kinds")
local Turn = require("turn")

local PLAIN_WEIGHT = 100
local MAX_WEIGHT = 100000
local MAX_CHANCE = 500000

local preferences = {}

---@type table<Kind, integer>
local weights = {}
---@type table<Kind, integer>
local limits = {}

---@return integer
local function count_computer_seats()
  local count = 0
  for _, player in ipairs(me:players()) do
    count = count + (player.computer and 1 or 0)
  end
  return count
end

---@param difficulty Difficulty
function preferences.read(difficulty)
  for _, kind in ipairs(kinds) do
    weights[kind], limits[kind] = PLAIN_WEIGHT, math.maxinteger
  end
  local profile = game.ai_profile:select(difficulty)
  local computer_seats = math.max(count_computer_seats(), 1)
  for _, line in ipairs(profile.weights) do
    local kind = kinds[units[line.name]:index()]
    local percent = math.floor(line.factor:tonumber() * PLAIN_WEIGHT + 0.5)
    -- @quirk The weight of a type that a mod adds is applied once for each computer seat.
    for _ = 1, kind.from_mod and computer_seats or 1 do
      weights[kind] = math.min(weights[kind] * percent // PLAIN_WEIGHT, MAX_WEIGHT)
    end
  end
  for _, line in ipairs(profile.limits) do
    limits[kinds[units[line.name]:index()]] = line.count
  end
end

---One of the choices that are under their limits, with a chance of its weight times its need. It draws once, or
---not at all if there is nothing to choose.
---@param census Census
---@param choices Kind[]
---@param need_of fun(kind: Kind): integer
---@return Kind?
function preferences.pick(census, choices, need_of)
  local total, running_totals = 0, {}
  for index, kind in ipairs(choices) do
    if weights[kind] > 0 and census:count(kind) < limits[kind] then
      total = total + math.min(weights[kind] * need_of(kind) // 10, MAX_CHANCE)
    end
    running_totals[index] = total
  end
  if total == 0 then
    return nil
  end
  local draw = Turn.random(total)
  for index, running_total in ipairs(running_totals) do
    if draw < running_total then
      return choices[index]
    end
  end
end

---A line for each type that the profile has changed.
---@return string
function preferences.describe()
  local lines = {}
  for _, kind in ipairs(kinds) do
    local limited = limits[kind] < math.maxinteger
    if limited or weights[kind] ~= PLAIN_WEIGHT then
      local limit = limited and ", limit " .. limits[kind] or ""
      table.insert(lines, ("%s: weight %d%%%s"):format(kind.name, weights[kind], limit))
    end
  end
  return table.concat(lines, "\n")
end

return preferences
