local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local circle, rect, segment = geom2d.circle, geom2d.rect, geom2d.segment

local function turn(ax, ay, bx, by, x, y)
  return (bx - ax) * (y - ay) - (by - ay) * (x - ax)
end

-- How far a point is from a round part's core.
local function to_core(part, x, y)
  return plane.to_segment(x, y, part[1], part[2], part[3] or part[1], part[4] or part[2])
end

local function crosses(wall, ex, ey, x, y)
  local ax, ay, bx, by = wall[1], wall[2], wall[3] or wall[1], wall[4] or wall[2]
  return turn(ax, ay, bx, by, ex, ey) * turn(ax, ay, bx, by, x, y) < 0
    and turn(ex, ey, x, y, ax, ay) * turn(ex, ey, x, y, bx, by) <= 0
end

-- Whether a round outline is between the eye and a point; nil if chords could make it go either way.
local function rim_hides(part, ex, ey, x, y, is_view)
  local eye, reach = to_core(part, ex, ey), to_core(part, x, y)
  local is_inside = is_view or eye < part.r
  if not is_inside then
    for i = 1, #part, 2 do
      reach = math.min(reach, plane.to_segment(part[i], part[i + 1], ex, ey, x, y))
    end
    reach = crosses(part, ex, ey, x, y) and 0 or reach
  end
  if math.abs(reach - part.r) > 0.0051 * part.r then
    return (reach < part.r) ~= is_inside
  end
end

local function part_of(shape)
  if shape.kind == "capsule" then
    return { shape.x1, shape.y1, shape.x2, shape.y2, r = shape.r }
  end
  return plane.part(shape)
end

-- From the boundary of a solid, light does not set off into it, or out of it if it is the view.
local function hides(shape, ex, ey, x, y, is_view)
  local part, is_filled = part_of(shape), shape.kind == "rect" or shape.kind == "polygon"
  if part.r then
    return rim_hides(part, ex, ey, x, y, is_view)
  end
  local is_on, has_outside = false, false
  for _, wall in ipairs(plane.edges(part, is_filled)) do
    if crosses(wall, ex, ey, x, y) then
      return true
    end
    is_on = is_on or is_filled and plane.to_segment(ex, ey, wall[1], wall[2], wall[3], wall[4]) < 1e-9
  end
  local function encloses(dx, dy)
    local step = 1e-3 / plane.length(dx, dy)
    return plane.encloses(part, ex + step * dx, ey + step * dy)
  end
  for angle = 0.01, is_on and 7 or 0, 0.02 do
    has_outside = has_outside or not encloses(math.cos(angle), math.sin(angle))
  end
  return has_outside and encloses(x - ex, y - ey) ~= (is_view or false)
end

local function in_sight(shapes, view, ex, ey, x, y)
  local seen = true
  for i = 0, #shapes do
    local hidden = hides(shapes[i] or view, ex, ey, x, y, i == 0)
    if hidden then
      return false
    elseif hidden == nil then
      seen = nil
    end
  end
  return seen
end

-- The lit polygon lies in the view, turns one way about the eye, and agrees with line of sight to random points.
local function check_light(random, shapes, ex, ey, view)
  local lit = levels.world(shapes):visibility(ex, ey, view)
  local left, top, right, bottom = view:bounds()
  local rounding = 1e-12 * (math.abs(ex) + right - left)
  for _, edge in ipairs(plane.edges(lit, true)) do
    local x, y = edge[1], edge[2]
    check.that(x >= left and x <= right and y >= top and y <= bottom, x, y, "is outside", view)
    check.that(turn(ex, ey, x, y, edge[3], edge[4]) >= -rounding * 200, edge, "turns back", ex, ey, view, shapes)
  end
  for i = 1, 60 do
    local x, y = random:float(left, right), random:float(top, bottom)
    local nearer = i % 2 == 0 and random:float() or 1
    x, y = ex + (x - ex) * nearer, ey + (y - ey) * nearer
    local seen = in_sight(shapes, view, ex, ey, x, y)
    if seen ~= nil and seen ~= plane.encloses(lit, x, y) then
      check.that(plane.to_ring(x, y, lit) <= rounding, x, y, seen and "is dark" or "is lit", ex, ey, view, shapes)
    end
  end
