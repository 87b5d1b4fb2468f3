-- Scenes: random shapes of every kind, laid out in ways that strain a spatial index.
local geom2d = require "geom2d"

local scenes = {}

-- A layout's `spot` gives a place and a size, and its `offset` a step of about that size.
local function any_offset(random, size)
  return size * random:float(-1, 1)
end

local function whole_offset(random, size)
  return size * random:int(-2, 2)
end

local function scattered(name, centre, extent)
  return {
    name = name,
    offset = any_offset,
    spot = function(random)
      return centre + any_offset(random, extent), any_offset(random, extent) - centre, extent / 12
    end,
  }
end

local function tiled(name, centre, tile)
  return {
    name = name,
    offset = whole_offset,
    spot = function(random)
      return centre + tile * random:int(-15, 15), centre + tile * random:int(-15, 15), tile
    end,
  }
end

local function layout(name, spot)
  return { name = name, offset = any_offset, spot = spot }
end

scenes.layouts = {
  scattered("scattered shapes", 0, 1000),
  tiled("tiles", 0, 16),
  tiled("tiles a tenth wide", 0.3, 0.1),
  scattered("map coordinates in the millions", 5e6, 100),
  tiled("tiles a few roundings wide", 2 ^ 53, 2),
  tiled("subnormal tiles", 0, 2 ^ -1074),
  scattered("shapes of 1e-300", 0, 1e-300),
  scattered("shapes beyond the range of a float", 0, 1e40),
  scattered("shapes out to 1e308", 0, 1.2e308),
  layout("tight clusters far apart", function(random)
    local cluster = random:pick({ -1e12, -1e5, 0, 1e9 })
    return cluster + random:float(), cluster / 3 + random:float(), 0.1
  end),
  layout("a few huge shapes among tiny ones", function(random)
    return random:float(), random:float(), random:float() < 0.05 and 1e7 or 1e-2
  end),
  layout("long diagonals", function(random)
    return random:float(0, 100), random:float(0, 100), 100
  end),
  layout("every scale at once", function(random)
    local scale = 2 ^ random:int(-1074, 1018)
    return any_offset(random, scale), any_offset(random, scale), scale
  end),
  {
    name = "identical shapes",
    offset = function(random)
      return random:pick({ 0, 1 })
    end,
    spot = function()
      return 3, 4, 1
    end,
  },
}

local Scene = {}
Scene.__index = Scene

function scenes.new(of_layout, random)
  return setmetatable({ layout = of_layout, random = random }, Scene)
end

-- A step the size of a shape, or one to somewhere else in the scene.
function Scene:step()
  local random, offset = self.random, self.layout.offset
  local x, y, size = self.layout.spot(random)
  if random:float() < 0.3 then
    local to_x, to_y = self.layout.spot(random)
    return to_x / 2 - x / 2, to_y / 2 - y / 2
  end
  return offset(random, size), offset(random, size)
end

-- Vertices about one spot.
function Scene:vertices(count)
  local x, y, size = self.layout.spot(self.random)
  local vertices = { x, y }
  for i = 2, count do
    vertices[2 * i - 1] = x + self.layout.offset(self.random, size)
    vertices[2 * i] = y + self.layout.offset(self.random, size)
  end
  return vertices
end

local makers = {}

function makers.point(scene)
  return geom2d.point(scene:vertices(1))
end

function makers.segment(scene)
  local v = scene:vertices(2)
  return geom2d.segment(v[1], v[2], v[3], v[4])
end

function makers.long_segment(scene)
  return geom2d.segment(scene:vertices(1), scene:vertices(1))
end

function makers.ray(scene)
  local dx, dy = scene:step()
  return geom2d.ray(scene:vertices(1), dx, dx == 0 and dy == 0 and 1 or dy)
end

function makers.line(scene)
  local through = makers[scene.random:pick({ "segment", "long_segment" })](scene)
  return through:length() > 0 and geom2d.line(through:unpack()) or geom2d.line(through.x1, 0, through.x1, 1)
end

function makers.circle(scene)
  local v = scene:vertices(2)
  return geom2d.circle(v[1], v[2], math.abs(v[3] - v[1]))
end

function makers.rect(scene)
  local v = scene:vertices(2)
  return geom2d.rect(v[1], v[2], math.abs(v[3] - v[1]), math.abs(v[4] - v[2]))
end

function makers.polyline(scene)
  return geom2d.polyline(scene:vertices(scene.random:pick({ 2, 3, 3, 4, 6, 40 })))
end

function makers.triangle(scene)
  return geom2d.polygon(scene:vertices(3))
end

function makers.polygon(scene)
  local hole = scene.random:float() < 0.1 and scene:vertices(3) or nil
  return geom2d.polygon(scene:vertices(scene.random:pick({ 4, 4, 5, 6, 7, 40 })), hole)
end

local function chooser(kinds)
  return function(scene)
    return makers[scene.random:pick(kinds)](scene)
  end
end

Scene.bounded = chooser({ "point", "segment", "segment", "circle", "rect", "polyline", "triangle", "polygon" })
Scene.probe = chooser({ "point", "segment", "long_segment", "ray", "line", "circle", "rect", "polyline", "polygon" })
Scene.cast = chooser({ "segment", "long_segment", "ray" })
local maybe_mover = chooser({ "circle", "rect", "triangle" })

function Scene:mover()
  local shape
  repeat
    shape = maybe_mover(self)
  until pcall(geom2d.sweep, shape, 0, 0, shape)
  return shape
end

return scenes
