-- Random levels with `up` pointing any way, and a player that runs and jumps about in them.
-- A level is drawn upright, as parts (see world_plane.lua), and then turned as a whole.
local geom2d = require "geom2d"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"

local playground = {}

-- Each has the middle of its sole at the origin.
playground.bodies = {
  { -6, 0, -6, -24, 6, -24, 6, 0 },
  { -8, 0, -8, -16, 8, -16, 8, 0 },
  { 0, -8, r = 8 },
  { 0, -6, 0, -18, r = 6 },
  { 0, 0, -7, -10, 0, -20, 7, -10 },
  { 0, 0, -6, -8, -6, -24, 6, -24, 6, -8 },
  { -8, 0, 0, -14, 8, 0 },
  { 0, 0, -8, -16, 8, -16 },
}

local SQUARE = { 0, 0, 16, 0, 16, 16, 0, 16 }
local TILES = {
  SQUARE, SQUARE, SQUARE, { 0, 16, 16, 0, 16, 16 }, { 0, 0, 16, 16, 0, 16 }, { 0, 0, 16, 0, 0, 16 },
  { 0, 8, 16, 0, 16, 16, 0, 16 }, { 0, 12, 16, 12, 16, 16, 0, 16 },
}

-- These give the parts of a room that is 128 by 96.
local function tiles(random)
  local parts = {}
  for cell = 0, 47 do
    if random:float() < 0.25 then
      parts[#parts + 1] = plane.placed(random:pick(TILES), 0, cell % 8 * 16, math.floor(cell / 8) * 16)
    end
  end
  return parts
end

local function boulders(random)
  local parts = {}
  for i = 1, 8 do
    local x, y = random:float(0, 128), random:float(30, 96)
    parts[i] = i % 2 == 0 and { x, y, r = random:float(2, 16) }
      or { x, y, x + random:float(5, 40), y + random:float(-20, 20), r = i % 4 == 1 and random:float(2, 6) or nil }
  end
  return parts
end

local function rubble(random)
  local parts, x = {}, 0
  while x < 128 do
    local right, y = x + random:pick { 1, 3, random:float(2, 16) }, random:float(70, 80)
    parts[#parts + 1] = { x, y, right, y + random:pick { 0, random:float(-1, 1) * (right - x) }, right, 110, x, 110 }
    x = right
  end
  return parts
end

playground.rooms = { tiles, tiles, boulders, rubble }

local Level = {}
Level.__index = Level

--- A level of upright parts. It is left upright in half of the cases.
function playground.level(random, parts)
  local level = setmetatable({ parts = {}, body = random:pick(playground.bodies) }, Level)
  level.angle = random:pick { 0, random:float(0, 6.3) }
  level.x, level.y = random:int(-9, 30) * 16, random:int(-9, 9) * 16
  for i, part in ipairs(parts) do
    level.parts[i] = level:placed(part, 0, 0)
  end
  level.up = { level:turned(0, -1) }
  return level
end

--- A level of one of the rooms, in a fence.
function playground.room(random, parts)
  parts = parts or random:pick(playground.rooms)(random)
  for _, side in ipairs(plane.edges({ 0, -30, 128, -30, 128, 96, 0, 96 }, true)) do
    parts[#parts + 1] = side
  end
  return playground.level(random, parts)
end

--- An upright vector, as it is in the level.
function Level:turned(dx, dy)
  local turned = plane.placed({ dx, dy }, self.angle, 0, 0)
  return turned[1], turned[2]
end

--- A vector in the level, upright.
function Level:upright(dx, dy)
  local turned = plane.placed({ dx, dy }, -self.angle, 0, 0)
  return turned[1], turned[2]
end

--- An upright part, moved by an upright vector, as it is in the level.
function Level:placed(part, x, y)
  return plane.placed(plane.placed(part, 0, x, y), self.angle, self.x, self.y)
end

--- A world of the level's parts or of some others, whose items are their indices.
function Level:world(parts)
  return levels.world(levels.solids(parts or self.parts))
end

--- The player's shape, with its sole at an upright point.
function Level:player(x, y)
  return levels.solid(self:placed(self.body, x, y))
end

--- Plays "hero" in a world from a clear place, and hands `watch` each frame. That has the `verb`, its upright
--- `dx, dy` and `options`, the shape `before`, the `part` after, the upright `across, down` that it went,
--- `had_ground`, `ground` and `hits`; `again(world)` makes the same call in another world.
function Level:play(random, world, verb, filter, watch)
  local start = self:player(random:int(2, 14) * 8, -4)
  local options = { up = self.up, filter = filter, step = random:pick { 0, 4, 6 }, nudge = random:pick { 0, 3 } }
  local dx, dy, ground = 0, 0, nil
  world:add("hero", start, 2)
  for count = 0, 79 do
    if count % 10 == 0 then
      dx = random:pick { -2, 2, 0, random:float(-6, 6), random:float(-30, 30) }
      dy = verb == "move" and random:pick { -2, 2, 0, random:float(-9, 30) } or dy
    end
    if verb == "walk" then
      dy = ground and random:float() < 0.1 and -random:int(2, 9) or (ground and 0 or dy) + 0.5
    end
    local frame = { verb = verb, dx = dx, dy = dy, options = options, had_ground = ground }
    frame.before = world:shape("hero")
    local by = { self:turned(dx, dy) }
    function frame.again(other, hits)
      other[other:has("hero") and "update" or "add"](other, "hero", frame.before)
      return other[verb](other, "hero", by, verb == "walk" and options or filter, hits)
    end
    frame.hits = {}
    local x, y = world:position("hero")
    frame.x, frame.y, ground = frame.again(world, frame.hits)
    ground = verb == "walk" and ground or nil
    frame.ground, frame.part = ground, plane.part(world:shape("hero"))
    frame.across, frame.down = self:upright(frame.x - x, frame.y - y)
    frame.story = { verb, frame.before, by, "up", self.up, "step", options.step, "nudge", options.nudge }
    watch(frame)
  end
end

--- The same parts with each polygon cut into triangles, in another order.
function playground.cut_up(random, parts)
  local cut = {}
  for _, part in ipairs(parts) do
    for i = 3, math.max(#part - 3, 3), 2 do
      local piece = #part > 6 and { part[1], part[2], part[i], part[i + 1], part[i + 2], part[i + 3] } or part
      table.insert(cut, random:int(1, #cut + 1), piece)
    end
  end
  return cut
end

--- The union of the polygons among some parts as one item, and the rest as they are.
function playground.united(parts)
  local polygons, shapes = {}, {}
  for _, part in ipairs(parts) do
    table.insert(#part > 4 and polygons or shapes, levels.solid(part))
  end
  shapes[#shapes + 1] = #polygons > 0 and geom2d.union(polygons) or nil
  return levels.world(shapes)
end

return playground
