-- Fails each allocation in turn, through every feature. Each failure must be a memory error that
-- leaks nothing and changes nothing, after which the same call gives the right answer.
local cases = require "spec.hosts.features"
local geom2d = require "geom2d"
local run = require "allocator"
local text = require "spec.hosts.text"

local unpack = table.unpack or unpack

if jit then
  jit.off() -- LuaJIT itself crashes when memory runs out inside compiled Lua
end

-- Lua answers one refusal with an emergency collection and asks again, from 5.2 on. So it takes two
-- to get an error and then memory again.
local REFUSALS = { 1, 2, math.huge }

-- Before 5.4, C code can raise the text of a memory error but not its status.
local HAS_STATUS = _VERSION >= "Lua 5.4"

local LINE = geom2d.line(0, 2, 1, 2)

-- What can be seen of a shape, a mesh, a field or a world, its index included.
local function state_of(object)
  if geom2d.type(object) == "navmesh" then
    return text(object:shape(), object:nearest(0, 2))
  elseif geom2d.type(object) == "field" then
    return text(object:next(60, 40))
  elseif geom2d.type(object) ~= "world" then
    return text(object, LINE:distance(object))
  end
  local items, bounds = object:items(), 0
  for i, item in ipairs(items) do
    local x1, y1, x2, y2 = object:shape(item):bounds()
    bounds = bounds + i * (x1 + 3 * y1 + 5 * x2 + 7 * y2)
  end
  return text(#object, bounds, table.concat(items, " "), table.concat(object:query(LINE, 1), " "),
    table.concat(object:pairs(), " "))
end

local function states_of(objects)
  local states = {}
  for i, object in ipairs(objects) do
    states[i] = state_of(object)
  end
  return table.concat(states, "\n")
end

-- Returns a function that goes on with a case from the step where it stopped, and its progress.
-- It allocates nothing itself, so every failure falls inside a step.
local function start(case)
  local progress = { objects = case.make(), done = 0, results = {} }
  local r = progress.results
  for i = 1, 12 do
    r[i] = false
  end
  return function(last)
    for step = progress.done + 1, last or case.steps do
      r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8], r[9], r[10], r[11], r[12] =
        case.act(step, unpack(progress.objects))
      progress.done = step
    end
  end, progress
end

local function state_after(case, steps)
  local go_on, progress = start(case)
  go_on(steps)
  return states_of(progress.objects), progress.results
end

local function results_text(results)
  return text(unpack(results, 1, 12))
end

-- Returns whether the case got as far as the chosen allocation.
local function attempt(case, expected, first, count)
  local function check(condition, fault)
    assert(condition, ("%s, refusing %g from allocation %d: %s"):format(case.name, count, first, fault))
  end
  local go_on, progress = start(case)
  local result = run({ first = first, last = first + count - 1 }, go_on)
  check(result.leaked == 0, result.leaked .. " bytes leaked")
  if result.error then
    check(result.error == "not enough memory" and result.refusals > 0, tostring(result.error))
    check(result.memory_error or not HAS_STATUS, "the status is not LUA_ERRMEM")
    check(states_of(progress.objects) == state_after(case, progress.done), "the failed call changed something")
    go_on()
  end
  check(states_of(progress.objects) == expected.state, "the shapes or the world are wrong")
  check(results_text(progress.results) == expected.results, "the results are wrong")
  return result.refusals > 0
end

local attempts = 0
for _, case in ipairs(cases) do
  local state, results = state_after(case, case.steps)
  local expected = { state = state, results = results_text(results) }
  for _, count in ipairs(REFUSALS) do
    local first = 1
    while attempt(case, expected, first, count) do
      first, attempts = first + 1, attempts + 1
    end
  end
end
assert(attempts > #cases, "the allocator was hardly asked")
print(("%d failed allocations in %d cases did no harm"):format(attempts, #cases))
