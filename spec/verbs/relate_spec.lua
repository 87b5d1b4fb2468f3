local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local judge = require("spec.support.judge")
local property = require("spec.support.property")

local segment = geom2d.segment

describe("relate", function()
  it("gives no r and s for a segment without length", function()
    assert.same({ "touch" }, { segment(1, 1, 1, 1):relate(segment(0, 0, 2, 2)) })
    assert.same({ "apart" }, { geom2d.relate(segment(0, 0, 2, 2), segment(3, 3, 3, 3)) })
  end)

  it("keeps r off 0 and 1 when the truth only rounds to them", function()
    local kind, r = segment(-1, 0, 0, 0):relate(segment(1e-300, -1, 1e-300, 1))
    assert.is_true(kind == "apart" and r > 1)
    kind, r = segment(0, 0, 1e300, 0):relate(segment(1e-300, -1, 1e-300, 1))
    assert.is_true(kind == "cross" and r > 0)
  end)

  it("takes only segments", function()
    expect.bad_argument(2, "segment expected", geom2d.relate, segment(0, 0, 1, 1), geom2d.ray(0, 0, 1, 1))
  end)

  property.on_all_inputs(it, {
    first = { "segment" },
    second = { "segment" },
    verdict = judge.relate,
    count = 2000,
    outcomes = { "apart", "cross", "touch", "parallel", "overlap", "abut", "collinear" },
  })
end)

describe("orient", function()
  it("is 1 for a left turn, -1 for a right turn and 0 for none", function()
    assert.equal(1, geom2d.orient(geom2d.point(0, 0), { x = 1, y = 0 }, { 1, 1 }))
    assert.equal(-1, geom2d.orient(0, 0, 1, 0, 1, -1))
    assert.equal(0, geom2d.orient({ 0, 0 }, 1, 1, { 7, 7 }))
  end)

  property.on_all_inputs(it, {
    first = { "segment" },
    second = { "point" },
    verdict = judge.orient,
    count = 1000,
    outcomes = { "left", "right", "on" },
  })
end)
