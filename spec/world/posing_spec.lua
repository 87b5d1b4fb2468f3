local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local samples = require "spec.support.samples"
local shapes = require "spec.support.shapes"

local function world_with(shape, layers)
  local world = geom2d.world()
  world:add("it", shape, layers)
  world:any(0, 0)
  return world
end

for _, sample in ipairs(samples) do
  if shapes.is_bounded(sample) then
    describe("a " .. sample[1] .. " in a world", function()
      it("is put by place exactly where it is told", function()
        local world = world_with(shapes.build(sample))
        world:place("it", { 101, 52 })
        assert.equal(shapes.build(sample):translate(100, 50), world:shape("it"))
        world:place("it", 0.1, 1e-20)
        assert.same({ "it", 0.1, 1e-20 }, { world:any(0.1, 1e-20), world:position("it") })
      end)

      it("is turned and then shifted by pose, which changes nothing else and makes no garbage", function()
        local shape, world = shapes.build(sample), world_with(geom2d.point(0, 0), 4)
        local wanted = sample[1] == "rect" and geom2d.polygon { 1, 2, 4, 2, 4, 6, 1, 6 } or shape:clone()
        world:pose("it", shape, 100, 50, 0.3)
        assert.equal(wanted:rotate(0.3):translate(100, 50), world:shape("it"))
        assert.same({ "it", 4 }, { world:any(wanted), world:layers("it") })
        assert.equal(shapes.build(sample), shape)
        assert.equal(0, garbage(function(step) world:pose("it", shape, step, 0, step) end))
      end)

      it("refills a shape of its kind, without garbage after the first time", function()
        local world, out = world_with(shapes.build(sample)), shapes.build(shapes.scaled(sample, 2))
        assert.is_true(rawequal(out, world:shape("it", out)))
        assert.equal(shapes.build(sample), out)
        assert.equal(0, garbage(function() world:shape("it", out) end))
        expect.bad_argument(3, sample[1] .. " expected, got ray", world.shape, world, "it", geom2d.ray(0, 0, 1, 0))
      end)
    end)
  end
end

describe("an item", function()
  it("refills an outline of another size", function()
    local square = geom2d.polygon { 0, 0, 1, 0, 1, 1, 0, 1 }
    assert.equal(square, world_with(square):shape("it", geom2d.polygon { 0, 0, 5, 0, 0, 5 }))
  end)

  it("cycles through frames of many sizes without garbage", function()
    for _, vertices_apart in ipairs { 2, 10, 100 } do
      local world, frames = world_with(geom2d.point(0, 0)), {}
      for i = 1, 8 do
        local vertices = {}
        for x = 0, i * vertices_apart do
          vertices[2 * x + 1], vertices[2 * x + 2] = x, x * x
        end
        frames[i] = geom2d.polygon(vertices)
      end
      assert.equal(0, garbage(function(step) world:pose("it", frames[step % 8 + 1], step, 0, step) end))
    end
  end)

  it("is left as it was by a place or a pose that is refused", function()
    local long = geom2d.polygon { 0, 0, 1e308, 0, 0, 1 }
    local world = world_with(long)
    expect.bad_argument(3, "result is too large", world.place, world, "it", 1e308, 0)
    expect.bad_argument(4, "result is too large", world.pose, world, "it", long, 1e308, 0, 0)
    expect.bad_argument(3, "bounded shape expected", world.pose, world, "it", geom2d.ray(0, 0, 1, 0), 0, 0, 0)
    expect.bad_argument(2, "item is not in the world", world.pose, world, "other", long, 0, 0, 0)
    assert.equal(long, world:shape("it"))
  end)

  it("keeps the form of a convex polygon wherever it has been placed", function()
    local triangle = geom2d.polygon { 0, 0, 12.3, 0, 6.1, 9.7 }
    local world = world_with(triangle)
    world:place("it", 1e9 + 0.1, 0)
    world:update("it", world:shape("it"):clone())
    world:place("it", 0, 0)
    assert.equal(triangle, world:shape("it"))
  end)

  it("tells and changes its layers, which may be given as negative", function()
    local world = world_with(geom2d.circle(0, 0, 1))
    assert.same({ 1, 6, 6 }, { world:layers("it"), world:layers("it", 6), world:layers("it") })
    assert.same({ "it" }, { world:any(0, 0, -3), world:any(0, 0, -7), world:any(0, 0, 1) })
    assert.same({ 2 ^ 32 - 2, 2 ^ 31 - 1 }, { world:layers("it", -2), world:layers("it", -2 ^ 31 - 1) })
  end)
end)
