local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local seeds = require "spec.support.scenes_seeds"

local circle, point, rect, segment = geom2d.circle, geom2d.point, geom2d.rect, geom2d.segment

describe("a world's items", function()
  local world

  before_each(function()
    world = geom2d.world()
  end)

  it("are none at first", function()
    local cast = segment(0, 0, 1, 1)
    assert.same({ "world", 0, {} }, { geom2d.type(world), #world, world:items() })
    assert.same({ {}, 0 }, { world:query(cast) })
    assert.same({ {}, 0 }, { world:raycast_all(cast) })
    assert.same({ {}, 0 }, { world:pairs() })
    assert.is_nil(world:any(cast))
    assert.is_nil(world:nearest(cast))
    assert.is_nil(world:raycast(cast))
    assert.is_nil(world:sweep(circle(0, 0, 1), 1, 1))
  end)

  it("can be any value but nil, false and NaN", function()
    local items = { true, 0, 1, -1, 0.5, 2 ^ 53, 2 ^ 63, 1e308, math.huge, -math.huge, "", "1", "a\0b", "a\0c", {}, {} }
    local thread = coroutine.create(check.that)
    for _, item in ipairs({ print, check.that, thread, io.stdout, point(1, 1), point(1, 1), world }) do
      items[#items + 1] = item
    end
    for i, item in ipairs(items) do
      world:add(item, i % 2 == 0 and point(i, 0) or geom2d.polyline({ i, 0, i, 1 }))
    end
    check.lists(items, world:items())
    for i, item in ipairs(items) do
      check.lists({ item, i, 0 }, { world:any(point(i, 0)), world:position(item) })
      world:remove(item)
      assert.is_false(world:has(item))
    end
    check.raises("an item cannot be nil, false or NaN", world.add, world, nil, point(0, 0))
    for _, item in ipairs({ false, 0 / 0 }) do
      check.raises("an item cannot be nil, false or NaN", world.add, world, item, point(0, 0))
      assert.is_false(world:has(item))
    end
    assert.same({ false, 0 }, { world:has(nil), #world })
  end)

  it("are the same when a table's keys would be", function()
    world:add(1, point(0, 0))
    world:add(0, point(0, 0))
    world:add(("long"):rep(50), point(0, 0))
    world:update(("longlong"):rep(25), geom2d.polyline({ 0, 0, 1, 1 }))
    collectgarbage()
    assert.same({ true, true, true }, { world:has(1.0), world:has(-1 / math.huge), world:has(("long"):rep(50)) })
    assert.same({ false, false }, { world:has("1"), world:has(true) })
  end)

  it("come and go as a table's keys do", function()
    seeds(1, function(random)
      local present, count, fresh = {}, 0, geom2d.world()
      for step = 1, 20000 do
        local number = random:int(1, 700)
        local item = random:pick({ number, number + 0.5, "item " .. number })
        check.that(fresh:has(item) == (present[item] ~= nil), item, "at step", step)
        if present[item] then
          check.that(fresh:position(item) == present[item], item, "has another's shape")
          fresh:remove(item)
          present[item], count = nil, count - 1
        elseif step % 10000 < 5000 then
          fresh:add(item, point(step, 0))
          present[item], count = step, count + 1
        end
        check.that(#fresh == count, #fresh, "items at step", step)
      end
    end)
  end)

  it("are listed in order of adding, which an update keeps", function()
    for _, item in ipairs({ "a", "b", "c" }) do
      world:add(item, point(0, 0))
    end
    world:remove("a")
    world:add("a", point(0, 0))
    world:update("b", circle(0, 0, 1), 2)
    assert.same({ "b", "c", "a" }, world:items())
    assert.equal("world(3 items)", tostring(world))
  end)

  it("have their own copy of a shape, and give a copy back", function()
    for _, shape in ipairs({ circle(1, 2, 3), geom2d.polygon({ 0, 0, 9, 0, 0, 9 }, { 1, 1, 2, 1, 1, 2 }) }) do
      local original = shape:clone()
      world:add(original, shape)
      shape:translate(5, 5)
      world:shape(original):translate(7, 7)
      assert.equal(original, world:shape(original))
    end
  end)

  it("have a position: a circle's centre, a rect's corner, or the first vertex", function()
    local shapes = { point(3, 4), segment(3, 4, 0, 0), circle(3, 4, 1), rect(3, 4, 1, 1) }
    shapes[5], shapes[6] = geom2d.polyline({ 3, 4, 0, 0 }), geom2d.polygon({ 3, 4, 0, 0, 9, 0 })
    for i, shape in ipairs(shapes) do
      world:add(i, shape)
      assert.same({ 3, 4 }, { world:position(i) })
      world:translate(i, 10, 20)
      assert.same({ 13, 24 }, { world:position(i) })
    end
  end)

  it("are on layer 1 unless told, and keep their layers through an update", function()
    local here = point(0, 0)
    world:add("plain", here)
    world:add("top", here, 2 ^ 31)
    world:add("none", here, 0)
    world:update("top", circle(0, 0, 1))
    assert.same({ "plain", "top", "none" }, (world:query(here)))
    assert.same({ "plain", "top" }, (world:query(here, 2 ^ 32 - 1)))
    assert.same({ "plain" }, (world:query(here, 1)))
    world:update("top", here, 3)
    assert.same({ "plain", "top" }, (world:query(here, 1)))
    assert.same({}, (world:query(here, 2 ^ 31)))
  end)

  it("are left as they were by a call that is refused", function()
    world:add("a", circle(1e308, 0, 1), 2)
    check.raises("already in the world", world.add, world, "a", point(0, 0))
    for _, method in ipairs({ "update", "translate", "remove", "shape", "position" }) do
      check.raises("not in the world", world[method], world, "b", point(0, 0))
    end
    check.raises("bounded shape expected, got ray", world.add, world, "b", geom2d.ray(0, 0, 1, 0))
    check.raises("bounded shape expected, got line", world.update, world, "a", geom2d.line(0, 0, 1, 0))
    check.raises("too large", world.translate, world, "a", 1e308, 0)
    for _, mask in ipairs({ -2 ^ 32 - 1, 1.5, 2 ^ 32 }) do
      check.raises("mask must be a whole number", world.add, world, "b", point(0, 0), mask)
      check.raises("mask must be a whole number", world.update, world, "a", point(0, 0), mask)
    end
    assert.same({ "a" }, world:items())
    assert.equal("a", world:any(point(1e308, 0), 2))
  end)
end)

describe("world:side", function()
  it("is a one-way item's side as a unit vector, and nil for a solid one", function()
    local world = geom2d.world()
    world:add("ledge", geom2d.rect(0, 0, 9, 1))
    assert.is_nil(world:side("ledge"))
    world:one_way("ledge", 0, -7)
    assert.same({ 0, -1 }, { world:clone():side("ledge") })
    world:one_way("ledge", -3, 4)
    local nx, ny = world:side("ledge")
    assert.near(-0.6, nx, 1e-15)
    assert.near(0.8, ny, 1e-15)
    world:one_way("ledge")
    assert.is_nil(world:side("ledge"))
    check.raises("item is not in the world", world.side, world, "nobody")
  end)

  it("keeps its bits when it is given back to one_way", function()
    local world = geom2d.world()
    world:add("ledge", geom2d.rect(0, 0, 9, 1))
    local function check_side(x, y)
      world:one_way("ledge", x, y)
      local nx, ny = world:side("ledge")
      world:one_way("ledge", nx, ny)
      assert.same({ nx, ny }, { world:side("ledge") })
    end
    for step = 1, 2000 do
      check_side(point(1, 0):rotate(step):unpack())
    end
    for power = -60, -40 do
      for _, sign in ipairs { 1, -1 } do
        check_side(sign, 2 ^ power)
        check_side(sign, -2 ^ power)
        check_side(2 ^ power, sign)
        check_side(-2 ^ power, sign)
      end
    end
  end)
end)
