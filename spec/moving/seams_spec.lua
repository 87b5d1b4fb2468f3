-- Where a mover's corner lies exactly on a seam, each piece alone would allow a wrong normal.
local geom2d = require "geom2d"
local expect = require "spec.support.expect"

local polygon, rect, segment = geom2d.polygon, geom2d.rect, geom2d.segment

-- Each has its corner at the origin, and lies above any slope up to 1 in 2 through there.
local movers = {
  ["a rect"] = rect(-16, -16, 16, 16),
  ["a triangle on its tip"] = polygon { 0, 0, -8, -16, 8, -16 },
  ["a hexagon"] = polygon { 0, 0, -8, 0, -12, -8, -8, -16, 0, -16, 4, -8 },
}

local grounds = {
  segments = function(x, y, rise)
    return { segment(x, y, x + 32, y - rise) }
  end,
  ["slope tiles on full ones"] = function(x, y, rise)
    return { rect(x, y, 32, 32), rise > 0 and polygon { x, y, x + 32, y - rise, x + 32, y } or nil }
  end,
}

local function level(ground, rise)
  local world = geom2d.world()
  for i = -2, 1 do
    for _, shape in ipairs(ground(32 * i, -rise * i, rise)) do
      world:add(shape, shape)
    end
  end
  return world
end

describe("a mover whose corner is on a seam", function()
  for name, mover in pairs(movers) do
    for ground_name, ground in pairs(grounds) do
      it(("slides as on one piece, being %s on %s"):format(name, ground_name), function()
        for _, rise in ipairs { 0, 8, 16 } do
          local world = level(ground, rise)
          world:add("mover", mover)
          local x, y = world:position("mover")
          for dx = -8, 8 do
            for dy = 5, 8 do
              world:update("mover", mover)
              local t = (32 * dx - rise * dy) / (32 ^ 2 + rise ^ 2)
              expect.about({ x + 32 * t, y - rise * t, 1 }, world:move("mover", dx, dy))
            end
          end
        end
      end)
    end
  end

  it("goes down a shaft of its own width, with its corners on the rim", function()
    local world, hits = geom2d.world(), {}
    world:add("level", polygon { 0, 72, 96, 72, 96, 200, 120, 200, 120, 72, 220, 72, 220, 240, 0, 240 })
    world:add("mover", polygon { 102, 60, 114, 60, 120, 72, 114, 84, 102, 84, 96, 72 })
    assert.same({ 102, 63, 1 }, { world:move("mover", 4, 3, nil, hits) })
    assert.same({ -1, 0 }, { hits[1].nx, hits[1].ny })
  end)
end)
