---@meta
-- Numbers and geometry, for the Lua language server. x runs east, z south and y up.

---A count of 65,536ths. `fixed(1) == 1` is false, but `<` and `<=` take a number on either side.
---@class fixed
---@operator add(fixed|number): fixed
---@operator sub(fixed|number): fixed
---@operator mul(fixed|number): fixed
---@operator div(fixed|number): fixed
---@operator unm: fixed
---@field raw fun(self: fixed): integer The count.
---@field text fun(self: fixed): string
---@field tonumber fun(self: fixed): number
---@field floor fun(self: fixed): integer
---@field ceil fun(self: fixed): integer
---@field round fun(self: fixed): integer

---@class FixedLibrary
---@overload fun(value: fixed|number|string): fixed
---@field raw fun(count: integer): fixed
---@field parse fun(text: string): fixed
---@field min fun(...: fixed|number): fixed
---@field max fun(...: fixed|number): fixed
fixed = {}

---A 32-bit float, as metal and energy are given. With a Lua float the result is a Lua float.
---@class f32
---@operator add(f32|number): f32
---@operator sub(f32|number): f32
---@operator mul(f32|number): f32
---@operator div(f32|number): f32
---@operator unm: f32
---@field tonumber fun(self: f32): number
---@field tofixed fun(self: f32): fixed
---@field bits fun(self: f32): integer
---@field isnan fun(self: f32): boolean

---@class F32Library
---@overload fun(value: f32|fixed|number): f32
---@field from_bits fun(bits: integer): f32
f32 = {}

---In world units.
---@alias Length fixed|number

---@class Position
---@field x Length
---@field y? Length
---@field z Length

---A position as the API returns it.
---@class ExactPosition: Position
---@field x fixed
---@field y fixed
---@field z fixed

---@alias Place Position|Unit|Contact

---The simulation's own arithmetic. A turn is 65,536: 0 is east, and 16,384 south.
---@class Geometry
---@field direction fun(x: Length, z: Length): integer
---@field planar_length fun(x: Length, z: Length): fixed
---@field length fun(x: Length, y: Length, z: Length): fixed
---@field scale fun(x: Length, y: Length, z: Length, factor: Length): fixed, fixed, fixed
---@field sine_scaled fun(heading: integer, magnitude: Length): fixed The step south.
---@field cosine_scaled fun(heading: integer, magnitude: Length): fixed The step east.
geometry = {}
