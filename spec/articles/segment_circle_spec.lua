-- A segment or ray against a circle. With e from the start to the centre and a unit direction d,
-- a = e . d and f = sqrt(r^2 - e . e + a^2), the line enters at t = a - f and leaves at t + 2f.
local geom2d = require("geom2d")
local cases = require("spec.support.cases")
local expect = require("spec.support.expect")
local property = require("spec.support.property")

local S, C, P = cases.segment, cases.circle, cases.point

describe("the article on a segment and a circle", function()
  local along_x = { "ray", 0, 0, 1, 0 }

  it("shows in figure A a line further off than the radius", function()
    cases.intersects(S(-3, 2, 3, 2), C(0, 0, 1), false)
  end)

  it("shows in figure B the foot of the perpendicular on the segment", function()
    cases.intersects(S(-3, 0.5, 3, 0.5), C(0, 0, 1), true)
  end)

  it("shows in figure C the foot beyond the segment's end", function()
    cases.intersects(S(2, 0.5, 5, 0.5), C(0, 0, 1), false)
  end)

  it("finds the foot on the segment when the angles at both ends are acute", function()
    property.holds(1, 200, { "true", "false" }, function(random)
      local x, y, length = random:int(-6, 12), random:int(-4, 4), random:int(1, 9)
      local to_start2, to_end2 = x * x + y * y, (x - length) ^ 2 + y * y
      local acute = length ^ 2 + to_start2 > to_end2 and length ^ 2 + to_end2 > to_start2
      local wanted = math.min(to_start2, to_end2) <= 9 or acute and math.abs(y) <= 3
      assert.equal(wanted, geom2d.segment(0, 0, length, 0):intersects(geom2d.circle(x, y, 3)))
      return tostring(wanted)
    end)
  end)

  it("enters at a - f and leaves 2f later, here with a = 10 and f = 4", function()
    cases.raycast(along_x, C(10, 3, 5), { 6, 6, 0, -0.8, -0.6 })
    cases.intersections(along_x, C(10, 3, 5), { P(6, 0), P(14, 0) })
  end)

  it("misses when f has no real value, or t is negative", function()
    cases.intersections(along_x, C(10, 6, 5), {})
    cases.intersections(along_x, C(-10, 3, 5), {})
  end)

  it("gives a formula that holds for any ray from outside", function()
    property.holds(2, 200, { "hit", "miss" }, function(random)
      local start, d = geom2d.point(random:float(-9, -4), random:float(-3, 3)), geom2d.point(1, 0)
      local x, y, r = random:float(-1, 1), random:float(-1, 1), random:float(1, 3)
      d:rotate(random:float(-1, 1))
      local ex, ey, ray = x - start.x, y - start.y, geom2d.ray(start, d)
      local a = ex * d.x + ey * d.y
      local f2 = r * r - (ex * ex + ey * ey) + a * a
      local t = ray:raycast(geom2d.circle(x, y, r))
      if f2 < 0 then
        assert.is_nil(t)
        return "miss"
      end
      local x1, y1, x2, y2 = geom2d.ray_circle(start.x, start.y, d.x, d.y, x, y, r)
      assert.near(a - math.sqrt(f2), t, 1e-9)
      expect.about({ x1, y1 }, ray:at(t))
      assert.is_true(geom2d.point(x2, y2):within(geom2d.point(ray:at(t + 2 * math.sqrt(f2))), 1e-9))
      return "hit"
    end)
  end)

  describe("has code that fails, where geom2d does not, on", function()
    it("a start away from the origin", function()
      cases.intersections(S(-4, 0, 0, 0), C(-2, 0, 1), { P(-3, 0), P(-1, 0) })
      cases.intersections(S(1, 0, 2, 0), C(4, 0, 1), {})
    end)

    it("a start inside or on the circle", function()
      cases.intersections(S(0, 0, 2, 0), C(0, 0, 1), { P(1, 0) })
      cases.intersections(S(1, 0, 2, 0), C(0, 0, 1), { P(1, 0) })
    end)

    it("a tangent", function()
      cases.intersections(S(0, 0, 4, 0), C(2, 1, 1), { P(2, 0) })
    end)

    it("a segment without length", function()
      cases.intersections(S(0, 0, 0, 0), C(1, 0, 1), { P(0, 0) })
    end)

    it("a segment wholly inside", function()
      cases.intersections(S(-1, 0, 1, 0), C(0, 0, 5), {})
      cases.intersects(S(-1, 0, 1, 0), C(0, 0, 5), true)
    end)
  end)
end)
