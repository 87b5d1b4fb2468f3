-- An outline of more than 24 edges is searched through a tree, which must never change an answer.
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

-- A jagged ring on a grid, which often touches and sometimes crosses itself.
local function coast(random, edges, radius, unit)
  local list = {}
  for i = 1, edges do
    local angle, reach = 2 * math.pi * i / edges, radius * random:float(0.6, 1)
    list[2 * i - 1] = math.floor(reach * math.cos(angle) + 0.5) * unit
    list[2 * i] = math.floor(reach * math.sin(angle) + 0.5) * unit
  end
  return list
end

local function large_shape(random, unit)
  local outer = coast(random, random:int(30, 44), random:int(7, 12), unit)
  local holed = { "polygon", outer, coast(random, 5, 2, unit) }
  return random:pick({ { "polygon", outer }, holed, { "polyline", outer } })
end

local function small_shape(random, index, unit)
  local scene, x, y = families.grid(random), random:int(-7, 7), random:int(-7, 7)
  local shifted = {
    length = scene.length,
    point = function()
      local dx, dy = scene.point()
      return x + dx, y + dy
    end,
  }
  return shapes.scaled(families.shape(random, shifted, shapes.kinds[index % #shapes.kinds + 1]), unit)
end

local function judge_all(large, other)
  judge.intersections(large, other)
  judge.intersections(other, large)
  judge.distance(other, large)
  judge.contains(other, large)
  if other.shape[1] == "ray" or other.shape[1] == "segment" then
    judge.raycast(other, large)
  end
  judge.contains(large, other)
  return judge.intersects(large, other)
end

local changes = {
  translate = function(object)
    return object:translate(3, -1.5)
  end,
  rotate = function(object)
    return object:rotate(2, 1, 0)
  end,
  clone = function(object)
    local clone = object:clone()
    object:translate(50, 0)
    return clone
  end,
  set = function(object, random)
    return object:set(coast(random, 40, 9, 1))
  end,
}

describe("a large outline", function()
  local outcomes = { "true", "false" }

  it("answers every verb as exact arithmetic does", function()
    property.holds(1, 48, outcomes, function(random, index)
      return judge_all(judge.subject(large_shape(random, 1)), judge.subject(small_shape(random, index, 1)))
    end)
  end)

  it("does so at sizes beyond the range of a float", function()
    property.holds(2, 16, outcomes, function(random, index)
      local unit = random:pick({ 4.9406564584124654e-324, 1e-200, 1e-42, 1e38, 1e200, 5e306 })
      return judge_all(judge.subject(large_shape(random, unit)), judge.subject(small_shape(random, index, unit)))
    end)
  end)

  it("does so for islands too far apart for floats to resolve, also as a copy that was moved", function()
    local chain = {}
    property.holds(7, 8, { "true" }, function(random, index)
      for island = 0, 2 do
        for i, coordinate in ipairs(coast(random, 40, 9, 1)) do
          chain[80 * island + i] = coordinate + island * 1e12
        end
      end
      local object = shapes.build({ "polyline", chain }):clone():translate(-2e12, -2e12)
      return judge_all(judge.subject(shapes.describe(object), object), judge.subject(small_shape(random, index, 1)))
    end)
  end)

  it("does so against another large outline", function()
    property.holds(3, 3, { "true" }, function(random, index)
      local other = shapes.scaled(large_shape(random, 1), index % 3 == 0 and 0.25 or 1)
      return judge_all(judge.subject(large_shape(random, 1)), judge.subject(other))
    end)
  end)

  it("knows the exact distance within which a shape lies", function()
    property.holds(4, 16, { "apart" }, function(random, index)
      return judge.within(judge.subject(large_shape(random, 1)), judge.subject(small_shape(random, index, 1)))
    end)
  end)

  it("knows its area, its centroid and whether it is simple", function()
    property.holds(5, 8, outcomes, function(random, index)
      local polygon = judge.subject({ "polygon", coast(random, 40, index % 2 == 0 and 4 or 40, 1) })
      judge.measures(polygon)
      judge.is_convex(polygon)
      return judge.is_simple(polygon)
    end)
  end)

  -- A ring with a few faults of the sorts that real borders have: spikes, kinks and pinches.
  local function faulty_ring(random, edges, radius)
    local list = coast(random, edges, radius, 1)
    local at, by = 2 * random:int(4, edges - 3), 2 * random:pick({ -2, -2, 1 })
    local x, y = list[at - 1], list[at]
    list[at - 1], list[at] = list[at + by - 1], list[at + by]
    if by > 0 then
      list[at + by - 1], list[at + by] = x, y
    end
    return list
  end

  it("knows its area and its centroid where a few of its edges meet", function()
    property.holds(8, 10, { "solid" }, function(random)
      local flat, hole = { 1, 1, 5, 3, 3, 2 }, { 0, -9, 9, -9, 9, -1, 0, -1 }
      local shape = { "polygon", faulty_ring(random, 60, 200), random:pick({ flat, hole, hole }) }
      return judge.measures(judge.subject(shape))
    end)
  end)

  it("measures a ring that lies along an edge of another, on a slant that doubles cannot follow", function()
    property.holds(10, 60, { "done" }, function(random)
      local x, y = random:float(1, 2), random:float(1, 2)
      local outer = { -8 * x, -8 * y, 32 * x, 32 * y }
      for i = 1, 150 do
        outer[2 * i + 3], outer[2 * i + 4] = 70 - i, 70 + i % 2
      end
      local whole = shapes.build({ "polygon", outer }):area()
      for _, inner in ipairs({ { x, y, 4 * x, 4 * y, x, y + 1 }, { 4 * x, 4 * y, x, y, x, y + 1 } }) do
        assert.near(whole - 1.5 * x, shapes.build({ "polygon", outer, inner }):area(), 1e-9)
      end
      return "done"
    end)
  end)

  it("has the same area far from the origin, where its crossings are rounded coarsely", function()
    property.holds(9, 30, { "done" }, function(random)
      local near = shapes.build({ "polygon", faulty_ring(random, 300, 2000) })
      assert.near(1, near:clone():translate(2 ^ 36, 2 ^ 36):area() / near:area(), 1e-12)
      return "done"
    end)
  end)

  for _, name in ipairs({ "translate", "rotate", "clone", "set" }) do
    it("stays right after " .. name, function()
      property.holds(6, 8, { "true" }, function(random, index)
        local object, other = shapes.build(large_shape(random, 1)), judge.subject(small_shape(random, index, 1))
        object:distance(other.object) -- so that whatever is built on first use is there to go stale
        object = changes[name](object, random)
        return judge_all(judge.subject(shapes.describe(object), object), other)
      end)
    end)
  end
end)
