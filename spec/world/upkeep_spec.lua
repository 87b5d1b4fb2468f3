-- Worlds that are edited for long between builds. A build that asserts also validates their trees.
local geom2d = require "geom2d"
local Random = require "spec.support.random"
local check = require "spec.support.world_check"
local effort = require "spec.support.effort"
local kilobytes_in_use = require "spec.support.kilobytes_in_use"

-- Each gives the place of the box that is put in at a step.
local PLACES = {
  ["at random"] = function(random) return random:float(0, 900), random:float(0, 900) end,
  ["in a window that runs far off"] = function(random, step) return step ^ 3 + random:float(0, 9), 0 end,
  ["in clusters that floats cannot resolve"] = function(random)
    return 1e13 * random:int(0, 5) + random:float(0, 300), random:float(0, 300)
  end,
  ["ever further apart"] = function(random, step) return random:float(1, 2) * 2 ^ (step % 5000 / 20), 0 end,
  ["all in one place"] = function() return 5, 5 end,
}

describe("a world whose items come and go between queries", function()
  for name, place in pairs(PLACES) do
    it("finds them in order of adding, " .. name, function()
      local random, world, boxes = Random.new(#name), geom2d.world(), {}
      for step = 1, 5000 * effort do
        local x, y = place(random, step)
        boxes[#boxes + 1] = { x = x, y = y }
        world:add(boxes[#boxes], geom2d.rect(x, y, 30, 30))
        for _ = 1, step % 5000 > 4400 and 2 or #boxes > 700 and 1 or 0 do
          world:remove(table.remove(boxes, random:int(1, step % 9 == 0 and #boxes or 20)))
        end
        local found, wanted = world:query(x, y), {}
        for _, box in ipairs(step % 25 == 0 and boxes or {}) do
          wanted[#wanted + 1] = box.x <= x and x <= box.x + 30 and box.y <= y and y <= box.y + 30 and box or nil
        end
        check.lists(step % 25 == 0 and wanted or found, found, "at step", step)
      end
      check.lists(boxes, world:items(), "the items")
    end)
  end

  it("gives back the memory of outlines that have left", function()
    local world, wheel = geom2d.world(), geom2d.sector(0, 0, 1, 0, 7)
    local before = kilobytes_in_use()
    for i = 1, 500 do
      world:add(i, wheel)
    end
    local full = kilobytes_in_use() - before
    for i = 1, 495 do
      world:remove(i)
    end
    assert.is_true(kilobytes_in_use() - before < full / 8)
    assert.equal(wheel, world:shape(500))
  end)
end)
