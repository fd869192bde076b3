-- Calls what the sandbox has in place of Lua's own libraries, and saves each kind of value.
local kept = { 1, 2.5, "three", nested = { true, false, [7] = -1 } }
local uses = {
  function() return ("a,b;(c(d)) 12"):gsub("(%w+)[,;]?", "%1%0", 3) end,
  function() return ("key = 10"):match("^(%a-)%s*=%s*()(%d+)$") end,
  function() return ("x (y (z)) END"):find("%b().*%f[%u][^a-z%s]", -12) end,
  function() for word in ("one two two"):gmatch("(%l+) %1", 2) do print(word) end end,
  function() return ("abc"):gsub(".", { a = "1", b = false }), ("abc"):gsub("", string.upper) end,
  function() return ("%5.2f %q %s %d"):format(1.5, "a", fixed(2), 3), ("ab"):rep(10, "-"), ("abc"):byte(1, 3) end,
  function() local list = { 5, 3, 8, 1 } table.sort(list, function(a, b) return a > b end) return list end,
  function() local list = { 1, 2, 3 } table.insert(list, 2, 9) return table.remove(list, 1) end,
  function() return table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ",", 1, 4), table.unpack({ 1 }, 1, 2) end,
  function() for key, value in pairs(kept) do print(key, value, next(kept, key)) end end,
  function() return tostring(setmetatable({}, { __index = kept })), tonumber("10", 16), select(2, 1, 2) end,
  function() return (fixed.parse("1.25") * 3 / fixed.raw(7) - fixed("2")):round(), fixed.max(1, 2.5):text() end,
  function() return (f32(0.1) * 3 / f32.from_bits(1065353216)):tofixed(), -f32(2) < 1 end,
  function() return geometry.direction(3, 4), geometry.length(1, 2, 3), geometry.scale(1, 2, 3, 4) end,
  function() return geometry.sine_scaled(16384, 100), math.random(1, 10), brain.random(10), utf8.char(233) end,
  function() brain.cancel(brain.after(5, print)) brain.every(1, print) brain.section("work") end,
}

return {
  start = function(_, _, saved) kept = saved or kept end,
  onTick = function()
    for _, use in ipairs(uses) do pcall(use) end
  end,
  save = function() return { kept, fixed(1), f32(2) } end,
}
