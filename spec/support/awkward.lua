-- Every entry point of the module, and values that no one should pass to them.
local geom2d = require "geom2d"

local awkward = {}

-- A fresh shape of each kind, and a polygon with a hole and enough vertices to have an index.
function awkward.shapes()
  local star = {}
  for i = 1, 25 do
    star[2 * i - 1], star[2 * i] = (5 + i % 2 / 4) * math.cos(i / 4), (5 + i % 2 / 4) * math.sin(i / 4)
  end
  return {
    geom2d.point(1, 0),
    geom2d.segment(-2, 0, 4, 0),
    geom2d.ray(0, 0, -1, 0),
    geom2d.line(0, -1, 0, 1),
    geom2d.circle(0, 0, 2),
    geom2d.rect(-3, -3, 6, 6),
    geom2d.polyline({ 0, 0, 1, 2, 3, 0 }),
    geom2d.polygon({ 0, 0, 4, 0, 0, 3 }),
    geom2d.polygon(star, { 0, 0, 1, 0, 0, 1 }),
    geom2d.capsule(1, 0, 3, 1, 1),
  }
end

-- A fresh object of each type. Those that are no shapes come last.
function awkward.objects()
  local objects = awkward.shapes()
  local mesh = geom2d.navmesh(table.remove(objects, 9))
  table.insert(objects, awkward.world())
  table.insert(objects, mesh)
  table.insert(objects, mesh:field(3, 3))
  return objects
end

