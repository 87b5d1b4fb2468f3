local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local function slide()
  return "slide"
end

-- The mean of a part's vertices, which is well inside it.
local function middle(part)
  local x, y = 0, 0
  for i = 1, #part, 2 do
    x, y = x + part[i], y + part[i + 1]
  end
  return 2 * x / #part, 2 * y / #part
end

-- Moves the mover, which must end in the ring `room`, and clear of the parts `walls` but for rounding.
local function move_within(level, dx, dy, filter)
  local world = level.world
  local before = world:shape("mover")
  world:move("mover", dx, dy, filter)
  local part = plane.part(world:shape("mover"))
  local gap = plane.clearance(part, level.walls)
  check.that(gap >= -level.rounding, before, "moved by", dx, dy, "sinks", -gap, "into", level.walls)
  check.that(plane.encloses(level.room, middle(part)), before, "moved by", dx, dy, "escapes", level.walls)
end

-- Each has its tip at the origin and opens along x. It gives shapes, and the parts that they consist of.
local wedges = {
  {
    name = "two segments",
    build = function(place, long, wide)
      local parts = { place({ 0, 0, long, wide }), place({ long, -wide, 0, 0 }) }
      return levels.solids(parts), parts
    end,
  },
  {
    name = "one concave polygon",
    build = function(place, long, wide)
      local back = wide + 50
      local ring = place({ 0, 0, long, wide, long, back, -50, back, -50, -back, long, -back, long, -wide })
      return { geom2d.polygon(ring) }, plane.edges(ring, true)
    end,
  },
  {
    name = "two solid triangles",
    build = function(place, long, wide)
      local parts = { place({ 0, 0, long, wide, 0, wide + 50 }), place({ 0, 0, long, -wide, 0, -wide - 50 }) }
      return levels.solids(parts), parts
    end,
  },
}

