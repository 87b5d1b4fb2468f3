-- Characters of each shape, and the ground for them, with y pointing down.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"

local walkers = {}

walkers.WALL, walkers.BODY = 1, 2

-- Each is 12 wide, with the middle of its sole at x, y.
walkers.bodies = {
  { name = "rect", height = 24, at = function(x, y) return geom2d.rect(x - 6, y - 24, 12, 24) end },
  { name = "circle", height = 12, at = function(x, y) return geom2d.circle(x, y - 6, 6) end },
  { name = "capsule", height = 24, at = function(x, y) return geom2d.capsule(x, y - 18, x, y - 6, 6) end },
  {
    name = "hexagon",
    height = 24,
    at = function(x, y)
      return geom2d.polygon { x - 2, y, x - 6, y - 9, x - 3, y - 24, x + 3, y - 24, x + 6, y - 9, x + 2, y }
    end,
  },
  {
    name = "kite",
    height = 20,
    at = function(x, y) return geom2d.polygon { x, y, x + 6, y - 10, x, y - 20, x - 6, y - 10 } end,
  },
}

--- Runs `define(body)` in a describe block for each body.
function walkers.each(describe, verb, define)
  for _, body in ipairs(walkers.bodies) do
    describe(verb .. " a " .. body.name, function() define(body) end)
  end
end

--- The middle of an item's sole.
function walkers.sole(world, item)
  local left, _, right, bottom = world:shape(item or "hero"):bounds()
  return (left + right) / 2, bottom
end

--- The sole is at x, y, to nine decimal places.
function walkers.expect_sole(world, x, y, item)
  check.near({ x, y }, walkers.sole(world, item))
end

--- A world whose items are the indices of some shapes, and a "hero" with its sole at x, y.
function walkers.world(shapes, body, x, y)
  local world = geom2d.world()
  for i, shape in ipairs(shapes) do
    world:add(i, shape, walkers.WALL)
  end
  world:add("hero", body.at(x, y), walkers.BODY)
  return world
end

--- How deep an item is in anything else, or in all but one thing.
function walkers.depth(world, item, except)
  local shape, deepest = world:shape(item), 0
  for _, other in ipairs((world:query(shape))) do
    if other ~= item and other ~= except then
      deepest = math.max(deepest, shape:penetration(world:shape(other)) or 0)
    end
  end
  return deepest
end

local DEPTH = 400

local function pieces(profile, add)
  local shapes = {}
  for i = 1, #profile - 2, 2 do
    add(shapes, profile[i], profile[i + 1], profile[i + 2], profile[i + 3])
  end
  return shapes
end

-- The ways to build the ground under a profile, which is a flat list of vertices from left to right.
walkers.grounds = {
  {
    name = "one polygon",
    shapes = function(profile)
      local ring = { profile[#profile - 1], DEPTH, profile[1], DEPTH }
      for i, number in ipairs(profile) do
        ring[4 + i] = number
      end
      return { geom2d.polygon(ring) }
    end,
  },
  {
    name = "segments",
    shapes = function(profile)
      return pieces(profile, function(shapes, ...) shapes[#shapes + 1] = geom2d.segment(...) end)
    end,
  },
  {
    name = "triangles",
    shapes = function(profile)
      return pieces(profile, function(shapes, x1, y1, x2, y2)
        if x1 < x2 then
          shapes[#shapes + 1] = geom2d.polygon { x1, y1, x2, DEPTH, x1, DEPTH }
          shapes[#shapes + 1] = geom2d.polygon { x1, y1, x2, y2, x2, DEPTH }
        end
      end)
    end,
  },
}

--- A profile of `count` steps, up from 0, 0 toward the right, with a long landing at each end.
function walkers.stairs(count, tread, rise)
  local profile = { -200, 0 }
  for i = 0, count - 1 do
    for _, number in ipairs { i * tread, -i * rise, i * tread, -(i + 1) * rise } do
      profile[#profile + 1] = number
    end
  end
  profile[#profile + 1], profile[#profile + 2] = count * tread + 200, -count * rise
  return profile
end

return walkers
