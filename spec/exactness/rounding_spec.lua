local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local LAST_BIT = 2 ^ -52

describe("the point where two segments cross", function()
  it("goes to the even neighbour from halfway between two doubles", function()
    local level = geom2d.segment(0, 0, 2, 0)
    for low, even in ipairs({ 2, 2, 4, 4 }) do
      local steep = geom2d.segment(1 + low * LAST_BIT, -1, 1 + (low + 1) * LAST_BIT, 1)
      expect.shapes({ { "point", 1 + even * LAST_BIT, 0 } }, level:intersections(steep))
    end
  end)

  -- The steep segment's middle is halfway between two doubles, and the other runs through it or just by.
  it("is rounded correctly on and next to such ties, when no step on the way is exact", function()
    for _, scale in ipairs({ 1, 2 ^ -900, 2 ^ 900 }) do
      property.holds(1, scale == 1 and 400 or 40, { "point" }, function(random)
        local x, height, miss = random:float(1, 2), families.factor(random), random:pick({ 0, 0, 1, -1 })
        local width = random:int(0, 2 ^ 40) * LAST_BIT
        local steep = { "segment", x - width, -height, x + width + LAST_BIT, height }
        local y = miss * height * 2 ^ random:int(-90, -60)
        local level = { "segment", -families.factor(random), y, 4 + families.factor(random), y }
        local a, b = judge.subject(shapes.scaled(steep, scale)), judge.subject(shapes.scaled(level, scale))
        judge.intersections(b, a)
        return judge.intersections(a, b)
      end)
    end
  end)

  it("is rounded correctly among the subnormals", function()
    property.holds(2, 200, { "point" }, function(random)
      local function diagonal(way)
        local ends = { "segment", -random:int(1, 9), -way * random:int(1, 9), random:int(1, 9), way * random:int(1, 9) }
        return judge.subject(shapes.scaled(ends, 4.9406564584124654e-324))
      end
      return judge.intersections(diagonal(1), diagonal(-1))
    end)
  end)
end)
