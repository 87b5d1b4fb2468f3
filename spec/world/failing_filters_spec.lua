local geom2d = require "geom2d"
local expect = require "spec.support.expect"

local function crowd(count)
  local world = geom2d.world()
  for i = 1, count do
    world:add(i, geom2d.circle(0, 0, 1))
  end
  return world
end

local function fail() error("oops", 0) end

describe("an error in a filter", function()
  it("reaches a message handler with the filter still on the stack, and its text untouched", function()
    local world = crowd(1)
    local function deep_inside() error("oops", 0) end
    local function query() world:any(0, 0, function() deep_inside() end) end
    assert.matches("^oops\nstack traceback.*deep_inside", select(2, xpcall(query, debug.traceback)))
    assert.same({ false, "oops" }, { pcall(query) })
  end)

  it("unlocks the world, whichever thread it struck and however often", function()
    local world = crowd(500)
    for round = 1, 60 do
      local thread = coroutine.create(function() world:query(0, 0, fail) end)
      assert.is_false(round % 2 == 0 and coroutine.resume(thread) or pcall(world.query, world, 0, 0, fail))
      if round % 4 == 0 then
        thread = nil -- luacheck: ignore 311
        collectgarbage()
      end
      if round % 3 == 0 then
        world:translate(1, 0, 0)
      end
    end
    assert.equal(500, select(2, world:query(0, 0, function() return true end)))
  end)

  it("leaves an outer filter's world locked when it is caught there", function()
    local world, other = crowd(1), crowd(1)
    assert.equal(1, world:any(0, 0, function()
      assert.is_false(pcall(world.any, world, 0, 0, fail))
      assert.is_false(pcall(other.any, other, 0, 0, fail))
      other:remove(1)
      expect.failure("inside its own filter", world.remove, world, 1)
      coroutine.wrap(function() expect.failure("inside its own filter", world.layers, world, 1, 2) end)()
      return world:layers(1) == 1
    end))
    world:remove(1)
  end)
end)

describe("the module", function()
  it("takes the shapes that were made before it was loaded again", function()
    local reloaded = (package.searchers or package.loaders)[3]("geom2d")()
    assert.is_false(rawequal(reloaded, geom2d))
    assert.is_true(reloaded.intersects(geom2d.point(0, 0), reloaded.circle(0, 0, 1)))
  end)
end)
