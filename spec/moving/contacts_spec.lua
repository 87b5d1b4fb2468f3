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

  it("goes along the level face when it runs squarely into a corner, and else to the left or up", function()
    local world, diamond = geom2d.world(), geom2d.polygon { 0, -4, 4, 0, 0, 4, -4, 0 }
    world:add("block", rect(104, 4, 8, 8))
    world:add("box", rect(100, 0, 4, 4))
    assert.same({ 116, 0, 1 }, { world:move("box", 16, 16) })
    world:add("peak", diamond)
    world:add("above", diamond:clone():translate(0, -8))
    expect.about({ -2, -10, 1 }, world:move("above", 0, 4))
    world:update("above", diamond:clone():translate(8, 0))
    expect.about({ 6, -6, 1 }, world:move("above", -4, 0))
  end)

  it("takes its normal from a flat face, and not from a corner that is flush with that", function()
    local world, hits = geom2d.world(), {}
    world:add("spike", geom2d.polygon { 0, 0, 8, 4, 4, 8 })
    world:add("floor", rect(-4, 0, 8, 4))
    world:add("ball", circle(-8, -12, 4))
    world:move("ball", 16, 16, nil, hits)
    assert.same({ "floor", 0, -1 }, { hits[1].item, hits[1].nx, hits[1].ny })
  end)

  it("crosses a corner by the face that it would have slid along", function()
    local world, crossed, slid = geom2d.world(), {}, {}
    world:add("block", rect(4, 4, 8, 4))
    world:add("box", rect(0, 0, 4, 4))
    for _, by in ipairs { { 8, 12 }, { 12, 8 } } do
      world:check("box", by, { cross = 1 }, crossed)
      world:check("box", by, nil, slid)
      assert.same({ slid[1].nx, slid[1].ny }, { crossed[1].nx, crossed[1].ny })
    end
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
