-- Each feature at a usual size and at ten times that: how its time and its memory grow.
-- Usage: growth.lua [PATTERN], where a Lua pattern such as "^distance" selects rows.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local probes = require "bench.support.probes"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

local RADIUS = 1000

-- A row's `prepare` takes a size and returns the job to measure.
local rows = {}
local function add(name, size, prepare) rows[#rows + 1] = { name = name, size = size, prepare = prepare } end

-- The same stream gives the same coast at every size, in more or less detail.
local coasts = {}
local function coast(size, stream, x, radius)
  local key = table.concat({ size, stream, x, radius }, " ")
  random.restart(stream)
  coasts[key] = coasts[key] or scenes.coastline(size, x, 0, radius)
  return coasts[key]
end

local function island(size) return coast(size, 1, 0, RADIUS) end

local NEIGHBOURS = {
  { "apart", function(size) return coast(size, 2, 2.8 * RADIUS, RADIUS) end },
  { "crossing", function(size) return coast(size, 2, RADIUS, RADIUS) end },
  { "nested", function(size) return coast(size, 2, 0, 0.45 * RADIUS) end },
  { "identical", island },
}

for _, verb in ipairs { "intersects", "within", "contains", "intersections", "distance", "penetration" } do
  for _, neighbour in ipairs(NEIGHBOURS) do
    add(verb .. " coasts, " .. neighbour[1], 10000, function(size)
      local a, b = geom2d.polygon(island(size)), geom2d.polygon(neighbour[2](size))
      local tolerance = verb == "within" and RADIUS / 100 or nil
      return function() geom2d[verb](a, b, tolerance) end
    end)
  end
end

-- The hardest case for the tree: two shores that run side by side all the way round and never meet.
for _, verb in ipairs { "intersects", "intersections", "distance", "contains" } do
  add(verb .. " coasts, side by side", 10000, function(size)
    local outer, inner = island(size), {}
    for i, coordinate in ipairs(outer) do inner[i] = 0.97 * coordinate end
    local a, b = geom2d[verb == "contains" and "polygon" or "polyline"](outer), geom2d.polyline(inner)
    assert(#a:intersections(b) == 0, "the shores meet")
    return function() geom2d[verb](a, b) end
  end)
end

for _, kind in ipairs { "polyline", "polygon" } do
  add(kind .. " constructor", 10000, function(size)
    local vertices = island(size)
    return function() geom2d[kind](vertices) end
  end)
end

add("polygon constructor and a point in it", 10000, function(size)
  local vertices = island(size)
  return function() assert(geom2d.polygon(vertices):contains(0, 0)) end
end)

add("polygon constructor and 20 points", 10000, function(size)
  local vertices = island(size)
  return function()
    local polygon = geom2d.polygon(vertices)
    for i = 1, 20 do polygon:contains(0, RADIUS * (i / 20 - 0.5)) end
  end
end)

add("polygon constructor and a distance", 10000, function(size)
  local vertices, far = island(size), geom2d.point(2 * RADIUS, 0)
  return function() geom2d.polygon(vertices):distance(far) end
end)

add("polygon constructor, 100 islands", 80, function(size)
  local islands = lists.of(100, function(i) return coast(size, i, 0, RADIUS) end)
  return function()
    for _, vertices in ipairs(islands) do geom2d.polygon(vertices) end
  end
end)

-- Like most real borders, it is not simple: a few pairs of vertices have changed places.
add("area of a coast with kinks", 10000, function(size)
  local vertices = {}
  for i, coordinate in ipairs(island(size)) do vertices[i] = coordinate end
  for i = 1, #vertices - 3, 2000 do
    vertices[i], vertices[i + 2] = vertices[i + 2], vertices[i]
    vertices[i + 1], vertices[i + 3] = vertices[i + 3], vertices[i + 1]
  end
  local polygon = geom2d.polygon(vertices)
  return function() polygon:clone():area() end
end)

add("contains, 1,000 points in a coast", 10000, function(size)
  local polygon = geom2d.polygon(island(size))
  local points = lists.of(1000, function() return geom2d.point(random.heading(random.between(0, 1.4 * RADIUS))) end)
  return function()
    for _, point in ipairs(points) do polygon:contains(point) end
  end
end)

local function add_on_coast(name, job)
  add(name, 10000, function(size)
    local vertices = island(size)
    local polygon = geom2d.polygon(vertices)
    return function() job(polygon, vertices[1], vertices[2]) end
  end)
end

-- A polygon remembers whether it is simple until it moves.
add_on_coast("translate and is_simple", function(polygon) polygon:translate(0, 0):is_simple() end)
for _, method in ipairs { "is_convex", "area", "centroid", "clone", "vertices" } do
  add_on_coast(method, function(polygon) polygon[method](polygon) end)
end
add_on_coast("translate", function(polygon) polygon:translate(1, 1) end)
add_on_coast("translate twice and raycast", function(polygon)
  assert(geom2d.ray(2 * RADIUS, 1, -1, 0):raycast(polygon:translate(1, 0):translate(-1, 0)))
end)
add_on_coast("rotate and raycast", function(polygon)
  assert(geom2d.ray(2 * RADIUS, 1, -1, 0):raycast(polygon:rotate(1, 0, 0)))
end)
add_on_coast("penetration, a large circle sunk in a coast", function(polygon)
  assert(geom2d.circle(RADIUS / 3, 0, RADIUS / 10):penetration(polygon))
end)
add_on_coast("rotate", function(polygon) polygon:rotate(1) end)
add_on_coast("raycast coast", function(polygon) assert(geom2d.ray(2 * RADIUS, 1, -1, 0):raycast(polygon)) end)

-- The movers are small enough to graze the coast, and large enough to span many of its edges.
local MOVERS = {
  { "circle", function(x, y) return geom2d.circle(x + 10, y, 10) end },
  { "rect", function(x, y) return geom2d.rect(x, y - 10, 20, 20) end },
}
for _, mover in ipairs(MOVERS) do
  add_on_coast("penetration " .. mover[1] .. " coast", function(polygon, x, y)
    assert(mover[2](x - 2, y):penetration(polygon))
  end)
  add_on_coast("sweep " .. mover[1] .. " coast", function(polygon, x, y)
    assert(mover[2](x + RADIUS, y):sweep(-2 * RADIUS, 0, polygon))
  end)
end

local function add_on_level(name, usual_size, prepare)
  for _, scene in ipairs { "scattered", "tiled" } do
    add(name .. ", " .. scene, usual_size, function(size)
      random.restart(3)
      return prepare(scenes[scene](size))
    end)
  end
end

add_on_level("add", 10000, function(walls)
  return function() scenes.world(walls):any(geom2d.point(0, 0)) end
end)
add_on_level("pairs", 10000, function(walls)
  local world = scenes.world(walls)
  return function() world:pairs() end
end)
add_on_level("segment_pairs", 10000, function(walls)
  local coords = lists.joined(walls)
  return function() geom2d.segment_pairs(coords) end
end)
add_on_level("visibility", 200, function(walls, side)
  local world, view = scenes.world(walls), geom2d.rect(0, 0, side, side)
  return function() world:visibility(side / 2 + 0.3, side / 2 + 0.7, view) end
end)

add("visibility, every wall in view", 1000, function(size)
  local world = scenes.world(lists.of(size, function(i)
    local from, to, reach = 2 * math.pi * i / size, 2 * math.pi * (i + 0.7) / size, random.between(RADIUS / 2, RADIUS)
    return { reach * math.cos(from), reach * math.sin(from), reach * math.cos(to), reach * math.sin(to) }
  end))
  local view = geom2d.rect(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)
  return function() assert(#world:visibility(0, 0, view) >= 4 * size) end
end)

add("bounce, by reflections", 100, function(size)
  local world, beam = geom2d.world(), geom2d.segment(0, 0, 1e9, 3e8)
  world:add("shore", geom2d.polygon(island(1000)))
  return function() assert(#world:bounce(beam, nil, size) > 2 * size) end
end)

report.begin()
report.heading "At the size given and at ten times that; memory is the peak of the first run"
for _, row in ipairs(rows) do
  if row.name:find(arg[1] or "") then
    local jobs = { row.prepare(row.size), row.prepare(10 * row.size) }
    local bytes = lists.map(jobs, probes.peak)
    local best = measure.best(lists.map(jobs, function(job) return measure.timer(1, job, 0.01) end), 3, 1)
    report.growth(("%s (%d)"):format(row.name, row.size), best[1], best[2], bytes[1], bytes[2])
  end
end
