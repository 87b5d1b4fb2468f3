-- Whether two segments with whole coordinates share a point, decided without rounding.
local cases = require("spec.support.cases")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local S = cases.segment

describe("the article on segments with integer ends", function()
  describe("tests six pairs:", function()
    for _, case in ipairs({
      { "cross", S(1, 1, 2, 2), S(1, 2, 2, 1), true },
      { "far", S(2, 1, 1, 2), S(3, 1, 4, 2), false },
      { "parallel", S(1, 1, 1, 2), S(2, 1, 2, 2), false },
      { "overlapped", S(1, 0, 3, 0), S(2, 0, 4, 0), true },
      { "touched", S(1, 0, 2, 0), S(2, 0, 3, 0), true },
      { "separated", S(1, 0, 2, 0), S(3, 0, 4, 0), false },
    }) do
      it(case[1], function()
        cases.intersects(shapes.unpack(case, 2))
      end)
    end
  end)

  it("compares ranges on one line, be it level, upright or slanted", function()
    for _, way in ipairs({ { 1, 0 }, { 0, 1 }, { 2, -3 } }) do
      local function stretch(from, to)
        return S(from * way[1], from * way[2], to * way[1], to * way[2])
      end
      for from, kind in ipairs({ "overlap", "overlap", "abut", "collinear" }) do
        cases.intersects(stretch(0, 3), stretch(from, 2 * from), kind ~= "collinear")
        cases.relate(stretch(0, 3), stretch(from, 2 * from), kind)
      end
    end
  end)

  it("solves two equations for lines that cross, and wants both fractions from 0 to 1", function()
    property.holds(1, 200, { "true", "false" }, function(random)
      local ux, uy, vx, vy = random:int(1, 4), random:int(0, 4), random:int(-4, 0), random:int(1, 4)
      local x, y = random:int(-2, 4), random:int(-2, 4)
      local whole, on_first, on_second = ux * vy - uy * vx, x * vy - y * vx, x * uy - y * ux
      local wanted = math.min(on_first, on_second) >= 0 and math.max(on_first, on_second) <= whole
      assert.equal(wanted, shapes.build(S(0, 0, ux, uy)):intersects(shapes.build(S(x, y, x + vx, y + vy))))
      return tostring(wanted)
    end)
  end)

  describe("has code that fails, where geom2d does not, on", function()
    it("a first segment without length", function()
      cases.intersects(S(0, 0, 0, 0), S(-1, 1, 1, 1), false)
    end)

    it("products that pass 64 bits", function()
      cases.intersects(S(0, 0, 2147483648, 2147483648), S(0, 2147483648, 2147483648, 0), true)
      cases.intersects(S(0, 0, 4294967296, 0), S(0, 4294967296, 4294967296, 4294967296), false)
    end)
  end)
end)
