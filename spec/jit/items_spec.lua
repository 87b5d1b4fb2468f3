local geom2d = require "geom2d"
local awkward = require "spec.support.awkward"
local fast_path = require "spec.support.fast_path"
local garbage = require "spec.support.garbage"
local text = require "spec.hosts.text"
local kilobytes_in_use = require "spec.support.kilobytes_in_use"

local circle = geom2d.circle(0, 0, 1)

-- Tables as items, in a row along x, each at ten times its number.
local function row(count)
  local world, items = geom2d.world(), {}
  for i = 1, count do
    items[i] = { number = i }
    world:add(items[i], circle:set(10 * i, 0, 1))
  end
  return world, items
end

-- The kilobytes that `job` allocates once LuaJIT has compiled all that it will.
local function settled_garbage(job)
  local least = math.huge
  collectgarbage("stop")
  for _ = 1, 20 do
    local before = collectgarbage("count")
    job()
    least = math.min(least, collectgarbage("count") - before)
  end
  collectgarbage("restart")
  return least
end

fast_path.only(describe)("a table as an item under LuaJIT", function()
  it("is found after its id has gone to another item, and after a rollback", function()
    local world, items = row(100)
    local saved = world:clone()
    for round = 1, 6 do
      for i = 1, 100 do
        assert(world:position(items[i]) == 10 * i)
      end
      for i = 1, 100 do
        world:remove(items[i])
        assert(not world:has(items[i]) and not pcall(world.position, world, items[i]))
      end
      for i = 100, 1, -1 do
        world:add(items[i], circle:set(10 * i, 0, 1))
        assert(world:position(items[i]) == 10 * i)
      end
      if round % 2 == 0 then
        world:set(saved)
      end
    end
  end)

  it("costs one call of C, however many others come and go, and they make no garbage", function()
    local world, items = row(500)
    local visitors, next_visitor = {}, 0
    for i = 1, 20000 do
      visitors[i] = {}
    end
    local function frames()
      for _ = 1, 20 do
        for i = 1, #items do
          world:translate(items[i], 0, 0)
        end
        for _ = 1, 100 do
          next_visitor = next_visitor % #visitors + 1
          world:add(visitors[next_visitor], circle)
          world:place(visitors[next_visitor], 0, 0)
          world:remove(visitors[next_visitor])
        end
      end
    end
    frames()
    assert.equal(0, fast_path.count_slow_calls(world.translate, frames))
    assert.equal(0, settled_garbage(frames))
  end)

  it("takes no more room as rollbacks drop it, and less once most items have gone", function()
    local before, world, items = kilobytes_in_use(), row(5000)
    for i = 1, #items do
      world:translate(items[i], 0, 1)
    end
    for i = #items, 1, -1 do
      world:remove(table.remove(items, i))
    end
    local empty = geom2d.world()
    for _ = 1, 30000 do
      local item = {}
      world:add(item, circle)
      world:translate(item, 0, 1)
      world:set(empty)
    end
    items = nil -- luacheck: ignore
    local kept = kilobytes_in_use() - before
    assert(kept < 50 and #world == 0, kept)
  end)

  it("needs no C function as a filter's `except`, though no call has it as its item", function()
    local world, items = row(3)
    local filter = { except = items[1] }
    local function casts()
      for _ = 1, 200 do
        assert(world:raycast(0, 0, 99, 0, filter) == items[2])
      end
    end
    casts()
    assert.equal(0, fast_path.count_slow_calls(world.raycast, casts))
  end)

  it("does not keep its world alive", function()
    local alive = setmetatable({}, { __mode = "k" })
    local function abandon()
      local world, items = row(3)
      items[1].world, alive[world] = world, true
      for _ = 1, 3 do
        world:translate(items[1], 1, 1)
      end
    end
    abandon()
    jit.flush()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(alive))
  end)
end)

local MESH = row(9):navmesh(geom2d.rect(0, -1.5, 100, 3), 0.25)
local FIELD = MESH:field(99, 0)

