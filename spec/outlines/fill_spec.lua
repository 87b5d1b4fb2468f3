local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local outlines = require("spec.support.oracle.outlines")
local overlay = require("spec.support.oracle.overlay")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local fill = geom2d.fill

describe("fill", function()
  local square, reversed = { 0, 0, 4, 0, 4, 4, 0, 4 }, { 0, 4, 4, 4, 4, 0, 0, 0 }

  it("unites rings that run the same way, whichever that is", function()
    assert.equal(28, fill({ square, { 2, 2, 6, 2, 6, 6, 2, 6 } }):area())
    assert.equal(28, fill({ reversed, { 2, 6, 6, 6, 6, 2, 2, 2 } }):area())
    assert.same({ square }, fill({ reversed, reversed }):rings())
  end)

  it("cancels rings that run opposite ways", function()
    assert.equal(12, fill({ reversed, { 1, 1, 3, 1, 3, 3, 1, 3 } }):area())
    assert.is_nil(fill({ square, reversed }))
  end)

  it("takes rings as polygon does, and fills the middle of a star", function()
    local star = { 0, 10, 6, -8, -10, 3, 10, 3, -6, -8 }
    assert.is_false(geom2d.polygon(star):contains(0, 0))
    assert.is_true(fill(star):contains(0, 0))
    assert.equal(6, fill({ { 0, 0 }, { 4, 0 }, { x = 0, y = 3 } }):area())
    assert.equal(16, fill(square, square):area())
  end)

  it("passes over rings that are too short to cover anything, even the first", function()
    for _, short in ipairs({ {}, { 9, 9 }, { { 9, 9 } }, { 9, 9, 8, 8 } }) do
      assert.equal(16, fill({ short, short, square, short }):area())
      assert.is_nil(fill({ short }))
    end
    assert.is_nil(fill({}))
  end)

  it("says what is wrong with its arguments", function()
    expect.bad_argument(1, "table expected, got no value", fill)
    expect.bad_argument(1, "ring 2: at index 3: odd count", fill, { square, { 0, 0, 1 } })
    expect.bad_argument(1, "ring 2: table expected, got number", fill, { square, 5 })
  end)

  for seed, input in ipairs(property.inputs) do
    it("covers what the rings wind round " .. input.name, function()
      property.holds(seed, 30 * input.share, { "some" }, function(random)
        local scene, rings = input.family(random), { {}, {} }
        for _, ring in ipairs(rings) do
          for i = 1, random:int(3, 5) do
            ring[2 * i - 1], ring[2 * i] = scene.point()
          end
        end
        local given, made = outlines.edges(rings), outlines.edges((overlay.check_form(fill(rings))))
        local slack = 1e-12 * shapes.magnitude(rings) + 2 ^ -1072
        for _ = 1, 20 do
          local p, q, r = random:pick(given), random:pick(given), random:pick(given)
          local x, y = 0.5 * p[1] + 0.3 * q[1] + 0.2 * r[1], 0.5 * p[2] + 0.3 * q[2] + 0.2 * r[2]
          local wanted = outlines.winding(given, x, y) ~= 0 and 1 or 0
          assert(outlines.winding(made, x, y) == wanted or outlines.is_within(given, x, y, slack), shapes.source(rings))
        end
        return #made > 0 and "some" or "none"
      end)
    end)
  end
end)
