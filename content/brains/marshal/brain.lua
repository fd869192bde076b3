-- Marshal takes the metal early, keeps one army together, and fights when that is the stronger.
--
--   catalog     what each type is for, judged by its figures
--   census      what we have
--   intel       what we have seen of the enemy
--   economy     what builders do, and `sites` where
--   production  what factories make
--   army        where the army goes, and `tactics` whom it shoots
--   scouts, air the units that work alone
--
-- Nearly everything is read afresh from the match, so there is little to save.

local air = require "air"
local army = require "army"
local catalog = require "catalog"
local census = require "census"
local economy = require "economy"
local intel = require "intel"
local production = require "production"
local scouts = require "scouts"
local sites = require "sites"

local THINK_EVERY = 15 -- ticks

local function think()
  brain.section("census")
  local own = census.take()
  brain.section("intel")
  intel.look()
  brain.section("economy")
  economy.direct(own)
  brain.section("production")
  production.direct(own)
  brain.section("army")
  army.direct(own)
  brain.section("scouts")
  scouts.direct(own)
  brain.section("air")
  air.direct(own)
end

---@type Hooks
local hooks = {}

function hooks.fits()
  catalog.study()
  return catalog.has("builder") and catalog.has("line") or "it needs builders and ground forces"
end

function hooks.start(_, _, saved)
  intel.start(saved and saved.intel)
  sites.start()
  army.start(saved and saved.army)
  brain.after(1, think)
  brain.every(THINK_EVERY, think)
end

function hooks.onUnitDestroyed(unit)
  intel.forget(unit)
end

function hooks.save()
  return { intel = intel.save(), army = army.save() }
end

function hooks.report()
  return ("%s; %s"):format(army.report(), air.report())
end

return hooks
