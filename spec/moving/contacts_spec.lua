local geom2d = require "geom2d"
local expect = require "spec.support.expect"

local circle, rect, segment = geom2d.circle, geom2d.rect, geom2d.segment

describe("world:move", function()
  it("asks again about a one-way platform that it meets from the other side", function()
    local world = geom2d.world()
    world:add("ceiling", segment(-100, -50, 100, -50))
    world:add("platform", rect(-100, 0, 200, 4))
    world:add("ball", circle(0, 20, 2))
    expect.about({ 0, -2, 2 }, world:move("ball", 0, -160, function(other, _, ny, depth)
      return other == "ceiling" and "bounce" or ny < 0 and depth < 1
    end))
  end)

  it("passes a circle that is smaller than the rounding of its coordinates", function()
    local world = geom2d.world()
    world:add("speck", circle(1e6 + 20, 1e6 - 15 * 2 ^ -32, 1e-9))
    world:add("box", rect(1e6, 1e6, 10, 10))
    expect.about({ 1e6 + 30 }, (world:move("box", 30, -16 * 2 ^ -32)))
  end)

  it("slides along a gap of its own size, where there is no room to bounce", function()
    local world = geom2d.world()
    world:add("floor", segment(-100, 5, 100, 5))
    world:add("roof", segment(-100, -5, 100, -5))
    world:add("ball", circle(0, 0, 5))
    local x, y, contacts = world:move("ball", 30, 8, function()
      return "bounce"
    end)
    assert.same({ 30, 0, 2 }, { x, y, contacts })
  end)
end)
