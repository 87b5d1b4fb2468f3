local geom2d = require "geom2d"
local garbage = require "spec.support.garbage"
local Random = require "spec.support.random"
local kilobytes_in_use = require "spec.support.kilobytes_in_use"

local circle, rect, segment = geom2d.circle, geom2d.rect, geom2d.segment

-- How much of the collector's memory the result of `make` holds, and that result.
local function weigh(make)
  local before = kilobytes_in_use()
  local made = make()
  return (kilobytes_in_use() - before) * 1024, made
end

local function add_walls(world, first, last)
  local wall = segment(0, 0, 0, 0)
  for i = first, last do
    world:add(i, wall:set(i % 317, i % 331, i % 317 + 1, i % 331))
  end
  world:any(wall)
  return world
end

local function count_keys(set)
  kilobytes_in_use()
  local count = 0
  for _ in pairs(set) do
    count = count + 1
  end
  return count
end

describe("a world's memory", function()
  local shapes = { circle(0, 0, 1), geom2d.polygon({ 0, 0, 1, 0, 0, 1 }) }

  it("keeps its items alive, and lets go of removed ones", function()
    local world, alive = geom2d.world(), setmetatable({}, { __mode = "k" })
    local function fill()
      for i = 1, 1000 do
        local item = { number = i }
        alive[item] = true
        world:add(item, shapes[i % 2 + 1])
        world:update(item, shapes[i % 3 % 2 + 1])
      end
    end
    local function keep_only(count)
      for _, item in ipairs(world:query(shapes[1])) do
        if item.number > count then
          world:remove(item)
        end
      end
    end
    fill()
    for _, count in ipairs({ 1000, 990, 10, 0 }) do
      keep_only(count)
      assert.equal(count, count_keys(alive))
    end
  end)

  it("is collected, even when its items refer to it", function()
    local alive = setmetatable({}, { __mode = "k" })
    local function abandon(shape)
      local world = geom2d.world()
      world:add({ world = world }, shape)
      world:add(world, shape)
      alive[world] = true
    end
    abandon(shapes[1])
    abandon(shapes[2])
    assert.equal(0, count_keys(alive))
  end)

  it("counts toward the collector, at most 200 bytes for each of 100,000 walls", function()
    local bytes = weigh(function()
      return add_walls(geom2d.world(), 1, 100000)
    end)
    assert.is_true(bytes >= 32 * 100000 and bytes <= 200 * 100000, bytes)
  end)

  it("is about a fresh world's after a million adds and removes", function()
    local fresh = weigh(function()
      return add_walls(geom2d.world(), 1, 2000)
    end)
    local churned, world = weigh(function()
      local world = add_walls(geom2d.world(), 1, 2000)
      for first = 1, 1000000, 50 do
        for i = first, first + 49 do
          world:remove(i)
        end
        add_walls(world, first + 2000, first + 2049)
      end
      return world
    end)
    assert.equal(2000, #world)
    assert.is_true(churned <= 1.25 * fresh, churned .. " against " .. fresh)
  end)

  it("is given back when most items leave", function()
    local bytes, world = weigh(function()
      local world = add_walls(geom2d.world(), 1, 50000)
      for i = 101, 50000 do
        world:remove(i)
      end
      return world
    end)
    assert.equal(100, #world)
    assert.is_true(bytes < 64 * 1024, bytes)
  end)

  it("does not grow in a steady frame", function()
    local random, world = Random.new(1), add_walls(geom2d.world(), 1, 1000)
    local outs, probe, view = { {}, {}, {}, {}, {}, {} }, circle(100, 100, 30), rect(0, 0, 400, 400)
    for i = -200, -1 do
      local x, y = random:float(0, 300), random:float(0, 300)
      world:add(i, i % 2 == 0 and circle(x, y, 4) or geom2d.polygon({ x, y, x + 5, y, x, y + 5 }), 2)
    end
    world:add("floor", rect(500, 10, 100, 10))
    world:add("hero", rect(550, 0, 10, 10))
    local steps = { 64, -64 }
    local function walls(item)
      return item ~= 7
    end
    local function frame()
      for _, step in ipairs(steps) do
        for i = -200, -1 do
          world:translate(i, step, i % 3 * step)
        end
        world:move("hero", step / 8, 1, walls, outs[1])
      end
      world:update(1, probe)
      world:remove(2)
      world:add(2, probe)
      world:query(probe, walls, outs[2])
      world:raycast_all(0, 50, 300, 60, nil, outs[3])
      world:pairs(2, 3, outs[4])
      world:items(outs[5])
      world:visibility(200.5, 20.5, view, 1, outs[6])
      world:raycast(0, 0, 300, 290, walls)
      world:sweep(probe, 50, 20, 2)
      return world:any(probe), world:nearest(view, 2), world:has(1), world:position("hero"), #world
    end
    for _ = 1, 250 do -- so that lists and stacks reach their size
      frame()
    end
    assert.equal(0, garbage(frame))
    assert.is_true(#outs[1] > 0 and #outs[3] > 0 and #outs[4] > 0)
  end)

  it("keeps every outline as polygons of many sizes come and go, and little more than those", function()
    local random, sizes = Random.new(2), {}
    local function polygon(id)
      local ring = {}
      for i = 1, sizes[id] do
        ring[2 * i - 1], ring[2 * i] = id + i, i * i
      end
      return geom2d.polygon(ring)
    end
    local function fill(world)
      for id = 1, 600 do
        sizes[id] = sizes[id] or 3
        world:add(id, polygon(id))
      end
      return world
    end
    local churned, world = weigh(function()
      local world = fill(geom2d.world())
      for most = 5, 60, 5 do
        for id = 1, 600 do
          sizes[id] = random:int(most - 2, most)
          world:update(id, polygon(id))
        end
      end
      return world
    end)
    for id = 1, 600 do
      assert.equal(polygon(id), world:shape(id))
    end
    local fresh = weigh(function()
      return fill(geom2d.world())
    end)
    assert.is_true(churned < 2 * fresh, churned .. " against " .. fresh)
  end)

  it("makes no garbage when it is set back, each time, to before it had more polygons", function()
    local world = geom2d.world()
    for i = 1, 50 do
      world:add(i, shapes[2])
    end
    local saved = world:clone()
    assert.equal(0, garbage(function()
      for i = 51, 400 do
        world:add(i, shapes[2])
      end
      world:set(saved)
    end))
  end)

  it("makes no garbage when a list of hits shrinks and grows again", function()
    local world, hits = geom2d.world(), {}
    for x = 1, 9 do
      world:add(x, segment(x, -1, x, 1))
    end
    assert.equal(0, garbage(function(step)
      local count = step * 7 % 10
      world:raycast_all(0, 0, count + 0.5, 0, nil, hits)
      for i = 1, 10 do
        if (hits[i] and hits[i].x) ~= (i <= count and i or nil) then
          error("hit " .. i .. " is wrong")
        end
      end
    end))
  end)

  it("lets go of an item that was in a list of hits, and that holds the list", function()
    local alive, hits = setmetatable({}, { __mode = "k" }), {}
    local function hit_and_miss(item)
      local world = geom2d.world()
      alive[item] = true
      world:add(item, shapes[1])
      world:raycast_all(-5, 0, 5, 0, nil, hits)
      world:raycast_all(-5, 9, 5, 9, nil, hits)
    end
    hit_and_miss({ hits })
    assert.equal(0, count_keys(alive))
    assert.same({}, hits)
  end)

  it("makes no garbage when a polygon is turned and updated", function()
    local world, door = geom2d.world(), geom2d.polygon { 0, 0, 8, 0, 8, 1, 0, 1 }
    world:add("door", door)
    assert.equal(0, garbage(function() world:update("door", door:rotate(0.1)) end))
    assert.equal(door, world:shape("door"))
  end)
end)
