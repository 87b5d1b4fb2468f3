-- Small changes to a polygon that an earlier boolean made, which sweep only a strip of it.
local geom2d = require("geom2d")
local made = require("spec.polygons.made")
local outlines = require("spec.support.oracle.outlines")
local overlay = require("spec.support.oracle.overlay")
local property = require("spec.support.property")

local function any_operation(random, large, small)
  local name = random:pick({ "union", "union", "difference", "difference", "xor", "intersection" })
  if random:int(1, 6) == 1 then
    return name, geom2d[name](small, large), geom2d[name](small, made.afresh(large))
  end
  return name, geom2d[name](large, small), geom2d[name](made.afresh(large), small)
end

local TOOLS = {
  ["rects on its grid"] = function(random)
    return geom2d.rect(random:int(-1, 10), random:int(-1, 10), random:int(1, 2), random:int(1, 3))
  end,
  ["triangles on its grid"] = function(random)
    local x, y = random:int(0, 10), random:int(0, 10)
    return geom2d.polygon(made.ring(3, function() return x + random:int(-2, 2), y + random:int(-2, 2) end))
  end,
  ["discs"] = function(random) return geom2d.circle(random:int(0, 20) / 2, random:float(0, 10), 1) end,
}

describe("carving", function()
  for tool, make in pairs(TOOLS) do
    it("tiles with " .. tool .. " gives the bits that a sweep of everything gives", function()
      property.holds(1280, 12, { "done" }, function(random)
        local level = geom2d.union(made.tiles(random, 10, random:pick({ 0.6, 0.8, 1 })))
        for _ = 1, 25 do
          local name, result, wanted = any_operation(random, level, make(random))
          assert.is_true(result == wanted, name)
          level = result and result:area() > 20 and result or level
        end
        return "done"
      end)
    end)
  end

  it("forgets that a polygon was valid once it has moved", function()
    local sliver = geom2d.union({ geom2d.polygon({ 0, 0, 9, 0, 9, 1e-9, 5, 2e-9, 0, 1e-9 }) })
    assert.is_true(sliver:is_simple())
    sliver:translate(0, 1e9)
    assert.is_false(sliver:is_simple())
    assert.same({ { 20, 0, 21, 0, 21, 1, 20, 1 } }, sliver:union(geom2d.rect(20, 0, 1, 1)):rings())
    assert.is_nil(geom2d.union({ sliver }))
  end)

  it("10,000 craters leaves a valid polygon, whose untouched vertices have their first bits", function()
    property.holds(1281, 1, { "done" }, function(random)
      local function height(x) return 400 + 120 * math.sin(x / 310) + 50 * math.sin(x / 71) end
      local first = made.ring(1000, function(i)
        return i <= 2 and (i - 1) * 1994 or 2 * (1000 - i), i <= 2 and 0 or height(2 * (1000 - i)) + random:float(0, 3)
      end)
      local ground, craters = geom2d.polygon(first), geom2d.world()
      for i = 1, 10000 do
        local x = random:int(0, 4) * 400 + random:float(0, 250)
        local y = height(x) - i / 40 + random:float(0, 20)
        local crater = geom2d.polygon(made.ngon(random, x, y, random:float(2, 14), 6))
        ground = ground:difference(crater)
        craters:add(i, crater)
      end
      local kept, untouched = outlines.vertex_set(ground:rings()), 0
      for i = 1, #first, 2 do
        local is_untouched = not craters:any(first[i], first[i + 1])
        assert.equal(is_untouched, kept[outlines.vertex_name(first[i], first[i + 1])] or false, i)
        untouched = untouched + (is_untouched and 1 or 0)
      end
      assert.is_true(untouched > 300 and untouched < 900)
      overlay.check_form(ground)
      return "done"
    end)
  end)
end)

describe("a boolean's result answers as the same polygon made afresh", function()
  local PLACES = {
    ["near the origin"] = { 0, 1 },
    ["with a part far away"] = { 1e9, 1 },
    ["with a vast part"] = { 1e200, 1e199 },
  }
  for place, far in pairs(PLACES) do
    it(place, function()
      property.holds(1282, 2, { "done" }, function(random)
        local solids = {}
        for i = 1, 200 do
          local away, size = i % 3 == 0 and far[1] or 0, i % 3 == 0 and far[2] or 1
          local x, y = away + size * random:float(0, 30), size * random:float(0, 30)
          solids[i] = geom2d.polygon(made.ngon(random, x, y, size, 9))
        end
        local result = geom2d.union(solids)
        local afresh = made.afresh(result)
        assert.same({ afresh:bounds() }, { result:bounds() })
        assert.same({ afresh:is_simple(), afresh:is_convex() }, { result:is_simple(), result:is_convex() })
        for i = 1, 100 do
          local x, y = solids[i]:centroid()
          local probe = geom2d.segment(x + random:float(-3, 3), y + random:float(-3, 3), x, y)
          assert.equal(afresh:contains(probe.x1, probe.y1), result:contains(probe.x1, probe.y1))
          assert.same({ probe:raycast(afresh) }, { probe:raycast(result) })
          assert.equal((probe:distance(afresh)), (probe:distance(result)))
        end
        return "done"
      end)
    end)
  end

  it("when it is moved, copied or looked through before its first query", function()
    local function comb()
      return geom2d.rect(0, 0, 50, 9):union(geom2d.polygon(made.ring(49, function(i) return i, 12 - i % 2 * 4 end)))
    end
    local world, afresh = geom2d.world(), made.afresh(comb())
    assert.same(world:visibility(25, 4, afresh), world:visibility(25, 4, comb()))
    world:add("comb", comb())
    assert.equal("comb", world:any(24, 11))
    assert.is_nil(world:any(25, 11))
    local moved = comb():translate(100, 0)
    assert.same({ true, false }, { moved:contains(124, 11), moved:contains(125, 11) })
    assert.same({ true, false }, { moved:translate(1, 0):contains(125, 11), moved:contains(126, 11) })
  end)

  it("as a mover", function()
    local world = geom2d.world()
    world:add("gem", geom2d.rect(0, 0, 4, 4):intersection(geom2d.circle(1, 1, 3)))
    world:add("corner", geom2d.rect(20, 0, 4, 4):difference(geom2d.rect(22, 2, 4, 4)))
    assert.equal(1, (world:move("gem", 1, 0)))
    assert.has_error(function() world:move("corner", 1, 0) end)
  end)
end)
