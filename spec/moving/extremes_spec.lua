local check = require "spec.support.world_check"
local geom2d = require "geom2d"
local levels = require "spec.support.scenes_levels"
local scenes = require "spec.support.scenes"
local seeds = require "spec.support.scenes_seeds"

local function check_finite(context, ok, ...)
  check.that(ok or (...):find("too large"), (...), "from", context)
  for i = 1, ok and select("#", ...) or 0 do
    local result = select(i, ...)
    check.that(type(result) ~= "number" or result - result == 0, result, "from", context)
  end
end

describe("walks and pushes in a heap of overlapping shapes stay finite,", function()
  for _, layout in ipairs(scenes.layouts) do
    it("with " .. layout.name, function()
      seeds(2, function(random)
        local scene, shapes, hits = scenes.new(layout, random), {}, {}
        for i = 1, 12 do
          shapes[i] = i % 3 == 0 and scene:mover() or scene:bounded()
        end
        local world = levels.world(shapes, scene:mover())
        world:one_way(1, 0, -1)
        world:one_way(3, 1, 2)
        local function filter(item, nx, ny, depth)
          check.that(math.abs(nx * nx + ny * ny - 1) < 1e-9 and depth >= 0, "the filter is told", nx, ny, depth)
          return item == 2 and "bounce" or item == 4 and "cross" or item == 5 and "stop" or item ~= 7
        end
        for _ = 1, 4 do
          local mover, dx, dy = scene:mover(), scene:step()
          local length, which = math.abs((scene:step())), random:pick { 1, filter }
          local options = { filter = which, step = length, nudge = length, slope = random:float(0, 1.57) }
          world:update("mover", mover)
          check_finite({ mover, dx, dy, shapes }, pcall(world.walk, world, "mover", dx, dy, options, hits))
          for _, hit in ipairs(hits) do
            check_finite({ mover, dx, dy, shapes }, true, hit.nx, hit.ny, hit.x, hit.y)
          end
          check_finite({ dx, dy, shapes }, pcall(world.push, world, random:int(1, 12), dx, dy, 1, { filter = which }))
        end
      end)
    end)
  end
end)

describe("a buried mover", function()
  it("finds its way out though its sides are too long for a double", function()
    local world = geom2d.world()
    local beam = geom2d.capsule(-3.8000000000000007e307, -1.7976931348623155e308, -3.7999999999999992e307, -4.2e307,
      5.25e306)
    world:add("twin", beam)
    world:add("post", geom2d.capsule(-4.3e307, 0, -4.35e307, -4.7e307, 2.6e306))
    local item, t = world:sweep(beam, 6e305, -4e306)
    assert.are.same({ "twin", 0 }, { item, t })
  end)

  it("finds its way out though a quarter of its size is no double", function()
    local world, unit = geom2d.world(), 2 ^ -1074
    world:add("rock", geom2d.polygon({ 0, 0, 90, 0, 90, 90, 45, 60, 0, 90 }):scale(unit))
    world:add("speck", geom2d.circle(40 * unit, 4 * unit, unit))
    assert.are.same({ 40 * unit, 3 * unit, 1 }, { world:move("speck", 0, 0) })
  end)
end)
