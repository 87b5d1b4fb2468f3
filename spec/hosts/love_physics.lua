-- The main.lua of a game without a window. It gives love.physics the pieces of seeded craters and traced masks, and
-- fails if one is refused or comes back as another shape, or if the pieces lack much of their solid.
local geom2d = require "lib.geom2d"

local random = love.math.newRandomGenerator(1)

local function between(low, high) return low + (high - low) * random:random() end

local function craters()
  local ground = geom2d.rect(-400, -150, 800, 300) ---@type geom2d.Solid
  for _ = 1, 30 do
    ground = assert(ground:difference(geom2d.circle(between(-400, 400), between(-150, 50), 40 ^ random:random())))
  end
  return ground
end

-- The outline of a sprite's pixels: some discs, and specks of noise.
local function mask()
  local side, discs, pixels = random:random(16, 96), {}, {}
  for k = 1, 6 do
    discs[k] = geom2d.circle(between(0, side), between(0, side), between(0.1, 0.3) * side)
  end
  local blob = assert(geom2d.union(discs))
  for i = 0, side * side - 1 do
    pixels[i + 1] = blob:contains(geom2d.point(i % side, math.floor(i / side))) ~= (random:random() < 0.01)
  end
  return assert(geom2d.tiles(pixels, side, 1, 1))
end

local SOLIDS = {
  { "craters", craters },
  { "masks", mask },
  { "simplified masks", function() return mask():simplify(0.9) end },
  { "rounded masks", function() return mask():offset(0.7) end },
}

local function try(name, make)
  local world = love.physics.newWorld(0, 0)
  local body, area, kept, count = love.physics.newBody(world, 0, 0, "static"), 0, 0, 0
  for _ = 1, 100 do
    local solid = make()
    area = area + solid:area()
    for _, piece in ipairs(solid:decompose { max_vertices = 8, min_width = 0.25 }) do
      local shape = love.physics.newPolygonShape(piece:vertices())
      local taken = geom2d.polygon { shape:getPoints() }
      assert(math.abs(taken:area() - piece:area()) < 0.05 * piece:length(), "changed: " .. tostring(piece))
      love.physics.newFixture(body, shape):destroy()
      kept, count = kept + piece:area(), count + 1
    end
  end
  print(("%s: %d pieces, which lack %.4f%% of the area"):format(name, count, 100 * (1 - kept / area)))
  assert(kept > 0.999 * area, "too much is left out")
end

local succeeded, message = pcall(function()
  for _, entry in ipairs(SOLIDS) do
    try(entry[1], entry[2])
  end
end)
if not succeeded then print(message) end
os.exit(succeeded and 0 or 1)
