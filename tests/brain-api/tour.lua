-- Reads every name of the API in the scene of api_test.cpp, against values worked out from its round figures.

local function same(actual, expected)
  if type(actual) == "userdata" and type(expected) == "number" then actual = actual:tonumber() end
  if actual ~= expected then error(("%s, not %s"):format(tostring(actual), tostring(expected)), 2) end
end

local function fields(object, expected)
  for key, value in pairs(expected) do
    local ok, fault = pcall(same, object[key], value)
    if not ok then error(key .. ": " .. fault, 2) end
  end
end

local function raises(words, call, ...)
  local ok, fault = pcall(call, ...)
  if ok or not fault:find(words, 1, true) then error(("'%s' lacks '%s'"):format(tostring(fault), words), 2) end
end

local function own(name)
  for _, unit in ipairs(me:units()) do
    if unit.type_name == name then return unit end
  end
end

local function tour_records()
  fields(units.tank, {
    unitname = "tank", name = "Tank", commander = false, builder = false, bmcode = 1, canmove = true, canpatrol = true,
    canguard = true, canattack = true, canfly = false, cancapture = false, canreclamate = false, canload = false,
    isairbase = false, transportcapacity = 0, movementclass = "ground", minwaterdepth = 0, footprintx = 1,
    footprintz = 1, maxdamage = 1000, maxvelocity = 2, turnrate = 1092, cruisealt = 0, sightdistance = 320,
    buildcostmetal = 100, buildcostenergy = 200, buildtime = 10, weapon1 = "cannon", weapon2 = "howitzer",
    weapon3 = "bomb", weapon4 = "missile", weapon5 = "flak", mobility = "ground", added_by_mod = false,
  })
  fields(units.COMMANDER, { commander = true, workertime = 1, builddistance = 64, cancapture = true, metalmake = 2 })
  fields(units.extractor, { bmcode = 0, extractsmetal = 3, on_metal_spot = true, footprintx = 2, metalmake = 0 })
  fields(units.pad, { makesmetal = 1, energyuse = 60, energymake = 0, metalstorage = 5, energystorage = 6 })
  fields(units.radar, { radardistance = 853 })
  fields(units.ship, { minwaterdepth = 8, movementclass = "ship" })
  same(units.tank.category[1], "armour")
  same(units.tank.yardmap, nil)
  same(units.dragon, nil)
  same(units[units.tank:index()], units.tank)
  same(units.tank:get("MaxDamage"), 1000)
  same(units.tank:fixed("buildcostmetal"):raw(), 100 * 65536)
  same(units.tank:keys()[1], "unitname")
  local count = 0
  units:each(function() count = count + 1 end)
  for _ in units:each() do count = count + 1 end
  for _ in pairs(units) do count = count + 1 end
  same(count, 3 * #units)
  fields(weapons[0], {
    id = 0, name = "cannon", range = 200, minrange = 0, reloadtime = 30, burst = 1, burstpause = 30, areaofeffect = 0,
    weaponvelocity = 20, ballistic = true, dropped = false, guidance = false, toairweapon = false, hits_air = false,
    hits_ground = true, ammunition = 0,
  })
  same(weapons.Cannon:damage(), 100)
  same(weapons.flak:damage(units.plane), 10)
  same(weapons:each()(), weapons.cannon)
  same(#features, 0)
  raises("damage expects a weapon", units.tank.damage, units.tank)
  raises("a record cannot be assigned", function() units.tank.maxdamage = 1 end)
  raises("a collection cannot be assigned", function() units.tank = nil end)
end

local function tour_game()
  fields(game, {
    base = "frontline", engine = "0.8.7", mode = "skirmish", starts = "fixed", difficulty = "hard", in_match = true,
    build_list_cap = #units, downloadables_allowed = true, unit_limit = 1000,
  })
  fields(game.mod, { id = "round", name = "round" })
  assert(tonumber(game.mod.version))
  same(game.mod.sides[1].commander, "commander")
  same(#game.expansions + #game.mutators + #game.mod.hacks + #game.mod.limits, 0)
  same(game:has_expansion("any"), false)
  same(game:hack("any"), nil)
  same(game.build_list("factory")[1], units.tank)
  raises("build_list: unknown unit type dragon", game.build_list, "dragon")
  raises("game is read-only", function() game.mode = "campaign" end)
  fields(game.ai_rules, {
    wave_size = 9, large_wing = 0, hold_tick = 0, withhold_builders = 0, run_squad_five = false,
    baseless_wing_to_edge = false,
  })

  local profile = game.ai_profile
  same(game.ai_profiles()[1], profile)
  fields(profile, { name = "round", path = "rules/round.yaml", too_large = false })
  same(profile.text, "plan any\nweight tank 0.25\nweight dummy 0.25\nplan easy\nlimit tank 3\n")
  fields(profile.lines[4], { number = 4, command = "plan", any = false, easy = true, medium = false, hard = false })
  fields(profile:select("hard").weights[2], { name = "dummy", unit = true, factor = 0.25 })
  same(#profile:select("hard").limits, 0)
  same(profile:select("easy").limits[1].count, 3)
  same(profile.lines[5].words[3], "3")
  raises("select expects easy, medium or hard", profile.select, profile, "any")

  same(#game.units:list(1), 3)
  local count = 0
  game.units:each(function() count = count + 1 end)
  same(count, #game.units:list())
end

local function tour_map()
  local map, west, east = game.map, { x = 808, z = 104 }, { x = 1500, z = 104 }
  fields(map, {
    name = "plain", width = 128, world_width = 2048, world_height = 2048, sea_level = 0, tide = 0, wind_min = 0,
    wind_max = 0, surface_metal = 0,
  })
  same(map:wind(), 0)
  same(map:height(), 128)
  same(map:height(3, 3), 20)
  same(map:height(128, 3), nil)
  same(select(2, map:heights(62, 3)), -30)
  same(map:ground(1000, 50), -30)
  same(map:ground(-1, 50), -1)
  fields(map:metal_spots()[1], { index = 2, x = 704, z = 96, cx = 44, cz = 6 })
  same(map:metal(44, 6), 255)
  same(map:metal_feature(45, 6), false)
  same(#map:geo_spots(), 0)
  fields(map:starts()[2], { index = 2, x = 40, z = 8, cx = 2, cz = 0 })
  fields(map:classes()[2], { name = "ship", handle = 2, footprint_x = 1 })
  same(map:passable("GROUND", 3, 3), 3)
  same(map:passable(2, 3, 3), 0)
  same(select(2, map:anchor(units.tank, west)), 6)
  raises("unknown movement class: plane", map.passable, map, units.plane, 3, 3)
  same(map:reachable(west, own("tank"), "tank"), true)
  same(map:reachable(west, east, units.tank), false)
  same(map:reachable(west, east, units.plane), true)
  same(map:route(west, east, "ground"), nil)
  fields(map:route(west, east, units.plane), { length = 692, cells = 0 })
  local route = map:route(west, { x = 808 - 160, z = 104 + 48 }, "ground", { points = true })
  fields(route, { length = 7 * 16 + 3 * 22, cells = 11 })
  same(#route.points, 3)
  fields(map:wrecks()[1], { name = "dummy", x = 600, z = 600, metal = 50 })
end

local function tour_me()
  fields(me, {
    player = 0, level = "keen", difficulty = "hard", name = "Red", side = 0, side_name = "Frontline", team = 0,
    color = 0, tick = 128, seen_tick = 128, radar_tick = 128, full_awareness = true, handed_over = true,
    refused_assignments = 0, builds_held_until = 0, metal_storage = 2000, energy_storage = 2000, metal_produced = 2,
    energy_produced = 0, metal_requested = 10, energy_requested = 20, metal_spent = 10, energy_spent = 20,
    metal_surplus = -8.0, energy_surplus = -20.0,
  })
  assert(me.metal < 1000 and me.energy < me.metal)
  same(me.options.bold, true)
  same(me:allied(1), false)
  same(me:allies()[1], 2)
  fields(me:players()[2], {
    player = 1, name = "Blue", side = 0, team = 1, allied = false, computer = false, alive = true, start = 2,
    start_x = 40, start_z = 8,
  })
  same(me:players()[3].allies[1], 0)
  same(me:unit_count(), 5)
  same(me:unit_count_of("ARMOUR"), 1)
  same(me:unit_count_of(units.plane), 0)
  same(me:unit_count_of("dragons"), nil)
  assert(me:assign(own("tank"), 4) and not me:assign(me.seen[1], 4))
  same(me:squad(4)[1], me:squad_member(4, 1))
  same(me:squad_size(4), 1)
  same(me.refused_assignments, 1)

  same(#me.seen, 1)
  same(me:seen_raw()[1].slot, me.seen[1].slot)
  same(me:nearest_enemy(2000, 2000).type_name, "plane")
  assert(me:sees(500, 500) and not me:sees(2000, 2000))
  assert(me:sees_unit(me.seen[1]) and not me:sees_unit(me:nearest_enemy(2000, 2000)))
  fields(me.sight, { width = 64, height = 64, cell_size = 32 })
  assert(me.sight:at(me.sight:cell_of(500, 500)) and me.explored.at(15, 15) and not me.explored:at(-1, 99))
  fields(me.radar[1], { current = true, radar = true, sonar = false, x = 1200, z = 900 })
  same(me.radar[1].position.y, me.radar[1].y)
end

local function tour_units()
  local tank, enemy, commander = own("tank"), me.seen[1], own("commander")
  fields(tank, {
    alive = true, owner = 0, type = units.tank, type_index = 2, type_name = "tank", x = 500, y = 20, z = 500,
    heading = 16384, health = 1000, health_percent = 100, max_health = 1000, build_remaining = 0, finished = true,
    building = false, airborne = false, carried = false, armed = true, selectable = true, live = true, dying = false,
    active = true, cloaked = false, mobile = true, squad = 4, move_order = "manoeuvre", fire_order = "hold",
    has_background_order = false, idle = true,
  })
  assert(tank.id ~= enemy.id and tank.carrier == nil and tank.head_order == nil and tank.position.x == tank.x)
  assert(enemy.health == 1000 and enemy.orders == nil and enemy.squad == nil and enemy:reaches(tank) == nil)
  assert(tank:reaches({ x = 700, z = 500 }) and not tank:reaches({ x = 701, z = 500 }) and tank:reaches(enemy, 2))
  same(commander.head_order, "repair")
  same(commander.orders[1].target, own("tower"))
  fields(commander.orders[2], { kind = "build", x = 304, y = 20, z = 704, parameter_1 = 9, parameter_2 = 0 })
  assert(own("tower").build_remaining > 0 and own("tower").build_remaining < 1)
  raises("a unit is read-only", function() tank.health = 5 end)
end

local function tour_brain()
  local tank = own("tank")
  same(brain.distance(tank, { x = 530, z = fixed(540) }), 50)
  same(brain.direction(tank, { x = 500, z = 900 }), 16384)
  assert(brain.site("factory", 10, 10) and not brain.site("factory", 62, 10, 0, "yard"))
  assert(brain.site("extractor", 44, 6) and not brain.site("extractor", 10, 10) and not brain.site("tower", 1e9, -1e9))
  local cx, cz, centre = brain.place("extractor", { x = 690, z = 110 }, 0)
  assert(cx == 43 and cz == 5)
  fields(centre, { x = 704, z = 96 })
  cx, cz = brain.place("radar", own("radar"), 64)
  assert(cx == 47 and cz == 53, "the north-west corner of the second ring")
  same(brain.place("radar", own("radar"), 16), nil)
  raises("site expects a cell", brain.site, "tower", 1.5, 1)
  raises("place expects a radius", brain.place, "tower", tank, "far")

  same(select(2, brain.say(" ")), "empty")
  same(select(2, brain.say("+cheat")), "command")
  same(select(2, brain.say("hello", 9)), "no_target")
  same(brain.say("hello", "allies"), true)
  same(select(2, brain.say("again")), "too_soon")
  fields(brain.order_counts(), {
    given = 1, not_own = 1, dead = 0, not_seen = 0, not_buildable = 0, over_limit = 0, by_engine = 0,
  })
  same(brain.setup_random(1 << 30), brain.shared_random(1 << 30))
  same(#brain.group(me:units()), 5)
  assert(brain.cancel(brain.after(1, error)) and brain.random(1) == 1 and brain.float_heap_order({ 5, 2 })[1] == 2)
  brain.section("tour")
end

function hooks.start()
  for _, tour in ipairs({ tour_records, tour_game, tour_map, tour_me, tour_units, tour_brain }) do
    tour()
  end
  print("toured")
end
