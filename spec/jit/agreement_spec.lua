local geom2d = require "geom2d"
local Inputs = require "spec.hosts.inputs"
local awkward = require "spec.support.awkward"
local effort = require "spec.support.effort"
local fast_path = require "spec.support.fast_path"
local manifest = require "spec.support.manifest"
local system = require "spec.tools.system"
local text = require "spec.hosts.text"

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

-- The usual arguments of each call that has a fast path: a number, a length, a shape, a mover, a cast, a bounded
-- shape, a solid, a point, a segment, an outline, a world, an item, a mask, a filter, walking options, a list for out,
-- a key, any value that serves as a point, a mesh, a field, a coordinate in the maze that those are of, or nil.
local USUAL = {
  intersects = "ss", within = "ssl", contains = "ss snn", distance = "ss", raycast = "cs", penetration = "bb",
  relate = "gg", sweep = "mnns mvs", segment_segment = "nnnnnnnn", segment_circle = "nnnnnnl",
  ray_circle = "nnnnnnl", orient = "nnnnnn vvv",
  set = "pnn gnnnn Cnnl Annnnl", translate = "snn sv", rotate = "gn gnnn gnv", scale = "sl slnn",
  bounds = "s", at = "gn", length = "b", area = "m", centroid = "m", dot = "pnn pv", cross = "pnn",
  transform = "gnnnn gnnnnnn Lnnnnv", along = "gn Ln",
  __index = "Ck", __newindex = "Ckl",
  ["world:update"] = "wim wimM", ["world:translate"] = "winn wiv", ["world:place"] = "winn",
  ["world:pose"] = "wimnn wimnnn wimvn", ["world:layers"] = "wi wiM", ["world:has"] = "wi", ["world:position"] = "wi",
  ["world:query"] = "ws wsfo wnn-o", ["world:any"] = "wsf wnn", ["world:nearest"] = "wsf wnn",
  ["world:raycast"] = "wcf wnnnn wvvf", ["world:raycast_all"] = "wc wcfo wnnnnfo", ["world:sweep"] = "wmnn wmnnf",
  ["world:pairs"] = "w wffo", ["world:check"] = "winn winnfo", ["world:move"] = "winn winnf winnfo wivfo",
  ["world:walk"] = "winn winnW winnWo wivW", ["world:side"] = "wi",
  ["navmesh:path"] = "Nnnnn Nxxxxo Nvvo", ["navmesh:nearest"] = "Nnn Nv Nxxxx Nvv", ["field:next"] = "Fnn Fxx Fv",
}

local ITEMS = { 1, 2, 2.5, -0.0, "wall", "", "a\0b", true, tostring, io.stdout, {}, {}, {}, {} }

-- Its longest paths outgrow the memory that the workspace has for a list, and one end is walled off.
local maze = geom2d.world()
for x = 3, 99, 6 do
  maze:add(x, geom2d.segment(x, x % 4 * 5 - 5, x, 85 + x % 4 * 5))
end
maze:add("wall", geom2d.segment(80, 0, 80, 100))
local MESH = maze:navmesh(geom2d.rect(-9, 0, 109, 100), 0.125)
local FIELD = MESH:field(0, 50)

