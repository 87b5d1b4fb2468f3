local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local PIECES, WIDTH = 60, 16

-- A floor's surface runs along x from the origin, and y points down into it.
local function surface()
  local vertices = {}
  for i = 0, PIECES do
    vertices[2 * i + 1], vertices[2 * i + 2] = i * WIDTH, 0
  end
  return vertices
end

local function pieces(make)
  return function(place)
    local shapes = {}
    for i = 1, PIECES do
      shapes[i] = make(place, (i - 1) * WIDTH, i * WIDTH)
    end
    return shapes
  end
end

local floors = {
  {
    name = "segments",
    build = pieces(function(place, left, right)
      return levels.solid(place({ left, 0, right, 0 }))
    end),
  },
  {
    name = "square polygons",
    build = pieces(function(place, left, right)
      return geom2d.polygon(place({ left, 0, right, 0, right, WIDTH, left, WIDTH }))
    end),
  },
  {
    name = "rect tiles",
    level_only = true,
    build = pieces(function(place, left)
      return geom2d.rect(place({ left, 0 }), WIDTH, WIDTH)
    end),
  },
  {
    name = "one polyline",
    build = function(place)
      return { geom2d.polyline(place(surface())) }
    end,
  },
  {
    name = "one polygon",
    build = function(place)
      local ring = surface()
      for _, number in ipairs({ PIECES * WIDTH, 90, PIECES * WIDTH / 2, 50, 0, 90 }) do
        ring[#ring + 1] = number
      end
      return { geom2d.polygon(place(ring)) }
    end,
  },
}

-- Drops a mover on the middle of a floor, sinks it by `depth`, and runs it to and fro under gravity.
local function run(random, seed, kind, floor, angle, depth)
  local origin = levels.origins[seed % 3 + 1]
  local function place(vertices)
    return plane.placed(vertices, angle, origin, origin)
  end
  local start, cos, sin = place({ PIECES * WIDTH / 2, -20 }), math.cos(angle), math.sin(angle)
  local mover = levels.mover(random, kind, start[1], start[2], random:float(3, 15))
  if kind == "polygon" and seed % 2 == 0 then
    mover = geom2d.polygon(plane.placed({ -5, -5, 5, -5, 5, 5, -5, 5 }, angle, start[1], start[2]))
  end
  local world, travelled = levels.world(floor.build(place), mover), 0
  world:move("mover", -40 * sin, 40 * cos)
  world:translate("mover", -depth * sin, depth * cos)
  local rounding = 8 * levels.rounding(math.abs(origin) + PIECES * WIDTH)
  for _ = 1, 40 do
    local speed = random:pick({ 0.3, 4, WIDTH, 200 }) * random:pick({ 1, random:float() })
    speed = math.abs(travelled + speed) < 400 and random:float() < 0.6 and speed or travelled > 0 and -speed or speed
    local gravity = random:pick({ 0, 0.1, 1, 30 })
    local dx, dy, before = speed * cos - gravity * sin, speed * sin + gravity * cos, world:shape("mover")
    local x, y = world:position("mover")
    local new_x, new_y = world:move("mover", dx, dy)
    local along, down = (new_x - x) * cos + (new_y - y) * sin, (new_y - y) * cos - (new_x - x) * sin + depth
    depth = 0
    -- A piece's rounded ends tilt it a little, which turns some of the gravity into speed.
    local tolerance = rounding * (1 + gravity + math.abs(speed) / WIDTH)
    check.that(math.abs(along - speed) <= tolerance, before, "by", dx, dy, "goes", along, "of", speed, "at", angle)
    check.that(math.abs(down) <= tolerance, before, "by", dx, dy, "sinks", down, "at", angle, depth)
    travelled = travelled + along
  end
end

describe("a polygon whose tip is sunk across a seam", function()
  it("is lifted out, and goes along the floor", function()
    local tiles = { geom2d.rect(16, 0, 16, 16), geom2d.rect(32, 0, 16, 16) }
    local world = levels.world(tiles, geom2d.polygon({ 31.9, 0.25, 21.9, -10, 41.9, -10 }))
    check.near({ 27.9, 0 }, world:move("mover", -4, 0.1))
  end)
end)

for _, kind in ipairs(levels.mover_kinds) do
  describe("a running " .. kind, function()
    for _, floor in ipairs(floors) do
      it("keeps its full speed on a floor of " .. floor.name, function()
        seeds(6, function(random, seed)
          run(random, seed, kind, floor, 0, 0)
        end)
      end)

      it("keeps its full speed when it starts sunk in a floor of " .. floor.name, function()
        seeds(3, function(random, seed)
          run(random, seed, kind, floor, 0, random:pick({ 1e-3, 0.25 }))
        end)
      end)

      if not floor.level_only then
        it("keeps its full speed on a slope of " .. floor.name, function()
          seeds(12, function(random, seed)
            local angle = random:pick({ math.pi / 4, 0.01, random:float(0, 7), random:float(0, 7) })
            run(random, seed, kind, floor, angle, 0)
          end)
        end)
      end
    end

    it("moves from right on a seam of a slope as it does on one piece", function()
      local movers = { circle = geom2d.circle(3, -4, 5), rect = geom2d.rect(0, -8, 6, 8) }
      local mover = movers[kind] or geom2d.polygon({ 0, 0, 5, -1, 4, -7, -1, -5 })
      local seams = {
        levels.solids({ { -80, -60, 0, 0 }, { 0, 0, 80, 60 } }),
        levels.solids({ { 0, 0, 80, 60, 0, 60 }, { -80, -60, 0, 0, -80, 0 } }),
        { geom2d.polyline({ -80, -60, 0, 0, 80, 60 }) },
      }
      for step = 0, 48 do
        local dx, dy = step % 7 - 3, math.floor(step / 7) - 3
        local x, y = levels.world({ geom2d.segment(-80, -60, 80, 60) }, mover):move("mover", dx, dy)
        for _, shapes in ipairs(seams) do
          local new_x, new_y = levels.world(shapes, mover):move("mover", dx, dy)
          check.that(plane.length(new_x - x, new_y - y) < 1e-9, dx, dy, "ends at", new_x, new_y, "not", x, y, shapes)
        end
      end
    end)

    it("is never held up by rolling ground", function()
      seeds(6, function(random, seed)
        local origin, ground, y = levels.origins[seed % 3 + 1], {}, 0
        for i = 0, 100 do
          ground[2 * i + 1], ground[2 * i + 2] = origin + 8 * i, origin + y
          y = y + random:pick({ 0, random:float(-3, 3) })
        end
        local shapes = seed % 2 == 0 and { geom2d.polyline(ground) } or levels.solids(plane.edges(ground))
        local world = levels.world(shapes, levels.mover(random, kind, origin + 40, origin - 60, random:float(2, 20)))
        for _ = 1, 70 do
          local before, x, speed = world:shape("mover"), world:position("mover"), random:float(2, 10)
          check.that(world:move("mover", speed, speed / 2) - x > 0.4 * speed, before, "is held up at speed", speed)
        end
      end)
    end)

    it("fits through a slanted corridor of exactly its size", function()
      seeds(9, function(random, seed)
        local origin, walls = levels.origins[seed % 3 + 1], {}
        for i = -2, 30 do
          walls[#walls + 1] = plane.placed({ -3, 4, 5, 10 }, 0, origin + 8 * i, origin + 6 * i)
          walls[#walls + 1] = plane.placed({ 3, -4, 11, 2 }, 0, origin + 8 * i, origin + 6 * i)
        end
        local movers = { circle = geom2d.circle(0, 0, 5), rect = geom2d.rect(-3, -4, 6, 8) }
        local mover = movers[kind] or geom2d.polygon({ -3, 4, 3, -4, 7, -1, 1, 7 })
        local world = levels.world(levels.solids(walls), mover:translate(origin, origin))
        for _ = 1, 40 do
          local speed, aside = random:float(0, 6), random:pick({ 0, random:float(-3, 3) })
          local before, x, y = world:shape("mover"), world:position("mover")
          local dx, dy = 0.8 * speed - 0.6 * aside, 0.6 * speed + 0.8 * aside
          local new_x, new_y = world:move("mover", dx, dy)
          check.that(math.abs(0.8 * (new_x - x) + 0.6 * (new_y - y) - speed) < 1e-4, before, "snags going", dx, dy)
        end
      end)
    end)

    it("fits through a corridor of exactly its size, however it is pressed against the sides", function()
      seeds(18, function(random, seed)
        local origin, size, shapes = levels.origins[seed % 3 + 1], random:int(1, 40), {}
        for i = 0, 19 do
          local x = origin + i * size
          shapes[#shapes + 1] = geom2d.rect(x, origin + size, size, size)
          shapes[#shapes + 1] = geom2d.segment(x, origin, x + size, origin)
        end
        local world = levels.world(shapes, levels.filling(kind, origin - 2 * size, origin, size))
        local x, y = world:position("mover")
        check.lists({ x + 3 * size, y, 0 }, { world:move("mover", 3 * size, 0) }, "the way in", size)
        for _ = 1, 30 do
          local dx, dy, before = random:float(0, size / 2), random:float(-size, size), world:shape("mover")
          x = world:position("mover")
          local new_x, new_y = world:move("mover", dx, dy)
          check.lists({ x + dx, y }, { new_x, new_y }, before, dx, dy, size)
        end
        x = world:position("mover")
        check.lists({ x + 1e6, y, 0 }, { world:move("mover", 1e6, 0) }, "the way out", size)
      end)
    end)

    it("still fits a gap of its size after many moves by fractions", function()
      seeds(6, function(random, seed)
        local origin = levels.origins[seed % 3 + 1]
        local shapes = { geom2d.rect(origin - 500, origin + 10, 1000, 10) }
        shapes[2] = geom2d.rect(origin + 200, origin - 10, 50, 10)
        local world = levels.world(shapes, levels.filling(kind, origin, origin - 50, 10))
        for _ = 1, 100 do
          world:move("mover", random:float(-1, 1), random:float(-1, 1))
        end
        world:move("mover", 0.3, 200)
        local x, y = world:position("mover")
        local new_x, new_y = world:move("mover", 400, 3)
        check.lists({ x + 400, y }, { new_x, new_y }, world:shape("mover"))
      end)
    end)

    it("is stopped by a gap that is a hair too narrow", function()
      local shapes = { geom2d.rect(-100, 10, 300, 10), geom2d.rect(50, -10, 10, 10 + 1e-9) }
      local world = levels.world(shapes, levels.filling(kind, 0, 0, 10))
      world:move("mover", 100, 0)
      assert.is_true(world:shape("mover"):bounds() < 50)
    end)
  end)
end
