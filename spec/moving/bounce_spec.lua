local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local circle, polygon, rect, segment = geom2d.circle, geom2d.polygon, geom2d.rect, geom2d.segment

local function length_of(path)
  local sum = 0
  for _, leg in ipairs(plane.edges(path)) do
    sum = sum + plane.length(leg[3] - leg[1], leg[4] - leg[2])
  end
  return sum
end

local function check_path(expected, path)
  check.that(#expected == #path, "expected", expected, "got", path)
  for i = 1, #path do
    check.that(math.abs(expected[i] - path[i]) < 1e-9, "expected", expected, "got", path)
  end
end

-- Fires a beam that must stay in the solid shape `room`, exactly, and be as long as it should.
local function fire_within(world, room, beam, limit, size)
  local path, items = world:bounce(beam, nil, limit)
  for i = 1, #path, 2 do
    check.that(room:intersects(geom2d.point(path[i], path[i + 1])), beam, "leaves", room, "at vertex", (i + 1) / 2)
  end
  local shortfall, rounding = beam:length() - length_of(path), #path * 2 ^ -40 * (size + beam:length())
  check.that(shortfall >= -rounding and (#items > limit or shortfall <= rounding), beam, "is short by", shortfall, room)
  check.that(#items <= limit + 1 and #path / 2 - #items <= 2, beam, "has", #items, "items for", path)
  return path, items
end

describe("world:bounce", function()
  local box

  before_each(function()
    box = levels.world(levels.solids(plane.edges({ 0, 0, 100, 0, 100, 100, 0, 100 }, true)))
  end)

  it("gives the segment itself when it meets nothing", function()
    assert.same({ { 1, 2, 30, 40 }, {} }, { box:bounce(segment(1, 2, 30, 40)) })
    assert.same({ { 1, 2, 1, 2 }, {} }, { box:bounce(segment(1, 2, 1, 2)) })
    assert.same({ { 1, 2, 30, 40 }, {} }, { geom2d.world():bounce(1, 2, 30, 40) })
  end)

  it("reflects off each wall, and is as long as the segment", function()
    local path, items = box:bounce(segment(50, 25, 250, 125))
    check_path({ 50, 25, 100, 50, 0, 100, 0, 100, 50, 75 }, path)
    assert.equal(2, items[1])
    path, items = box:bounce(segment(50, 25, 150, 125))
    check_path({ 50, 25, 100, 75, 75, 100, 50, 75 }, path)
    assert.same({ 2, 3 }, items)
  end)

  it("ends on a wall that is just in reach", function()
    assert.same({ { 50, 50, 100, 50 }, { 2 } }, { box:bounce(segment(50, 50, 100, 50)) })
  end)

  it("ends where it would reflect more than the limit, which is 100 unless given", function()
    local beam = segment(50, 50, 1e6, 50)
    assert.same({ { 50, 50, 100, 50 }, { 2 } }, { box:bounce(beam, nil, 0) })
    assert.same({ { 50, 50, 100, 50, 0, 50, 100, 50 }, { 2, 4, 2 } }, { box:bounce(beam, nil, 2) })
    assert.equal(101, #select(2, box:bounce(beam)))
    assert.equal(5001, #select(2, box:bounce(beam, nil, 5000)))
  end)

  it("passes through what a mask or a function leaves out", function()
    box:add("glass", segment(70, 0, 70, 100), 2)
    local beam = segment(50, 50, 110, 50)
    assert.same({ "glass" }, (select(2, box:bounce(beam))))
    assert.same({ 2 }, (select(2, box:bounce(beam, 1))))
    assert.same({ 2 }, (select(2, box:bounce(beam, function(item)
      return item ~= "glass"
    end))))
  end)

  it("stops, reflects or passes through, as a function answers", function()
    box:add("ghost", circle(70, 50, 5))
    box:add("glass", segment(60, 0, 60, 100))
    local function fire(answers, limit)
      return box:bounce(segment(50, 50, 250, 50), function(item)
        return answers[item]
      end, limit)
    end
    assert.same({ { 50, 50, 60, 50 }, { "glass" } }, { fire({ glass = "stop", ghost = "cross" }) })
    for _, answer in ipairs({ "bounce", "slide", true, "wall", 7, {} }) do
      check_path({ 50, 50, 65, 50, -120, 50 }, (fire({ ghost = answer })))
    end
    local path, items = fire({ ghost = "cross", glass = "cross", [2] = "bounce", [4] = "stop" }, 1)
    check_path({ 50, 50, 60, 50, 65, 50, 100, 50, 0, 50 }, path)
    assert.same({ "glass", "ghost", 2, 4 }, items)
  end)

  it("lists what it crosses where it first does so, and asks about each item once", function()
    for i = 1, 300 do
      box:add(-i, segment(i / 4, 40, i / 4, 60))
    end
    local asked = {}
    local path, items = box:bounce(segment(50.1, 50, 350, 50), function(item)
      assert.is_nil(asked[item])
      asked[item] = true
      return item < 0 and "cross" or "bounce"
    end)
    assert.same({ -201, -300, 2, -200 }, { items[1], items[100], items[101], items[102] })
    assert.same({ -1, 4, 2 }, { items[301], items[302], items[303] })
    check.near({ 303, 299.9 }, #items, length_of(path))
  end)

  it("keeps its length when it passes a corner by a hair", function()
    local world = levels.world({ rect(-1, -3, 2, 1), segment(-4, -4, -6, -6), segment(0, 2, 3, -1) })
    check.near({ math.sqrt(1300) }, length_of((world:bounce(0, -1, 20, -31))))
    seeds(400, function(random)
      local function whole()
        return random:int(-4, 4)
      end
      local shapes = {}
      for i = 1, 4 do
        local kind = random:int(1, 4)
        shapes[i] = kind == 1 and rect(whole(), whole(), random:int(1, 3), random:int(1, 3))
          or kind == 2 and geom2d.capsule(whole(), whole(), whole(), whole(), random:int(0, 1))
          or segment(whole(), whole(), whole(), whole())
      end
      local beam = segment(whole(), whole(), 10 * whole() + 1, 10 * whole() - 1)
      local path, items = levels.world(shapes):bounce(beam)
      check.that(#items > 100 or math.abs(length_of(path) - beam:length()) < 1e-9, beam, shapes, path)
    end)
  end)

  it("treats an outline as a wall from inside and from outside", function()
    local shapes = {
      circle(0, 0, 10),
      rect(-10, -10, 20, 20),
      geom2d.polygon({ -10, -9, 10, -9, 10, 9, 0, 5, -10, 9 }),
      geom2d.polyline({ -10, 9, -10, -9, 10, -9, 10, 9 }),
      geom2d.capsule(0, -5, 0, 5, 10),
      geom2d.capsule(-4, 0, 4, 0, 6),
    }
    for _, shape in ipairs(shapes) do
      local world = levels.world({ shape })
      check_path({ 0, 0, 10, 0, -10, 0, -5, 0 }, (world:bounce(segment(0, 0, 35, 0))))
      check_path({ 30, 0, 10, 0, 40, 0 }, (world:bounce(segment(30, 0, -20, 0))))
    end
  end)

  it("ignores a piece through its start, on the first leg only", function()
    check_path({ 0, 50, 100, 50, 0, 50, 10, 50 }, (box:bounce(segment(0, 50, 210, 50))))
    check_path({ 0, 50, -30, 50 }, (box:bounce(segment(0, 50, -30, 50))))
    check_path({ 0, 0, 100, 50, 80, 60 }, (box:bounce(segment(0, 0, 120, 60))))
    end)

  it("is outside a solid on whose boundary it starts", function()
    local solids = {
      circle(0, 0, 10),
      geom2d.capsule(0, -5, 0, 5, 10),
      geom2d.capsule(0, 0, 5, 0, 10),
      rect(-10, -10, 20, 20),
      geom2d.polygon({ -10, -9, -10, 9, 0, 5, 10, 9, 10, -9 }),
    }
    for _, solid in ipairs(solids) do
      local world = levels.world({ solid })
      local path, items = world:bounce(segment(-10, 0, 15, 0))
      check_path({ -10, 0, -10, 0, -35, 0 }, path)
      assert.same({ -10, 0, { 1 } }, { path[3], path[4], items })
      assert.same({ { -10, 0, -30, 7 }, {} }, { world:bounce(segment(-10, 0, -30, 7)) })
      check_path({ -10, 0, -10, 50 }, (world:bounce(segment(-10, 0, -10, 50))))
      assert.same({ { -10, 0, 15, 0 }, {} }, { world:bounce(segment(-10, 0, 15, 0), 2) })
    end
  end)

  it("is outside all the tiles that it starts on, and still ignores a thin wall there", function()
    local world = levels.world({ rect(0, 0, 16, 16), rect(16, 0, 16, 16), rect(32, -16, 16, 32) })
    check_path({ 16, 0, 16, 0, 16, -9 }, (world:bounce(16, 0, 16, 9)))
    check_path({ 32, 0, 32, 0, 24, -4 }, (world:bounce(32, 0, 24, 4)))
    check_path({ 32, 0, 32, 0, 32, 0, 24, -4 }, (world:bounce(32, 0, 40, 4)))
    check_path({ 4, 0, 32, 0, -4, 0 }, (world:bounce(4, 0, 68, 0)))
    world:add("pole", segment(8, 0, 9, -9))
    check_path({ 8, 0, 20, -3 }, (world:bounce(8, 0, 20, -3)))
  end)

  it("ends at once if it starts in a seam, where there is no outside", function()
    local world = levels.world({ rect(0, 0, 16, 16), rect(16, 0, 16, 16) })
    assert.same({ { 16, 8, 16, 8 }, { 1 } }, { world:bounce(16, 8, 36, 8) })
  end)

  it("finds the outside of a solid when another wall is a rounding from its start", function()
    local hair = 2 ^ -50
    local world = levels.world({ rect(0, 1, 2, 1), polygon({ 1 + hair, 1, 0, -1, 3, -1 }) })
    check_path({ 1, 1, 1, 1, -3, 0 }, (world:bounce(1, 1, -3, 2)))
    world = levels.world({ rect(0, 1, 2, 1), rect(0, 0, 2, 1 - 8 * hair) })
    local _, items = world:bounce(1, 1, 1, 2, nil, 2)
    assert.same({ 1, 2, 1 }, items)
  end)

  it("keeps its length when it passes between two circles by a hair", function()
    seeds(60, function(random)
      local beam = segment(0, 0, random:float(20, 30), random:float(5, 15))
      local shapes = { segment(15, -99, 16, 99) }
      for _, side in ipairs({ -1, 1 }) do
        local x, y = beam:at(random:float(0.3, 0.45))
        local post = circle(x, y + side, 0)
        post.r = beam:distance(post) * (1 + 2 ^ -50)
        while post:intersects(beam) do
          post.r = post.r * (1 - 2 ^ -52)
        end
        shapes[#shapes + 1] = post
      end
      fire_within(levels.world(shapes), rect(-99, -99, 198, 198), beam, 100, 30)
    end)
  end)

  it("does not strike a corner that is within rounding of its start", function()
    check_path({ 1, 1, 4, -2 }, (levels.world({ rect(1, 1, 4, 4) }):bounce(1 - 2 ^ -50, 1 - 2 ^ -52, 4, -2)))
  end)

  it("keeps its length when it skims a wall into a corner", function()
    local world = levels.world({ rect(-1, 0, 3 - 2 ^ -50, 1), circle(0, 1 - 2 ^ -50, 2 - 2 ^ -50) })
    check.near({ 7 }, length_of((world:bounce(0, 1 - 2 ^ -50, 7.000000000000006, 1.0000000000000053))))
    world = levels.world({ polygon({ 0.1, 0.3, 0.4, 0.3, 0.5, -0.1 }) })
    check.near({ 0.5 ^ 0.5 }, length_of((world:bounce(0.2, 0.2, 0.7, -0.3))))
    check.near({ 24.5 ^ 0.5 }, length_of((world:bounce(0.2, 0.2, 3.7, -3.3))))
  end)

  it("keeps its length when it strikes the free end of a wall that rests on a circle", function()
    local hair = 2 ^ -50
    local world = levels.world({ segment(2 + hair, 4 - hair, -4 - hair, 2 + hair), circle(3 - hair, 0, 4 - hair) })
    check.near({ 14 }, length_of((world:bounce(4, 4, -10 + 8 * hair, 4))))
  end)

  it("comes straight back out of a square corner", function()
    local path = fire_within(box, rect(0, 0, 100, 100), segment(50, 50, 120, 120), 100, 100)
    assert.same({ 50, 50, 100, 100, 100, 100, 80, 80 }, path)
  end)

  it("reflects once at a seam, or where walls are doubled", function()
    local world = levels.world({ segment(0, 0, 50, 0), segment(50, 0, 100, 0), segment(100, 0, 0, 0) })
    local path, items = world:bounce(segment(20, 30, 80, -30))
    check_path({ 20, 30, 50, 0, 80, 30 }, path)
    assert.same({ 1 }, items)
  end)

  it("reflects off a floor of tiles at a seam as it does anywhere else", function()
    for _, order in ipairs({ { 0, 16 }, { 16, 0 } }) do
      local world = levels.world({ rect(order[1], 0, 16, 16), rect(order[2], 0, 16, 16) })
      for _, dx in ipairs({ -20, -8, -3, 0, 3, 8, 20 }) do
        check_path({ 16 - dx, -8, 16, 0, 16 + dx, -8 }, (world:bounce(segment(16 - dx, -8, 16 + dx, 8))))
      end
    end
  end)

  it("is not turned by a wall that ends on the back of the one it meets", function()
    for _, foot in ipairs({ 2, 16, 30 }) do
      local world = levels.world({ segment(16, 0, foot, 9), segment(0, 0, 32, 0) })
      for _, dx in ipairs({ -20, -8, -3, 0, 3, 8, 20 }) do
        check_path({ 16 - dx, -8, 16, 0, 16 + dx, -8 }, (world:bounce(segment(16 - dx, -8, 16 + dx, 8))))
      end
    end
  end)

  it("never meets the wall or the circle that it is leaving, even at a grazing angle", function()
    seeds(300, function(random, seed)
      local origin, angle = random:pick(levels.origins), random:float(0, 7)
      local height = seed % 3 == 0 and random:float(1, 50) or 10 ^ random:float(-14, 0)
      local part = seed % 2 == 0 and { -100, 0, 100, 0 } or { 0, -30, r = 30 }
      local wall = levels.solid(plane.placed(part, angle, origin, origin))
      local beam = levels.solid(plane.placed({ -50, height, 60, -height * 1.5 }, angle, origin, origin))
      local path, items = levels.world({ wall }):bounce(beam)
      check.that(#items <= 1 and (#items == 1 or not beam:intersects(wall) or height < 1e-6), beam, wall, path)
      check.that(math.abs(length_of(path) - beam:length()) < 1e-4, beam, wall, path)
      if wall.kind == "segment" and #items == 1 then
        local function side(i)
          return geom2d.orient(wall.x1, wall.y1, wall.x2, wall.y2, path[i], path[i + 1])
        end
        check.that(side(3) ~= -side(1) and side(#path - 1) ~= -side(1), beam, "goes beyond", wall, path)
      end
    end)
  end)

  it("leaves each wall at the angle at which it came", function()
    seeds(10, function(random)
      local ring = levels.room(random, 0, 0, 9, 60, 200)
      local walls = plane.edges(ring, true)
      walls[#walls + 1] = { 20, 0, r = 10 }
      local dx, dy = levels.push(random, 3.5, 3.6)
      local path, items = levels.world(levels.solids(walls)):bounce(segment(0, 0, dx, dy))
      local legs = plane.edges(path)
      check.that(#legs > 5, path)
      for i = 2, #legs do
        local wall, came, left = walls[items[i - 1]], legs[i - 1], legs[i]
        local x, y = left[1], left[2]
        local slope = wall.r and (x - wall[1]) / (wall[2] - y) or (wall[4] - wall[2]) / (wall[3] - wall[1])
        local along = math.atan(slope)
        local a = plane.placed({ x - came[1], y - came[2] }, -along, 0, 0)
        local b = plane.placed({ left[3] - x, left[4] - y }, -along, 0, 0)
        local p, q = plane.length(a[1], a[2]), plane.length(b[1], b[2])
        check.that(plane.length(a[1] / p - b[1] / q, a[2] / p + b[2] / q) < 1e-7, came, left, wall)
        check.that(math.abs(plane.gap({ x, y }, wall)) < 1e-9, x, y, "is not on", wall)
      end
    end)
  end)

  for _, walling in ipairs(levels.wallings) do
    it("never leaves a room of " .. walling.name .. ", even when aimed at a corner", function()
      seeds(6, function(random, seed)
        local origin = levels.origins[seed % 3 + 1]
        local ring = levels.room(random, origin, origin, random:int(5, 40), 20, 300)
        local world, room = levels.world(walling.shapes(ring)), geom2d.polygon(ring)
        for i = 1, 10, 2 do
          local beam = segment(origin, origin, origin + 16 * (ring[i] - origin), origin + 16 * (ring[i + 1] - origin))
          fire_within(world, room, beam, 60, math.abs(origin))
        end
      end)
    end)

    it("never leaves a whole-numbered room of " .. walling.name .. ", where it hits corners exactly", function()
      local ring = { 0, 0, 4, 0, 8, 0, 8, 3, 5, 3, 5, 5, 8, 8, 4, 6, 0, 8, 2, 4 }
      local world, room = levels.world(walling.shapes(ring)), geom2d.polygon(ring)
      fire_within(world, room, segment(3, 1, -93, -63), 40, 8) -- passes a corner by a rounding
      seeds(60, function(random)
        local x, y = random:int(3, 4), random:int(1, 5)
        fire_within(world, room, segment(x, y, x + 32 * random:int(-4, 4), y + 32 * random:int(-4, 4)), 40, 8)
      end)
    end)
  end

  it("finds its way back out of a wedge of one degree", function()
    seeds(15, function(random, seed)
      local origin, angle, wide = levels.origins[seed % 3 + 1], random:float(0, 7), 1000 * math.tan(math.rad(0.5))
      local ring = plane.placed({ 0, 0, 1000, wide, 1000, -wide }, angle, origin, origin)
      local aside = seed % 2 * random:float(-3, 3)
      local beam = levels.solid(plane.placed({ 500, 0, -400, aside }, angle, origin, origin))
      local world = levels.world(random:pick(levels.wallings).shapes(ring))
      local path = fire_within(world, geom2d.polygon(ring), beam, 1000, math.abs(origin))
      check.that(plane.length(path[#path - 1] - origin, path[#path] - origin) > 390, beam, "is lost in", ring)
    end)
  end)

  it("never leaves a circle, even when it skims the rim", function()
    seeds(30, function(random, seed)
      local origin, angle = levels.origins[seed % 3 + 1], random:float(0, 7)
      local room, offset = circle(origin, origin, 100), 100 - 10 ^ random:float(origin == 0 and -12 or -5, 2)
      local beam = levels.solid(plane.placed({ 0, offset, 3000, offset }, angle, origin, origin))
      local _, items = fire_within(levels.world({ room }), room, beam, 50, math.abs(origin))
      check.that(#items >= 15, beam, room)
    end)
  end)

  it("never leaves a capsule, and never enters one", function()
    seeds(30, function(random, seed)
      local origin, angle = levels.origins[seed % 3 + 1], random:float(0, 7)
      local core = plane.placed({ -80, 0, 80, 0 }, angle, origin, origin)
      local room, offset = geom2d.capsule(core[1], core[2], core[3], core[4], 50), 50 - 10 ^ random:float(-5, 1.6)
      local beam = levels.solid(plane.placed({ 0, offset, 3000, seed % 2 * 900 + offset }, angle, origin, origin))
      check.that(#select(2, fire_within(levels.world({ room }), room, beam, 50, math.abs(origin))) >= 10, beam, room)
      beam = levels.solid(plane.placed({ -200, 51, 200, random:pick({ 49, offset }) }, angle, origin, origin))
      local path, items = levels.world({ room }):bounce(beam)
      check.that(#items <= 1 and not room:contains(geom2d.point(path[#path - 1], path[#path])), beam, room, path)
    end)
  end)

  it("never leaves a room at any scale", function()
    seeds(12, function(random, seed)
      local scale = 2 ^ ({ -1060, -1000, 500, 1010 })[seed % 4 + 1]
      local ring = levels.room(random, 0, 0, 7, 50 * scale, 100 * scale)
      local room, dx, dy = geom2d.polygon(ring), levels.push(random, 3, 3.1)
      local path = levels.world({ room }):bounce(segment(0, 0, dx * scale, dy * scale))
      check.that(#path > 10, room, dx * scale, dy * scale, path)
      check.that(room:contains(geom2d.polyline(path)), room, dx * scale, dy * scale, path)
    end)
  end)

  it("refuses a ray, and a limit that is not a whole number", function()
    check.raises("segment expected, got ray", box.bounce, box, geom2d.ray(0, 0, 1, 0))
    for _, limit in ipairs({ -1, 0.5, 2 ^ 26 + 1 }) do
      check.raises("limit must be a whole number", box.bounce, box, segment(1, 1, 2, 2), nil, limit)
    end
  end)
end)
