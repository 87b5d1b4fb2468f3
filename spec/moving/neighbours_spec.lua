-- A short step looks round once, and leaves out what cannot matter. None of that may show.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local seeds = require "spec.support.scenes_seeds"

local circle, polygon, rect, segment = geom2d.circle, geom2d.polygon, geom2d.rect, geom2d.segment

describe("a short step", function()
  it("lands on ground that it misses by a last bit", function()
    local world = levels.world({ rect(-50, 11 + 2 ^ -49, 100, 1) }, rect(0, 0, 10, 10))
    local _, y, ground = world:walk("mover", 0, 1)
    check.near({ 1 }, y)
    assert.is_not_nil(ground)
  end)

  it("meets what is beside it, once it has been turned that way", function()
    for gap = 1, 30 do
      local world = levels.world({ segment(-50, -50, 50, 50), rect(10 + gap / 4, -99, 1, 198) }, rect(0, -10, 10, 10))
      check.near({ gap / 4, gap / 4 - 10, 2 }, world:move("mover", 0, 19))
    end
  end)

  it("goes by the form of a polygon whose vertices were rounded far away", function()
    local world = levels.world({ rect(1.4, -5, 1, 10) }, polygon { 0, 0, 1.25, 0, 1.25, 1, 0, 1 })
    world:translate("mover", 2 ^ 52, 0)
    world:translate("mover", -2 ^ 52, 0)
    check.near({ 0.15, 0, 1 }, world:move("mover", 0.25, 0))
  end)

  it("goes the same way through a heap that its filter ignores, of any size", function()
    seeds(80, function(random, seed)
      local walls = { rect(-20, 4, 40, 2), polygon { 4, -9, 9, -9, 9, 9, 5, 9 } }
      local mover = rect(random:float(-1, 0), random:float(-1, 0), 4, 4)
      local bare, heaped = levels.world(walls, mover), levels.world(walls, mover)
      for i = 1, seed % 80 do
        local x, y = random:float(-3, 3), random:float(-3, 3)
        heaped:add(-i, i % 2 == 0 and circle(x, y, 2) or rect(x, y, 3, 3))
      end
      local function is_wall(item) return item > 0 end
      for _ = 1, 10 do
        local call, dx, dy = random:float(0, 1) < 0.5 and "move" or "walk", random:float(-1, 2), random:float(-1, 2)
        local x, y = bare[call](bare, "mover", dx, dy)
        check.near({ x, y }, heaped[call](heaped, "mover", dx, dy, call == "move" and is_wall or { filter = is_wall }))
      end
    end)
  end)
end)

describe("an overlap that the filter ignores", function()
  it("does not keep the item from blocking a mover that comes back to it", function()
    for _, wall in ipairs { 12, 12.5, 20 } do
      local world = levels.world({ rect(0, 0, 10, 10), rect(wall, 0, 1, 10) }, rect(9, 4, 2, 2))
      check.near({ 10, 4, 2 }, world:move("mover", 2 * wall - 21, 0, function(item, _, _, depth)
        return item == 2 and "bounce" or depth == 0
      end))
    end
  end)
end)
