local geom2d = require "geom2d"
local awkward = require "spec.support.awkward"
local check = require "spec.support.world_check"
local seeds = require "spec.support.scenes_seeds"
local system = require "spec.tools.system"

-- About as many finalisers as one step of the collector runs.
local BATCH = 500

local function doom(count, finalise)
  local objects = {}
  for i = 1, count do
    objects[i] = awkward.finalised(finalise)
  end
  return #objects
end

-- Repeats `work` while the collector works off a backlog of finalisers, some of which call `meddle`. Nearly all that
-- `work` allocates is allocated inside geom2d, so that is where the collector steps.
local function with_finalisers(batches, meddle, work)
  local runs, round, failure = 0, 0, nil
  local backlog = doom(batches * BATCH, function()
    runs = runs + 1
    if runs % BATCH == 0 then
      local ok, message = pcall(meddle, runs / BATCH)
      failure = failure or not ok and message
    end
  end)
  while runs == 0 do
    collectgarbage("step")
  end
  while runs < backlog do
    round = round + 1
    work(round)
  end
  check.that(not failure, failure)
end

local function zigzag(count, y)
  local vertices = {}
  for i = 1, count do
    vertices[2 * i - 1], vertices[2 * i] = i, y + (i % 2 == 0 and 1 or -1)
  end
  return vertices
end

describe("a finaliser that runs in the middle of a call", function()
  local mode

  -- A generational collector would run the whole backlog at once.
  setup(function()
    mode = _VERSION >= "Lua 5.4" and collectgarbage("incremental")
  end)

  teardown(function()
    if mode then
      collectgarbage(mode)
    end
  end)

  it("may replace the outline of a shape that is being read", function()
    local lists, axis = { zigzag(200, 0), zigzag(4, 0) }, geom2d.line(0, 0, 1, 0)
    local shape, world = geom2d.polyline(lists[1]), geom2d.world()
    local forms = { shape:clone(), geom2d.polyline(lists[2]) }
    local texts = { [tostring(forms[1])] = true, [tostring(forms[2])] = true }
    local function check_form(copy)
      check.that(copy == forms[1] or copy == forms[2], copy, "is a mixture")
    end
    world:add("item", shape)
    with_finalisers(100, function(run)
      shape:set(lists[run % 3 == 0 and 2 or 1])
      world:update("item", shape)
    end, function(round)
      check_form(shape:clone())
      check_form(geom2d.polyline(shape:vertices()))
      check_form(geom2d.polyline(shape:unpack()))
      world:update("item", shape)
      check_form(world:shape("item"))
      shape:set(lists[1])
      local meetings = #shape:intersections(axis)
      check.that(meetings == 199 or meetings == 3, meetings)
      check.that(round % 8 > 0 or texts[tostring(shape)], "the text is a mixture")
    end)
  end)

  it("may change the shapes, the lists and the world that any call was given", function()
    local output, status = system.run { system.LUA, "spec/safety/each_allocation.lua" }
    assert.equal(0, status, output)
    assert.is_true(tonumber(output) > 100, output)
  end)

  it("may change a list that is being read", function()
    local list = zigzag(300, 0)
    with_finalisers(100, function(run)
      for i = 9, 600 do
        list[i] = run % 2 == 0 and i or nil
      end
    end, function()
      local ok, shape = pcall(geom2d.polygon, list)
      check.that(ok and #shape:vertices() % 592 == 8 or not ok and shape:find("bad argument #1"), shape)
    end)
  end)

  it("may add and remove the items of a world that is being changed or asked", function()
    seeds(1, function(random)
      local world, view, added = geom2d.world(), geom2d.rect(-10, -10, 500, 20), 0
      local walls = { geom2d.segment(5, -1, 5, 1), geom2d.polyline({ 5, -1, 5, 1 }) }
      local function add()
        added = added + 1
        local item = { wall = true }
        world:add(item, walls[added % 2 + 1])
        return item
      end
      local function check_items(items, field)
        for _, entry in ipairs(items) do
          local item = field and entry[field] or entry
          check.that(type(item) == "table" and item.wall, item, "is no item")
        end
      end
      local function cross()
        return "cross"
      end
      local mover = { wall = true }
      world:add(mover, geom2d.circle(0, 0, 1))
      with_finalisers(200, function(run)
        if not pcall(add) then -- a filter is running
          return
        end
        local items = world:items()
        for i = 2, #items > 280 and #items or 0 do
          world:remove(items[i])
        end
        for _ = 1, run % 32 == 0 and random:int(1, 300) or 0 do
          add()
        end
      end, function(round)
        add()
        check_items(world:items())
        check_items((world:query(view)))
        check_items(world:raycast_all(0, 0, 9, 0), "item")
        check_items(select(2, world:bounce(2, 0, 9, 0)))
        check_items(round % 16 == 0 and world:pairs() or {})
        local hits = {}
        world:update(mover, geom2d.polygon({ 0, 0, 1, 0, 0, 1 }))
        world:move(mover, 9, 0, cross, hits)
        check.lists({ 9, 0 }, { world:position(mover) })
        check_items(hits, "item")
        check.that(#world:visibility(0, 0, view) >= 8, "the light is gone")
      end)
      collectgarbage()
      assert.same(world:items(), (world:query(view)))
    end)
  end)
end)

describe("a world and shapes that only a finalised object refers to", function()
  it("work in its finaliser, and after it", function()
    local seen, kept
    local function abandon()
      local world, shapes = awkward.world(), awkward.shapes()
      awkward.finalised(function()
        world:add("late", shapes[9])
        seen, kept = world:query(shapes[1]), { world = world, shapes = shapes }
      end)
    end
    abandon()
    for _ = 1, 4 do
      collectgarbage()
    end
    assert.same({ 1, 2, 3, 4, 6, 7, 8, "late" }, seen)
    assert.same(seen, (kept.world:query(kept.shapes[1])))
    assert.equal(awkward.shapes()[9], kept.world:shape("late"))
    assert.equal(awkward.shapes()[9], kept.shapes[9])
  end)
end)
