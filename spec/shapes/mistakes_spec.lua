-- Calls that are written as other libraries take them.
local geom2d = require("geom2d")
local expect = require("spec.support.expect")

-- The error comes after enough good calls for LuaJIT to have compiled its fast path.
local function refuses(remedy, call, good, bad)
  local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
  expect.failure(remedy, function()
    for i = 1, 200 do
      call(unpack(i < 200 and good or bad))
    end
  end)
end

describe("a mistake", function()
  local box, disc, p = geom2d.rect(0, 0, 1, 1), geom2d.circle(0, 0, 1), geom2d.point(1, 2)
  local world = geom2d.world()
  world:add("box", box, 3)

  it("of scaling by two factors, or by a negative one, points to transform", function()
    for _, bad in ipairs({ { box, 2, 3 }, { box, -1, 1 }, { box, 2, 3, p }, { box, p }, { box, { 2, 3 } } }) do
      refuses("to stretch, use transform(sx, 0, 0, sy, 0, 0)", box.scale, { box, 1, 0, 0 }, bad)
    end
    refuses("to mirror, use transform(-1, 0, 0, 1, 0, 0)", box.scale, { box, 1 }, { box, -1 })
    assert.equal(geom2d.rect(0, 0, 1, 1), box)
  end)

  it("of rotating a rect points to geom2d.polygon", function()
    refuses("use geom2d.polygon(rect)", box.rotate, { disc, 1 }, { box, 1 })
    refuses("use geom2d.polygon(rect)", box.transform, { disc, 0.6, -0.8, 0.8, 0.6 }, { box, 0.6, -0.8, 0.8, 0.6 })
  end)

  it("of giving a box as four numbers points to geom2d.rect", function()
    local remedy = "pass geom2d.rect(x, y, w, h)"
    refuses(remedy, world.query, { world, 0, 0, 3, {} }, { world, 0, 0, 3, 4 })
    refuses(remedy, world.query, { world, p }, { world, p, 3.5, 4 })
    refuses(remedy, world.any, { world, 0, 0, 3 }, { world, 0, 0, 3.5, 4 })
    refuses(remedy, world.nearest, { world, 0, 0, 3 }, { world, 0, 0, 3.5, 4 })
    refuses(remedy, world.update, { world, "box", box }, { world, "box", 0.5, 0.5, 3, 4 })
    refuses(remedy, geom2d.intersects, { box, disc }, { box, 0, 0, 3, 4 })
    expect.bad_argument(3, "shape expected, got number: for a box, " .. remedy, world.add, world, "new", 0.5, 0.5, 3, 4)
    expect.bad_argument(4, "table expected, got number)", world.query, world, box, 3, 4)
  end)

  it("of giving vertices one by one says to list them", function()
    local triangle = geom2d.polygon({ 0, 0, 1, 0, 0, 1 })
    local function set(...) return triangle:set(...) end
    for _, make in ipairs({ geom2d.polygon, geom2d.polyline, geom2d.fill, set }) do
      for _, point in ipairs({ p, { 1, 2 }, { 1, 2, 3 }, { x = 1, y = 2 } }) do
        expect.failure("put the points in one list, as in {p, q, r}", make, point, point, point)
      end
      expect.failure("put the numbers in one list", make, 0, 0, 1, 0, 0, 1)
    end
    expect.failure("put the numbers in one list", geom2d.hull, 0, 0, 1, 0, 0, 1)
  end)

  it("of giving a shape for its vertices says how to get those", function()
    expect.failure("pass shape:vertices()", geom2d.polygon, geom2d.polyline({ 0, 0, 1, 0, 0, 1 }))
    expect.failure("pass shape:vertices()", geom2d.polyline, geom2d.polygon(box))
    expect.failure("pass geom2d.polygon(shape):vertices()", geom2d.polyline, box)
    expect.failure("pass {shape:unpack()}", geom2d.polyline, geom2d.segment(0, 0, 1, 1))
    expect.failure("to cut a hole in a solid, use difference", geom2d.polygon, box, disc)
    expect.failure("to cut a hole in a solid, use difference", geom2d.polygon, box, { 0, 0, 1, 0, 0, 1 })
    expect.failure("to give a segment some width, use offset", geom2d.polygon, geom2d.segment(0, 0, 1, 1))
    expect.failure("pass shape:rings()", geom2d.fill, geom2d.polygon(box))
    expect.failure("pass geom2d.polygon(shape):vertices()", geom2d.fill, box)
  end)

  it("of giving a polygon's tolerance as an option says to pass the number", function()
    expect.failure("pass the tolerance itself", geom2d.polygon, disc, { tolerance = 0.1 })
  end)

  it("is not seen in a call that only has extra arguments", function()
    assert.equal("box", world:any(0, 0, 3, 4))
    assert.equal(geom2d.point(1, 3), p:clone():scale(2, 1, 1, 9))
    assert.equal(geom2d.point(1, 3), p:clone():scale("2", "1", "1"))
    assert.equal(geom2d.polyline({ 0, 0, 1, 2 }), geom2d.polyline({ { 0, 0 }, p, x = 5, y = 5 }, "extra"))
  end)
end)