-- Arguments, and what they can change. Two scenes of one seed are equal, and share nothing but the items.
local function new_scene(seed, flavour)
  local inputs, world, out = Inputs.new(flavour, seed), geom2d.world(), {}
  local random = inputs.random
  local function mover()
    while true do
      local shape = inputs:shape(Inputs.MOVERS)
      if pcall(fast_path.slow(geom2d.sweep), shape, 0, 0, shape) then
        return shape
      end
    end
  end
  local function shape_of(kinds)
    return function() return inputs:shape(kinds) end
  end
  local function one_of(values)
    return function() return values[random:int(1, #values + 1)] end
  end
  for _, item in ipairs(ITEMS) do
    world:add(item, mover(), random:int(1, 3))
  end
  world:one_way("wall", 3, -4)
  local mask, item = one_of { 1, 2, -2, 0, 2 ^ 32 - 1 }, one_of(ITEMS)
  local function filter()
    local keys = { except = item() }
    for _, key in ipairs { "mask", "slide", "stop", "bounce", "cross" } do
      keys[key] = random:int(1, 3) == 1 and mask() or nil
    end
    return random:int(1, 2) == 1 and keys or mask()
  end
  local up, slope, step, drop = one_of { { 0, 1 }, { x = 1, y = -1 } }, one_of { 0.3 }, one_of { 2 }, one_of { true }
  return {
    world = world,
    random = random,
    n = function() return inputs:length() end,
    l = function() return inputs:size() + 2 ^ -1074 end,
    s = shape_of(Inputs.KINDS), b = shape_of(Inputs.BOUNDED), c = shape_of { "ray", "segment" }, m = mover,
    p = shape_of("point"), g = shape_of("segment"), C = shape_of("circle"), A = shape_of("capsule"),
    L = shape_of { "polyline", "polygon" },
    w = function() return world end,
    i = function() return random:pick(ITEMS) end,
    M = mask, f = filter,
    o = function() return out end,
    k = function() return random:pick { "x", "y", "r" } end,
    W = function()
      return { filter = filter(), up = up(), slope = slope(), step = step(), nudge = step(), drop = drop() }
    end,
    v = function()
      local x, y = inputs:vector()
      return random:pick { geom2d.point(x, y), { x, y }, setmetatable({ x = x, y = y }, {}) }
    end,
    N = function() return MESH end, F = function() return FIELD end,
    x = function() return random:float(0, 100) end,
    ["-"] = function() end,
  }
end

local function odd_values()
  local shapes = awkward.shapes()
  return {
    0 / 0, math.huge, -math.huge, -1, 0.5, 2 ^ 32, 1.7e308, "3", "x", "kind", false, true, io.stdout, type,
    shapes[1], shapes[3], shapes[9], { 1, 2 }, { x = 1, y = 2 }, setmetatable({}, {}),
    setmetatable({}, getmetatable(shapes[1])), geom2d.world(), MESH, FIELD, function(item) return item ~= 1 end,
    setmetatable({}, getmetatable(MESH)), setmetatable({}, getmetatable(FIELD)),
    { 1, 2, 3, 4 }, { x = 1 }, { x = false, 1, 2 }, setmetatable({ 1, 2 }, { __index = { x = 5, y = 6 } }),
    { steps = 1 }, { step = false }, { step = "1" }, { step = -1 }, { drop = 1 }, { filter = math.huge },
    { filter = false }, { up = false }, { up = { 0, 1, 2, 3 } }, { up = { x = 1, 0, 1 } }, { up = shapes[1] },
    { [false] = 1 }, { filter = 1, up = { 0, 1 }, slope = 1, step = 1, nudge = 1, drop = false, more = 1 },
    { mask = 0.5 }, { mask = math.huge }, { cross = -math.huge }, { stop = 0 / 0 }, { slide = false }, { bounce = "2" },
    { except = 0 / 0 }, { except = false }, { except = {} }, { except = "x" }, { test = false }, { test = 1 },
    { test = type, except = 1 }, setmetatable({}, { __index = { mask = 2 } }), { filter = { slid = 1 } },
    { mask = 1, slide = 1, stop = 1, bounce = 1, cross = 1, except = 1, more = 1 }, { filter = -math.huge },
  }
end

local function draw(scene, form)
  local arguments = { n = #form }
  for i = 1, #form do
    arguments[i] = scene[form:sub(i, i)]()
  end
  return arguments
end

-- Replaces an argument, perhaps by nil, or drops or adds some.
local function spoil(scene, arguments)
  local random, values = scene.random, odd_values()
  if random:int(1, 6) == 1 then
    arguments.n = random:int(0, arguments.n + 2)
  else
    arguments[random:int(1, arguments.n)] = values[random:int(1, #values + 2)]
  end
end

local function describe_value(value)
  for place, item in ipairs(ITEMS) do
    if rawequal(value, item) and type(item) ~= "number" then
      return "item " .. place
    end
  end
  return type(value) == "function" and "function" or text(value):gsub("0x%x+", "")
end

local function describe_all(...)
  local parts = { ... }
  for i = 1, select("#", ...) do
    parts[i] = describe_value(parts[i])
  end
  return table.concat(parts, ", ")
end

-- What a call returns or raises, and then its arguments, which it may have changed.
local function outcome(f, arguments)
  local function called_by_name()
    return describe_all(f(unpack(arguments, 1, arguments.n)))
  end
  return select(2, pcall(called_by_name)) .. " for " .. describe_all(unpack(arguments, 1, arguments.n))
end

local function state_of(world)
  local parts = {}
  for i, item in ipairs(world:items()) do
    parts[i] = text(world:shape(item), world:layers(item))
  end
  return table.concat(parts, "\n")
end

local NAMED_BY_OWNER = { world = true, navmesh = true, field = true }

-- Each function that has a fast path, by its name in USUAL.
local function wrappers()
  local found = {}
  for _, entry in ipairs(awkward.entry_points()) do
    local name = NAMED_BY_OWNER[entry.owner] and entry.name or entry.name:match("[%w_]+$")
    if fast_path.slow(entry.call) and (not name:find("^__") or entry.owner == "circle") then
      found[name] = entry.call
    end
  end
  found["world:add"], found["world:remove"], found["world:set"] = nil, nil, nil -- these always go on to C
  return found
end

describe("the calls that are tried here", function()
  it("are the manifest's fast ones, and the metamethods for fields", function()
    local listed, tried = { __index = true, __newindex = true }, {}
    for _, call in ipairs(manifest) do
      local owner = next(call.owners)
      listed[NAMED_BY_OWNER[owner] and owner .. ":" .. call.key or call.key] = call.is_fast or nil
    end
    for name in pairs(USUAL) do
      tried[name] = true
    end
    assert.are.same(listed, tried)
  end)
end)

fast_path.only(describe)("LuaJIT's fast path", function()
  local functions = wrappers()

  it("is tried here for each call that has one", function()
    for name in pairs(functions) do
      assert.is_truthy(USUAL[name], name)
    end
  end)

  for name, forms in pairs(USUAL) do
    local fast = functions[name]

    it("gives the results, errors and effects of the C function for " .. name, function()
      for form in forms:gmatch("%S+") do
        for seed = 1, effort do
          local flavour = Inputs.FLAVOURS[(seed + #name + #form) % #Inputs.FLAVOURS + 1]
          local ours, theirs = new_scene(seed, flavour), new_scene(seed, flavour)
          for call = 1, 240 do
            local a, b = draw(ours, form), draw(theirs, form)
            if call % 2 == 0 then
              spoil(ours, a)
              spoil(theirs, b)
            end
            local expected, actual = outcome(fast_path.slow(fast), b), outcome(fast, a)
            assert(expected == actual, ("\nC:    %s\nfast: %s"):format(expected, actual))
          end
          assert.equal(state_of(theirs.world), state_of(ours.world))
        end
      end
    end)

    it("needs no C function for the usual arguments of " .. name, function()
      for form in forms:gmatch("%S+") do
        local scene, calls = new_scene(1, Inputs.FLAVOURS[1]), {}
        for i = 1, 150 do
          calls[i] = draw(scene, form)
        end
        local function call_all()
          for i = 1, #calls do
            local a = calls[i]
            fast(a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8])
          end
        end
        for _ = 1, 3 do -- until its items are known, and it has room for their shapes
          state_of(scene.world)
          call_all()
        end
        assert.equal(0, fast_path.count_slow_calls(fast, call_all), form)
      end
    end)
  end
end)

describe("an error from a hot loop", function()
  local function last_error(job)
    local message
    for step = 1, 300 do
      message = select(2, pcall(job, step < 300 and 1 or nil))
    end
    return (message:gsub("^.*/", ""):gsub(":%d+:", ":"))
  end

  it("names the caller's file, the function and the argument", function()
    local world, circle = geom2d.world(), geom2d.circle(0, 0, 1)
    world:add(circle, circle)
    assert.equal("agreement_spec.lua: bad argument #3 to 'translate' (number expected, got nil)",
      last_error(function(y) world:translate(circle, 0, y) end))
    assert.equal("agreement_spec.lua: bad argument #3 to 'within' (number expected, got no value)",
      last_error(function(d) return d and geom2d.within(circle, circle, d) or not geom2d.within(circle, circle) end))
    assert.equal("agreement_spec.lua: bad value for field 'r' of a circle (radius must not be negative)",
      last_error(function(r) circle.r = r or -1 end))
  end)
end)

describe("the source of the fast path that C includes", function()
  it("is what packaging/embed.lua writes from the Lua files", function()
    local written = system.run { system.LUA, "packaging/embed.lua", unpack(system.find("src/lua/jit", "*.lua")) }
    assert(written == system.read("src/lua/jit/source.inc"), "it is out of date: see packaging/embed.lua")
  end)
end)
