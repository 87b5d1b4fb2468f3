local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local outlines = require("spec.support.oracle.outlines")
local property = require("spec.support.property")
local rational = require("spec.support.oracle.rational")
local valid = require("spec.outlines.valid")

local function wander(random, count, x, y)
  local list, heading, twist = {}, random:float(0, 7), random:float(0.3, 3)
  for i = 1, count do
    heading = heading + twist * random:float(-1, 1)
    x, y = x + math.cos(heading), y + math.sin(heading)
    list[2 * i - 1], list[2 * i] = x, y
  end
  return list
end

local function is_smaller(ring, size)
  for i = 1, #ring, 2 do
    for j = 1, i - 2, 2 do
      local dx, dy = rational(ring[j]) - ring[i], rational(ring[j + 1]) - ring[i + 1]
      if (dx * dx + dy * dy):compare(rational(size) * size) >= 0 then
        return false
      end
    end
  end
  return true
end

local function check_polygon(polygon, tolerance)
  local before, after = polygon:rings(), valid(polygon:simplify(tolerance))
  local known, kept, edges = outlines.vertex_set(before), outlines.vertex_set(after), outlines.edges(after)
  for name in pairs(kept) do
    assert(known[name], "a new vertex")
  end
  local staying = 0
  for _, ring in ipairs(before) do
    local stays = not is_smaller(ring, tolerance)
    for i = 1, stays and #ring or 0, 2 do
      assert(kept[outlines.vertex_name(ring[i], ring[i + 1])]
        or outlines.is_within(edges, ring[i], ring[i + 1], tolerance), "a dropped vertex is too far away")
    end
    staying = staying + (stays and 1 or 0)
  end
  assert.equal(staying, #after)
  return #after < #before and "fewer rings" or #edges < #outlines.edges(before) and "fewer vertices" or "unchanged"
end

describe("simplify", function()
  it("drops the vertices of a polyline that are within the tolerance", function()
    local line = geom2d.polyline({ 0, 0, 1, 0.25, 2, 0, 3, 3, 4, 6 })
    assert.equal(geom2d.polyline({ 0, 0, 2, 0, 4, 6 }), line:simplify(0.25))
    assert.equal(geom2d.polyline({ 0, 0, 1, 0.25, 2, 0, 4, 6 }), geom2d.simplify(line, 0.25 - 2 ^ -55))
    assert.equal(geom2d.polyline({ 0, 0, 4, 6 }), line:simplify(1e308))
    assert.equal(10, #line:vertices())
  end)

  it("measures to the segment, so a line that doubles back keeps its far end", function()
    local line = geom2d.polyline({ 0, 0, 10, 0, 5, 0 })
    assert.equal(line, line:simplify(1))
  end)

  it("keeps a closed polyline closed", function()
    local loop = geom2d.polyline({ 0, 0, 2, 0, 4, 0, 4, 4, 0, 4, 0, 0 })
    assert.equal(geom2d.polyline({ 0, 0, 4, 0, 4, 4, 0, 4, 0, 0 }), loop:simplify(0))
  end)

  it("drops a ring's first vertex as it would any other", function()
    local square = geom2d.polygon({ 5, 0.1, 10, 0, 10, 10, 0, 10, 0, 0 })
    assert.same({ { 0, 0, 10, 0, 10, 10, 0, 10 } }, square:simplify(1):rings())
  end)

  it("takes any solid", function()
    assert.equal(6, geom2d.rect(0, 0, 2, 3):simplify(0.5):area())
    assert.equal(16, #geom2d.circle(0, 0, 10):simplify(1):vertices())
  end)

  it("drops a ring's leftmost vertex, and those furthest from it, as it would any other", function()
    local bulging = geom2d.polygon({ 0, 5, 0.1, 0, 10, 0, 10, 10, 0.1, 10 })
    assert.same({ { 0.1, 0, 10, 0, 10, 10, 0.1, 10 } }, bulging:simplify(1):rings())
    local tower = geom2d.polygon({ 0, 0, 100, -3, 100.2, 0, 100, 3 })
    assert.same({ { 0, 0, 100, -3, 100, 3 } }, tower:simplify(1):rings())
  end)

  it("keeps a ring's leftmost vertex if another ring is in the way", function()
    local bulging = geom2d.polygon({ 0, 5, 0.5, 0, 10, 0, 10, 10, 0.5, 10 }, { 0.25, 5, 5, 4, 5, 6 })
    assert.equal(bulging:area(), bulging:simplify(1):area())
  end)

  it("drops the rings that are smaller than the tolerance in every direction", function()
    local frame = geom2d.polygon({ 0, 0, 40, 0, 40, 30, 0, 30 }, { 10, 9, 13, 9, 13, 13, 10, 13 })
    assert.equal(2, #frame:simplify(5):rings())
    assert.equal(1, #frame:simplify(5 + 2 ^ -50):rings())
    assert.is_not_nil(frame:simplify(50))
    assert.is_nil(frame:simplify(50.001))
  end)

  it("keeps a long thin wall, and a long thin slit", function()
    assert.is_true(geom2d.rect(100, 0, 1000, 1):simplify(2):within(geom2d.point(1100, 0), 2))
    assert.equal(2, #geom2d.rect(0, 0, 90, 20):difference(geom2d.rect(10, 9, 70, 1)):simplify(2):rings())
  end)

  it("keeps a bump that has a hole in it, and a bay that has an island in it", function()
    local bump = geom2d.polygon({ 0, 0, 50, -4, 100, 0, 100, 50, 0, 50 }, { 50, -2, 60, 20, 40, 20 })
    assert.equal(bump:area(), bump:simplify(5):area())
    local bay = geom2d.polygon({ 0, 0, 50, 4, 100, 0, 100, 50, 0, 50 }, { 50, 2, 40, -20, 60, -20 })
    assert.equal(bay:area(), bay:simplify(5):area())
  end)

  it("keeps the tip of a bump that a hole touches, however it is turned", function()
    for angle = 1, 30 do
      local bump = geom2d.polygon({ 0, 0, 50, -4, 100, 0, 100, 50, 0, 50 }, { 50, -4, 60, 20, 40, 20 }):rotate(angle)
      assert.equal(8, #outlines.edges(valid(bump:simplify(5))))
    end
  end)

  it("does not close the gap between two rings that touch twice", function()
    local lips = geom2d.polygon({ 0, 0, 50, 1, 100, 0, 100, 50, 0, 50 }, { 0, 0, 0, -50, 100, -50, 100, 0, 50, -1 })
    assert.equal(2, #valid(lips:simplify(5)))
  end)

  it("keeps every corner of a long square wave, which peels off one vertex at a time", function()
    local wave = {}
    for i = 0, 2999 do
      wave[2 * i + 1], wave[2 * i + 2] = math.floor(i / 2), math.floor((i + 1) / 2) % 2
    end
    assert.equal(geom2d.polyline(wave), geom2d.polyline(wave):simplify(0.1))
  end)

  it("leaves a run alone in a crowd that is too dense to search", function()
    local list = { 0, 0, 500, 1, 1000, 0, 1000, -50 }
    for i = 400, 1, -1 do
      list[#list + 1], list[#list + 2] = 2 * i, -0.5
    end
    assert.same({ 0, 0, 500, 1 }, { (table.unpack or unpack)(geom2d.polyline(list):simplify(1.5):vertices(), 1, 4) })
  end)

  it("says what is wrong with its arguments", function()
    expect.bad_argument(1, "polyline or solid expected, got segment", geom2d.simplify, geom2d.segment(0, 0, 1, 1), 1)
    expect.bad_argument(2, "tolerance must not be negative", geom2d.simplify, geom2d.rect(0, 0, 1, 1), -1)
    expect.bad_argument(2, "number expected", geom2d.simplify, geom2d.rect(0, 0, 1, 1))
    expect.failure("too large", geom2d.simplify, geom2d.circle(1e308, 0, 1e308), 1)
  end)

  it("makes no crossing in a polyline between parts that did not meet", function()
    property.holds(1, 120, { "fewer" }, function(random)
      local list, tolerance = wander(random, random:int(5, 50), 0, 0), random:float(0.1, 4)
      local before = outlines.edges({ list }, true)
      local after, at = outlines.edges({ geom2d.polyline(list):simplify(tolerance):vertices() }, true), 1
      for _, chord in ipairs(after) do
        chord.first = at
        while before[at][3] ~= chord[3] do
          assert(outlines.distance({ chord }, before[at][3], before[at][4]) <= tolerance)
          at = at + 1
        end
        chord.last, at = at, at + 1
      end
      assert.equal(#before + 1, at)
      for i, p in ipairs(after) do
        for j = 1, i - 2 do
          local q = after[j]
          local excused = not outlines.meeting(p, q)
          for a = p.first, excused and 0 or p.last do
            for b = q.first, q.last do
              excused = excused or outlines.meeting(before[a], before[b])
            end
          end
          assert(excused, "a new crossing")
        end
      end
      return #after < #before and "fewer" or "unchanged"
    end)
  end)

  it("keeps crowded polygons valid", function()
    property.holds(2, 40, { "fewer rings", "fewer vertices" }, function(random)
      local cells, tolerance = {}, random:pick({ 0.75, 1, 1.5, random:float(0, 2) })
      for i = 1, 81 do
        cells[i] = random:float() < 0.6
      end
      local polygon = random:int(0, 1) == 0 and geom2d.tiles(cells, 9, 1, 1)
        or geom2d.polygon(wander(random, 30, 0, 0), wander(random, 20, 1, 1)):offset(0)
      return check_polygon(polygon, tolerance)
    end)
  end)

  for seed, input in ipairs(property.inputs) do
    it("gives valid polygons " .. input.name, function()
      property.holds(seed, 12, { "fewer rings" }, function(random)
        local scene, ring = input.family(random), {}
        for i = 1, 7 do
          ring[2 * i - 1], ring[2 * i] = scene.point()
        end
        local polygon = geom2d.polygon(ring):offset(0)
        return polygon and check_polygon(polygon, scene.length() / random:pick({ 1, 4 })) or "nothing"
      end)
    end)
  end
end)
