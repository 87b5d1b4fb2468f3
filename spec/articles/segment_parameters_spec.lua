-- Two segments by their parameters: AB is A + r(B - A), CD is C + s(D - C), and they meet where those agree.
local geom2d = require("geom2d")
local cases = require("spec.support.cases")
local expect = require("spec.support.expect")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local S = cases.segment

describe("the article on the parameters of two segments", function()
  it("has r run from A at 0 to B at 1", function()
    local ab = shapes.build(S(1, 2, 5, 10))
    assert.same({ { 1, 2 }, { 2, 4 }, { 5, 10 } }, { { ab:at(0) }, { ab:at(0.25) }, { ab:at(1) } })
  end)

  describe("tests six pairs:", function()
    local ab = S(1, 1, 2, 2)
    for _, case in ipairs({
      { "crossing", S(1, 2, 2, 1), "cross", 0.5, 0.5 },
      { "the same", ab, "overlap" },
      { "with one start", S(1, 1, 2, 1), "touch", 0, 0 },
      { "parallel", S(1, 2, 2, 3), "parallel" },
      { "end to end on one line, which it leaves open", S(2, 2, 3, 3), "abut" },
      { "end to end at an angle", S(2, 2, 3, 4), "touch", 1, 0 },
    }) do
      it(case[1], function()
        cases.relate(ab, shapes.unpack(case, 2))
        cases.intersects(ab, case[2], case[3] ~= "parallel")
      end)
    end
  end)

  it("reads the four extensions from r and s", function()
    cases.relate(S(0, 0, 1, 0), S(2, -1, 2, 1), "apart", 2, 0.5)
    cases.relate(S(0, 0, 1, 0), S(-1, -1, -1, 1), "apart", -1, 0.5)
    cases.relate(S(0, 0, 2, 0), S(1, -2, 1, -1), "apart", 0.5, 2)
    cases.relate(S(0, 0, 2, 0), S(1, 1, 1, 2), "apart", 0.5, -1)
  end)

  it("gives formulas for r and s, whose zeros tell parallel lines from one line", function()
    property.holds(1, 400, { "meeting", "extended", "parallel", "one line" }, function(random)
      local ax, ay, cx, cy = random:int(-2, 2), random:int(-2, 2), random:int(-2, 2), random:int(-2, 2)
      local ux, uy, vx, vy = random:int(1, 3), random:int(-2, 2), random:pick({ -2, -1, 1, 2 }), random:int(-2, 2)
      local ab, cd = shapes.build(S(ax, ay, ax + ux, ay + uy)), shapes.build(S(cx, cy, cx + vx, cy + vy))
      local below = ux * vy - uy * vx
      local above_r, above_s = (ay - cy) * vx - (ax - cx) * vy, (ay - cy) * ux - (ax - cx) * uy
      local kind, r, s = ab:relate(cd)
      if below == 0 then
        assert.is_nil(r)
        assert.equal(above_r ~= 0, kind == "parallel")
        return above_r == 0 and "one line" or "parallel"
      end
      expect.about({ above_r / below, above_s / below }, r, s)
      local on_ab, on_cd = geom2d.point(ab:at(r)), geom2d.point(cd:at(s))
      assert.is_true(on_ab:within(on_cd, 1e-12))
      assert.equal(r >= 0 and r <= 1 and s >= 0 and s <= 1, ab:intersects(cd))
      return kind == "apart" and "extended" or "meeting"
    end)
  end)

  describe("has code that fails, where geom2d does not, on", function()
    it("a segment without length", function()
      cases.intersects(S(0, 0, 0, 0), S(-1, 0, 1, 0), true)
    end)

    it("products that underflow or overflow", function()
      for _, size in ipairs({ 1e-170, 1e160 }) do
        cases.intersects(S(0, 0, size, size), S(0, size, size, 0), true)
        cases.relate(S(0, 0, size, size), S(0, size, size, 0), "cross", 0.5, 0.5)
      end
    end)
  end)
end)
