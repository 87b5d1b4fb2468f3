-- The oracle judges everything else, so it is itself held against the processor's arithmetic.
local property = require("spec.support.property")
local rational = require("spec.support.oracle.rational")

describe("the oracle's fractions", function()
  local function any_double(random)
    return random:float(-2, 2) * 2 ^ random:int(-540, 510) * 2 ^ random:pick({ 0, 0, -500, 500 })
  end

  it("round sums, products and quotients as the processor does, past both ends of the range", function()
    property.holds(1, 300, { "infinite", "zero", "finite" }, function(random)
      local x, y = any_double(random), any_double(random)
      local third = rational(x) / 3 -- so that the sums are of true fractions
      assert.same(
        { x + y, x - y, x * y, x / y },
        { (third * 3 + y):round(), (third - y + third * 2):round(), (third * y * 3):round(), (third / y * 3):round() }
      )
      return x * y == 0 and "zero" or math.abs(x * y) == math.huge and "infinite" or "finite"
    end)
  end)

  it("lose nothing", function()
    local sum = rational(1e308) + 5e-324
    assert.equal(1, sum:compare(1e308))
    assert.equal(0, (sum * sum / sum - 1e308):compare(5e-324))
  end)
end)
