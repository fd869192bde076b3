-- Classic has ten squads, each with a task on a timetable. Between their turns it sleeps.

local army = require("army")
local construction = require("construction")
local preferences = require("preferences")
local sites = require("sites")
local squads = require("squads")
local Turn = require("turn")

local SECOND = 30
local LONGEST_WAIT = 31 * SECOND

---A squad's line of the timetable.
---@class Duty
---@field name string For the profile and the report.
---@field task fun(turn: Turn)
---@field every integer Ticks from one turn to the next.
---@field jitter? integer A random number of ticks below this is added.

---@param turn Turn
local function run_defences(turn)
  -- @quirk Squad 5 can only be given the task of squad 1, which is of no use to a tower.
  if game.ai_rules.run_squad_five then
    construction.run_factories(turn, squads.DEFENCES)
  end
end

---In squad order, which is the order in which those that are due together run.
---@type Duty[]
local timetable = {
  { name = "sort", every = SECOND, task = squads.sort },
  { name = "structures", every = SECOND, task = construction.run_factories },
  { name = "land-strike", every = 10 * SECOND, task = function(turn) army.strike(turn, army.land) end },
  { name = "land-rally", every = 5 * SECOND, task = function(turn) army.rally(turn, army.land) end },
  { name = "construction", every = 3 * SECOND, task = construction.run_builders },
  { name = "defences", every = SECOND, task = run_defences },
  { name = "sea-strike", every = 10 * SECOND, task = function(turn) army.strike(turn, army.sea) end },
  { name = "sea-rally", every = 5 * SECOND, task = function(turn) army.rally(turn, army.sea) end },
  -- @quirk These two draw their next turn even while they have no members.
  { name = "air-raid", every = SECOND, jitter = 900, task = army.raid },
  { name = "siege", every = SECOND, jitter = 150, task = army.besiege },
}

---The tick of each duty's next turn.
---@type integer[]
local due = {}

local function play()
  local turn = Turn.new()
  for index, duty in ipairs(timetable) do
    if turn.tick >= due[index] then
      brain.section(duty.name)
      duty.task(turn)
      due[index] = turn.tick + duty.every + (duty.jitter and Turn.random(duty.jitter) or 0)
    end
  end
  brain.after(math.min(table.unpack(due)) - turn.tick, play)
end

---@type Hooks
local hooks = {}

function hooks.start(_, _, saved)
  preferences.read(me.difficulty)
  sites.lay_out()
  for index = 1, #timetable do
    -- The sort comes first, so that the tasks find its orders carried out. A restarted match may resume
    -- a little before or after the save.
    local first_turn = me.tick + (index == 1 and 1 or SECOND)
    due[index] = saved and math.min(saved.due[index], me.tick + LONGEST_WAIT) or first_turn
  end
  if saved then
    army.recall(saved.army)
  end
  play()
end

function hooks.save()
  return { due = due, army = army.memory() }
end

function hooks.report()
  local lines = {}
  for index, duty in ipairs(timetable) do
    local squad = index - 1
    lines[index] = ("squad %d, %s: %d units, next turn at tick %d"):format(
      squad, duty.name, me:squad_size(squad), due[index])
  end
  return table.concat(lines, "\n") .. "\n" .. preferences.describe()
end

return hooks