end

-- Shapes of every kind with an outline, on the coordinates that `place` gives.
local function clutter(random, count, place, radius)
  local shapes = {}
  for i = 1, count do
    local x, y, kind = place(), place(), random:int(1, 8)
    shapes[i] = kind == 1 and circle(x, y, radius())
      or kind == 2 and rect(x, y, radius(), radius())
      or kind == 3 and geom2d.polyline({ x, y, place(), place(), place(), place() })
      or kind == 4 and geom2d.polygon({ x, y, x + radius(), y, place(), place(), x, y + radius() })
      or kind == 5 and geom2d.capsule(x, y, place(), place(), radius() / 2)
      or segment(x, y, place(), place())
  end
  return shapes
end

-- The area that is lit from the origin in a view 20 wide.
local function lit_area(shapes, filter)
  return plane.area(levels.world(shapes):visibility(0, 0, rect(-10, -10, 20, 20), filter))
end

describe("world:visibility", function()
  local view = rect(-10, -10, 20, 20)

  it("gives the whole rect, in order of angle, when nothing is in the way", function()
    local shapes = { geom2d.point(1, 1), segment(20, 0, 20, 5), segment(1, 0, 5, 0), circle(0, 0, 50) }
    assert.same({ -10, -10, 10, -10, 10, 10, -10, 10 }, levels.world(shapes):visibility(0, 0, view))
  end)

  it("casts a wall's shadow, and keeps the wall's ends unchanged", function()
    local lit = levels.world({ segment(5, -0.1, 5, 2) }):visibility(geom2d.point(0, 0), view)
    check.near({ -0.2 }, lit[6])
    assert.same({ -10, -10, 10, -10, 10, lit[6], 5, -0.1, 5, 2, 10, 4, 10, 10, -10, 10 }, lit)
  end)

  it("has a vertex where two walls cross", function()
    local lit = levels.world({ segment(2, -2, 6, 2), segment(2, 2, 6, -2) }):visibility(0, 0, view)
    assert.same({ -10, -10, 10, -10, 2, -2, 4, 0, 2, 2, 10, 10, -10, 10 }, lit)
  end)

  it("treats an outline as a wall from inside", function()
    assert.equal(24, lit_area({ rect(-1, -2, 4, 6) }))
    assert.equal(16, lit_area({ geom2d.polygon({ -9, -9, 9, -9, 9, 9, -9, 9 }, { -2, -2, 2, -2, 2, 2, -2, 2 }) }))
  end)

  it("ignores a thin wall through the eye", function()
    assert.equal(400, lit_area({ segment(-3, -3, 5, 5), segment(0, 0, 0, 7), rect(0, -3, 0, 9) }))
  end)

  it("is outside a solid on whose boundary the eye is", function()
    assert.equal(300, lit_area({ rect(0, 0, 4, 4) }))
    assert.equal(200, lit_area({ rect(-4, 0, 4, 4), rect(0, 0, 4, 4) }))
    assert.equal(100, lit_area({ geom2d.polygon({ 0, 0, 3, 0, 3, 3, -3, 3, -3, -3, 0, -3 }) }))
    assert.equal(200, lit_area({ geom2d.polygon({ -3, -3, 3, 3, 3, -3, -3, 3 }) }))
    for _, round in ipairs({ circle(3, 4, 5), geom2d.capsule(-9, 2, 9, 2, 2), geom2d.capsule(-3, 4, -6, 9, 5) }) do
      check.near({ 200 }, lit_area({ round }))
    end
    assert.equal(0, lit_area({ rect(-4, -4, 4, 8), rect(0, -4, 4, 8) }))
  end)

  it("is inside a solid if the eye is on an edge that is drawn twice", function()
    assert.equal(16, lit_area({ geom2d.polygon({ -2, -2, 2, -2, 2, 2, -2, 2, -2, 0, 1, 0, -2, 0 }) }))
  end)

  it("takes a circle for a range and a sector for a cone", function()
    local world = levels.world({ segment(5, -50, 5, 50) })
    local function area(...)
      return plane.area(world:visibility(...))
    end
    assert.near(16 * math.pi, area(1, 0, circle(0, 0, 4)), 0.4)
    assert.near(16 * math.pi, area(4, 0, circle(0, 0, 4)), 0.4)
    assert.near(16 * math.pi + 64, area(0, -4, geom2d.capsule(-8, 0, 0, 0, 4)), 0.4)
    check.near({ 25 }, area(0, 0, geom2d.sector(0, 0, 10, 0, math.pi / 2)))
    local behind = geom2d.sector(0, 0, 4, math.pi, 5)
    check.near({ behind:area() }, area(0, 0, behind))
    assert.same({ 0, 0, 0, 0, 0, 0 }, world:visibility(0, 0, circle(0, 0, 0)))
  end)

  it("sees through what a mask or a function leaves out", function()
    assert.equal(400, lit_area({ rect(-1, -1, 2, 2) }, 2))
    assert.equal(16, lit_area({ rect(-1, -1, 2, 2), rect(-2, -2, 4, 4) }, function(item)
      return item == 2
    end))
  end)

  it("follows a circle to within 0.5% of its radius", function()
    local lit = levels.world({ circle(1, 2, 7) }):visibility(0, 0, view)
    for _, chord in ipairs(plane.edges(lit, true)) do
      check.near({ 7 }, plane.length(chord[1] - 1, chord[2] - 2))
      check.that(plane.gap({ 1, 2 }, chord) >= 7 * 0.995, chord)
    end
    assert.is_true(plane.area(lit) > 0.99 * 49 * math.pi)
  end)

  it("makes an eye on the rect's edge or corner a vertex", function()
    local world = geom2d.world()
    local lit = world:visibility(10, 0, view)
    assert.same({ 400, 10, 10, 0 }, { plane.area(lit), #lit, lit[5], lit[6] })
    for _, corner in ipairs({ { -10, -10 }, { 10, -10 }, { 10, 10 }, { -10, 10 } }) do
      lit = world:visibility(corner, view)
      assert.same({ 400, 8 }, { plane.area(lit), #lit })
    end
  end)

  it("gives a polygon without area for a flat rect", function()
    for _, flat in ipairs({ rect(0, 0, 0, 0), rect(-5, 0, 10, 0), rect(0, 0, 0, 5) }) do
      local lit = levels.world({ segment(2, -1, 2, 1) }):visibility(0, 0, flat)
      assert.equal(0, plane.area(lit))
      assert.is_true(flat:contains(geom2d.polygon(lit)))
    end
  end)

  it("refills and trims out", function()
    local out = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 }
    assert.equal(out, geom2d.world():visibility(0, 0, view, nil, out))
    assert.same({ -10, -10, 10, -10, 10, 10, -10, 10 }, out)
  end)

  it("refuses an eye outside the view, and a view that is no solid", function()
    local world = geom2d.world()
    check.raises("must lie in the view", world.visibility, world, 10.001, 0, view)
    check.raises("must lie in the view", world.visibility, world, 4, 4, circle(0, 0, 5))
    check.raises("expected, got segment", world.visibility, world, 0, 0, segment(0, 0, 5, 5))
  end)

  it("agrees with line of sight in views of every kind, from inside them and from their corners", function()
    seeds(80, function(random, seed)
      local function place()
        return random:float(-100, 100)
      end
      local function size()
        return random:float(5, 50)
      end
      local x, y, ring = random:float(-9, 9), random:float(-9, 9), levels.room(random, 0, 0, random:int(5, 60), 30, 100)
      local views = { circle(0, 0, 90), geom2d.capsule(place(), place(), 0, 0, 50), geom2d.polygon(ring) }
      views[4] = geom2d.sector(x, y, 90, random:float(-7, 7), random:float(0.1, 6.2))
      if seed % 8 == 2 then
        x, y = ring[1], ring[2]
      end
      check_light(random, clutter(random, random:int(0, 5), place, size), x, y, views[seed % 4 + 1])
    end)
  end)

  it("misses nothing when it leaves out what is hidden, among tiles and large outlines", function()
    seeds(6, function(random, seed)
      local origin, shapes = levels.origins[seed % 3 + 1], {}
      for i = 0, 899 do
        local x, y = origin + i % 30 * 8 - 120, origin + math.floor(i / 30) * 8 - 120
        shapes[#shapes + 1] = random:float() < 0.15 and i ~= 465 and rect(x, y, 8, 8) or nil
      end
      for i = 1, 3 do
        local ring = levels.room(random, origin + 40 * i - 80, origin + 30, 200, 10, 25)
        shapes[#shapes + 1] = i == 1 and geom2d.polyline(ring) or geom2d.polygon(ring)
      end
      local range = seed % 2 == 0 and circle(origin, origin, 120) or rect(origin - 100, origin - 100, 200, 200)
      check_light(random, shapes, origin + random:float(0, 8), origin + random:float(0, 8), range)
    end)
  end)

  it("does not ask the filter about most of what is hidden", function()
    local world, asked = geom2d.world(), 0
    for i = 0, 9999 do
      world:add(i, rect(i % 100 * 0.1, math.floor(i / 100) * 0.1, 0.1, 0.1))
    end
    local lit = world:visibility(5.03, 5.04, rect(0, 0, 10, 10), function(item)
      asked = asked + 1
      return item ~= 5050
    end)
    check.near({ 0.01 }, plane.area(lit))
    assert.is_true(asked < 200, asked)
  end)

  it("lets no light through a crack of a rounding, and does not look behind it", function()
    local hair, asked = 2 ^ -50, 0
    local shapes = { segment(1, -1, 1, 0.5), segment(1, 0.5 + hair, 1, 1) }
    shapes[3] = geom2d.polyline({ 1, 1, -1, 1, -1, -1, 1, -1 })
    for i = 2, 2000 do
      shapes[#shapes + 1] = geom2d.point(i, i / 2)
    end
    local lit = levels.world(shapes):visibility(0, 0, rect(-9, -9, 2000, 2000), function()
      asked = asked + 1
      return true
    end)
    assert.same({ -1, -1, 1, -1, 1, 0.5, 1, 0.5 + hair, 1, 1, -1, 1 }, lit)
    assert.is_true(asked < 100, asked)
  end)

  it("takes the same of two walls that overlap on one line, whichever was added first", function()
    local a, b = segment(2, -2, 2, 1), segment(2, -1, 2, 3)
    assert.same(levels.world({ a, b }):visibility(0, 0, view), levels.world({ b, a }):visibility(0, 0, view))
  end)

  it("does so too for tiny walls that face the eye", function()
    seeds(40, function(random)
      local x, length = random:float(1, 9), 2 ^ -30
      local a, b = segment(x, -2 * length, x, length), segment(x, -length, x, 3 * length)
      assert.same(levels.world({ a, b }):visibility(0, 0, view), levels.world({ b, a }):visibility(0, 0, view))
    end)
  end)

  it("agrees with line of sight in a wood of circles and capsules, most of which are hidden", function()
    seeds(8, function(random, seed)
      local shapes, side = {}, seed % 2 == 0 and 25 or 150
      for i = 1, 250 do
        local x, y, radius = random:float(-side, side), random:float(-side, side), random:float(0.4, 1.6)
        shapes[i] = i % 4 == 0 and geom2d.capsule(x, y, x + random:float(-3, 3), y + 1, radius) or circle(x, y, radius)
      end
      check_light(random, shapes, random:float(-9, 9), random:float(-9, 9), rect(-side, -side, 2 * side, 2 * side))
    end)
  end)

  it("gives the same bits in whatever order the walls were added", function()
    seeds(60, function(random, seed)
      local unit = random:pick({ 1, 0.1, 1 / 3 })
      local function place()
        return unit * random:int(-9, 9)
      end
      local shapes = clutter(random, seed % 2 == 0 and 60 or 12, place, function()
        return unit * random:int(1, 3)
      end)
      local x, y, reversed = place() / 2, place() / 2, {}
      for i, shape in ipairs(shapes) do
        reversed[#shapes + 1 - i] = shape
      end
      local lit = levels.world(shapes):visibility(x, y, view)
      check.lists(lit, levels.world(reversed):visibility(x, y, view), x, y, shapes)
    end)
  end)

  it("agrees with line of sight among crossing walls and circles, near the origin and far from it", function()
    seeds(45, function(random, seed)
      local origin = levels.origins[seed % 3 + 1]
      local function place()
        return origin + random:float(-120, 120)
      end
      local shapes = clutter(random, random:int(1, 20), place, function()
        return random:float(1, 60)
      end)
      local x, y = origin + random:float(-99, 99), origin + random:float(-99, 99)
      check_light(random, shapes, x, y, rect(origin - 100, origin - 100, 200, 200))
    end)
  end)

  it("agrees with line of sight from in line with walls, on them and on the rect's edge", function()
    seeds(200, function(random)
      local origin = random:pick(levels.origins)
      local function place()
        return origin + random:int(-1, 7)
      end
      local shapes = clutter(random, random:int(1, 8), place, function()
        return random:int(1, 3)
      end)
      check_light(random, shapes, origin + random:int(0, 6), origin + random:int(0, 6), rect(origin, origin, 6, 6))
    end)
  end)

  it("agrees with line of sight among hundreds of short walls", function()
    seeds(2, function(random)
      local shapes = {}
      for i = 1, 400 do
        local x, y = random:float(-100, 100), random:float(-100, 100)
        shapes[i] = segment(x, y, x + random:float(-4, 4), y + random:float(-4, 4))
      end
      check_light(random, shapes, 0, 0, rect(-90, -90, 180, 180))
    end)
  end)

  it("lets no light out of a closed room, even from a rounding away from a wall or a corner", function()
    seeds(90, function(random)
      local origin = random:pick(levels.origins)
      local ring = levels.room(random, origin, origin, random:int(5, 30), 20, 90)
      local room, along = geom2d.polygon(ring), random:pick({ 0, random:float() })
      local inward = 1 - random:pick({ 0.5, 1e-9, 2 ^ -50, 2 ^ -53 })
      local x = origin + (ring[1] + along * (ring[3] - ring[1]) - origin) * inward
      local y = origin + (ring[2] + along * (ring[4] - ring[2]) - origin) * inward
      local eye, rim = geom2d.point(x, y), levels.wallings[2].shapes(ring)[1]
      if not room:contains(eye) or rim:intersects(eye) then
        x, y = origin, origin
      end
      local world = levels.world(random:pick(levels.wallings).shapes(ring))
      local lit = world:visibility(x, y, rect(origin - 100, origin - 100, 200, 200))
      for i = 1, #lit, 2 do
        local miss = plane.to_ring(lit[i], lit[i + 1], ring)
        check.that(miss <= 1e-12 * (math.abs(origin) + 100), lit[i], lit[i + 1], "is lit from", x, y, "in", ring)
      end
    end)
  end)

  it("keeps the light on the eye's side of a wall that is a rounding away", function()
    seeds(100, function(random)
      local angle = random:float(0, 7)
      local wall = levels.solid(plane.placed({ -50, 0, 60, 0 }, angle, 1, 2))
      local x, y = wall:at(random:float(0.42, 0.48))
      local side = geom2d.orient(wall.x1, wall.y1, wall.x2, wall.y2, x, y)
      local lit = levels.world({ wall }):visibility(x, y, rect(x - 12, y - 12, 24, 24))
      check.that(math.abs(plane.area(lit) - (side == 0 and 576 or 288)) < 1e-6, wall, x, y, lit)
      for i = 1, #lit, 2 do
        local height = turn(wall.x1, wall.y1, wall.x2, wall.y2, lit[i], lit[i + 1])
        check.that(height * side > -1e-9, lit[i], lit[i + 1], "is behind", wall, "from", x, y)
      end
    end)
  end)

  it("keeps the light on the eye's side of a circle that is a rounding away", function()
    seeds(40, function(random)
      local angle = random:float(0, 7)
      local rim, eye = circle(1 - 5 * math.cos(angle), 2 - 5 * math.sin(angle), 5), geom2d.point(1, 2)
      local area = plane.area(levels.world({ rim }):visibility(eye, rect(-11, -10, 24, 24)))
      local expected = rim:contains(eye) and 25 * math.pi or 24 * 24 / 2
      check.that(math.abs(area / expected - 1) < 0.06 or #rim:intersections(eye) > 0, rim, "lights", area)
    end)
  end)

  it("leaves out the hidden end of a wall that is seen edge on", function()
    local range = circle(-4, -3, 4)
    for _, wall in ipairs({ segment(-4, -3 - 2 ^ -49, 3, 4), segment(3, -10, -4 - 2 ^ -49, -3) }) do
      local lit = levels.world({ wall }):visibility(-4, -3, range)
      for i = 1, #lit, 2 do
        check.that(range:within(geom2d.point(lit[i], lit[i + 1]), 1e-12), lit[i], lit[i + 1], "is lit beside", wall)
      end
    end
  end)

  it("leaves out the hidden place where two walls meet that all but run together", function()
    local range, sliver = circle(-0.3, -0.2, 0.3), geom2d.polygon({ -0.6, -0.4, 0, 0.5, -0.2, 0.2 })
    local lit = levels.world({ sliver, segment(-0.4, 0.1, -0.4, -0.5) }):visibility(-0.3, -0.2, range)
    for i = 1, #lit, 2 do
      check.that(lit[i] >= -0.4, lit[i], lit[i + 1], "is lit")
    end
  end)

  it("stops at a wall in a view that is a few roundings high", function()
    local hair = 2 ^ -50
    local lit = levels.world({ rect(-hair, 2 - hair, 2, 3 - hair) })
      :visibility(-1 - hair, 4 - hair, rect(-4 - 2 * hair, 4 - 2 * hair, 9 + 4 * hair, 3 * hair))
    check.that(select(3, geom2d.polygon(lit):bounds()) <= 0, lit)
  end)

  it("copes with walls far longer than the view, and a view far larger than the walls", function()
    for _, far in ipairs({ 1e9, 1e17, 1e40, 1e300 }) do
      local world = levels.world({ rect(-1, -1, 2, 2), segment(0, 1.5, 1.5, 0) })
      check.near({ 3.875 }, plane.area(world:visibility(0, 0, rect(-far, -far, 2 * far, 2 * far))))
      check.near({ 300, 300 }, lit_area({ segment(-far, 5, far, 5) }), lit_area({ segment(5, far, 5, -far) }))
    end
  end)

  it("gives the same light at every scale", function()
    local function light(scale)
      local shapes = {
        segment(2 * scale, -2 * scale, 6 * scale, 2 * scale),
        segment(2 * scale, 2 * scale, 6 * scale, -2 * scale),
        rect(-6 * scale, -scale, 2 * scale, 2 * scale),
      }
      local window = rect(-8 * scale, -8 * scale, 16 * scale, 16 * scale)
      return plane.scaled(levels.world(shapes):visibility(0, 0, window), 1, scale)
    end
    for _, power in ipairs({ -1074, -1030, -500, 500, 1019 }) do
      check.lists(light(1), light(2 ^ power), power)
    end
  end)
end)
