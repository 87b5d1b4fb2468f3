local geom2d = require "geom2d"
local text = require "spec.hosts.text"

-- A regular polygon whose list ends with its first vertex some more times.
local function polygon_with_repeats(corners, repeats)
  local list = {}
  for i = 0, corners - 1 + repeats do
    local angle = 0.1 + (i < corners and i * 2 * math.pi / corners or 0)
    list[2 * i + 1], list[2 * i + 2] = 10 * math.cos(angle), 10 * math.sin(angle)
  end
  return geom2d.polygon(list)
end

describe("a convex polygon that was given repeated vertices", function()
  for _, case in ipairs { { 8, 1 }, { 8, 60 }, { 23, 1 }, { 24, 1 }, { 25, 1 } } do
    it(("gives the same bits as its copies, with %d corners and %d repeats"):format(case[1], case[2]), function()
      local polygon, world = polygon_with_repeats(case[1], case[2]), geom2d.world()
      local clone = polygon:clone()
      world:add("it", polygon)
      for angle = 1, 20 do
        local x, y = 30 * math.cos(angle), 30 * math.sin(angle)
        local cast, circle = geom2d.segment(x, y, 0.3, 0.7), geom2d.circle(x, y, 1)
        assert.equal(text("it", cast:raycast(polygon)), text(world:raycast(cast)))
        assert.equal(text(polygon:distance(circle)), text(clone:distance(circle)))
      end
    end)
  end
end)
