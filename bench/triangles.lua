-- triangulate, decompose, delaunay and voronoi: their times, and how those grow at ten times the size.
-- Usage: triangles.lua [PATTERN], where a Lua pattern such as "^decompose" selects rows.
local geom2d = require "geom2d"
local landscapes = require "bench.support.landscapes"
local lists = require "bench.support.lists"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local tenfold = require "bench.support.tenfold"

local line_of = landscapes.line_of

local function row(verb, name, size, make)
  tenfold(verb .. " " .. name, size, function(count)
    local polygon = make(count)
    return function() geom2d[verb](polygon) end
  end)
end

local function coast(count) return geom2d.polygon(scenes.coastline(count, 0, 0, 1000)) end

-- Two fifths of the vertices are in holes of 40.
local function lakes(count)
  local across = math.ceil(math.sqrt(count / 100))
  local rings = lists.of(count / 100, function(i)
    local x, y = i % across / across - 0.5, math.floor(i / across) / across - 0.5
    return scenes.coastline(40, 800 * x, 800 * y, 250 / across)
  end)
  rings[#rings + 1] = scenes.coastline(count / 5 * 3, 0, 0, 1000)
  return geom2d.polygon(rings)
end

local function cave(count)
  local side = math.floor(math.sqrt(5 * count))
  return geom2d.tiles(landscapes.cave(side, 3), side, 16, 16)
end

report.begin()
report.heading "At the number of vertices given and at ten times that; memory is the peak of the first run"
row("triangulate", "coast", 100, coast)
row("triangulate", "coast", 2000, coast)
row("triangulate", "coast with lakes", 5000, lakes)
row("triangulate", "ground", 5000, function(count) return geom2d.polygon(landscapes.ground(count)) end)
row("triangulate", "cave of tiles", 5000, cave)
row("decompose", "coast", 2000, coast)
row("decompose", "cave of tiles", 5000, cave)

tenfold("decompose craters for Box2D", 2000, function(count)
  local craters = lists.of(count / 20, function(i)
    return geom2d.circle(30 * i, random.between(0, 200), random.between(1, 25))
  end)
  local ground = geom2d.rect(0, 0, 1.5 * count, 300):difference(assert(geom2d.union(craters)))
  return function() geom2d.decompose(assert(ground), { max_vertices = 8, min_width = 0.25 }) end
end)

report.heading "At the number of points given and at ten times that"
local POINTS = {
  { "cloud", function() return random.between(-1000, 1000), random.between(-1000, 1000) end },
  { "grid", function(i, count)
    local side = math.ceil(math.sqrt(count))
    return i % side * 2000 / side - 1000, math.floor(i / side) * 2000 / side - 1000
  end },
  { "circle", function(i, count)
    return 900 * math.cos(2 * math.pi * i / count), 900 * math.sin(2 * math.pi * i / count)
  end },
}
for _, case in ipairs(POINTS) do
  local place = case[2] ---@type fun(i: integer, count: integer): number, number
  local function points_row(name, call, area)
    tenfold(name:format(case[1]), 1000, function(count)
      local points = line_of(count, function(i) return place(i, count) end)
      return function() call(points, area) end
    end)
  end
  points_row("delaunay of a %s", geom2d.delaunay)
  points_row("voronoi of a %s in a rect", geom2d.voronoi, geom2d.rect(-1000, -1000, 2000, 2000))
  points_row("voronoi of a %s in a coast", geom2d.voronoi, coast(500))
end

report.heading "Shapes that take some methods quadratic time"
row("triangulate", "circle", 5000, function(count)
  return geom2d.polygon(line_of(count, function(i)
    return math.cos(2 * math.pi * i / count), math.sin(2 * math.pi * i / count)
  end))
end)

row("triangulate", "spiral", 5000, function(count)
  return geom2d.polygon(line_of(count, function(i)
    local angle = 1 + math.min(i, count + 1 - i) * math.pi / 10
    local reach = angle + (i > count / 2 and 3 or 0)
    return reach * math.cos(angle), reach * math.sin(angle)
  end))
end)

row("triangulate", "spikes of any length", 5000, function(count)
  local spikes = line_of(count, function(i)
    local reach = random.between(1, 1000)
    return reach * math.cos(2 * math.pi * i / count), reach * math.sin(2 * math.pi * i / count)
  end)
  return geom2d.polygon(spikes, { 0, 0, 0.5, 0, 0, 0.5 })
end)

-- Every long edge crosses all the Delaunay edges between the two rows of teeth.
row("triangulate", "long strips between two saws", 5000, function(count)
  local length = count / 4
  local rings = lists.of(count / 8, function(i)
    return { -length, i / count, 2 * length, i / count, 2 * length, (i + 0.5) / count }
  end)
  for side = -1, 1, 2 do
    rings[#rings + 1] = line_of(length, function(i) return i, side * ((i == 1 or i == length) and 9 or 1 + i % 2) end)
  end
  return geom2d.polygon(rings)
end)

row("triangulate", "blades that touch at one point", 6000, function(count)
  return geom2d.polygon(lists.of(count / 3, function(i) return { 0, 0, 2 * i, count, 2 * i + 1, count } end))
end)

row("triangulate", "shuffled specks and an outlier", 6000, function(count)
  local rings = lists.of(count / 3, function(i)
    local x = i * 7919 % (count / 3) * 2
    return { x, 0, x + 1, 0, x, 1 }
  end)
  rings[1] = { 1e30, 0, 2e30, 0, 1e30, 1e30 }
  return geom2d.polygon(rings)
end)
