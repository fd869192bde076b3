-- What builders do. Each that is free goes down a list of jobs, and takes the first that is needed and possible.

local catalog = require "catalog"
local intel = require "intel"
local plane = require "plane"
local sites = require "sites"

local ENERGY_FOR_A_METAL = 5
local STOCK_LASTS = 20 -- seconds over which stored energy is counted as income
local BASE_RADIUS = 700
local EXTRACTORS_BEFORE_FACTORY = 2
local INCOME_FOR_A_FACTORY = 25
local INCOME_FOR_AN_AIRFIELD = 38
local LARGE_PRICE = 400
local POWER_PLANT_SECONDS = 12 -- of income that one may cost
local WRECK_REACH = 700
local DANGER_RADIUS = 550

---@alias Job fun(own: Census, builder: Piece): boolean?

---@param own Census
---@param builder Piece
---@param kind Kind?
---@param site Point?
---@return boolean
local function build(own, builder, kind, site)
  site = kind and (site or sites.plot(own, kind, builder))
  if not (kind and site and builder.unit:build(kind.record, site)) then
    return false
  end
  own:expect(kind, site)
  return true
end

---@param builder Piece
local function is_at_home(builder)
  return plane.distance(builder, intel.home) <= BASE_RADIUS
end

---@return number share of the store
local function metal_in_store()
  return (me.metal / me.metal_storage):tonumber()
end

---@type Job
local function finish_abandoned_frame(own, builder)
  local frame = plane.least(own.frames, function(frame)
    local distance = plane.distance(frame, builder)
    return not own.attended[frame.unit.id]
      and distance < BASE_RADIUS
      and intel.near("strength", frame, DANGER_RADIUS) == 0
      and distance
  end)
  if frame then
    own.attended[frame.unit.id] = true
    return builder.unit:repair(frame.unit)
  end
end

---@type Job
local function make_power(own, builder)
  local supply = own.energy + me.energy:tonumber() / STOCK_LASTS
  local short = supply < (own.metal + 4) * ENERGY_FOR_A_METAL
  local budget = math.max(own.metal * POWER_PLANT_SECONDS, LARGE_PRICE / 2)
  return short and is_at_home(builder) and build(own, builder, catalog.best(builder.kind, "power", budget))
end

---@type Job
local function open_first_factory(own, builder)
  return own:count("factory") == 0
    and own:count("extractor") >= EXTRACTORS_BEFORE_FACTORY
    and build(own, builder, catalog.best(builder.kind, "factory"))
end

---@type Job
local function take_metal(own, builder)
  local kind = catalog.best(builder.kind, "extractor")
  local reach = builder.kind.role == "commander" and BASE_RADIUS or math.huge
  local spot = kind and sites.spot(own, kind, builder, reach)
  return spot and build(own, builder, kind, spot)
end

---@type Job
local function open_airfield(own, builder)
  return me.options.air
    and own:count("airfield") == 0
    and me.metal_produced >= INCOME_FOR_AN_AIRFIELD
    and is_at_home(builder)
    and build(own, builder, catalog.best(builder.kind, "airfield"))
end

---A patrol intercepts only what a radar shows it.
---@type Job
local function raise_radar(own, builder)
  return own:count("radar") == 0
    and own:count("fighter") > 0
    and is_at_home(builder)
    and build(own, builder, catalog.best(builder.kind, "radar"))
end

---One large building finished soon is worth more than two half done.
---@type Job
local function help_with_large_frame(own, builder)
  local frame = plane.least(own.frames, function(frame)
    local distance = plane.distance(frame, builder)
    return frame.kind.price >= LARGE_PRICE and distance < BASE_RADIUS and distance
  end)
  return frame and builder.unit:repair(frame.unit)
end

---@type Job
local function add_factory(own, builder)
  local factories = own:count("factory")
  local idle_metal = metal_in_store() > 0.5 and factories == #own:of("factory")
  return (factories == 0 or idle_metal and factories < own.metal / INCOME_FOR_A_FACTORY)
    and build(own, builder, catalog.best(builder.kind, "factory"))
end

---@type Job
local function reclaim_wreck(_, builder)
  if builder.kind.role == "commander" or metal_in_store() > 0.7 then
    return false
  end
  local wreck = plane.least(game.map:wrecks(), function(wreck)
    local place = { x = wreck.x:tonumber(), z = wreck.z:tonumber() }
    local distance = plane.distance(place, builder)
    return distance < WRECK_REACH and intel.near("strength", place, DANGER_RADIUS) == 0 and distance
  end)
  return wreck and builder.unit:reclaim(wreck)
end

---@type Job
local function convert_spare_energy(own, builder)
  local kind = catalog.best(builder.kind, "converter")
  return kind and own.energy + kind.energy > own.metal * ENERGY_FOR_A_METAL * 1.2 and build(own, builder, kind)
end

---@type Job
local function help_factory(own, builder)
  if metal_in_store() < 0.1 then
    return builder.unit.idle or builder.unit:stop() -- With no metal to spend, help would only slow the other jobs.
  end
  local factory = plane.nearest(own:of("factory"), builder)
  return factory and (builder.unit.head_order == "help" or builder.unit:help(factory.unit))
end

local JOBS = {
  finish_abandoned_frame,
  make_power,
  open_first_factory,
  open_airfield,
  take_metal,
  help_with_large_frame,
  raise_radar,
  add_factory,
  reclaim_wreck,
  convert_spare_energy,
  help_factory,
}

---A builder runs from what it cannot beat: an engineer home, and the commander away.
---@param builder Piece
---@return boolean
local function flee(builder)
  local danger = intel.near("strength", builder, DANGER_RADIUS)
  local enemy = danger > builder.kind.strength and plane.nearest(intel.in_sight, builder)
  if not enemy then
    return false
  end
  return builder.unit:move(is_at_home(builder) and plane.towards(builder, enemy, -300) or intel.home)
end

---@param own Census
---@param builder Piece
local function employ(own, builder)
  local order = builder.unit.head_order
  if flee(builder) or order and order ~= "help" then
    return
  end
  for _, job in ipairs(JOBS) do
    if job(own, builder) then
      return
    end
  end
end

local economy = {}

---@param own Census
function economy.direct(own)
  for _, role in ipairs { "commander", "builder" } do
    for _, builder in ipairs(own:of(role)) do
      employ(own, builder)
    end
  end
end

return economy
