-- Measures the C stack that calls and nested filters take, and fails above what docs/install.md states.
local geom2d = require "geom2d"
local stack = require "stack"

local unpack = table.unpack or unpack
local IS_WASM = string.packsize("T") == 4

local calls, filters = { bytes = 0 }, { bytes = 0 }

local function record(worst, name, bytes)
  if bytes > worst.bytes then
    worst.name, worst.bytes = name, bytes
  end
end

local function measure(name, f) record(calls, name, stack.deepest(f)) end

-- Extreme coordinates drive the deepest calls on into wide arithmetic.
measure("the fingerprint", assert(loadfile("spec/hosts/fingerprint.lua")))
local busted = setmetatable({ describe = function(_, f) f() end, it = measure }, { __index = _G })
assert(loadfile("spec/safety/extremes_spec.lua", "t", busted))()

-- Makes a method record how much deeper than its caller its filter runs.
local function watch(methods, name)
  local method = methods[name]
  methods[name] = function(...)
    local arguments, count, start = { ... }, select("#", ...), stack.position()
    local function measured(filter)
      return function(...)
        record(filters, name, start - stack.position())
        return filter(...)
      end
    end
    for i = 1, count do
      local given = arguments[i]
      if type(given) == "function" then
        arguments[i] = measured(given)
      elseif type(given) == "table" and type(rawget(given, "filter")) == "function" then
        arguments[i] = { filter = measured(given.filter) }
        for key, value in pairs(given) do
          arguments[i][key] = arguments[i][key] or value
        end
      end
    end
    return method(unpack(arguments, 1, count))
  end
end

local world_methods = debug.getmetatable(geom2d.world()).__index
for name in pairs(world_methods) do
  watch(world_methods, name)
end
watch(debug.getmetatable(geom2d.navmesh(geom2d.rect(0, 0, 1, 1))).__index, "update")

for _, case in ipairs((require "spec.hosts.features")) do
  measure(case.name, function()
    local objects = case.make()
    for step = 1, case.steps do
      case.act(step, unpack(objects))
    end
  end)
end

local world, levels = geom2d.world(), 0
world:add(1, geom2d.point(0, 0))
local function nest()
  return world:any(geom2d.point(0, 0), function()
    levels = levels + 1
    return nest()
  end)
end
assert(select(2, pcall(nest)):find("nested"))

local docs = assert(io.open("docs/install.md")):read("*a")
local column = IS_WASM and "%d+ KB | (%d+) KB" or "(%d+) KB"
local fits = true
for _, row in ipairs({
  { "one call", calls.bytes, calls.name },
  { "each filter", filters.bytes, filters.name },
  { "the most", calls.bytes + levels * filters.bytes, levels .. " filters and a call" },
}) do
  local stated = tonumber(docs:match("\n| " .. row[1] .. "[^|]*| " .. column))
  print(("%s takes %.1f KB of the %d stated (%s)"):format(row[1], row[2] / 1024, stated, row[3]))
  fits = fits and row[2] > 0 and row[2] <= stated * 1024
end
assert(fits, "docs/install.md states too little stack")
