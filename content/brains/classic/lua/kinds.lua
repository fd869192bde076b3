-- What Classic wants to know of each unit type, by the type's index. It knows none by name.

---@class Kind
---@field index integer
---@field name string
---@field mobility Mobility
---@field structure boolean
---@field aircraft boolean
---@field armed boolean
---@field commander boolean
---@field captures boolean
---@field has_build_power boolean
---@field builder boolean It moves, and builds structures.
---@field factory boolean It stands, and builds units.
---@field builds Kind[]
---@field mine boolean It stands on a metal spot.
---@field plant boolean A structure that makes energy.
---@field floats boolean
---@field from_mod boolean
---@field metal_cost integer
---@field energy_made integer In thousandths a second.
---@field energy_used integer Likewise.

---@param rate f32
---@return integer
local function thousandths(rate)
  return math.floor(rate:tonumber() * 1000 + 0.5)
end

---@type Kind[]
local kinds = {}

for index, record in ipairs(units) do
  local structure = record.bmcode == 0
  kinds[index] = {
    index = index,
    name = record.unitname,
    mobility = record.mobility,
    structure = structure,
    aircraft = record.canfly,
    armed = record.canattack,
    commander = record.commander,
    captures = record.cancapture,
    has_build_power = record.builder,
    builder = record.builder and not structure,
    factory = structure and #game.build_list(record) > 0,
    builds = {},
    mine = record.on_metal_spot,
    plant = structure and thousandths(record.energymake) > 0,
    floats = record.minwaterdepth > 0,
    from_mod = record.added_by_mod,
    metal_cost = math.floor(record.buildcostmetal:tonumber()),
    energy_made = thousandths(record.energymake),
    energy_used = thousandths(record.energyuse),
  }
end

for index, kind in ipairs(kinds) do
  for place, record in ipairs(game.build_list(index)) do
    kind.builds[place] = kinds[record:index()]
  end
end

return kinds