-- A world whose items 1 to 8 are the bounded ones among those shapes.
function awkward.world()
  local world = geom2d.world()
  for _, shape in ipairs(awkward.shapes()) do
    if shape.kind ~= "ray" and shape.kind ~= "line" then
      world:add(#world + 1, shape)
    end
  end
  return world
end

-- A shape's __index is a function, so its members cannot be found by walking a table.
awkward.members = {}
for name in ([[
  clone unpack bounds set translate rotate at length dot cross normalized rotated vertices area centroid is_convex
  is_simple intersects within contains intersections distance raycast penetration sweep relate scale rings
  union intersection difference xor offset simplify parts triangulate decompose transform along clip
]]):gmatch("%S+") do
  table.insert(awkward.members, name)
end

-- A sorted list of { name =, call =, owner = }. The owner is the kind whose method it is.
function awkward.entry_points()
  local found = {}
  local function add_all(prefix, owner, functions)
    for name, call in pairs(functions) do
      if type(call) == "function" then
        found[#found + 1] = { name = prefix .. name, call = call, owner = owner }
      end
    end
  end
  add_all("geom2d.", nil, geom2d)
  for _, object in ipairs(awkward.objects()) do
    local kind, methods = geom2d.type(object), {}
    for _, name in ipairs(awkward.members) do
      methods[name] = object[name]
    end
    local index = getmetatable(object).__index
    add_all(kind .. ":", kind, type(index) == "table" and index or methods)
    add_all(kind .. ".", kind, getmetatable(object))
  end
  table.sort(found, function(a, b)
    return a.name < b.name
  end)
  return found
end

-- An object that calls `action` when it is collected. Lua 5.1 finalises only userdata.
function awkward.finalised(action)
  local newproxy = rawget(_G, "newproxy")
  if not newproxy then
    return setmetatable({}, { __gc = action })
  end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end

-- A list that claims a length, and has the elements that `index` gives.
function awkward.claiming(length, index)
  return setmetatable({}, {
    __index = index,
    __len = function()
      return length
    end,
  })
end

-- A table of some thirty elements whose length seems to be 2^power.
function awkward.sparse(power, element)
  local keys = {}
  for i = power, 0, -1 do
    keys[#keys + 1] = ("[%d] = ..."):format(2 ^ i)
  end
  local load_text = rawget(_G, "loadstring") or load
  return load_text("return { " .. table.concat(keys, ", ") .. " }")(element)
end

awkward.MESSAGE = "raised by the script"

local function raise()
  error(awkward.MESSAGE)
end

awkward.numbers = { 0, -1 / math.huge, 1, 2, 3, 4, 5, 6, -1, 0.5, -2.5, 1e-320, 1e-160, 1e160, 1.7e308, -1.7e308, "3" }

-- Fresh values of every type. Those that meddle do so with `shapes` and `world`.
function awkward.values(shapes, world)
  local function meddle()
    collectgarbage("step")
    shapes[7]:set({ 0, 0, 5, 5 })
    shapes[9]:set({ 0, 0, 2, 0, 2, 2, 1, 1, 0, 2 })
    for _, item in ipairs({ 4, 6 }) do
      world[world:has(item) and "remove" or "add"](world, item, shapes[9])
    end
    return 1
  end
  local growing, grown, shrinking = { 0, 0, 1, 0, 1, 1 }, {}, { false, { 1, 0 }, { 1, 1 }, { 0, 1 } }
  shrinking[1] = setmetatable({}, {
    __index = function()
      return table.remove(shrinking) and 0
    end,
  })
  setmetatable(growing, {
    __len = function()
      table.insert(grown, 1)
      growing[2 * #grown + 5], growing[2 * #grown + 6] = #grown, 2
      return 2 * #grown + 6
    end,
  })
  local loop = {}
  loop[1], loop[2], loop[3], loop.x = loop, loop, loop, loop
  return {
    true,
    false,
    0 / 0,
    math.huge,
    -math.huge,
    2 ^ 32,
    2 ^ 53,
    rawget(math, "maxinteger") or 2 ^ 63,
    rawget(math, "mininteger") or -2 ^ 63,
    "",
    "x",
    "r",
    "kind",
    "%s%n\0",
    "1e999",
    "0x10",
    io.stdout,
    awkward.finalised(type),
    debug.upvalueid and debug.upvalueid(meddle, 1) or io.stderr,
    coroutine.create(raise),
    geom2d,
    world,
    geom2d.navmesh(shapes[6], 9),
    geom2d.navmesh(shapes[6]):field(0, 0),
    {},
    { 1 },
    { 1, 2 },
    { x = 1, y = "2" },
    { x = 1 },
    { x = 0 / 0, y = 0 },
    { 0, 0, 4, 0, 4, 4, 0, 4 },
    { 0, 0, 0, 0, 0, 0, 0, 0 },
    { -1.7e308, -1.7e308, 1.7e308, -1.7e308, 1e-320, 1.7e308 },
    { 0, 0, 4, 0, 4 },
    { 0, 0, nil, 0, 4, 4, 0, 4 },
    { { 0, 0 }, shapes[1], { x = 2, y = 5 } },
    { { 0, 0 }, 1, 2, shapes[5] },
    { { 0, 0, 4, 0, 4, 4 }, {}, growing, shrinking },
    { { 0, 0, 4, 0, 4, 4 }, nil, loop, 5 },
    { shapes[5], shapes[9], shapes[10], shapes[9] },
    { shapes[9], shapes[3], world },
    awkward.claiming(3, function()
      return meddle() and shapes[9]
    end),
    { step = 1, [1] = 2 },
    { filter = meddle, up = awkward.claiming(2, meddle) },
    { filter = raise, up = { 0, 0 } },
    { join = "miter\0", limit = 0 / 0 },
    setmetatable({}, { __index = meddle }),
    loop,
    growing,
    shrinking,
    setmetatable({}, getmetatable(shapes[1])),
    setmetatable({}, { __index = raise, __newindex = raise, __len = raise }),
    awkward.claiming(8, raise),
    awkward.claiming(8, meddle),
    awkward.claiming(-1),
    awkward.claiming(0 / 0),
    awkward.claiming("many"),
    awkward.claiming(2 ^ 40),
    raise,
    meddle,
    type,
    coroutine.yield,
    function()
      return collectgarbage("step") and "bounce" or "cross"
    end,
  }
end

return awkward
