-- Levels that change, at awkward scales and turned, and the comparing of their meshes.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"

local sites = {}

-- The sides of tiles, whose multiples mostly round.
sites.UNITS = { 1, 14.4, 0.1, 1 / 3, 16 * 1.1, 0.7 }

--- By name, `function(random, x, y)`: an obstacle near that point, in tiles.
sites.obstacles = {
  tiles = function(_, x, y) return geom2d.rect(x, y, 1, 1) end,
  ["overlapping rects"] = function(random, x, y) return geom2d.rect(x, y, random:int(1, 3), random:int(1, 3)) end,
}

local function any_kind(random, x, y, step)
  local function near(...)
    return x + step(random, -3, 3), y + step(random, -3, 3), ...
  end
  return random:pick {
    geom2d.rect(x, y, step(random, 0, 2), step(random, 0, 2)),
    geom2d.polygon { x, y, near(near()) },
    geom2d.segment(x, y, near()),
    geom2d.polyline { x, y, near(near()) },
    geom2d.circle(x, y, step(random, 1, 3) / 2),
    geom2d.capsule(x, y, near(step(random, 0, 2) / 4)),
    geom2d.point(x, y),
  }
end

sites.obstacles["every kind, on a grid"] = function(random, x, y) return any_kind(random, x, y, random.int) end
sites.obstacles["every kind, anywhere"] = function(random, x, y)
  return any_kind(random, x + random:float(), y + random:float(), random.float)
end

--- Bodies for tiles of some side, all of which fit a corridor of one tile.
function sites.bodies(unit)
  return {
    0, 0.3 * unit, 0.5 * unit,
    geom2d.rect(-unit / 2, -unit / 2, unit, unit),
    geom2d.capsule(-0.2 * unit, 0, 0.2 * unit, 0.1 * unit, 0.25 * unit),
    geom2d.polygon { 0, 0, 0.6 * unit, 0.1 * unit, 0.2 * unit, 0.5 * unit },
    geom2d.circle(0.4 * unit, -0.6 * unit, 0.3 * unit),
  }
end

local Site = {}
Site.__index = Site

--- An empty square level, `size` tiles across. Its `area` may be replaced before a mesh is made.
function sites.new(random, size, unit, angle)
  local site = { random = random, size = size, unit = unit or 1, angle = angle or 0, world = geom2d.world() }
  setmetatable(site, Site).area = site:place(geom2d.rect(0, 0, size, size))
  site.items = {}
  return site
end

--- A level of some scale, which is turned one time in three.
function sites.random(random, size)
  return sites.new(random, size, random:pick(sites.UNITS), random:pick { 0, 0, random:float(0, 7) })
end

--- Takes a shape that is drawn in tiles to the level's own scale and angle.
function Site:place(shape)
  shape:scale(self.unit, 0, 0)
  if self.angle == 0 then
    return shape
  elseif shape.kind == "rect" then
    shape = geom2d.hull(shape) or geom2d.segment(shape:bounds())
  end
  return shape:rotate(self.angle, 0, 0)
end

function Site:point()
  return self:place(geom2d.point(self.random:float(0, self.size), self.random:float(0, self.size)))
end

--- Adds an obstacle, which may be across the area's edge or beyond it, and returns it.
function Site:add(obstacle)
  local shape = self:place(obstacle(self.random, self.random:int(-2, self.size), self.random:int(-2, self.size)))
  self.items[#self.items + 1] = shape
  self.world:add(shape, shape)
  return shape
end

--- Adds, removes or moves an obstacle, so that there are about `count`. Returns the region that changed.
function Site:change(obstacle, count)
  local random, world = self.random, self.world
  if random:float(0, 2 * count) >= #self.items then
    return self:add(obstacle)
  end
  local index = random:int(1, #self.items)
  local item = self.items[index]
  local before = world:shape(item)
  if random:int(1, 3) > 1 then
    world:remove(table.remove(self.items, index))
    return before
  end
  local dx, dy = self:place(geom2d.point(random:int(-1, 1), random:int(-1, 1))):unpack()
  world:translate(item, dx, dy)
  local left, top, right, bottom = before:bounds()
  local x1, y1, x2, y2 = world:shape(item):bounds()
  return geom2d.polyline { left, top, right, bottom, x1, y1, x2, y2 }
end

function sites.length(mesh, ...)
  return (select(2, mesh:path(...)))
end

local function area_of(mesh)
  local shape = mesh:shape()
  return shape and shape:area() or 0
end

--- Two lengths are both nil, or the same up to rounding.
function Site:expect_same(wanted, length, ...)
  check.that(wanted == length or wanted and length and math.abs(wanted - length) <= 1e-9 * self.unit,
    "expected", wanted, "got", length, "for", ...)
end

--- Holds a mesh to one that is made afresh. Returns how many of the paths that it tried there are.
function Site:expect_fresh(mesh, body, trips)
  local fresh, found = self.world:navmesh(self.area, body), 0
  local breadth = self.unit * self.size
  self:expect_same(area_of(fresh) / breadth, area_of(mesh) / breadth, "the area, with", body)
  local function point() -- most are on the mesh
    local p = self:point()
    return fresh:path(p, p) and p or self:point()
  end
  for _ = 1, trips or 10 do
    local start, goal = point(), point()
    local length = sites.length(fresh, start, goal)
    self:expect_same(length, sites.length(mesh, start, goal), start, goal, "with", body)
    found = found + (length and 1 or 0)
  end
  return found
end

return sites
