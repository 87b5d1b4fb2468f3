local geom2d = require "geom2d"
local garbage = require "spec.support.garbage"
local Random = require "spec.support.random"

local circle, rect, segment = geom2d.circle, geom2d.rect, geom2d.segment

local function bytes_in_use()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

-- How much of the collector's memory the result of `make` holds, and that result.
local function weigh(make)
  local before = bytes_in_use()
  local made = make()
  return bytes_in_use() - before, made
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
  bytes_in_use()
  local count = 0
  for _ in pairs(set) do
    count = count + 1
  end
  return count
end

-- LuaJIT's compiler allocates, and keeps alive what a trace refers to.
local jit = rawget(_G, "jit")
if jit then
  jit.off(true, true)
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
    collectgarbage("stop")
    local growth
    for _, frames in ipairs({ 300, 50 }) do -- the first round lets lists and stacks reach their size
      local before = collectgarbage("count")
      for _ = 1, frames do
        frame()
      end
      growth = collectgarbage("count") - before
    end
    collectgarbage("restart")
    assert.equal(0, growth)
    assert.is_true(#outs[1] > 0 and #outs[3] > 0 and #outs[4] > 0)
  end)

  it("makes no garbage when a polygon is turned and updated", function()
    local world, door = geom2d.world(), geom2d.polygon { 0, 0, 8, 0, 8, 1, 0, 1 }
    world:add("door", door)
    assert.equal(0, garbage(function() world:update("door", door:rotate(0.1)) end))
    assert.equal(door, world:shape("door"))
  end)
end)
