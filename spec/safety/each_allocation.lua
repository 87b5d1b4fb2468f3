-- Makes every call while a finaliser changes what it was given, at one of its first allocations. Here each allocation
-- runs a whole collection, which frees what the change let go of. That needs a small heap, so a process of its own.
local awkward = require "spec.support.awkward"
local meddling = require "spec.support.meddling"

local scene, change, countdown, changes_made, finished = {}, nil, 0, 0, false

local function arm()
  awkward.finalised(function()
    countdown = countdown - 1
    if countdown == 0 then
      changes_made = changes_made + 1
      pcall(change, scene) -- the world may be locked
    end
    if not finished then
      arm()
    end
  end)
end

local function collect_at_each_allocation()
  if _VERSION < "Lua 5.4" then
    collectgarbage("setpause", 0)
    collectgarbage("setstepmul", _VERSION == "Lua 5.1" and 0 or 1e6)
  elseif _VERSION == "Lua 5.4" then
    collectgarbage("incremental", 4, 1000, 40)
  else
    collectgarbage("incremental")
    collectgarbage("param", "pause", 0)
    collectgarbage("param", "stepmul", 0)
  end
  collectgarbage()
end

local function attempt(name, call, allocation)
  meddling.reset(scene)
  countdown = allocation
  collectgarbage("restart")
  local ok, message = pcall(call, scene)
  countdown = 0
  collectgarbage("stop")
  assert(ok or message:find("bad argument") or message:find("bad self"), name .. ": " .. tostring(message))
  meddling.check_world(scene)
  return not ok and message
end

collect_at_each_allocation()
collectgarbage("stop")
arm()
for _, calls in ipairs { meddling.allocating_calls, meddling.filtered_calls } do
  for name, call in pairs(calls) do
    for _, changes in ipairs { meddling.shape_changes, meddling.world_changes } do
      for i = 1, #changes do
        change = changes[i]
        for allocation = 1, 3 do
          attempt(name, call, allocation)
        end
      end
    end
  end
end

-- A script may finalise geom2d's own objects, and so must never get one that a failed call left half made.
meddling.add_mesh(meddling.reset(scene))
getmetatable(scene.mesh).__gc = function(mesh) mesh:nearest(0, 0) end
getmetatable(scene.field).__gc = function(field) field:next(0, 0) end

local refusals = 0
for name, call in pairs(meddling.mesh_calls) do
  for _, mesh_change in ipairs(meddling.mesh_changes) do
    change = mesh_change
    for allocation = 1, 4 do
      meddling.add_mesh(meddling.reset(scene))
      local message = attempt(name, call, allocation)
      refusals = refusals + (message and message:find("a finaliser updated the mesh") and 1 or 0)
      meddling.check_mesh(scene)
    end
  end
end
assert(refusals > 0, "no finaliser ran in the middle of a call on a mesh")
finished = true
print(changes_made)