fast_path.only(describe)("a frame's calls under LuaJIT", function()
  local world, items = row(300)
  local beam, out, hits, options = geom2d.segment(0, 0, 4000, 0), {}, {}, { step = 1 }
  local filter, way = { slide = 2, bounce = 1 }, {}

  local function frame(step)
    local item = items[step % 100 + 1]
    circle:set(step, 0, 1):translate(1, 0).r = 2 + circle.x / 1000
    world:update(item, circle:set(10 * item.number, 0, 1), 1)
    world:move(item, 20, 0, 1, hits)
    world:walk(item, -8, 0, options)
    filter.except = item
    world:check(item, 20, 0, filter, hits)
    world:query(beam, 1, out)
    world:pairs(nil, nil, out)
    local x, y = MESH:nearest(step % 100, 0.5, 1, 0)
    local next_x, next_y = FIELD:next(MESH:nearest(x, 9))
    MESH:path(x, y, next_x, next_y, way)
    MESH:path(x, y, 99, step % 3, way)
    return geom2d.distance(circle, beam), world:raycast(0, 0, step, 0), geom2d.segment_circle(0, 0, 9, 0, 4, 0, 1)
  end

  it("make no garbage when they are interpreted", function()
    jit.flush()
    assert.equal(0, garbage(frame))
  end)

  it("make none when they are compiled", function()
    assert.equal(0, settled_garbage(function()
      for step = 1, 200 do
        frame(step)
      end
    end))
  end)
end)

fast_path.only(describe)("a call that is interrupted by other calls", function()
  local beam = geom2d.segment(0, 0, 4000, 0)

  -- It uses all the memory that calls share, and gives the first item's id to another.
  local function meddle(world, items)
    world:remove(items[1])
    world:add("new", circle:set(0, 50, 1))
    world:query(geom2d.rect(500, -5, 4000, 10))
    world:raycast(4000, 0, 0, 0, { mask = 2 })
    world:nearest(70, 70)
    MESH:path(99, 0, 1, 0)
  end

  local CALLS = {
    raycast = function(world) return world:raycast(0, 0, 100, 0) end,
    sweep = function(world, items)
      return world:sweep(geom2d.circle(0, 0, 1), 99, 0, { slide = 1, except = items[2] })
    end,
    nearest = function(world) return world:nearest(0, 0) end,
    query = function(world) return world:query(beam) end,
    raycast_all = function(world) return world:raycast_all(0, 0, 45, 0) end,
    move = function(world, items) return world:move(items[2], -20, 0) end,
    walk = function(world, items) return world:walk(items[2], -20, 0, { up = { 1, 0 } }) end,
    path = function() return MESH:path(1, 0, 15, 0.5) end,
    next = function() return FIELD:next(1, 0) end,
    distance = function() return geom2d.distance(beam, geom2d.point(3, 4)) end,
  }

  local function known_row()
    local world, items = row(140)
    world:position(items[2])
    world:position(items[2])
    return world, items
  end

  -- A hook can interrupt at any instruction, which is more than a finaliser can.
  for name, call in pairs(CALLS) do
    it("answers " .. name .. " as it would just before them or just after", function()
      local world, items = known_row()
      local before = text(call(world, items))
      world, items = known_row()
      meddle(world, items)
      local after, seen = text(call(world, items)), {}
      jit.off()
      jit.flush()
      finally(jit.on)
      for instructions = 1, 560, 2 do
        world, items = known_row()
        debug.sethook(function()
          debug.sethook()
          meddle(world, items)
        end, "", instructions)
        local answer = text(call(world, items))
        debug.sethook()
        assert(answer == before or answer == after, answer)
        seen[answer] = true
      end
      assert.is_true(seen[after])
    end)
  end

  it("is right when they come from finalisers at the exits of traces", function()
    local world, items = row(100)
    local runs = 0
    local function finalise()
      runs = runs + 1
      world:raycast(4000, 0, 0, 0)
    end
    local step = 0
    collectgarbage()
    while runs < 20000 do
      step = step + 1
      local i = step % 100 + 1
      local item, _, x = world:raycast(10 * i - 2, 0, 10 * i + 2, 0)
      assert(item == items[i] and x == 10 * i - 1)
      if step % 8 == 0 then
        awkward.finalised(finalise)
      end
    end
  end)
end)

fast_path.only(describe)("an item that is userdata, as its world is", function()
  -- The caller is not compiled, so traces start within the call and return through its `...`.
  it("needs C only the first time", function()
    local worlds = {}
    for i = 1, 1000 do
      worlds[i] = geom2d.world()
      worlds[i]:add(io.stdout, circle)
      worlds[i]:layers(io.stdout) -- after which the world is known
    end
    local function ask()
      for _, world in ipairs(worlds) do
        for _ = 1, 3 do
          world:layers(io.stdout)
        end
      end
    end
    jit.off(ask)
    assert.equal(#worlds, fast_path.count_slow_calls(worlds[1].layers, ask))
  end)
end)
