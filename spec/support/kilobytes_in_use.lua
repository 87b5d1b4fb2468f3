-- LuaJIT's traces take memory, and keep alive what they refer to. It makes them at random times.
local jit = rawget(_G, "jit")

--- How much memory the live values hold.
return function()
  if jit then
    jit.flush()
  end
  for _ = 1, 3 do -- a finaliser or a weak table may keep a value for one more cycle
    collectgarbage()
  end
  return collectgarbage("count")
end
