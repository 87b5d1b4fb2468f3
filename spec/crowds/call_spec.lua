local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local garbage = require "spec.support.garbage"
local kilobytes_in_use = require "spec.support.kilobytes_in_use"

local WALL, UNIT, COIN = 1, 2, 4

describe("world:crowd", function()
  local world
  before_each(function()
    world = geom2d.world()
    world:add("a", geom2d.circle(0, 0, 1), UNIT)
    world:add("b", geom2d.circle(0, 50, 1), UNIT)
    world:add("coin", geom2d.circle(3, 0, 1), COIN)
    world:add("wall", geom2d.rect(6, -5, 1, 10), WALL)
  end)

  it("takes for walls the other items that pass its filter", function()
    assert.same({ 1, 0 }, world:clone():crowd({ "a" }, { 9, 0 }, {}))
    assert.same({ 5, 0 }, world:clone():crowd({ "a" }, { 9, 0 }, {}, { filter = WALL }))
    assert.same({ 1, 0 }, world:clone():crowd({ "a" }, { 9, 0 }, {}, { filter = { except = "wall" } }))
    assert.same({ 9, 0 }, world:clone():crowd({ "a" }, { 9, 0 }, {}, { filter = function() return "cross" end }))
  end)

  it("refills and returns the steps, which may have gaps", function()
    local steps = { nil, 2, 3, 4, 5, 6 }
    assert.equal(steps, world:crowd({ "b" }, { 1, 0, 7, 7 }, steps))
    assert.same({ 1, 0 }, steps)
    assert.same({}, world:crowd({}, {}, steps))
  end)

  it("may be given one list as both wishes and steps", function()
    local both = { 9, 0, 0, 2 }
    assert.same({ 1, 0, 0, 2 }, world:crowd({ "a", "b" }, both, both))
  end)

  it("may be called by its own filter, on another world and with the same steps", function()
    local other, steps = world:clone(), {}
    world:crowd({ "a", "b" }, { 0, 0, 0, 0 }, steps)
    world:crowd({ "a", "b" }, { 9, 0, 0, 2 }, steps, { filter = function()
      return other:crowd({ "b", "a" }, { 7, 7, -7, 7 }, steps) ~= nil
    end })
    assert.same({ 1, 0, 0, 2 }, steps)
  end)

  it("makes no garbage", function()
    local items, wishes, steps, options = {}, {}, {}, { filter = WALL }
    for i = 1, 60 do
      world:add(i, geom2d.circle(4 - i % 8 * 2, i / 4, 1), UNIT)
      items[i], wishes[2 * i - 1], wishes[2 * i] = i, 0.02, 0
    end
    assert.equal(0, garbage(function() world:crowd(items, wishes, steps, options) end))
  end)

  it("keeps no memory once the steps are dropped", function()
    local function crowd_once()
      local yard, items, wishes = geom2d.world(), {}, {}
      for i = 1, 2000 do
        yard:add(i, geom2d.circle(9 * i, 0, 1))
        items[i], wishes[2 * i - 1], wishes[2 * i] = i, 0, 0
      end
      yard:crowd(items, wishes, {})
    end
    local before = kilobytes_in_use()
    crowd_once()
    assert.is_true(kilobytes_in_use() - before < 60)
  end)

  for _, case in ipairs {
    { "at index 2: item is not in the world", { "a", "ghost" }, { 1, 0, 1, 0 } },
    { "at index 2: circle expected, got rect", { "a", "wall" }, { 1, 0, 1, 0 } },
    { "at index 2: a mover must have area", { "a", "dot" }, { 1, 0, 1, 0 } },
    { "at index 3: item is listed twice", { "a", "b", "a" }, { 1, 0, 1, 0, 1, 0 } },
    { "at index 2: an item cannot be nil, false or NaN", { "a", false }, { 1, 0, 1, 0 } },
    { "at index 4: too few wishes", { "a", "b" }, { 1, 0, 1 } },
    { "at index 3: finite number expected, got NaN", { "a", "b" }, { 1, 0, 0 / 0, 0 } },
    { "at index 3: a wish must have no number beyond 2^1000", { "a", "b" }, { 1, 0, 1e308, 0 } },
    { "table expected, got number", { "a" }, 1 },
    { "unknown option 'fliter'", { "a" }, { 1, 0 }, { fliter = WALL } },
    { "from a filter", { "b", "a" }, { 1, 0, 9, 0 }, { filter = function() error("from a filter") end } },
  } do
    local message = case[1]
    it("changes nothing when it fails with: " .. message, function()
      local steps = { 0.5, 0 }
      world:add("dot", geom2d.circle(9, 9, 0))
      check.raises(message, world.crowd, world, case[2], case[3], steps, case[4])
      assert.same({ 0, 0, 0.5, 0 }, { (world:position("a")), (world:position("b")), steps[1], steps[2], steps[3] })
    end)
  end

  it("refuses a step that is no number", function()
    check.raises("at index 2: number expected, got table", world.crowd, world, { "a" }, { 1, 0 }, { 0, {} })
  end)
end)
