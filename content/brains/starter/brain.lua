-- A whole player in one file. Once a second, it gives each idle unit something to do.
-- It names no unit type, so it plays with any ruleset.

local SECOND = 30 -- ticks
local ENERGY_FOR_A_METAL = 5
local BUILDERS = 2
local FACTORIES = 1
local REACH = 1300 -- how far from home builders go for metal

---@type Position
local home
---By the index of a metal spot, the builder that was last sent there.
---@type table<integer, Unit>
local sent_to = {}

-- What a type is for. Amounts are f32 values, which can be compared with plain numbers.

---@param kind UnitType
local function is_extractor(kind)
  return kind.extractsmetal > 0
end

---@param kind UnitType
local function is_power_plant(kind)
  return kind.bmcode == 0 and kind.energymake > 0
end

---@param kind UnitType
local function is_builder(kind)
  return kind.builder and kind.canmove
end

---@param kind UnitType
local function is_fighter(kind)
  return kind.canmove and kind.canattack and not kind.builder
end

---The first thing on a maker's list that passes the test.
---@param maker UnitType
---@param test fun(kind: UnitType): any
---@return UnitType?
local function product(maker, test)
  for _, kind in ipairs(game.build_list(maker)) do
    if test(kind) then
      return kind
    end
  end
end

---@param kind UnitType
local function is_factory(kind)
  return kind.bmcode == 0 and product(kind, is_builder) ~= nil
end

---@param test fun(kind: UnitType): any
---@return Unit[]
local function own(test)
  local found = {}
  for _, unit in ipairs(me:units()) do
    if test(unit.type) then
      found[#found + 1] = unit
    end
  end
  return found
end

-- The base.

---@param builder Unit
---@param kind UnitType?
local function build_at_home(builder, kind)
  if kind then
    local near = { x = home.x + brain.random(-200, 200), z = home.z + brain.random(-200, 200) }
    local _, _, site = brain.place(kind, near, 300)
    return site and builder:build(kind, site)
  end
end

---Takes the free metal spot nearest to the builder, within some distance of home.
---@param builder Unit
local function build_extractor(builder)
  local kind = product(builder.type, is_extractor)
  if not kind then
    return false
  end
  local reach = builder.type.commander and 300 or REACH
  local nearest
  for _, spot in ipairs(game.map:metal_spots()) do
    local rival = sent_to[spot.index]
    local free = brain.place(kind, spot, 0) and not (rival and rival.head_order == "build")
    if free and brain.distance(home, spot) < reach then
      if not nearest or brain.distance(builder, spot) < brain.distance(builder, nearest) then
        nearest = spot
      end
    end
  end
  if nearest then
    sent_to[nearest.index] = builder
    return builder:build(kind, nearest)
  end
end

---@param builder Unit
local function employ(builder)
  local factories = own(is_factory)
  if me.energy_produced < me.metal_produced * ENERGY_FOR_A_METAL then
    build_at_home(builder, product(builder.type, is_power_plant))
  elseif not build_extractor(builder) then
    if #factories < FACTORIES then
      build_at_home(builder, product(builder.type, is_factory))
    elseif me.metal > me.metal_storage / 2 then
      builder:help(factories[1])
    end
  end
end

---@param factory Unit
local function produce(factory)
  local kind = product(factory.type, #own(is_builder) < BUILDERS and is_builder or is_fighter)
  if kind then
    factory:queue(kind)
  end
end

-- The war.

---An enemy in sight, or else the place where one started.
---@return Position?
local function objective()
  local enemy = me.seen[1]
  if enemy then
    return enemy.position
  end
  for _, player in ipairs(me:players()) do
    if player.alive and not player.allied then
      return { x = player.start_x, z = player.start_z }
    end
  end
end

---@param wave Unit[]
local function attack(wave)
  local goal = objective()
  if goal then
    print(#wave .. " units attack")
    brain.group(wave):attack_move(goal)
  end
end

local function think()
  brain.section("base")
  local waiting = {}
  for _, unit in ipairs(me:units()) do
    if unit.finished and unit.idle then
      if is_builder(unit.type) then
        employ(unit)
      elseif is_factory(unit.type) then
        produce(unit)
      elseif is_fighter(unit.type) then
        waiting[#waiting + 1] = unit
      end
    end
  end

  brain.section("war")
  if #waiting >= me.options.wave then
    attack(waiting)
  end
end

---@type Hooks
local hooks = {}

function hooks.start(_, me)
  local player = me:players()[me.player + 1]
  home = { x = player.start_x, z = player.start_z }
  brain.every(SECOND, think)
end

return hooks
