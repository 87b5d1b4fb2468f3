-- For the specs of LuaJIT's fast path: whether it is in use, and the C function behind each of its own.
local geom2d = require "geom2d"

local fast_path = {}

fast_path.in_use = debug.getinfo(geom2d.intersects, "S").what == "Lua"

local function place_of_slow(wrapper)
  for place = 1, debug.getinfo(wrapper, "S").what == "Lua" and debug.getinfo(wrapper, "u").nups or 0 do
    if debug.getupvalue(wrapper, place) == "slow" then
      return place
    end
  end
end

--- The C function that a function stands for, or nil if it is one itself.
function fast_path.slow(wrapper)
  local place = place_of_slow(wrapper)
  return place and select(2, debug.getupvalue(wrapper, place))
end

--- Runs `job`, and returns how many calls of a function it left to C. Traces hold that as a constant, so they go.
function fast_path.count_slow_calls(wrapper, job)
  local place, slow, count = place_of_slow(wrapper), fast_path.slow(wrapper), 0
  debug.setupvalue(wrapper, place, function(...)
    count = count + 1
    return slow(...)
  end)
  jit.flush()
  local ok, message = pcall(job)
  debug.setupvalue(wrapper, place, slow)
  jit.flush()
  assert(ok, message)
  return count
end

--- Pass it `describe`, and it is that where the fast path is in use, and otherwise does nothing.
function fast_path.only(describe)
  return fast_path.in_use and describe or function() end
end

return fast_path
