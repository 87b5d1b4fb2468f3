local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local segment, ray, rect = geom2d.segment, geom2d.ray, geom2d.rect

describe("raycast", function()
  it("measures t in lengths of the cast", function()
    assert.same({ 2, 4, 1, -1, 0 }, { ray(0, 1, 2, 0):raycast(rect(4, 0, 2, 2)) })
    assert.same({ 0.25, 6, 1, 1, 0 }, { geom2d.raycast(segment(8, 1, 0, 1), rect(4, 0, 2, 2)) })
  end)

  it("hits with its very end, and is nil if it falls short", function()
    assert.equal(1, (segment(0, 1, 4, 1):raycast(rect(4, 0, 2, 2))))
    assert.is_nil(segment(0, 1, 4 - 2 ^ -51, 1):raycast(rect(4, 0, 2, 2)))
  end)

  it("gives a normal that opposes the cast on a point and on an edge met end-on", function()
    expect.about({ 2, 6, 8, -0.6, -0.8 }, ray(0, 0, 3, 4):raycast(geom2d.point(6, 8)))
    expect.about({ 2, 6, 8, -0.6, -0.8 }, ray(0, 0, 3, 4):raycast(segment(9, 12, 6, 8)))
  end)

  it("gives t 0 and no normal from a start in or on the shape", function()
    assert.same({ 0, 5, 1, 0, 0 }, { ray(5, 1, 1, 0):raycast(rect(4, 0, 2, 2)) })
    assert.same({ 0, 6, 1, 0, 0 }, { ray(6, 1, 1, 0):raycast(rect(4, 0, 2, 2)) })
  end)

  it("gives back a vertex unchanged, even where it lies on another edge", function()
    local u = 1e-160
    local _, x, y = segment(-2 * u, -u, u, 2 * u):raycast(geom2d.polyline({ 2 * u, u, -u, u, 0, u }))
    assert.same({ 0, u }, { x, y })
  end)

  it("casts only rays and segments", function()
    expect.bad_argument(1, "ray or segment expected", geom2d.raycast, geom2d.line(0, 0, 1, 1), rect(4, 0, 2, 2))
  end)

  property.on_all_inputs(it, {
    first = { "ray", "segment" },
    second = shapes.kinds,
    verdict = judge.raycast,
    count = 1600,
    outcomes = { "hit", "miss", "inside" },
  })
end)