for _, kind in ipairs(levels.mover_kinds) do
  describe("a " .. kind .. " that is pushed", function()
    for _, wedge in ipairs(wedges) do
      it("into a wedge of " .. wedge.name .. " stays in it, gets as far as it fits, and can back out", function()
        seeds(12, function(random, seed)
          local origin, half = levels.origins[seed % 3 + 1], math.rad(({ 1, 4, 30, 120 })[seed % 4 + 1]) / 2
          local angle = random:pick({ 0, half, random:float(0, 7), random:float(0, 7) })
          local function place(vertices)
            return plane.placed(vertices, angle, origin, origin)
          end
          local long, wide = 2000 * math.cos(half), 2000 * math.sin(half)
          local shapes, walls = wedge.build(place, long, wide)
          local start = place({ long / 2, 0 })
          local world = levels.world(shapes, levels.mover(random, kind, start[1], start[2], 5))
          local level = { world = world, walls = walls, room = place({ 0, 0, long, wide, long, -wide }) }
          level.rounding = levels.rounding(math.abs(origin) + 2000)
          local filter = random:pick({ slide, 1 })
          for frame = 1, 15 do
            local speed = frame == 3 and 1e4 or 10 ^ random:float(-2, 6)
            local aim = angle + (frame == 3 and 0 or random:float(-0.95, 0.95) * (math.pi / 2 - half))
            move_within(level, -speed * math.cos(aim), -speed * math.sin(aim), filter)
          end
          local part = plane.part(world:shape("mover"))
          for _, side in ipairs({ wide, -wide }) do
            local gap = plane.gap(part, place({ 0, 0, long, side }))
            check.that(gap < 1e-3, world:shape("mover"), "stops", gap, "short of", walls)
          end
          local x, y = world:position("mover")
          local dx, dy = 100 * math.cos(angle), 100 * math.sin(angle)
          check.lists({ x + dx, y + dy, 0 }, { world:move("mover", dx, dy, filter) }, part, dx, dy, walls)
        end)
      end)
    end

    it("into a wedge by steps as small as rounding does not creep into the walls", function()
      seeds(6, function(random, seed)
        local origin, angle, wide = levels.origins[seed % 3 + 1], random:float(0, 7), seed % 2 == 0 and 8.7 or 1000
        local function place(vertices)
          return plane.placed(vertices, angle, origin, origin)
        end
        local shapes, walls = wedges[1].build(place, 1000, wide)
        local start = place({ 900, 0 })
        local world = levels.world(shapes, levels.mover(random, kind, start[1], start[2], 5))
        local rounding = levels.rounding(math.abs(origin) + 1000)
        world:move("mover", -2000 * math.cos(angle), -2000 * math.sin(angle))
        for _, speed in ipairs({ rounding / 128, rounding / 32, rounding / 4, rounding * 2, rounding * 80, 1 }) do
          for _ = 1, 1000 do
            local aim = angle + random:float(-1.5, 1.5)
            world:move("mover", -speed * math.cos(aim), -speed * math.sin(aim))
          end
          local gap = plane.clearance(plane.part(world:shape("mover")), walls)
          check.that(gap >= -rounding, "steps of", speed, "sink it by", -gap, "into", walls)
        end
      end)
    end)

    it("between two circles that touch stays on its side of them, and can back out", function()
      seeds(12, function(random, seed)
        local origin, angle, r = levels.origins[seed % 3 + 1], random:float(0, 7), 10 ^ random:float(1, 4)
        local function place(vertices)
          return plane.placed(vertices, angle, origin, origin)
        end
        local walls, start = { place({ 0, r, r = r }), place({ 0, -r, r = r }) }, place({ r + 6, 0 })
        local world = levels.world(levels.solids(walls), levels.mover(random, kind, start[1], start[2], 2))
        local level = { world = world, walls = walls, room = place({ 0, 0, 0, r, 2 * r, 0, 0, -r }) }
        level.rounding = levels.rounding(math.abs(origin) + 3 * r)
        for frame = 1, 15 do
          local speed = frame == 1 and 1e6 or 10 ^ random:float(-2, 6)
          local aim = angle + (frame == 1 and 0 or random:float(-0.3, 0.3))
          move_within(level, -speed * math.cos(aim), -speed * math.sin(aim))
        end
        local x, y = world:position("mover")
        local dx, dy = 100 * math.cos(angle), 100 * math.sin(angle)
        check.lists({ x + dx, y + dy, 0 }, { world:move("mover", dx, dy) }, x, y, dx, dy, walls)
      end)
    end)

    for _, walling in ipairs(levels.wallings) do
      it("at up to a million units a frame never leaves a room of " .. walling.name, function()
        seeds(6, function(random, seed)
          local origin = levels.origins[seed % 3 + 1]
          local room = levels.room(random, origin, origin, random:int(6, 24), 40, 300)
          local world = levels.world(walling.shapes(room), levels.mover(random, kind, origin, origin, 6))
          local level = { world = world, walls = plane.edges(room, true), room = room }
          level.rounding = levels.rounding(math.abs(origin) + 300)
          local function any_response(_, nx)
            return nx > 0.8 and "stop" or nx < -0.5 and "bounce" or "slide"
          end
          for _ = 1, 25 do
            local dx, dy = levels.push(random, -1, 6)
            move_within(level, dx, dy, random:pick({ 1, slide, any_response }))
          end
        end)
      end)
    end

    it("through clutter sinks into nothing, and can always leave the way it came", function()
      seeds(9, function(random, seed)
        local origin = levels.origins[seed % 3 + 1]
        local room = levels.room(random, origin, origin, 6, 70, 90)
        local walls = plane.edges(room, true)
        for i = 1, 12 do
          local x, y = levels.push(random, 1.4, 1.8)
          local shape = levels.mover(random, levels.mover_kinds[i % 4 + 1], origin + x, origin + y, random:float(1, 15))
          walls[#walls + 1] = plane.part(shape)
        end
        local world = levels.world(levels.solids(walls), levels.mover(random, kind, origin, origin, 5))
        local level = { world = world, walls = walls, room = room, rounding = levels.rounding(math.abs(origin) + 300) }
        for _ = 1, 12 do
          local dx, dy = levels.push(random, 0, 3)
          move_within(level, dx, dy)
          local x, y = world:position("mover")
          dx, dy = levels.push(random, 1, 3)
          local stop_x, stop_y = world:move("mover", dx, dy, function()
            return "stop"
          end)
          local stopped = world:shape("mover")
          local back_x, back_y = world:move("mover", x - stop_x, y - stop_y)
          local miss = plane.length(back_x - x, back_y - y)
          check.that(miss < 1e-3, stopped, "going back by", x - stop_x, y - stop_y, "misses by", miss, "among", walls)
        end
      end)
    end)

    it("among whole-numbered shapes, which it meets at their very corners, sinks into none", function()
      seeds(30, function(random)
        local mover, shapes, walls = levels.filling(kind, 4, 4, random:pick({ 1, 2, 4 })), {}, {}
        for _ = 1, 12 do
          local part = { r = random:int(0, 2) }
          for i = 1, random:pick({ 2, 4, 6 }) do
            part[i] = random:int(0, 12)
          end
          part.r = #part == 2 and part.r or nil
          local shape = #part == 6 and geom2d.polyline(part) or levels.solid(part)
          if not shape:intersects(mover) then
            shapes[#shapes + 1] = shape
            for _, wall in ipairs(part.r and { part } or plane.edges(part)) do
              walls[#walls + 1] = wall
            end
          end
        end
        local level = { world = levels.world(shapes, mover), walls = walls, rounding = levels.rounding(50) }
        level.room = plane.part(geom2d.rect(-99, -99, 200, 200))
        for _ = 1, 8 do
          move_within(level, random:int(-4, 4), random:int(-4, 4))
        end
      end)
    end)

    it("never leaves a room at any scale", function()
      seeds(12, function(random, seed)
        local scale, ring = 2 ^ ({ -1040, -1000, -530, 520, 1015 })[seed % 5 + 1], levels.room(random, 0, 0, 8, 40, 100)
        local shapes = levels.wallings[seed % 2 + 1].shapes(plane.scaled(ring, scale, 1))
        local world = levels.world(shapes, levels.mover(random, kind, 0, 0, 6 * scale))
        for _ = 1, 10 do
          local before, dx, dy = world:shape("mover"), levels.push(random, 1, 2.3)
          world:move("mover", dx * scale, dy * scale)
          local part = plane.scaled(plane.part(world:shape("mover")), 1, scale)
          local is_clear = plane.clearance(part, plane.edges(ring, true)) > -1e-6
          check.that(is_clear and plane.encloses(ring, middle(part)), before, dx * scale, dy * scale, shapes)
        end
      end)
    end)

    it("about a maze of tiles sinks into nothing", function()
      seeds(6, function(random, seed)
        local origin, size = levels.origins[seed % 3 + 1], random:pick({ 16, 0.1 })
        local shapes, walls = {}, {}
        for cell = 0, 35 do
          local column, row = cell % 6, math.floor(cell / 6)
          if column % 5 == 0 or row % 5 == 0 or (cell ~= 14 and random:float() < 0.2) then
            shapes[#shapes + 1] = geom2d.rect(origin + column * size, origin + row * size, size, size)
            walls[#shapes] = plane.part(shapes[#shapes])
          end
        end
        local mover = levels.filling(kind, origin + 2 * size, origin + 2 * size, size * random:pick({ 1, 0.75 }))
        local room = plane.part(geom2d.rect(origin + size, origin + size, 4 * size, 4 * size))
        local level = { world = levels.world(shapes, mover), walls = walls, room = room }
        level.rounding = levels.rounding(math.abs(origin) + 6 * size)
        for _ = 1, 15 do
          local step = size * random:pick({ 0.1, 0.5, 1, 1e5 })
          move_within(level, step * random:int(-3, 3), step * random:int(-3, 3))
        end
      end)
    end)
  end)
end
