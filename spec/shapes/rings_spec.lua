local geom2d = require "geom2d"
local expect = require "spec.support.expect"

local polygon = geom2d.polygon
local OUTER, HOLE = { 0, 0, 4, 0, 4, 4, 0, 4 }, { 1, 1, 3, 1, 2, 3 }

describe("a polygon's rings", function()
  it("come back as flat lists, and make it again", function()
    local frame = polygon(OUTER, HOLE)
    assert.same({ OUTER, HOLE }, frame:rings())
    assert.equal(frame, polygon(frame:rings()))
    assert.equal(frame, polygon(OUTER):set(frame:rings()))
  end)

  it("may be lists of points of any sort", function()
    local outer = { { 0, 0, 9 }, { x = 4, y = 0 }, geom2d.point(4, 4), { 0, 4 } }
    local hole = { geom2d.point(1, 1), { 3, 1 }, { 2, 3 } }
    assert.same({ OUTER, HOLE }, polygon({ outer, hole }):rings())
    assert.same({ HOLE }, polygon({ hole }):rings())
    assert.same({ OUTER, HOLE, HOLE }, polygon(outer, { hole, HOLE }):rings())
  end)

  it("leave out a hole of fewer than three vertices", function()
    assert.same({ OUTER, HOLE }, polygon(OUTER, { 1, 1 }, {}, HOLE, { { 1, 1 }, { 2, 2 } }):rings())
    assert.is_true(polygon({ OUTER, { 1, 1 } }):is_convex())
  end)

  it("may have no gap between them", function()
    expect.bad_argument(1, "gap in the list at index 2", polygon, { OUTER, [3] = HOLE })
  end)

  it("print as a call that loads, however many there are", function()
    for _, count in ipairs { 1, 100, 101, 2000 } do
      local rings = {}
      for i = 1, count do
        rings[i] = { 2 * i, 0.1, 2 * i + 1, 0, 2 * i, 1 }
      end
      local text = "local polygon = ...; return " .. tostring(polygon(rings))
      assert.same(rings, (loadstring or load)(text)(polygon):rings())
    end
  end)

  it("are refused if they change while they are read", function()
    for _, later in ipairs { { 0, 0 }, { 0, 0, 1, 0, 1, 1, 0, 1 } } do
      local reads = 0
      local rings = setmetatable({ OUTER }, {
        __len = function() return 2 end,
        __index = function()
          reads = reads + 1
          return reads == 1 and HOLE or later
        end,
      })
      expect.failure("the list changed while it was read", polygon, rings)
    end
  end)
end)

describe("two numbers", function()
  it("stand for a point in contains, query, any and nearest", function()
    local world, box = geom2d.world(), geom2d.rect(0, 0, 2, 2)
    world:add("box", box, 2)
    assert.same({ true, false }, { box:contains(2, 2), geom2d.contains(box, "2", 3) })
    assert.same({ { "box" }, 1 }, { world:query(1, 1, 2, {}) })
    assert.same({ "box" }, { world:any(1, 1, 2), world:any(1, 1, 1) })
    assert.same({ "box", 3, 2, 1 }, { world:nearest(5, 1) })
  end)

  it("cannot be a table there, which may be a box", function()
    local world, box = geom2d.world(), geom2d.rect(0, 0, 2, 2)
    expect.bad_argument(2, "shape expected, got table", box.contains, box, { x = 1, y = 1, w = 9, h = 9 })
    expect.bad_argument(2, "shape expected, got table", world.any, world, { 1, 1 })
    expect.bad_argument(3, "number expected", world.query, world, 1)
  end)
end)

describe("a light userdata", function()
  local light = debug.upvalueid and debug.upvalueid(function() return polygon end, 1)

  if light then
    it("is a point if it has x and y", function()
      debug.setmetatable(light, { __index = { x = 1, y = 2 } })
      finally(function() debug.setmetatable(light, nil) end)
      assert.equal(geom2d.circle(1, 2, 3), geom2d.circle(light, 3))
      assert.equal(geom2d.point(2, 4), geom2d.point(1, 2) + light)
      assert.same({ { 1, 2, 0, 0, 5, 0 } }, polygon({ { light, { 0, 0 }, { 5, 0 } } }):rings())
      assert.same({ 1, 2, 0, 0 }, geom2d.polyline({ light, { 0, 0 } }):vertices())
    end)
  end
end)
