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
  it("finds its way out though a quarter of its size is no double", function()
    local world, unit = geom2d.world(), 2 ^ -1074
    world:add("rock", geom2d.polygon({ 0, 0, 90, 0, 90, 90, 45, 60, 0, 90 }):scale(unit))
    world:add("speck", geom2d.circle(40 * unit, 4 * unit, unit))
    local _, y = world:move("speck", 0, 0)
    assert.is_true(y <= 4 * unit)
  end)
end)
