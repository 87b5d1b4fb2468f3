-- Every feature, on input large enough that working lists outgrow the stack and worlds resize.
--
-- A case is {name, make, act, steps}. `make()` returns a list of fresh shapes and worlds, and
-- `act(step, ...)` uses them. It changes at most one, as its last call, so a failure changes nothing.
local geom2d = require "geom2d"

local cases = {}

local function case(name, make, act, steps)
  cases[#cases + 1] = { name = name, make = make, act = act, steps = steps or 1 }
end

-- Teeth along the x axis, from y = 0 to 10, on a base that reaches down to -5.
local function saw(teeth)
  local vertices = { 2 * teeth, -5, 0, -5 }
  for x = 0, 2 * teeth do
    vertices[#vertices + 1] = x
    vertices[#vertices + 1] = x % 2 * 10
  end
  return vertices
end

-- A convex outline of many vertices.
local function bowl(half)
  local vertices = {}
  for x = -half, half do
    vertices[#vertices + 1] = { x = x / 4, y = x * x / 64 }
  end
  return vertices
end

local SAW, BOWL, HOLE = saw(70), bowl(40), { 1, -4, 9, -4, 5, -1 }

-- In Lua 5.5 a long string keeps the buffer that it was built in, which the collector does not count,
-- and the allocator that made it. So such a string must not outlive its case.
local function copy(text) return text:sub(1) end

local function nothing() return {} end

local function small_shapes()
  return { geom2d.point(3, 4), geom2d.segment(-4, 0, 4, 0), geom2d.circle(0, 0, 2), geom2d.rect(-1, -1, 4, 4) }
end

local function outlines()
  return { geom2d.polygon(SAW, HOLE), geom2d.polyline(SAW):translate(0.5, 1), geom2d.polygon(BOWL) }
end

local open = (package.searchers or package.loaders)[3]("geom2d")

-- The module keeps a table in the registry, under a number, which holds its metatables.
local function forget_module()
  local registry, metatable = debug.getregistry(), debug.getmetatable(open().world())
  for key, value in pairs(registry) do
    for _, field in pairs(type(key) == "number" and type(value) == "table" and value or {}) do
      if field == metatable then
        registry[key] = nil
        return {}
      end
    end
  end
  error("the registry does not hold the module")
end
case("opening the module", forget_module, function() return open().point(1, 2).x end)

case("constructors", nothing, function()
  return geom2d.point({ 1, 2 }), geom2d.segment(0, 0, 1, 1), geom2d.ray(0, 0, 1, 1), geom2d.line(0, 0, 1, 1),
    geom2d.circle("1", 2, 3), geom2d.rect(0, 0, 1, 1), geom2d.polyline(BOWL), geom2d.polygon(SAW, HOLE), #geom2d.world()
end)
case("small shapes", small_shapes, function(_, p, segment, circle, rect)
  return -(p + p - p * 2 / 3), p:normalized(), p:rotated(1), p:dot(p) + p:cross(p), tostring(rect),
    circle:clone(), segment:intersections(circle), rect:intersections(circle), circle:intersections(circle),
    segment:at(0.25), segment:relate(segment)
end)
case("plain numbers", nothing, function()
  return geom2d.segment_segment(0, 0, 3, 1, 0, 1, 1, 0), geom2d.segment_circle(-4, 0, 4, 1, 0, 0, 2),
    geom2d.ray_circle(-4, 0, 4, 1, 0, 0, 2), geom2d.orient(0, 0, 1, 1, 2, 2)
end)

-- Lua 5.5.0's luaL_error garbles its message when memory runs out, for Lua's own functions too.
if _VERSION ~= "Lua 5.5" then
  case("an error's text", nothing, function()
    local _, message = pcall(geom2d.polygon, { 0, 0, 1, 1, 2, "two" })
    return message:match("at index 6.*") or error(message:match("not enough memory") or message, 0)
  end)
end

case("copying outlines", outlines, function(_, polygon, polyline)
  return polygon:clone(), polyline:vertices(), polyline:vertices({ 1 }), polygon:unpack()
end)
case("rings", outlines, function(_, polygon) return geom2d.polygon(polygon:rings()), geom2d.sector(0, 0, 1, 0, 7) end)
case("printing an outline", outlines, function(_, polygon) return copy(tostring(polygon)) end)
case("measuring outlines", outlines, function(_, polygon, polyline, convex)
  local crossed = geom2d.polygon(SAW, polyline:vertices())
  return polygon:is_simple(), convex:is_convex(), polygon:area(), polyline:length(), crossed:area(),
    crossed:centroid()
end)
case("set", outlines, function(_, polygon) return polygon:set(BOWL, HOLE) end)
case("translate", outlines, function(_, polygon) return polygon:translate(0.1, 1e6) end)
case("scale", outlines, function(_, polygon) return polygon:scale(0.3, 5, 5) end)
case("rotate", outlines, function(_, polygon) return polygon:rotate(1, 5, 5) end)

local function short_outlines()
  return { geom2d.polygon(saw(20), HOLE), geom2d.polyline(saw(8)):translate(0.5, 1), geom2d.polygon(bowl(20)) }
end

for _, verb in ipairs({ "intersects", "contains", "distance", "penetration" }) do
  for name, other in pairs({
    polyline = function(polyline) return polyline end,
    polygon = function(_, convex) return convex end,
    segment = function() return geom2d.segment(0, 0, 40, 0) end,
    circle = function() return geom2d.circle(20, 30, 25) end,
  }) do
    case(verb .. " with a " .. name, short_outlines, function(_, polygon, ...)
      return geom2d[verb](polygon, other(...))
    end)
  end
end
case("penetration of convex outlines", outlines, function(_, _, _, convex) return convex:penetration(convex) end)
case("contains along an outline", outlines, function(_, polygon) return polygon:contains(polygon) end)
case("within and raycast", outlines, function(_, polygon, polyline)
  return polygon:within(polyline, 1), geom2d.ray(-1, 5, 1, 0):raycast(polygon)
end)
case("intersections", outlines, function(_, polygon)
  return geom2d.segment(0, 5, 60, 5):intersections(polygon)
end)
case("intersections along an outline", outlines, function(_, polygon)
  return polygon:intersections(geom2d.polyline(saw(20)), { 1, 2 })
end)
case("sweep", outlines, function(_, polygon, _, convex)
  return { geom2d.rect(0, 20, 140, 1):sweep(0, -20, polygon) }, { convex:sweep(30, 1, polygon) }
end)

local FAN = {}
for i = 1, 4 * 150, 4 do
  FAN[i], FAN[i + 1], FAN[i + 2], FAN[i + 3] = i, 0, i + 9, i % 7
end
case("segment_pairs", nothing, function() return geom2d.segment_pairs(FAN), geom2d.segment_pairs(FAN, 2, {}) end)

-- Posts in a row, each touching the next. Every twentieth is an outline.
local function post(i)
  return i % 20 == 0 and geom2d.polygon({ i, 0, i + 1, 0, i + 1, 4, i, 4 }) or geom2d.rect(i, 0, 1, 4)
end

local function row(count)
  return function()
    local world = geom2d.world()
    for i = 1, count do
      world:add(i, post(i), i % 3 + 1)
    end
    return { world }
  end
end

local function level()
  local world = row(150)()[1]
  world:add("saw", geom2d.polygon(SAW):translate(0, -30))
  world:add("ceiling", geom2d.segment(0, 9, 150, 9))
  world:add("lamp", geom2d.circle(170, 5, 3))
  world:add("plank", geom2d.rect(1, 5, 50, 1))
  return { world }
end

local function most(item) return type(item) ~= "number" or item % 8 > 0 end

case("add", row(0), function(step, world) return world:add(step, post(step)) end, 130)
case("remove", row(300), function(step, world) return world:remove(step) end, 290)
case("coming and going", row(30), function(step, world)
  return world[step % 2 == 1 and "remove" or "add"](world, 1, post(step))
end, 40)
case("update", level, function(step, world)
  return world:update(step, step == 1 and geom2d.polygon(SAW) or post(step + 18), 4)
end, 3)
case("world:translate", level, function(_, world) return world:translate("saw", 3, 30) end)
case("pose", level, function(step, world)
  return world:pose(step, step == 1 and geom2d.polygon(SAW) or post(step), 5, 5, 1)
end, 3)
case("place", level, function(_, world) return world:place("saw", 3, 30) end)
case("layers", level, function(_, world) return world:layers("saw", 6) end)
case("clone", level, function(_, world) return world:clone():items(), world:shape("saw", geom2d.polygon(HOLE)) end)
case("world:set", function() return { row(3)()[1], level()[1] } end, function(_, world, other)
  return world:set(other)
end)
case("items and shapes", level, function(_, world)
  return world:items(), world:items({}), world:shape("saw"), tostring(world), world:has(1), world:position("lamp")
end)

local EVERYWHERE = geom2d.rect(-10, -40, 200, 60)
case("query", level, function(_, world) return world:query(EVERYWHERE), world:query(EVERYWHERE, most, {}) end)
case("a filter that queries", level, function(_, world)
  return world:query(EVERYWHERE, function(item) return item ~= "lamp" or #world:query(EVERYWHERE) > 0 end)
end)
case("any, nearest and raycast", level, function(_, world)
  return world:any(EVERYWHERE, most), { world:nearest(geom2d.point(70, -15)) }, world:raycast(0, 2, 200, 2, most)
end)
case("raycast_all", level, function(_, world) return world:raycast_all(0, 2, 40, 2, most, { 1 }) end)
case("pairs", level, function(_, world) return world:pairs(), world:pairs(1, 2, {}) end)
case("world:sweep", level, function(_, world) return world:sweep(geom2d.rect(60, 5, 80, 1), 1, -3, most) end)
case("move", level, function(_, world) return world:move("plank", 20, -3) end)
case("move with hits", level, function(_, world)
  local hits = {}
  world:move("plank", 1, -3, function() return "cross" end, hits)
  return hits
end)
case("bounce", level, function(_, world) return world:bounce(geom2d.segment(60, 6, 130, 800), nil, 200) end)
case("visibility", level, function(_, world) return world:visibility(70, -10, EVERYWHERE, most) end)
case("visibility of an arc", level, function(_, world) return world:visibility(160, 12, EVERYWHERE, nil, {}) end)

local svg = require "geom2d.svg"
case("svg", row(2), function(_, world)
  return copy(svg.render({ world, { geom2d.ray(0, 0, 1, 1), label = "<" } }))
end)

local AREAS = { "capsules", "penetration", "moving", "crowds", "booleans", "outlines", "triangles", "paths", "levels" }
for _, area in ipairs(AREAS) do
  require("spec.hosts.features." .. area)(case)
end

return cases
