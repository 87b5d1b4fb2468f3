-- Seeded shapes that are the same on every platform: only + - * / go into them.
local geom2d = require "geom2d"
local Random = require "spec.support.random"

local function power_of_two(exponent)
  local x = 1.0
  for _ = 1, math.abs(exponent) do
    x = exponent < 0 and x / 2 or x * 2
  end
  return x
end

local TINY, HUGE, ULP = power_of_two(-1074), power_of_two(1018), power_of_two(-50)
local SCALES = { TINY, power_of_two(-540), power_of_two(-95), 1, 1, power_of_two(130), power_of_two(510), HUGE }

-- Ordinary, degenerate and extreme numbers. A position is a length from the origin, 0 unless given.
local FLAVOURS = {
  { name = "ordinary", length = function(random) return random:float(-100, 100) end },
  { name = "grid", length = function(random) return random:int(-4, 4) * 1.0 end },
  { name = "tenths", length = function(random) return random:int(-6, 6) / 10 end },
  { name = "nudged", length = function(random) return random:int(-4, 4) + random:int(-1, 1) * ULP end },
  { name = "far", length = function(random) return random:int(-24, 24) / 3 end, origin = 1e9 },
  { name = "subnormal", length = function(random) return random:int(-8, 8) * TINY end },
  { name = "huge", length = function(random) return random:float(-8, 8) * HUGE end },
  { name = "mixed", length = function(random) return random:int(-4, 4) * 1.0 * random:pick(SCALES) end },
}

local Inputs = {}
Inputs.__index = Inputs

function Inputs:length()
  return self.flavour.length(self.random)
end

function Inputs:size()
  return math.abs(self:length())
end

function Inputs:vector()
  return self:length(), self:length()
end

function Inputs:xy()
  local origin = self.flavour.origin or 0
  return origin + self:length(), origin + self:length()
end

function Inputs:vertices(count)
  local list = {}
  for i = 1, 2 * count, 2 do
    list[i], list[i + 1] = self:xy()
  end
  return list
end

-- One outline in eight is long enough to get an index of its own.
function Inputs:outline()
  return self:vertices(self.random:int(1, 8) == 1 and self.random:int(20, 70) or self.random:int(3, 6))
end

local function distinct(draw, x1, y1)
  local x2, y2
  repeat
    x2, y2 = draw()
  until x2 ~= x1 or y2 ~= y1
  return x2, y2
end

local MAKERS = {
  point = function(_, x, y) return geom2d.point(x, y) end,
  segment = function(self, x, y) return geom2d.segment(x, y, self:xy()) end,
  ray = function(self, x, y) return geom2d.ray(x, y, distinct(function() return self:vector() end, 0, 0)) end,
  line = function(self, x, y) return geom2d.line(x, y, distinct(function() return self:xy() end, x, y)) end,
  circle = function(self, x, y) return geom2d.circle(x, y, self:size()) end,
  capsule = function(self, x, y)
    local x2, y2 = self:xy()
    return geom2d.capsule(x, y, x2, y2, self:size())
  end,
  rect = function(self, x, y) return geom2d.rect(x, y, self:size(), self:size()) end,
  triangle = function(self) return geom2d.polygon(self:vertices(3)) end,
  polyline = function(self) return geom2d.polyline(self:outline()) end,
  polygon = function(self)
    return geom2d.polygon(self:outline(), self.random:int(1, 4) == 1 and self:vertices(3) or nil)
  end,
}

Inputs.KINDS = { "point", "segment", "ray", "line", "circle", "capsule", "rect", "triangle", "polyline", "polygon" }
Inputs.BOUNDED = { "point", "segment", "segment", "circle", "capsule", "rect", "triangle", "polyline", "polygon" }
Inputs.MOVERS = { "circle", "capsule", "rect", "triangle" }
Inputs.FLAVOURS = FLAVOURS

--- `kind` may be a list to pick from.
function Inputs:shape(kind)
  return MAKERS[type(kind) == "table" and self.random:pick(kind) or kind](self, self:xy())
end

function Inputs.new(flavour, seed)
  return setmetatable({ flavour = flavour, random = Random.new(seed) }, Inputs)
end

return Inputs
