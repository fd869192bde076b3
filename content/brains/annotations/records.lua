---@meta
-- The ruleset's unit types and weapons, for the Lua language server.

---@alias Mobility "structure"|"ground"|"ship"|"train"|"plane"|"helicopter"
---A record, a name in any letter case, or an index.
---@alias AnyType UnitType|string|integer

---Read-only. An unknown key reads nil.
---@class Record
---@field get fun(self: Record, key: string): any
---@field fixed fun(self: Record, key: string): fixed?
---@field keys fun(self: Record): string[]
---@field index fun(self: Record): integer

---@class UnitType: Record
---@field unitname string Its key in the ruleset.
---@field name string What players see.
---@field category string[]
---@field commander boolean
---@field builder boolean Factories too.
---@field bmcode 0|1 0 for a structure.
---@field canmove boolean
---@field canpatrol boolean
---@field canguard boolean
---@field canattack boolean
---@field canfly boolean
---@field cancapture boolean
---@field canreclamate boolean
---@field canload boolean
---@field isairbase boolean
---@field transportcapacity integer
---@field movementclass? "ground"|"ship"
---@field minwaterdepth integer Above 0 if it needs water.
---@field footprintx integer In cells of 16 world units.
---@field footprintz integer
---@field maxdamage integer
---@field maxvelocity fixed World units a tick.
---@field turnrate integer A tick.
---@field cruisealt integer
---@field sightdistance integer
---@field radardistance integer
---@field buildcostmetal f32
---@field buildcostenergy f32
---@field buildtime integer Divided by a builder's `workertime`, it gives seconds.
---@field workertime integer
---@field builddistance integer
---@field extractsmetal f32 A second, on a metal spot.
---@field makesmetal f32 A second, out of energy.
---@field metalmake f32 A second, for nothing.
---@field energymake f32 A second.
---@field energyuse f32 A second.
---@field metalstorage f32
---@field energystorage f32
---@field weapon1? string A key of `weapons`.
---@field weapon2? string
---@field weapon3? string
---@field weapon4? string Muster only.
---@field weapon5? string Muster only.
---@field mobility Mobility Muster only.
---@field on_metal_spot boolean Muster only.
---@field added_by_mod boolean Muster only.

---@class Weapon: Record
---@field id integer
---@field name string
---@field range integer
---@field reloadtime integer Ticks between the shots of a burst.
---@field burst integer
---@field areaofeffect integer A diameter.
---@field weaponvelocity fixed World units a tick.
---@field ballistic boolean
---@field dropped boolean
---@field guidance boolean
---@field toairweapon boolean It hits aircraft and nothing else.
---@field damage fun(self: Weapon, against?: AnyType): integer
---@field minrange integer Muster only.
---@field burstpause integer Muster only. In ticks.
---@field hits_air boolean Muster only.
---@field hits_ground boolean Muster only.
---@field ammunition integer Muster only. 0 for an endless supply.

---By index from 1, or by name. `for type in units:each() do` walks them too.
---@class UnitTypes
---@field [integer|string] UnitType
---@field each fun(self: UnitTypes, visit?: fun(type: UnitType)): fun(): UnitType?
units = {}

---By id from 0, or by name.
---@class Weapons
---@field [integer|string] Weapon
---@field each fun(self: Weapons, visit?: fun(weapon: Weapon)): fun(): Weapon?
weapons = {}

---Empty.
---@type table<integer|string, Record>
features = {}
