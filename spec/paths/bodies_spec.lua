local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local expect = require "spec.support.expect"
local levels = require "spec.paths.levels"
local lines_of_sight = require "spec.paths.lines_of_sight"
local property = require "spec.support.property"
local sites = require "spec.paths.sites"

local BODIES = {
  rect = geom2d.rect(-0.25, -0.75, 0.5, 0.75),
  capsule = geom2d.capsule(-0.2, 0, 0.3, 0.1, 0.25),
  ["convex polygon"] = geom2d.polygon { 0, 0.1, 0.5, 0, 0.7, 0.4, 0.3, 0.6, 0.1, 0.5 },
  ["circle off its origin"] = geom2d.circle(1, -0.5, 0.3),
}

local function drive(site, body, path)
  local world = site.world
  world:add(body, body:clone():translate(path[1], path[2]))
  local x, y = world:position(body)
  local dx, dy = x - path[1], y - path[2]
  for i = 3, #path, 2 do
    x, y = world:move(body, path[i] + dx - x, path[i + 1] + dy - y)
    -- Grazing a corner by one rounding deflects a disc by the square root of that.
    check.that(math.abs(x - dx - path[i]) + math.abs(y - dy - path[i + 1]) < 1e-6 * site.unit, body, "is held up", path)
  end
  world:remove(body)
end

local function random_site(random, index)
  local site = sites.random(random, 10)
  local name = ({ "tiles", "every kind, on a grid", "every kind, anywhere" })[index % 3 + 1]
  for _ = 1, name == "tiles" and 30 or 12 do
    site:add(sites.obstacles[name])
  end
  return site
end

for name, drawn in pairs(BODIES) do
  describe("a " .. name .. " as the body", function()
    it("is taken along its paths by move", function()
      property.holds(#name, 12, { "bends" }, function(random, index)
        local site, outcome = random_site(random, index), "straight"
        local body = drawn:clone():scale(site.unit, 0, 0)
        local mesh = site.world:navmesh(site.area, body)
        for _ = 1, 6 do
          local x, y = mesh:nearest(site:point())
          local path = mesh:path(x, y, mesh:nearest(site:point(), x, y))
          drive(site, body, path)
          outcome = #path > 6 and "bends" or outcome
        end
        return outcome
      end)
    end)

    it("is not held up near the origin of a large area, where move allows for less rounding", function()
      property.holds(#name, 24, { "arrived" }, function(random, index)
        local site, size = sites.new(random, 3, 1, index % 2 * random:float(0, 7)), 10 ^ (index % 6 + 1)
        site.world:add("tile", site:place(geom2d.rect(1, 1, 1, 1)))
        local mesh = site.world:navmesh(geom2d.rect(-size, -size, 2 * size, 2 * size), drawn)
        local start, goal = geom2d.point(-2, random:float(1, 2)), geom2d.point(5, random:float(1, 2))
        drive(site, drawn, mesh:path(site:place(start), site:place(goal)))
        return "arrived"
      end)
    end)

    it("has its origin on the mesh just where it fits, but for the chords of arcs", function()
      property.holds(#name, 6, { "compared" }, function(random, index)
        local site = random_site(random, index)
        local body = drawn:clone():scale(site.unit, 0, 0)
        local mesh = site.world:navmesh(site.area, body)
        for _ = 1, 150 do
          local p = site:point()
          local placed = body:clone():translate(p)
          local gap = site.area:contains(placed) and select(2, site.world:nearest(placed)) or 0
          check.that(mesh:path(p, p) and gap > 0 or not mesh:path(p, p) and gap < 0.01 * site.unit, p, "has", gap)
        end
        return "compared"
      end)
    end)
  end)
end

