-- What each type is for, judged by its figures alone.

local plane = require "plane"

---@alias Role
---| "commander"
---| "builder"
---| "factory"
---| "airfield"
---| "extractor"
---| "power"
---| "converter" # makes metal of energy
---| "radar"
---| "line" # fights at close range
---| "support" # outranges the line, and needs its eyes
---| "flak"
---| "scout"
---| "fighter" # an aircraft against aircraft
---| "striker" # an aircraft against the ground
---| "other"

---@class Kind
---@field record UnitType
---@field index integer
---@field role Role
---@field structure boolean
---@field flies boolean
---@field price number in metal, with energy at what it costs to make
---@field metal number made in a second
---@field energy number made in a second, less what is used
---@field range number against the ground
---@field firepower number damage to the ground in a second
---@field anti_air number damage to aircraft in a second
---@field strength number on the ground; it adds up over an army
---@field products Kind[]

local SECOND = 30 -- ticks
local METAL_FOR_AN_ENERGY = 0.05
local LINE_RANGE = 300
local SUPPORT_RANGE = 500
local SCOUT_SPEED = 100

local catalog = {}

---By type index.
---@type Kind[]
catalog.kinds = {}

---@param weapon Weapon
---@return number
local function damage_in_a_second(weapon)
  local burst = math.max(weapon.burst, 1)
  local pause = burst > 1 and weapon.burstpause or weapon.reloadtime
  return weapon:damage() * burst * SECOND / math.max((burst - 1) * weapon.reloadtime + pause, 1)
end

---A unit fires one weapon at a time, so only its best counts.
---@param kind Kind
local function rate_weapons(kind)
  for slot = 1, 5 do
    local weapon = weapons[kind.record["weapon" .. slot] or ""]
    local damage = weapon and damage_in_a_second(weapon)
    if weapon and weapon.hits_ground and damage > kind.firepower then
      kind.firepower, kind.range = damage, weapon.range
    end
    if weapon and weapon.hits_air then
      kind.anti_air = math.max(kind.anti_air, damage)
    end
  end
  -- By Lanchester's square law, armies whose sums of this root are equal are a match.
  kind.strength = math.sqrt(kind.record.maxdamage * kind.firepower * kind.range / LINE_RANGE)
end

---@param kind Kind
---@return boolean
local function is_interceptor(kind)
  for slot = 1, 5 do
    local weapon = weapons[kind.record["weapon" .. slot] or ""]
    if weapon and weapon.toairweapon then
      return true
    end
  end
  return false
end

---@param kind Kind
---@return Role
local function role_of_structure(kind)
  local record = kind.record
  local products = game.build_list(record)
  if record.minwaterdepth > 0 then
    return "other"
  elseif products[1] then
    return products[1].canfly and "airfield" or "factory"
  elseif record.extractsmetal > 0 then
    return "extractor"
  elseif record.makesmetal > 0 then
    return "converter"
  elseif kind.energy > 0 then
    return "power"
  end
  return record.radardistance > 0 and "radar" or "other"
end

---@param kind Kind
---@return Role
local function role_of_mobile(kind)
  local record = kind.record
  if record.commander then
    return "commander"
  elseif kind.flies then
    return is_interceptor(kind) and "fighter" or kind.firepower > 0 and "striker" or "other"
  elseif record.mobility ~= "ground" then
    return "other"
  elseif record.builder then
    return "builder"
  elseif record.maxvelocity * SECOND >= SCOUT_SPEED then
    return "scout"
  elseif kind.firepower > 0 then
    return kind.range < SUPPORT_RANGE and "line" or "support"
  end
  return kind.anti_air > 0 and "flak" or "other"
end

function catalog.study()
  for index, record in ipairs(units) do
    local kind = {
      record = record,
      index = index,
      structure = record.bmcode == 0,
      flies = record.canfly,
      price = record.buildcostmetal:tonumber() + record.buildcostenergy * METAL_FOR_AN_ENERGY,
      metal = (record.extractsmetal + record.makesmetal):tonumber(),
      energy = (record.energymake - record.energyuse):tonumber(),
      range = 0,
      firepower = 0,
      anti_air = 0,
      products = {},
    }
    rate_weapons(kind)
    kind.role = kind.structure and role_of_structure(kind) or role_of_mobile(kind)
    catalog.kinds[index] = kind
  end
  for _, kind in ipairs(catalog.kinds) do
    for place, record in ipairs(game.build_list(kind.record)) do
      kind.products[place] = catalog.kinds[record:index()]
    end
  end
end

---@param role Role
---@return boolean
function catalog.has(role)
  for _, kind in ipairs(catalog.kinds) do
    if kind.role == role then
      return true
    end
  end
  return false
end

---What a type gives in its role; for most, only the price matters.
---@type table<Role, fun(kind: Kind): number>
local merit = {
  line = function(kind)
    return kind.strength
  end,
  support = function(kind)
    return kind.strength
  end,
  flak = function(kind)
    return math.sqrt(kind.record.maxdamage * kind.anti_air)
  end,
  power = function(kind)
    return kind.energy
  end,
  factory = function(kind)
    return catalog.best(kind, "builder") and catalog.best(kind, "line") and 1 or 0
  end,
}

---The best buy for a role among what a maker offers.
---@param maker Kind
---@param role Role
---@param budget? number
---@return Kind?
function catalog.best(maker, role, budget)
  return (plane.least(maker.products, function(kind)
    if kind.role == role and kind.price <= (budget or math.huge) then
      return kind.price / (merit[role] and merit[role](kind) or 1)
    end
  end))
end

return catalog
