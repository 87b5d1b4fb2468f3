-- Calls at a usual size and at ten times that, from this Lua and from C, where bench/native/growth.cpp
-- has the same jobs. The two must count the same.
-- Usage: interfaces.lua [PATTERN], where a Lua pattern such as "^mesh" selects rows.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local peers = require "bench.support.peers"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local shell = require "bench.support.shell"

local PROGRAM = shell.build_with_geom2d("growth.cpp", "growth", "${CXX:-c++} -O2")
local RADIUS, PLOT, CRATE, WALL, BODY = 1000, 60, 16, 1, 2

-- A scene is a list of points: round a coast, or one in each plot of a square field, or in a row.
local function coast(count)
  local ring = scenes.coastline(count, 0, 0, RADIUS)
  return lists.of(count, function(i) return { ring[2 * i - 1], ring[2 * i] } end)
end

local function plots(count)
  local across = math.ceil(math.sqrt(count))
  return lists.of(count, function(i)
    local column, row = (i - 1) % across, math.floor((i - 1) / across)
    return { PLOT * column + random.between(10, 34), PLOT * row + random.between(10, 34) }
  end)
end

local function line(count) return lists.of(count, function(i) return { 2 * CRATE * i, -CRATE } end) end

local function field_of(points)
  local side = PLOT * math.ceil(math.sqrt(#points))
  return geom2d.rect(0, 0, side, side)
end

local function crate(point) return geom2d.rect(point[1], point[2], CRATE, CRATE) end

local function world_of(points, shape)
  local world = geom2d.world()
  for i, point in ipairs(points) do world:add(i, shape(point), BODY) end
  return world
end

local function mesh_of(points, world) return world:navmesh(field_of(points), geom2d.rect(-2, -2, 4, 4)) end

-- A job that counts the points for which a test holds.
local function for_each(points, test)
  return function()
    local count = 0
    for i = 1, #points do
      if test(points[i][1], points[i][2], i) then count = count + 1 end
    end
    return count
  end
end

-- Each takes a scene, and gives a function that does the job and returns what it counted.
local jobs = {}

function jobs.transform(points)
  local polygon = geom2d.polygon(points)
  return function() return polygon:transform(-1, 0, 0, 1) and 1 end
end

function jobs.along(points)
  local route = geom2d.polyline(points)
  local stride = route:length() / #points
  return for_each(points, function(_, _, i) return route:along(i * stride) > 0 end)
end

function jobs.polygon(points)
  local circle, tolerance = geom2d.circle(0, 0, RADIUS), 5 * RADIUS / (#points) ^ 2
  return function() return geom2d.polygon(circle, tolerance) and 1 end
end

function jobs.clip(points)
  local route, island = geom2d.polyline(points), geom2d.polygon(points):translate(RADIUS, 0)
  return function() return #route:clip(island) end
end

function jobs.fill(points)
  local rings = { lists.joined(points), geom2d.polygon(points):translate(RADIUS, 0):vertices() }
  return function() return geom2d.fill(rings) and 1 end
end

function jobs.decompose(points)
  local polygon, limits = geom2d.polygon(points), { max_vertices = 8, min_width = 0.25 }
  return function() return #polygon:decompose(limits) end
end

function jobs.delaunay(points)
  local flat = lists.joined(points)
  return function() return #select(2, geom2d.delaunay(flat)) / 3 end
end

function jobs.voronoi(points)
  local flat, area = lists.joined(points), field_of(points)
  return function() return #geom2d.voronoi(flat, area) end
end

function jobs.filter(points)
  local world, filter, hits = world_of(points, crate), { slide = WALL, cross = BODY, except = 1 }, {}
  return for_each(points, function(_, _, i) return select(3, world:check(i, PLOT, 0, filter, hits)) > 0 end)
end

function jobs.side(points)
  local world = world_of(points, crate)
  for i = 1, #points, 2 do world:one_way(i, 0, -1) end
  return for_each(points, function(_, _, i) return world:side(i) end)
end

function jobs.turn(points)
  local world, angle = world_of(points, crate), 0.1 / #points
  world:add("plank", geom2d.rect(0, 0, 2 * CRATE * (#points + 1), CRATE), WALL)
  return function() return world:turn("plank", -angle, 0, 0, BODY) + world:turn("plank", angle, 0, 0, BODY) end
end

function jobs.crowd(points)
  local start = world_of(points, function(point) return geom2d.circle(point[1], point[2], CRATE) end)
  local world, units = start:clone(), lists.of(#points, function(i) return i end)
  local wishes = lists.joined(lists.of(#points, function(i) return { i % 2 * 6 - 3, 0 } end))
  return function()
    local steps = {}
    world:set(start)
    for _ = 1, 10 do world:crowd(units, wishes, steps) end
    return for_each(points, function(_, _, i) return steps[2 * i] > 0 end)()
  end
end

function jobs.navmesh(points)
  local world = world_of(points, crate)
  return function() return mesh_of(points, world) and 1 end
end

function jobs.update(points)
  local world = world_of(points, crate)
  local mesh, plot = mesh_of(points, world), geom2d.rect(0, 0, PLOT, PLOT)
  return function()
    for step = -3, 3, 6 do
      world:translate(1, step, 0)
      mesh:update(world, plot)
    end
    return 1
  end
end

function jobs.clone(points)
  local mesh = mesh_of(points, world_of(points, crate))
  return function() return mesh:clone() and 1 end
end

function jobs.nearest(points)
  local mesh = mesh_of(points, world_of(points, crate))
  return for_each(points, function(x, y) return mesh:nearest(x + 1, y + 5, 3, 3) < x end)
end

function jobs.field(points)
  local mesh = mesh_of(points, world_of(points, crate))
  local field = mesh:field(3, 3)
  return function() return mesh:field(3, 3, field) and 1 end
end

function jobs.next(points)
  local field = mesh_of(points, world_of(points, crate)):field(3, 3)
  return for_each(points, function(x, y) return field:next(x - 5, y - 5) end)
end

-- A name, a job, a scene and its usual size.
local ROWS = {
  { "transform a coast", "transform", coast, 1000 },
  { "along a coast, for each vertex", "along", coast, 1000 },
  { "polygon of a circle, by vertices", "polygon", coast, 100 },
  { "clip a coast by another", "clip", coast, 1000 },
  { "fill two coasts", "fill", coast, 1000 },
  { "decompose a coast within limits", "decompose", coast, 1000 },
  { "delaunay", "delaunay", plots, 1000 },
  { "voronoi", "voronoi", plots, 1000 },
  { "check all, with a filter table", "filter", plots, 1000 },
  { "side of each crate", "side", plots, 1000 },
  { "turn a laden plank to and fro", "turn", line, 10 },
  { "crowd, ten frames", "crowd", plots, 200 },
  { "mesh among crates, square body", "navmesh", plots, 200 },
  { "mesh:update for a crate, to and fro", "update", plots, 200 },
  { "mesh:clone", "clone", plots, 200 },
  { "mesh:nearest from a start, for each", "nearest", plots, 200 },
  { "mesh:field", "field", plots, 200 },
  { "field:next, for each crate", "next", plots, 200 },
}

local function times_in_lua_and_c(job, points)
  local in_lua, server = jobs[job](points), peers.start(job, { points }, PROGRAM)
  local best = measure.best({ measure.timer(1, in_lua), server.timer("geom2d", job, in_lua()) }, 3)
  server.stop()
  return best
end

report.begin()
report.heading "At the size given and at ten times that, from this Lua and then from C"
for _, row in ipairs(ROWS) do
  local name, job, scene, size = lists.unpack(row)
  if name:find(arg[1] or "") then
    local best = lists.map({ size, 10 * size }, function(count)
      random.restart(1)
      return times_in_lua_and_c(job, scene(count))
    end)
    report.growth(("%s (%d)"):format(name, size), best[1][1], best[2][1])
    report.growth("  from C", best[1][2], best[2][2])
  end
end
