local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local outlines = require("spec.support.oracle.outlines")
local property = require("spec.support.property")

local function walk(edges, distance)
  for _, e in ipairs(edges) do
    local dx, dy = e[3] - e[1], e[4] - e[2]
    local length = math.sqrt(dx * dx + dy * dy)
    if distance < length then
      return { e[1] + dx * distance / length, e[2] + dy * distance / length, dx / length, dy / length }
    end
    distance = distance - length
  end
end

describe("along", function()
  local road = geom2d.polyline({ 0, 0, 6, 8, 6, 20 })
  local yard = geom2d.polygon({ 0, 0, 4, 0, 4, 3, 0, 3 }, { 1, 1, 2, 1, 2, 2 })

  it("gives the point at a distance, and the direction there", function()
    assert.same({ 3, 4, 0.6, 0.8 }, { geom2d.segment(0, 0, 6, 8):along(5) })
    assert.same({ 6, 9, 0, 1 }, { road:along(11) })
    assert.same({ 0.1, 0, 1, 0 }, { geom2d.segment(0, 0, 3, 0):along(0.1) })
  end)

  it("gives a vertex the direction of the edge that leaves it", function()
    assert.same({ 6, 8, 0, 1 }, { road:along(10) })
    assert.same({ 0, 0, 1, 0 }, { yard:along(14) })
  end)

  it("stops at the ends of a line", function()
    assert.same({ 0, 0, 0.6, 0.8 }, { road:along(-1) })
    assert.same({ 6, 20, 0, 1 }, { road:along(22) })
    assert.same({ 6, 20, 0, 1 }, { road:along(1e308) })
  end)

  it("goes round a polygon's first ring, either way", function()
    assert.same({ 0, 1, 0, -1 }, { yard:along(13) })
    assert.same({ 0, 1, 0, -1 }, { yard:along(-1) })
    assert.same({ 4, 1, 0, 1 }, { yard:along(14 * 2 ^ 40 + 5) })
    assert.same({ 4, 1, 0, 1 }, { yard:along(-14 * 2 ^ 40 + 5) })
    assert.same({ 0, 0, 1, 0 }, { yard:along(-28) })
    assert.same({ 0, 0, 0, -1 }, { yard:along(-1e-300) })
  end)

  it("passes over edges of no length, and has no direction if there are no others", function()
    local stairs = geom2d.polyline({ 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3 }):transform(1, 0, 0, 0, 0, 0)
    for distance = 0, 2 do
      assert.same({ distance, 0, 1, 0 }, { stairs:along(distance) })
    end
    assert.same({ 1, 2, 0, 0 }, { geom2d.segment(1, 2, 1, 2):along(3) })
    assert.same({ 1, 2, 0, 0 }, { geom2d.polygon({ 1, 2, 1, 2, 1, 2 }):along(-3) })
  end)

  it("works at any scale, even where the length overflows", function()
    for _, unit in ipairs({ 2 ^ -1070, 2 ^ -600, 2 ^ 600, 2 ^ 1019 }) do
      expect.about({ 3 * unit, 4 * unit }, geom2d.point(road:clone():scale(unit):along(5 * unit)):unpack())
    end
    local far = 2 ^ 1023
    assert.same({ -far, 0, 0, -1 }, { geom2d.polygon({ -far, -far, far, -far, far, far, -far, far }):along(-far) })
  end)

  it("agrees with a walk from the start, before and after the shape changes", function()
    property.holds(1, 40, { "line", "ring" }, function(random, index)
      local list, is_line = {}, index % 2 == 0
      for i = 1, 2 * random:pick({ 3, 9, 25, 32, 33, 200 }) do
        list[i] = random:float(-9, 9)
      end
      local shape = (is_line and geom2d.polyline or geom2d.polygon)(list)
      for _ = 1, 3 do
        list = shape:vertices()
        local edges, length = outlines.edges({ list }, is_line), shape:length()
        for _ = 1, 5 do
          local distance, laps = random:float(0, length), is_line and 0 or random:int(-2, 2)
          local wanted, got = walk(edges, distance), { shape:along(distance + laps * length) }
          for i = 1, 4 do
            assert.near(wanted[i], got[i], 1e-9)
          end
          assert.same(got, { shape:clone():along(distance + laps * length) })
        end
        local last = is_line and #list - 1 or 1
        assert.equal(geom2d.point(list[last], list[last + 1]), geom2d.point(shape:along(length)))
        shape = random:int(0, 1) == 0 and shape:transform(2, 1, 0, -1, 3, 4) or shape:translate(0.1, 0.2)
      end
      return is_line and "line" or "ring"
    end)
  end)

  it("says what is wrong with its arguments", function()
    expect.bad_argument(1, "segment, polyline or polygon expected, got ray", road.along, geom2d.ray(0, 0, 1, 0), 1)
    expect.bad_argument(2, "finite number expected", road.along, road, math.huge)
  end)
end)
