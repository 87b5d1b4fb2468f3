local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local segment, ray, line, circle, rect = geom2d.segment, geom2d.ray, geom2d.line, geom2d.circle, geom2d.rect

describe("intersections", function()
  it("lists places in order along the first shape", function()
    expect.shapes({ { "point", 4, 1 }, { "point", 0, 1 } }, segment(9, 1, -9, 1):intersections(rect(0, 0, 4, 4)))
    expect.shapes({ { "point", -2, 0 }, { "point", 2, 0 } }, geom2d.intersections(line(8, 0, 9, 0), circle(0, 0, 2)))
  end)

  it("gives a segment, ray, line or circle where outlines run together", function()
    expect.shapes({ { "segment", 3, 3, 1, 1 } }, ray(3, 3, -1, -1):intersections(ray(1, 1, 2, 2)))
    expect.shapes({ { "ray", 3, 3, 1, 1 } }, line(0, 0, 5, 5):intersections(ray(3, 3, 1, 1)))
    expect.shapes({ { "line", 0, 0, 5, 5 } }, line(0, 0, 5, 5):intersections(line(2, 2, 1, 1)))
    expect.shapes({ { "circle", 1, 2, 3 } }, circle(1, 2, 3):intersections(circle(1, 2, 3)))
  end)

  it("joins stretches, and leaves out the points on them", function()
    local path = geom2d.polyline({ 0, 5, 0, 0, 2, 0, 4, 0, 3, 5, 3, -5 })
    expect.shapes({ { "segment", 0, 0, 4, 0 } }, segment(-9, 0, 9, 0):intersections(path))
  end)

  it("reports once a place that several edges pass through", function()
    local bow_tie = geom2d.polygon({ -9, -3, 9, 3, 9, -3, -9, 3 })
    assert.equal(3, #bow_tie:intersections(circle(0, 1, 1)))
    assert.equal(2, #geom2d.polyline({ -9, 1, 9, 2, -9, 1 }):intersections(circle(0, 0, 5)))
    expect.shapes({ { "point", 0, 0 } }, segment(0, -9, 0, 9):intersections(bow_tie))
  end)

  it("keeps two places apart even if they round alike", function()
    local needle = geom2d.polyline({ 1, 0, 1, 1, 1 + 2 ^ -52, 0 })
    expect.shapes({ { "point", 1, 0.75 }, { "point", 1, 0.75 } }, line(0, 0.75, 1, 0.75):intersections(needle))
  end)

  it("gives one point for circles that touch, and none for nested ones", function()
    expect.shapes({ { "point", 3, 4 } }, circle(0, 0, 5):intersections(circle(6, 8, 5)))
    expect.shapes({ { "point", 6, 8 } }, circle(0, 0, 10):intersections(circle(3, 4, 5)))
    expect.shapes({}, circle(0, 0, 10):intersections(circle(3, 4, 4)))
  end)

  it("raises an error for a point too large for a double", function()
    expect.failure("too large for a double", geom2d.intersections, line(0, 0, 1, 0), ray(0, 1e300, 1, -1e-300))
  end)

  it("refills and trims `out`", function()
    local out = { "a", "b", "c" }
    assert.equal(out, segment(0, 0, 2, 2):intersections(segment(0, 2, 2, 0), out))
    expect.shapes({ { "point", 1, 1 } }, out)
    expect.bad_argument(3, "table expected, got number", geom2d.intersections, out[1], out[1], 5)
  end)

  property.on_all_inputs(it, {
    first = shapes.kinds,
    second = shapes.kinds,
    verdict = judge.intersections,
    count = 1000,
    outcomes = { "none", "point", "segment" },
  })

  it("agrees with exact arithmetic on circles against outlines that cross and retrace themselves", function()
    property.holds(1, 200, { "point", "none" }, function(random)
      local path = families.shape(random, families.grid(random), "polygon")[2]
      for _ = 1, 3 do
        local earlier = 2 * random:int(1, #path / 2)
        path[#path + 1], path[#path + 2] = path[earlier - 1], path[earlier]
      end
      local round = { "circle", random:int(-2, 2) / 2, random:int(-2, 2) / 2, random:int(1, 5) / 2 }
      return judge.intersections(judge.subject({ "polyline", path }), judge.subject(round))
    end)
  end)
end)
