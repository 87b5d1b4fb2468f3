-- Each way round the plane sweep must give the bits that the sweep gives. The other specs of this
-- folder judge those by exact arithmetic.
local geom2d = require("geom2d")
local made = require("spec.polygons.made")
local overlay = require("spec.support.oracle.overlay")
local property = require("spec.support.property")

local polygon = geom2d.polygon

-- The same region, with a vast ring round it that is drawn twice. So many of its edges are in
-- contact that every fast path declines.
local function swept(rings)
  local vertices = 0
  for _, ring in ipairs(rings) do
    vertices = vertices + #ring / 2
  end
  local count = 3 + math.floor(vertices / 8)
  local vast = made.ring(count, function(i)
    return 1e4 * math.cos(2 * math.pi * i / count), 1e4 * math.sin(2 * math.pi * i / count)
  end)
  rings[#rings + 1], rings[#rings + 2] = vast, vast
  return polygon(rings)
end

local function agree(a, b)
  local outcome = "empty"
  for _, name in ipairs(made.OPERATIONS) do
    local result, wanted = geom2d[name](a, b), geom2d[name](swept(a:rings()), swept(b:rings()))
    if result ~= wanted or result and result:is_simple() ~= wanted:is_simple() then
      error(("%s of %s and %s gave %s"):format(name, tostring(a), tostring(b), tostring(result)))
    end
    outcome = name == "intersection" and result and "some" or outcome
  end
  return outcome
end

local function either_way(random, ring)
  local count = #ring / 2
  return random:int(0, 1) == 0 and ring or made.ring(count, function(i)
    return ring[2 * (count - i) + 1], ring[2 * (count - i) + 2]
  end)
end

local function star(random, x, y, radius, count)
  return either_way(random, made.ring(count, function(i)
    local angle, reach = 2 * math.pi * i / count, radius * (1 - random:float() * math.min(0.7, 30 / count))
    return x + reach * math.cos(angle), y + reach * math.sin(angle)
  end))
end

local function convex(random)
  return either_way(random, made.ngon(random, random:float(0, 9), random:float(0, 9), random:float(1, 9),
    random:int(3, random:pick({ 6, 34 }))))
end

-- It may cross itself, double back, and have vertices in the middle of its edges.
local function staircase(random)
  local side, ring = random:pick({ 4, 30 }), {}
  local x, y = random:int(0, side), random:int(0, side)
  for _ = 1, random:int(2, 12) do
    ring[#ring + 1], ring[#ring + 2] = x, y
    x, y = random:pick({ x, random:int(0, side) }), random:int(0, side)
    y = x == ring[#ring - 1] and y or ring[#ring]
  end
  ring[#ring + 1], ring[#ring + 2], ring[#ring + 3], ring[#ring + 4] = x, y, x, ring[2]
  return ring
end

local KINDS = {
  ["convex rings"] = function(random) return polygon(convex(random)) end,
  ["convex rings on a coarse grid"] = function(random)
    local points = made.ring(random:int(3, 7), function() return random:int(0, 4), random:int(0, 4) end)
    return geom2d.hull(points) or polygon({ 0, 0, 4, 1, 1, 4 })
  end,
  ["rings along the axes"] = function(random) return polygon(staircase(random)) end,
  ["stars"] = function(random)
    return polygon(star(random, random:float(0, 9), random:float(0, 9), random:float(1, 9), random:int(4, 90)))
  end,
  ["scribbles"] = function(random)
    return polygon(made.ring(random:int(3, 9), function() return random:float(0, 9), random:float(0, 9) end))
  end,
  ["several rings"] = function(random)
    local rings = polygon(convex(random), convex(random), star(random, 5, 5, 20, 9))
    return random:int(0, 1) == 0 and rings or geom2d.union({ rings })
  end,
  ["rings with a vertex all but in the middle of each edge"] = function(random)
    local ring = convex(random)
    return polygon(made.ring(#ring, function(i)
      local at, after = i - (i + 1) % 2, i % 2 == 0 and i % #ring + 1 or i
      return (ring[at] + ring[after]) / 2, (ring[at + 1] + ring[after + 1]) / 2
    end))
  end,
}

-- A thin triangle whose tip is within a few roundings of the middle of a ring's first edge.
local function needle(random, ring)
  local share = random:float(0.2, 0.8)
  local x, y = ring[1] + share * (ring[3] - ring[1]), ring[2] + share * (ring[4] - ring[2])
  local dx, dy = random:float(-20, 20), random:float(-20, 20)
  return { x, y, x + dx, y + dy, x + dx + random:float(-9, 9), y + dy + random:float(-9, 9) }
end

describe("a boolean gives the bits of a plane sweep", function()
  for kind, make in pairs(KINDS) do
    it("on " .. kind, function()
      property.holds(1290, 200, { "some" }, function(random) return agree(make(random), make(random)) end)
    end)
  end

  it("where a convex ring all but touches another #CONVEX_CLEARANCE", function()
    property.holds(1291, 300, { "some" }, function(random)
      local ring = convex(random)
      return agree(polygon(ring), polygon(needle(random, ring)))
    end)
  end)

  it("where any ring all but touches another #PLAIN_CLEARANCE", function()
    property.holds(1292, 300, { "some" }, function(random)
      local ring = star(random, 0, 0, 9, 8)
      return agree(polygon(ring), polygon(needle(random, ring)))
    end)
  end)

  it("where three edges all but meet in a point #SHARES_APART", function()
    property.holds(1293, 200, { "some" }, function(random)
      local function wedge()
        local x, y = random:float(-9, 9), random:float(-9, 9)
        return { 3 + x, 2 + y, 3 - x, 2 - y, random:float(-9, 9), random:float(-9, 9) }
      end
      return agree(polygon(wedge(), wedge()), polygon(wedge()))
    end)
  end)

  it("on a large polygon, however it was made, and a small one", function()
    property.holds(1294, 40, { "some", "empty" }, function(random, index)
      local rings = { star(random, 0, 0, 100, 400), star(random, 10, 0, index % 5 == 0 and 90 or 40, 150) }
      local large = index % 2 == 0 and polygon(rings) or geom2d.union({ polygon(rings) })
      local function small()
        local ring, at = random:pick(rings), 2 * random:int(1, 150)
        local x, y = ring[at - 1] + random:float(-9, 9), ring[at] + random:float(-9, 9)
        return polygon(star(random, x, y, random:pick({ 2, 30 }), random:int(3, 9)))
      end
      agree(large, small())
      agree(large:translate(0, 0), small())
      return agree(small(), large)
    end)
  end)

  it("on two large polygons that overlap a little, or not at all", function()
    property.holds(1297, 30, { "some", "empty" }, function(random)
      local x, y = random:float(-250, 250), random:float(-250, 250)
      return agree(polygon(star(random, 0, 0, 100, 200)), polygon(star(random, x, y, 100, random:int(150, 250))))
    end)
  end)

  it("on a large border that has spikes, repeats and loops", function()
    property.holds(1298, 40, { "some" }, function(random)
      local ring = star(random, 0, 0, 400, 600)
      for i, x in ipairs(ring) do
        ring[i] = math.floor(x)
      end
      for _ = 1, random:int(1, 6) do
        local at, by = 2 * random:int(1, 590), 2 * random:int(1, 4)
        ring[at - 1], ring[at] = ring[at + by - 1], ring[at + by]
      end
      local at = 2 * random:int(1, 600)
      local x, y = ring[at - 1], ring[at]
      return agree(polygon(ring), polygon({ x, y, x + random:int(9, 30), y + 9, x - 20, y + random:int(-30, 30) }))
    end)
  end)

  it("on a large level of tiles that touch at corners, as it is carved", function()
    property.holds(1299, 4, { "done" }, function(random)
      local level = geom2d.union(made.tiles(random, 24, 0.7))
      for i = 1, 20 do
        local x, y = random:int(0, 23), random:int(0, 23)
        local tool = polygon(i % 2 == 0 and { x, y, x + 2, y, x + 2, y + 1, x, y + 1 } or star(random, x, y, 2, 5))
        agree(level, tool)
        level = level[random:pick({ "union", "difference" })](level, tool)
      end
      return "done"
    end)
  end)

  it("on a window that a spiral passes through many times", function()
    local spiral = polygon(made.ring(400, function(i)
      local turn = math.min(i, 401 - i)
      local reach = 10 + turn + (i > 200 and 3 or 0)
      return reach * math.cos(turn), reach * math.sin(turn)
    end))
    assert.equal("some", agree(spiral, polygon({ 0, 0, 200, 1, 200, 9, 0, 9 })))
  end)
end)

describe("the union of a heap", function()
  local HEAPS = {
    stars = function(random) return star(random, random:float(0, 9), random:float(0, 9), 9, 12) end,
    ["triangles on a grid"] = function(random)
      return made.ring(3, function() return random:int(0, 12), random:int(0, 12) end)
    end,
    ["bars through nearly one point"] = function(random)
      return polygon({ -99, 0, 99, 0, 99, 1, -99, 1 }):rotate(random:float(0, 7)):vertices()
    end,
    ["wedges with edges through one point"] = function(random)
      local x, y = random:int(-30, 30), random:int(1, 30)
      return { x, y, -2 * x, -2 * y, x + random:int(1, 2), y }
    end,
  }
  for heap, make in pairs(HEAPS) do
    it("of " .. heap .. " has the bits of one sweep over them all", function()
      property.holds(1295, 4, { "done" }, function(random)
        local solids, rings = {}, {}
        for i = 1, 150 do
          solids[i] = polygon(make(random))
          rings[#rings + 1] = made.rings(geom2d.union({ solids[i] }))[1]
        end
        local union = geom2d.union(solids)
        assert.is_true(union == geom2d.fill(rings))
        overlay.check_form(union)
        return "done"
      end)
    end)
  end

  it("keeps the exact crossings of solids that cross themselves", function()
    property.holds(1296, 30, { "done" }, function(random)
      local solids = {}
      for i = 1, 3 do
        solids[i] = polygon(made.ring(7, function() return random:int(0, 6), random:int(0, 6) end))
      end
      local wanted = made.rings(geom2d.union(solids))
      for i = 4, 100 do
        solids[i] = polygon(star(random, 99 + random:float(), 0, 9, 9))
      end
      local rings = geom2d.union(solids):rings()
      for i, ring in ipairs(wanted) do
        assert.same(ring, rings[i])
      end
      assert.is_true(rings[#wanted + 1][1] > 80)
      return "done"
    end)
  end)

  it("hides a lattice whose own union is far larger than its bars", function()
    local solids = { geom2d.rect(-1, -1, 1500, 1500) }
    for i = 1, 700 do
      solids[2 * i], solids[2 * i + 1] = geom2d.rect(2 * i, 0, 1, 1403), geom2d.rect(0, 2 * i, 1403, 1)
    end
    assert.same({ { -1, -1, 1499, -1, 1499, 1499, -1, 1499 } }, geom2d.union(solids):rings())
  end)
end)
