local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local filtered = require "spec.support.world_filtered"

local function only_the_last(item)
  return item == 300
end

for _, name in ipairs(filtered.names) do
  describe("the filter of world:" .. name, function()
    local call, world, expected = filtered.calls[name], nil, nil

    -- The filter only_the_last, which first does something on the call with a number.
    local function doing(action, when)
      local calls = 0
      return function(item)
        calls = calls + 1
        if calls == (when or 1) then
          action()
        end
        return only_the_last(item)
      end
    end

    before_each(function()
      world = filtered.world()
      expected = call(world, only_the_last)
    end)

    -- Whatever the filter did, the world is unchanged, unlocked and right.
    after_each(function()
      assert.same(expected, call(world, only_the_last))
      world:add("new", geom2d.point(0, 0))
      assert.equal(302, #world)
    end)

    it("gives what a world of just the items that pass would give", function()
      local few = geom2d.world()
      few:add(300, world:shape(300))
      few:add("mover", world:shape("mover"), 0)
      assert.same(expected, call(few, 1))
    end)

    it("may raise any value, which reaches the caller", function()
      local thrown = {}
      for _, when in ipairs({ 1, 2 }) do
        local ok, caught = pcall(call, world, doing(function()
          error(thrown)
        end, when))
        assert.is_true(not ok and caught == thrown)
      end
      assert.same({ -10, 0 }, { world:position("mover") })
    end)

    it("may query the world, and change another", function()
      local other = geom2d.world()
      assert.same(expected, call(world, doing(function()
        for _, inner in ipairs(filtered.names) do
          other:add(inner ~= "move" and filtered.calls[inner](world, only_the_last) or inner, world:shape(7))
        end
        assert.same({ 0, 301, true }, { select(2, world:pairs()), #world:items(), world:has(7) })
      end)))
      assert.equal(#filtered.names, #other)
    end)

    it("may collect garbage", function()
      assert.same(expected, call(world, doing(collectgarbage)))
    end)

    it("may not change the world", function()
      local changes = { add = "new", update = 1, translate = 1, remove = 1, move = "mover" }
      local refused = 0
      assert.same(expected, call(world, doing(function()
        for method, item in pairs(changes) do
          check.raises("from inside its own filter", world[method], world, item, geom2d.point(1, 1))
          refused = refused + 1
        end
      end)))
      assert.equal(5, refused)
    end)

    it("may not yield", function()
      check.raises("yield", coroutine.wrap(call), world, doing(coroutine.yield))
    end)

    it("must be a mask, a table or a function", function()
      check.raises("mask, table or function expected, got boolean", call, world, true)
      check.raises("mask must be a whole number", call, world, 0.5)
    end)
  end)
end

describe("filters that query", function()
  local function nest(world, depth)
    return depth == 0 or world:any(geom2d.point(2, 0), function()
      return nest(world, depth - 1)
    end)
  end

  it("nest 24 deep, and no deeper", function()
    local world = filtered.world()
    check.raises("nested more than 24 deep", nest, world, 25)
    assert.equal(2, nest(world, 24))
  end)

  it("leave the world locked when an inner one returns or raises", function()
    local world = filtered.world()
    assert.equal(2, world:any(geom2d.point(2, 0), function()
      nest(world, 1)
      pcall(world.any, world, geom2d.point(2, 0), error)
      return not pcall(world.remove, world, 2)
    end))
  end)
end)
