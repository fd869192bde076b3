local entries = 0

---@type Hooks
local hooks = {}

function hooks.start()
  brain.every(300, function()
    entries = entries + 1
    assert(entries < 4, "out of ink")
    print("<b>entry</b> " .. entries)
  end)
end

return hooks