describe("a body", function()
  it("that is a rect has the shortest paths of a point among widened tiles", function()
    local function widened(ring, by) -- by BODIES.rect, turned by half a turn
      local x1, y1, x2, y2 = ring[1] - 0.25 * by, ring[2] + (1 - by) * 0.375, ring[5] + 0.25 * by, ring[6]
      y2 = y2 + (1 + by) * 0.375
      return { x1, y1, x2, y1, x2, y2, x1, y2 }
    end
    property.holds(1, 6, { "compared" }, function(random)
      local level = levels.random(random, "tiles")
      local world, area = levels.world(level)
      local mesh, wide = world:navmesh(area, BODIES.rect), { area = widened(level.area, -1), solids = {}, walls = {} }
      for i, ring in ipairs(level.solids) do
        wide.solids[i] = widened(ring, 1)
      end
      for _ = 1, 12 do
        local x1, y1, x2, y2 = random:float(0, 10), random:float(0, 10), random:float(0, 10), random:float(0, 10)
        if mesh:path(x1, y1, x1, y1) and mesh:path(x2, y2, x2, y2) then
          local shortest = lines_of_sight.shortest(wide, x1, y1, x2, y2)
          assert.near(shortest or -1, sites.length(mesh, x1, y1, x2, y2) or -1, lines_of_sight.ERROR)
        end
      end
      return "compared"
    end)
  end)

  it("fits a winding corridor of just its own width, and none that is narrower #CLEARANCE_SLACK", function()
    property.holds(2, 30, { "fitted" }, function(random, index)
      local site = sites.new(random, 7, random:pick(sites.UNITS), index % 2 * random:float(0, 7))
      for i, row in ipairs { "#####.#", "#.....#", "#.#####" } do
        for column in row:gmatch "()#" do
          site.world:add({}, site:place(geom2d.rect(column - 1, i + 1, 1, 1)))
        end
      end
      local body = site:place(({
        geom2d.rect(-0.5, -0.5, 1, 1), geom2d.rect(0, -1, 1, 1), geom2d.circle(0.25, 0, 0.5),
        geom2d.polygon { -0.5, 0, 0, -0.5, 0.5, 0, 0, 0.5 }, geom2d.capsule(0, 0, 0, 0, 0.5),
      })[index % 5 + 1])
      local start, goal = site:place(geom2d.point(1, 1.25)), site:place(geom2d.point(5, 6.25))
      drive(site, body, assert(site.world:navmesh(site.area, body):path(start, goal)))
      assert.is_nil(site.world:navmesh(site.area, body:scale(1 + 1e-9, 0, 0)):path(start, goal))
      return "fitted"
    end)
  end)

  it("finds no crack in the corners of a room that is turned as it is", function()
    for degrees = 1, 89, 8 do
      local function turned(shape) return geom2d.hull(shape):rotate(math.rad(degrees), 0, 0) end
      local mesh = geom2d.navmesh(turned(geom2d.rect(0, 0, 10, 10)), turned(geom2d.rect(-0.5, -0.5, 1, 1)))
      assert.is_true(turned(geom2d.rect(0.499, 0.499, 9.002, 9.002)):contains(mesh:shape()), degrees)
    end
  end)

  it("keeps inside an area of any kind", function()
    local body = geom2d.rect(1, -3, 2, 3)
    expect.about({ -1, 3, 7, 10 }, geom2d.navmesh(geom2d.rect(0, 0, 10, 10), body):shape():bounds())
    for _, area in ipairs { geom2d.circle(0, 0, 5), geom2d.capsule(0, 0, 9, 2, 3), geom2d.sector(0, 0, 9, 0, 5) } do
      local corners = geom2d.navmesh(area, body):shape():vertices()
      for i = 1, #corners, 2 do
        assert.is_true(area:contains(geom2d.rect(corners[i] + 1.001, corners[i + 1] - 2.999, 1.998, 2.998)))
      end
    end
    assert.is_nil(geom2d.navmesh(geom2d.rect(0, 0, 10, 2.9), body):shape())
  end)

  it("is a radius if it is a circle about the origin", function()
    local area = geom2d.sector(0, 0, 9, 0, 5)
    for _, radius in ipairs { 0, 1 } do
      assert.equal(geom2d.navmesh(area, radius):shape(), geom2d.navmesh(area, geom2d.circle(0, 0, radius)):shape())
    end
  end)

  it("finds no room in a hole that it does not fit", function()
    local world = geom2d.world()
    world:add("keep", geom2d.difference(geom2d.rect(2, 2, 6, 6), geom2d.polygon { 3, 3, 7, 3, 3, 7 }))
    for side, parts in pairs { [1.9] = 2, [2.1] = 1, [3.9] = 1, [5] = 1 } do
      assert.equal(parts, #world:navmesh(geom2d.rect(-9, -9, 30, 30), geom2d.rect(0, 0, side, side)):shape():parts())
    end
  end)
end)

describe("pieces that join up to rounding are one wall to a point:", function()
  local ROWS = {
    ["tiles in a row"] = function(i) return geom2d.rect(i, 5, 1, 1) end,
    ["tiles that meet at their corners"] = function(i) return geom2d.rect(i, 5 + i % 2, 1, 1) end,
    ["segments end to end"] = function(i) return geom2d.segment(0, 0, 1, 0):translate(i, 5) end,
  }
  for name, piece in pairs(ROWS) do
    it(name .. ", at every scale and angle, and after an update", function()
      property.holds(#name, 60, { "parted" }, function(random, index)
        local unit = index <= 30 and 16 * index / 10 or 10 ^ random:float(-6, 6)
        local site = sites.new(random, 12, unit, index % 3 == 0 and random:float(0, 7) or 0)
        local start, goal = site:place(geom2d.point(6, 1)), site:place(geom2d.point(5, 11))
        for i = -1, 12 do -- each is scaled about the origin and then moved, as a game lays them out
          site.world:add(i, site:place(piece(i):translate(-i, 0)):translate(site:place(geom2d.point(i, 0))))
        end
        local mesh, door = site.world:navmesh(site.area), random:int(1, 10)
        assert.is_nil(mesh:path(start, goal))
        local shape = site.world:shape(door)
        site.world:remove(door)
        mesh:update(site.world, shape)
        assert.is_table(mesh:path(start, goal))
        site.world:add(door, shape)
        mesh:update(site.world, shape)
        assert.is_nil(mesh:path(start, goal))
        return "parted"
      end)
    end)
  end
end)
