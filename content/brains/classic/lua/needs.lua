-- How much each type is needed now. The profile's weight multiplies the answer.

local point = require("point")

local needs = { NONE = 0, SLIGHT = 1, SOME = 4, PLAIN = 10, STRONG = 60, URGENT = 400 }

-- Nothing is begun that the stock and so many seconds of income would not pay for.
local SECONDS_OF_CREDIT = 45
-- A factory eats about this much metal a second, and about this much energy with each unit of metal.
local METAL_PER_FACTORY = 12
local ENERGY_PER_METAL = 6

---The economy in whole units, with rates for a second.
---@class Situation
---@field census Census
---@field metal_income integer
---@field energy_income integer
---@field spare_energy integer Once all that is planned stands, and all the metal is spent.
---@field credit integer The dearest thing that it can afford.
---@field rich boolean
---@field short_of_energy boolean
---@field flush_with_energy boolean

---@param amount f32
---@return integer
local function whole(amount)
  local number = amount:tonumber()
  return number >= 0 and math.floor(number) or math.ceil(number)
end

---@param census Census
---@return Situation
function needs.assess(census)
  local metal, metal_income = whole(me.metal), whole(me.metal_produced)
  local energy, energy_income = whole(me.energy), whole(me.energy_produced)
  local energy_storage = whole(me.energy_storage)
  return {
    census = census,
    metal_income = metal_income,
    energy_income = energy_income,
    spare_energy = energy_income + census:energy_to_come() - metal_income * ENERGY_PER_METAL,
    credit = metal + metal_income * SECONDS_OF_CREDIT,
    rich = metal > whole(me.metal_storage) // 2,
    short_of_energy = energy < energy_storage // 3 or census.plants == 0,
    flush_with_energy = energy > energy_storage * 3 // 4,
  }
end

---@param factory Kind
---@return boolean
local function makes_builders(factory)
  for _, product in ipairs(factory.builds) do
    if product.builder then
      return true
    end
  end
  return false
end

---@param now Situation
---@param kind Kind
---@return integer
local function of_factory(now, kind)
  local census = now.census
  if census.factories > 0 then
    local factories_fed = now.metal_income // METAL_PER_FACTORY + (now.rich and 1 or 0)
    return not now.short_of_energy and census.factories < factories_fed and needs.STRONG or needs.NONE
  end
  -- The first must be one that makes more builders, once there is an income to run it.
  if not makes_builders(kind) or census.plants < 2 then
    return needs.NONE
  end
  return census.mines >= 3 and needs.URGENT or needs.SLIGHT
end

---@param now Situation
---@param kind Kind
---@return integer
local function of_power(now, kind)
  if kind.metal_cost > now.credit then
    return needs.NONE
  elseif now.spare_energy < 0 or now.census.plants < 2 then
    return now.short_of_energy and needs.URGENT or needs.STRONG
  end
  local little_to_spare = now.spare_energy < point.quotient(now.energy_income, 2)
  return now.census.factories > 0 and little_to_spare and needs.SOME or needs.NONE
end

---@param now Situation
---@param kind Kind
---@return integer
function needs.of_structure(now, kind)
  if kind.energy_made > 0 then
    return of_power(now, kind)
  elseif kind.mine then
    return needs.STRONG
  elseif kind.factory then
    return of_factory(now, kind)
  elseif now.census.factories == 0 or kind.metal_cost > now.credit or now.short_of_energy then
    return needs.NONE
  elseif kind.energy_used > 0 then
    -- @quirk Whatever uses energy is taken for a metal maker.
    local can_be_powered = now.flush_with_energy and now.spare_energy * 1000 >= kind.energy_used
    return can_be_powered and not now.rich and needs.STRONG or needs.NONE
  end
  return now.rich and needs.SOME or needs.SLIGHT
end

---@param now Situation
---@param kind Kind
---@return integer
function needs.of_unit(now, kind)
  if kind.builder then
    return now.census.builders < 4 and needs.URGENT or needs.PLAIN
  end
  return kind.metal_cost <= now.credit and needs.PLAIN or needs.SLIGHT
end

return needs
