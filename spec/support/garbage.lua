-- LuaJIT's compiler allocates, and so may leaving a trace that it made earlier.
local jit = rawget(_G, "jit")

--- How many kilobytes `job(step)` allocates in 50 steps, once 50 more have let it make room.
return function(job)
  local compiling = jit and jit.status()
  if compiling then
    jit.off()
    jit.flush()
  end
  collectgarbage("stop")
  local growth
  for _ = 1, 2 do
    local before = collectgarbage("count")
    for step = 1, 50 do
      job(step)
    end
    growth = collectgarbage("count") - before
  end
  collectgarbage("restart")
  if compiling then
    jit.on()
  end
  return growth
end
