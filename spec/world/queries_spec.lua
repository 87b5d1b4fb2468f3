local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local circle, point, rect, segment = geom2d.circle, geom2d.point, geom2d.rect, geom2d.segment

describe("asking a world", function()
  local world

  before_each(function()
    world = geom2d.world()
    world:add("crate", rect(20, -5, 10, 10), 2)
    world:add("wall", segment(10, -5, 10, 5))
    world:add("ball", circle(35, 0, 5), 4)
  end)

  it("finds what touches a shape, but not what only its bounds touch", function()
    assert.same({ { "crate", "ball" }, 2 }, { world:query(point(30, 0)) })
    assert.same({ { "crate", "wall", "ball" }, 3 }, { world:query(geom2d.line(0, 5, -1, 5)) })
    assert.is_nil(world:any(point(39, 4)))
  end)

  it("finds the nearest item and its closest point", function()
    assert.same({ "wall", 5, 10, 5 }, { world:nearest(point(7, 9)) })
    assert.same({ "ball", 20, 30, 0 }, { world:nearest(circle(0, 0, 10), 4) })
  end)

  it("casts a ray, a segment, four numbers or two points", function()
    local hit = { "wall", 0.25, 10, 0, -1, 0 }
    assert.same(hit, { world:raycast(geom2d.ray(0, 0, 40, 0)) })
    assert.same(hit, { world:raycast(segment(0, 0, 40, 0)) })
    assert.same(hit, { world:raycast(0, 0, 40, 0) })
    assert.same(hit, { world:raycast(point(0, 0), { 40, 0 }) })
    assert.same({ "crate", 0.5, 20, 0, -1, 0 }, { world:raycast(0, 0, 40, 0, 6) })
    check.raises("ray or segment expected, got line", world.raycast, world, geom2d.line(0, 0, 1, 0))
  end)

  it("lists all hits by t", function()
    assert.same({
      { item = "crate", t = 0, x = 25, y = 0, nx = 0, ny = 0 },
      { item = "wall", t = 0.75, x = 10, y = 0, nx = 1, ny = 0 },
    }, (world:raycast_all(25, 0, 5, 0)))
  end)

  it("sweeps a mover that is not in it", function()
    assert.same({ "wall", 0.5, 10, 0, -1, 0 }, { world:sweep(circle(0, 0, 2), 16, 0) })
    assert.is_nil(world:sweep(circle(0, 0, 2), 8, 0))
    check.raises("use raycast", world.sweep, world, point(0, 0), 1, 0)
  end)

  it("gives each pair once, with its items in the order of the masks", function()
    assert.same({ { "crate", "ball" }, 1 }, { world:pairs() })
    assert.same({ { "ball", "crate" }, 1 }, { world:pairs(4, 2) })
    assert.same({ { "ball", "crate" }, 1 }, { world:pairs(4) })
    assert.same({ { "crate", "ball" }, 1 }, { world:pairs(6, 6) })
    assert.same({ {}, 0 }, { world:pairs(2, 2) })
  end)

  it("refills and trims out, and never writes in a caller's own table", function()
    local own = { t = "mine" }
    local calls = {
      items = {},
      query = { point(30, 0), 7 },
      pairs = { 7, 7 },
      raycast_all = { 0, 0, 25, 0, 7 },
    }
    for method, arguments in pairs(calls) do
      local a, out = arguments, { own, own, own, own, own }
      local expected = world[method](world, a[1], a[2], a[3], a[4], a[5])
      a[#a + 1] = out
      assert.equal(out, (world[method](world, a[1], a[2], a[3], a[4], a[5], a[6])))
      assert.same(expected, out)
    end
    assert.same({ t = "mine" }, own)
  end)
end)

describe("a query of a large area", function()
  local function check_query(world, shapes, area)
    local expected = {}
    for i, shape in ipairs(shapes) do
      expected[#expected + 1] = area:intersects(shape) and i or nil
    end
    check.lists(expected, (world:query(area)), area)
  end

  it("lists what is inside it or on its edge, in order, however many those are", function()
    seeds(12, function(random, seed)
      local shapes, unit = {}, ({ 1, 2 ^ -600, 2 ^ 600 })[seed % 3 + 1]
      local function place()
        return unit * random:int(-20, 20)
      end
      for i = 1, 400 do
        local x, y = place(), place()
        shapes[i] = i % 3 == 0 and circle(x, y, unit)
          or i % 3 == 1 and point(x, y)
          or geom2d.polygon({ x, y, x + 2 * unit, y, x, y + 2 * unit })
      end
      local world = levels.world(shapes)
      for size = 1, 25 do
        check_query(world, shapes, circle(place(), place(), size * unit))
        check_query(world, shapes, rect(place(), place(), size * unit, size * unit))
      end
    end)
  end)

  it("is exact at the edge of a circle whose radius dwarfs the items", function()
    seeds(20, function(random)
      local shapes, k = {}, random:int(2 ^ 20, 2 ^ 21) * 2 ^ 33
      for i = 1, 200 do
        shapes[i] = point(random:float(-30, 30), random:float(-30, 30))
      end
      check_query(levels.world(shapes), shapes, circle(-3 * k, -4 * k, 5 * k))
    end)
  end)
end)

describe("of items that tie", function()
  it("the one added first wins, however the others were added, moved or removed", function()
    local world, wall = geom2d.world(), segment(10, -5, 10, 5)
    for i = 1, 300 do
      world:add(i, segment(10 + i, -5, 10 + i, 5))
    end
    for i = 300, 1, -1 do
      world:any(wall)
      world:update(i, wall)
    end
    for i = 1, 300 do
      check.lists({ i, i, i, i }, {
        (world:raycast(0, 0, 20, 0)),
        (world:nearest(point(0, 0))),
        (world:sweep(rect(0, 0, 1, 1), 20, 0)),
        world:raycast_all(0, 0, 20, 0)[1].item,
      })
      world:remove(i)
      world:add(i, wall)
    end
  end)

  it("the first of 100,000 identical shapes wins", function()
    local world, shape = geom2d.world(), circle(0, 0, 1)
    for i = 1, 100000 do
      world:add(i, shape)
    end
    assert.same({ 1, 4, -1, 0, -1, 0 }, { world:raycast(geom2d.ray(-5, 0, 1, 0)) })
    assert.equal(100000, (select(2, world:query(point(1, 0)))))
    assert.is_nil(world:any(point(1, 1)))
  end)
end)

describe("no ray slips between walls that share an end", function()
  it("when it is aimed at the corner, or a rounding to either side", function()
    seeds(12, function(random, seed)
      local origin, size = levels.origins[seed % 3 + 1], seed % 3 == 0 and 2 ^ random:int(-1000, 1000) or 1
      local ring = levels.room(random, origin, origin, 150, 50 * size, 100 * size)
      local world = levels.world(levels.solids(plane.edges(ring, true)))
      for i = 1, #ring, 2 do
        local dx, dy = (ring[i] - origin) * (1 + random:int(-1, 1) * 2 ^ -52), ring[i + 1] - origin
        local ray = geom2d.ray(origin, origin, dx, dy)
        check.that(world:raycast(ray) and world:any(ray), ray, "slips out")
        check.that(world:raycast(origin, origin, ring[i], ring[i + 1]), "the corner", i, "is missed")
      end
    end)
  end)

  it("when it runs along the edges and through the corners of tiles", function()
    for _, tile in ipairs({ 16, 0.1, 1e-320, 3e300 }) do
      local world = geom2d.world()
      for i = 0, 39 do
        world:add(i, segment(i * tile, (40 - i) * tile, (i + 1) * tile, (40 - i) * tile))
        world:add(-1 - i, segment((i + 1) * tile, (40 - i) * tile, (i + 1) * tile, (39 - i) * tile))
      end
      for i = 1, 39 do
        local at, level = i * tile, (40 - i) * tile
        local _, _, x, y = world:raycast(geom2d.ray(at, 0, 0, 1))
        check.lists({ at, level }, { x, y }, "up from", at)
        _, _, x, y = world:raycast(geom2d.ray(0, level, 1, 0))
        check.lists({ at, level }, { x, y }, "along", level)
        check.that(world:raycast(geom2d.ray(0, 0, at, level)), "a ray slips through", at, level)
      end
    end
  end)
end)

describe("a world filled in sorted order, and asked after each item,", function()
  it("finds every item", function()
    for _, growth in ipairs({ 1, 1.002 }) do
      local world, x = geom2d.world(), 1
      for i = 1, 20000 do
        x = x * growth + 1
        world:add(i, segment(x, 0, x, 1))
        check.that(world:raycast(geom2d.ray(x * (1 + 2 ^ -20), 0.5, -1, 0)) == i, "item", i, "is not found")
      end
      assert.equal(20000, (select(2, world:query(geom2d.line(0, 1, 1, 1)))))
    end
  end)
end)
