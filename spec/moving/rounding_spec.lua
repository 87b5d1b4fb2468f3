-- What is forgiven as rounding, and the faults that came of forgiving too little or too much.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local seeds = require "spec.support.scenes_seeds"

local circle, polygon, rect, segment = geom2d.circle, geom2d.polygon, geom2d.rect, geom2d.segment

local function row(count, y, size)
  local tiles = {}
  for i = 0, count - 1 do
    tiles[i + 1] = rect(i * size, y, size, size)
  end
  return tiles
end

describe("a mover", function()
  it("fits a gap of its own size at any position", function()
    seeds(24, function(random, seed)
      local y, size = random:float(-99, 99), random:float(0.1, 20)
      local walls = { rect(-999, y + size, 1998, 3), rect(size * 3, y - 1000.3, size, 1000.3) }
      local world = levels.world(walls, levels.filling(levels.mover_kinds[seed % 4 + 1], 0, y - 1, size))
      local x = world:move("mover", 0, 5)
      check.near({ x + 9 * size }, world:move("mover", 9 * size, 0.1))
    end)
  end)

  it("is told the floor's normal when a blunt tip is sunk beside a seam", function()
    local world = levels.world(row(4, 0, 16), polygon { 31, 1, 25, 0, 31, -9, 37, 0 })
    for x = 24, 40, 0.25 do
      world:place("mover", x, 0.9)
      world:move("mover", 0, 0, function(_, nx, ny)
        check.near({ 0, -1 }, nx, ny)
        return true
      end)
    end
  end)

  it("passes the end of a slanted one-way plank, and lands on its face", function()
    seeds(20, function(random)
      local angle = random:float(0, 7)
      local cos, sin = math.cos(angle), math.sin(angle)
      local world = levels.world { rect(0, 0, 1, 1) }
      world:pose(1, rect(0, 0, 40, 8), 0, 0, angle)
      world:one_way(1, sin, -cos)
      world:add("left", circle(-9, 4, 2):rotate(angle))
      world:add("right", circle(49, 4, 2):rotate(angle))
      world:add("above", circle(20, -9, 2):rotate(angle))
      assert.equal(0, (select(3, world:check("left", 20 * cos, 20 * sin))))
      assert.equal(0, (select(3, world:check("right", -20 * cos, -20 * sin))))
      assert.equal(1, (select(3, world:check("above", -20 * sin, 20 * cos))))
    end)
  end)

  it("does not sink by steps that are too slight to block", function()
    local world = levels.world({ segment(-9, 100, 9, 100) }, rect(0, 84, 16, 16))
    world:one_way(1, 0, -1)
    for frame = 1, 2000 do
      world:move("mover", frame % 2 * 8 - 4, 2e-14)
    end
    assert.equal(84, (select(2, world:move("mover", 0, 9))))
  end)

  it("is stopped on ground at the foot of a slope", function()
    local ground, hits = polygon { 100, 0, 116, 16, 200, 16, 200, 32, 100, 32 }, {}
    local world = levels.world({ ground }, rect(100, -24, 12, 24))
    for _ = 1, 400 do
      world:move("mover", 0.05, 0)
      world:move("mover", 0, 8, function() return "stop" end, hits)
      assert.is_true(hits[1].ny < -0.5)
    end
  end)

  it("meets the same wall when its move would end beyond the doubles", function()
    local world = levels.world { rect(1.5e308, -1e307, 1e307, 2e307) }
    local item, t = world:sweep(circle(1e308, 0, 1e307), 1.6e308, 0)
    check.near({ 1, 0.25 }, item, t)
  end)
end)

describe("world:sweep", function()
  it("gets the floor's normal at a seam, whichever tile came first", function()
    for _, dx in ipairs { -8, 8 } do
      local world = levels.world(row(2, 16, 16))
      check.near({ 0, -1 }, select(5, world:sweep(rect(8 - dx * 1.5, -8, 16, 16), dx, 16)))
    end
  end)

  it("lets a mover pass wherever move would, from where move left it", function()
    seeds(40, function(random, seed)
      local room = levels.room(random, 0, 0, 9, 40, 90)
      local mover = levels.mover(random, levels.mover_kinds[seed % 4 + 1], 0, 0, 7.3)
      local world, hits = levels.world(random:pick(levels.wallings).shapes(room)), {}
      world:add("mover", mover, 2)
      for _ = 1, 5 do
        local dx, dy = levels.push(random, 1.5, 3)
        world:move("mover", dx, dy, nil, hits)
        local along = random:float(-30, 30)
        if hits[1] then
          dx, dy = along * hits[#hits].ny, -along * hits[#hits].nx
        end
        local blocked = select(3, world:check("mover", dx, dy)) > 0
        check.that(blocked == (world:sweep(world:shape("mover"), dx, dy, 1) ~= nil), world:shape("mover"), dx, dy, room)
      end
    end)
  end)
end)

describe("world:check", function()
  it("returns what move would, with its hits, and changes nothing", function()
    local world, checked, moved = levels.world(row(4, 100, 16), circle(5, 0, 7)), {}, {}
    local foreseen = { world:check("mover", 20, 500, 1, checked) }
    assert.same({ 5, 0 }, { world:position("mover") })
    assert.same(foreseen, { world:move("mover", 20, 500, 1, moved) })
    assert.same(moved, checked)
  end)

  it("may be called from a filter, as the calls that move may not", function()
    local world = levels.world(row(4, 100, 16), circle(5, 0, 7))
    world:move("mover", 0, 500, function()
      assert.same({ 6, 0, 0 }, { world:check("mover", 1, 0) })
      for _, hits in ipairs { {}, false } do
        check.raises("from inside its own filter", world.move, world, "mover", 1, 0, nil, hits or nil)
        check.raises("from inside its own filter", world.walk, world, "mover", 1, 0, nil, hits or nil)
      end
      check.raises("from inside its own filter", world.push, world, 1, 1, 0, 1)
      check.raises("from inside its own filter", world.one_way, world, 1, 1, 0)
      return true
    end)
  end)
end)

describe("the normal of a sweep", function()
  it("opposes the move where corners meet", function()
    local t, _, _, nx, ny = rect(0, 0, 0.1, 0.3):sweep(1, 0.4, rect(0.6, 0.1, 0.3, 0.1))
    assert.is_true(not t or nx + 0.4 * ny < 0)
    seeds(300, function(random)
      local function tenths(low, high) return random:int(low, high) / 10 end
      local a, b = rect(0, 0, tenths(1, 4), tenths(1, 4)), rect(tenths(4, 8), tenths(-4, 8), tenths(1, 4), tenths(1, 4))
      local dx, dy = tenths(5, 12), tenths(-8, 8)
      t, _, _, nx, ny = a:sweep(dx, dy, b)
      check.that(not t or nx * dx + ny * dy < 0, a, dx, dy, b)
    end)
  end)
end)
