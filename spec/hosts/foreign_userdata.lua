-- Another library's userdata is a wrong type wherever a shape, a point, a world, a mesh or a field is taken.
local foreign = require "foreign"
local geom2d = require "geom2d"
local Inputs = require "spec.hosts.inputs"
local fast_path = require "spec.support.fast_path"

local inputs = Inputs.new(Inputs.FLAVOURS[1], 1)
local circle, segment, world = geom2d.circle(0, 0, 1), geom2d.segment(0, 0, 1, 1), geom2d.world()
world:add("ball", circle)

local mesh = world:navmesh(geom2d.rect(-9, -9, 18, 18))
local objects = { world, mesh, mesh:field(5, 5) }
for _, kind in ipairs(Inputs.KINDS) do
  objects[#objects + 1] = inputs:shape(kind)
end

local refusals = 0

local function refused(f, ...)
  local ok, message = pcall(f, ...)
  assert(not ok and message:find("expected, got userdata"), ok and "a stranger was accepted" or message)
  refusals = refusals + 1
end

local function as_argument(stranger)
  for _, verb in ipairs({ "intersects", "contains", "intersections", "distance", "penetration", "raycast" }) do
    refused(geom2d[verb], stranger, circle)
    refused(geom2d[verb], segment, stranger)
  end
  refused(geom2d.within, circle, stranger, 1)
  refused(geom2d.relate, segment, stranger)
  refused(geom2d.sweep, stranger, 1, 1, circle)
  refused(geom2d.sweep, circle, 1, 1, stranger)
  for _, name in ipairs({ "query", "any", "nearest" }) do
    refused(world[name], world, stranger)
  end
  refused(world.sweep, world, stranger, 1, 1)
  refused(world.add, world, "new", stranger)
  refused(world.update, world, "ball", stranger)
  refused(world.visibility, world, 0, 0, stranger)
  refused(geom2d.navmesh, circle, stranger)
  refused(mesh.update, mesh, stranger, circle)
  refused(mesh.field, mesh, 5, 5, stranger)
end

local function as_point(stranger)
  refused(geom2d.point, stranger)
  refused(geom2d.polyline, { stranger, stranger })
  refused(circle.translate, circle, stranger)
  refused(world.raycast, world, stranger)
  refused(world.bounce, world, stranger)
end

local function as_self(stranger)
  for _, object in ipairs(objects) do
    for name in ("clone unpack bounds set vertices at add items pairs move path nearest field next"):gmatch("%S+") do
      if object[name] then
        refused(object[name], stranger, 1, 1, name == "path" and 1 or nil, 1)
      end
    end
    local metatable = getmetatable(object)
    refused(metatable.__tostring, stranger)
    if object.kind then
      assert(not metatable.__eq(object, stranger) and not metatable.__eq(stranger, object))
    end
    for _, field in ipairs({ "x", "x1" }) do
      if object[field] then
        refused(metatable.__index, stranger, field)
        refused(metatable.__newindex, stranger, field, 1)
      end
    end
  end
end

local function try(stranger, metatable)
  debug.setmetatable(stranger, metatable)
  assert(geom2d.type(stranger) == nil)
  as_argument(stranger)
  as_point(stranger)
  as_self(stranger)
  debug.setmetatable(stranger, nil) -- all light userdata share one
end

local function try_bare_and_dressed(stranger)
  try(stranger, nil)
  try(stranger, {})
end

for size = 0, 72 do
  geom2d.segment(size, 0, 0, 0)
  collectgarbage() -- so that the next block may hold a dead shape
  try_bare_and_dressed(foreign.uninitialised(size))
end
try_bare_and_dressed(foreign.pointer(nil))
for _, object in ipairs(objects) do
  try_bare_and_dressed(foreign.copy(object))
  try_bare_and_dressed(foreign.pointer(object))
  try(foreign.pointer(nil), getmetatable(object))
  -- Only the debug library can dress these so, and only the C API can see a userdata's size.
  if not fast_path.in_use then
    try(foreign.pointer(object), getmetatable(object))
    try(foreign.uninitialised(0), getmetatable(object))
  end
end

assert(#world == 1 and world:shape("ball") == geom2d.circle(0, 0, 1) and circle == geom2d.circle(0, 0, 1))
print(("%d calls were refused"):format(refusals))
