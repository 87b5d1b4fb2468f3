-- A world's sweep has a quick way for plain hits, and a mover's way for the rest. Which of them
-- answers can depend on the index, so they must agree.
local geom2d = require("geom2d")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

-- Makes shapes on a grid of some size, place and angle.
local function new_grid(random, angles)
  local size, far, angle = random:pick({ 1, 0.1, 16, 0.3 }), random:pick({ 0, 0, 1000.1 }), random:pick(angles)
  local grid = {}
  function grid.vector(x, y)
    return geom2d.point(x * size, y * size):rotate(angle):unpack()
  end
  function grid.point(x, y)
    return geom2d.point(grid.vector(x, y)):translate(far, far)
  end
  function grid.box(x, y, w, h)
    if angle == 0 and random:int(1, 4) > 1 then
      return geom2d.rect(x * size + far, y * size + far, w * size, h * size)
    end
    return geom2d.polygon({ grid.point(x, y), grid.point(x + w, y), grid.point(x + w, y + h), grid.point(x, y + h) })
  end
  function grid.mover(x, y)
    local from, to = grid.point(x + 0.5, y + 0.5), grid.point(x + 1.5, y + 0.5)
    return random:pick({
      grid.box(x, y, 1, 1),
      geom2d.circle(from.x, from.y, size / 2),
      geom2d.capsule(from.x, from.y, to.x, to.y, size / 2),
    })
  end
  return grid
end

-- The tops of tiles -4 to 4 are at height 0.
local function row_of_tiles(random, grid)
  local world = geom2d.world()
  for _, column in ipairs(random:shuffle({ -4, -3, -2, -1, 0, 1, 2, 3, 4 })) do
    world:add(column, grid.box(column, -1, 1, 1))
  end
  return world
end

local function first_contact(world, verb, dx, dy)
  local hits = {}
  world[verb](world, "mover", dx, dy, nil, hits)
  return hits[1] or {}
end

describe("a contact with a long side that is all but parallel", function()
  it("is on the mover", function()
    local world, hits = geom2d.world(), {}
    world:add("floor", geom2d.polygon({
      999997.39995871857, 999998.2536365398, 6732016.3347123545, 2773119.4936045771,
      6732015.9800881064, 2773120.6400083639, 999997.04533447057, 999999.40004032676,
    }))
    world:add("mover", geom2d.capsule(
      999999.54640330968, 1000000.9587752826, 999999.83300425636, 1000001.0474313446, 0.15))
    world:move("mover", 0.31554956718676336, -1.020085966597776, function() return "stop" end, hits)
    assert.is_true(world:shape("mover"):within(geom2d.point(hits[1].x, hits[1].y), 1e-5))
  end)
end)

describe("a world's sweep", function()
  it("names the tile that a box lands squarely on, as check and move do", function()
    property.holds(1, 200, { "falls", "rests" }, function(random)
      local grid = new_grid(random, { 0, 0, 0.3 })
      local world, column, height = row_of_tiles(random, grid), random:int(-3, 3), random:pick({ 0, 1, 2.5 })
      local box, dx, dy = grid.box(column, height, 1, 1), grid.vector(0, -3)
      assert.equal(column, (world:sweep(box, dx, dy)))
      world:add("mover", box)
      assert.equal(column, first_contact(world, "check", dx, dy).item)
      assert.equal(column, first_contact(world, "move", dx, dy).item)
      return height > 0 and "falls" or "rests"
    end)
  end)

  it("stops at a very long floor, and not at what it would meet just after", function()
    local level = {
      floor = geom2d.rect(-1e9, -9, 2e9, 9), boulder = geom2d.circle(1.6, -0.22, 1), bump = geom2d.circle(0, -1.01, 1),
    }
    property.holds(7, 30, { "floor" }, function(random)
      local world = geom2d.world()
      for _, item in ipairs(random:shuffle({ "floor", "boulder", "bump" })) do
        world:add(item, level[item])
        if random:int(1, 2) == 1 then
          world:any(0, 0) -- which builds the index, so that the next is inserted
        end
      end
      local item, t = world:sweep(geom2d.circle(0, 33, 1), 0, -64)
      assert.same({ "floor", 0.5 }, { item, t })
      return item
    end)
  end)

  it("agrees with check from where a move came to rest", function()
    property.holds(2, 300, { "blocked", "free" }, function(random)
      local grid = new_grid(random, { 0, 0, 0.3 })
      local world = row_of_tiles(random, grid)
      world:add("mover", grid.mover(random:int(-4, 2) / 2, random:float(0, 2)))
      world:move("mover", grid.vector(random:pick({ 0, random:float(-1, 1) }), -3))
      local dx, dy = grid.vector(random:int(-1, 1), random:pick({ -1, -0.01, 0, 1 }))
      local contact = first_contact(world, "check", dx, dy)
      local item, t, _, _, nx, ny = world:sweep(world:shape("mover"), dx, dy, { except = "mover" })
      assert.equal(contact.item, item)
      if item then
        assert.near(contact.t, t, 1e-9)
        assert.near(contact.nx, nx, 1e-9)
        assert.near(contact.ny, ny, 1e-9)
      end
      return item and "blocked" or "free"
    end)
  end)

  it("has the same bits whatever the shape of the index, and by mask or by function", function()
    local function is_wall(item)
      return item > 0
    end
    property.holds(3, 150, { "hit" }, function(random)
      local grid, plain, crowded, walls = new_grid(random, { 0, 0.3, math.pi / 4 }), geom2d.world(), geom2d.world(), {}
      for i = 1, random:int(4, 30) do
        local x, y = random:int(-4, 4), random:int(-2, 0)
        walls[i] = random:int(1, 8) == 1 and grid.box(-1e7, y, 2e7, 1) or grid.box(x, y, random:int(1, 2), 1)
        plain:add(i, walls[i])
        crowded:add(i, grid.box(random:float(-50, 50), random:float(-50, 50), 1, 1), 1)
        crowded:add(-i, grid.box(x, random:int(-2, 3), 1, 1), 2)
      end
      for i = #walls, 1, -1 do
        crowded:update(i, walls[i])
      end
      local outcome = "miss"
      for _ = 1, 10 do
        local mover = grid.mover(random:int(-8, 8) / 2, random:pick({ 1, 2, random:float(1, 4) }))
        local dx, dy = grid.vector(random:pick({ 0, random:float(-3, 3) }), -random:float(0, 4))
        local wanted = { plain:sweep(mover, dx, dy) }
        assert.equal(shapes.source(wanted), shapes.source({ crowded:sweep(mover, dx, dy, 1) }))
        assert.equal(shapes.source(wanted), shapes.source({ crowded:sweep(mover, dx, dy, is_wall) }))
        outcome = wanted[1] and "hit" or outcome
      end
      return outcome
    end)
  end)
end)
