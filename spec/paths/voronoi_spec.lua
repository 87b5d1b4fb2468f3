local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local made = require "spec.polygons.made"
local property = require "spec.support.property"
local tiling = require "spec.support.oracle.tiling"

local function distance(p, q)
  return math.sqrt((p[1] - q[1]) ^ 2 + (p[2] - q[2]) ^ 2)
end

local function is_on_outline(p, polygon, tolerance)
  for _, loop in ipairs(tiling.loops_of { polygon }) do
    for i, a in ipairs(loop) do
      local b = loop[i % #loop + 1]
      local dx, dy = b[1] - a[1], b[2] - a[2]
      local t = math.max(0, math.min(1, ((p[1] - a[1]) * dx + (p[2] - a[2]) * dy) / (dx * dx + dy * dy)))
      if distance(p, { a[1] + t * dx, a[2] + t * dy }) <= tolerance then return true end
    end
  end
  return false
end

-- No vertex of a cell is nearer to another point, and the cells' edges cancel exactly but on the area's outline.
local function expect_cells(flat, area)
  local sites, cells, polygons = tiling.points_of(flat), geom2d.voronoi(flat, area), {}
  local clean, total, tolerance = area:offset(0), 0, 1e-9
  assert.equal(#sites, #cells)
  for i, cell in ipairs(cells) do
    polygons[#polygons + 1] = cell or nil
    total = total + (cell and cell:area() or 0)
    for _, loop in ipairs(tiling.loops_of { cell or nil }) do
      for _, p in ipairs(loop) do
        for _, other in ipairs(sites) do
          assert(distance(p, other) >= distance(p, sites[i]) - tolerance, "a vertex is nearer to another point")
        end
      end
    end
  end
  assert.near(clean:area(), total, tolerance)
  for _, p in ipairs(tiling.loose_ends(tiling.loops_of(polygons))) do
    assert(is_on_outline(p, clean, tolerance), "a crack ends at " .. tiling.name_of(p))
  end
  assert.equal(#clean:rings(), #geom2d.union(polygons):rings())
  return cells
end

local function circle_of(count, middle)
  return made.ring(count, function(i)
    return middle + 3 * math.cos(2 * math.pi * i / count), middle + 3 * math.sin(2 * math.pi * i / count)
  end)
end

-- The number of different vertices that the cells have near the middle of such a circle.
local function count_middles(flat, middle)
  local seen, count = {}, 0
  for _, loop in ipairs(tiling.loops_of(geom2d.voronoi(flat, geom2d.rect(middle - 5, middle - 5, 10, 10)))) do
    for _, p in ipairs(loop) do
      if distance(p, { middle, middle }) < 1e-3 and not seen[tiling.name_of(p)] then
        seen[tiling.name_of(p)], count = true, count + 1
      end
    end
  end
  return count
end

local SQUARE = geom2d.rect(0, 0, 10, 10)

local AREAS = {
  function() return SQUARE:clone() end,
  function() return geom2d.circle(5, 5, 5) end,
  function() return geom2d.polygon { 5, 0, 10, 5, 5, 10, 0, 5 } end,
  function() return geom2d.polygon { 0, 0, 10, 0, 10, 10 } end,
  function()
    return geom2d.polygon({ 0, 0, 10, 0, 10, 10, 5, 7, 0, 10 }, { 2, 2, 4, 3, 3, 4 }, { 6, 2, 8, 2, 7, 5 })
  end,
  function() return geom2d.polygon { 0, 0, 2, 0, 2, 8, 8, 8, 8, 0, 10, 0, 10, 10, 0, 10 } end,
}

local SITES = {
  ["points inside and outside"] = function(random)
    return made.ring(random:int(1, 20), function() return random:float(-3, 13), random:float(-3, 13) end)
  end,
  ["some points of a grid"] = function(random)
    return made.ring(random:int(1, 20), function() return random:int(-1, 11), random:int(-1, 11) end)
  end,
  ["a grid"] = function()
    return made.ring(25, function(i) return i % 5 * 2 + 1, math.floor((i - 1) / 5) * 2 + 1 end)
  end,
  ["a grid that is all but even"] = function(random)
    local noise = 2 ^ -random:int(38, 52)
    return made.ring(25, function(i)
      return i % 5 * 2 + random:float(0, noise), math.floor(i / 5) * 2 + random:float(0, noise)
    end)
  end,
  ["a circle"] = function(random)
    local count, middle, radius = random:int(3, 90), random:pick { 0, 5, 5 }, random:int(1, 6)
    return made.ring(count, function(i)
      return middle + radius * math.cos(2 * math.pi * i / count), middle + radius * math.sin(2 * math.pi * i / count)
    end)
  end,
  ["a line"] = function(random)
    local dx, dy = random:int(-3, 3) * 0.1, random:int(-3, 3) * 0.1
    return made.ring(random:int(2, 12), function(i) return 5 + i * dx, 5 + i * dy end)
  end,
  ["points that are a few roundings apart"] = function(random)
    local step, dx, dy = 2 ^ -random:int(42, 50), random:int(-3, 3), random:int(1, 3)
    return made.ring(12, function(i)
      if i % 4 == 0 then return random:int(0, 10), random:int(0, 10) end
      return 5 + i * dx * step, 5 + i * dy * step
    end)
  end,
}

describe("voronoi", function()
  it("gives each point its share of an area", function()
    local cells = geom2d.voronoi({ { x = 1, y = 5 }, { x = 5, y = 5 } }, SQUARE)
    assert.same({ 0, 0, 3, 0, 3, 10, 0, 10 }, cells[1]:vertices())
    assert.same({ 3, 0, 10, 0, 10, 10, 3, 10 }, cells[2]:vertices())
    assert.equal(100, geom2d.voronoi({ -1e30, 7 }, SQUARE)[1]:area())
  end)

  it("gives false for a repeat, and for a point that has no share", function()
    local cells = expect_cells({ 1, 5, 5, 5, 1, 5, 16, 5, 1e300, 0, 5, 5 }, SQUARE)
    assert.same({ false, false, false, false }, { cells[3], cells[4], cells[5], cells[6] })
    assert.same({ false, false }, geom2d.voronoi({ 0, 0, 1, 1 }, geom2d.rect(0, 0, 4, 0)))
    assert.same({}, geom2d.voronoi({}, SQUARE))
  end)

  it("gives one polygon for a cell that the area parts, or has a hole in", function()
    assert.equal(2, #expect_cells({ 5, 1, 5, 9 }, AREAS[6]())[1]:parts())
    assert.equal(2, #expect_cells({ 3, 3, 7, 3 }, AREAS[5]())[1]:rings())
  end)

  it("has one vertex where the cells of a turned grid meet", function()
    local flat = made.ring(49, function(i)
      local x, y = 100 * (i % 7) - 300, 100 * math.floor((i - 1) / 7) - 300
      return 50 + x * 0.6 - y * 0.8 + x * 1e-3, 50 + x * 0.8 + y * 0.6 + y * 1e-3
    end)
    local cells = geom2d.voronoi(flat, geom2d.rect(-900, -900, 1800, 1800))
    for _, i in ipairs { 16, 17, 18, 23, 24, 25, 30, 31, 32 } do
      assert.equal(8, #cells[i]:vertices())
    end
  end)

  it("has one vertex where the cells of a circle of points meet #CLUSTER_STEP", function()
    assert.equal(1, count_middles(circle_of(24, 0), 0))
    assert.equal(1, count_middles(circle_of(2000, 0), 0))
    assert.equal(1, count_middles(circle_of(100, 1e4), 1e4))
  end)

  it("has one vertex for corners that are all but the same #SAME_CENTRE", function()
    local flat = circle_of(6, 0)
    flat[1] = flat[1] + 2e-13
    assert.equal(1, count_middles(flat, 0))
  end)

  it("keeps the vertices apart for points that are off a circle by more than rounding", function()
    local flat = circle_of(24, 0)
    flat[1] = flat[1] + 1e-8
    assert.is_true(count_middles(flat, 0) > 1)
    expect_cells(flat, geom2d.rect(-5, -5, 10, 10))
  end)

  for name, sites in pairs(SITES) do
    it("tiles any area without cracks, for " .. name, function()
      property.holds(#name, 24, {}, function(random, index)
        local flat, scale, shift = sites(random), random:pick { 1, 0.1, 1 / 3 }, random:pick { 0, 0, 100.1 }
        for i = 1, #flat do
          flat[i] = flat[i] * scale + shift
        end
        expect_cells(flat, AREAS[index % #AREAS + 1]():scale(scale, 0, 0):translate(shift, shift))
        return true
      end)
    end)
  end

  it("leaves no crack where a hole's tip is within a rounding of a cell's edge #SNAP_SHARE", function()
    for k = -5, 5 do
      local x, y, dx, dy = 6, 4 + 26 / 15, 1.1, k / 10
      local area = geom2d.polygon({ 0, 0, 10, 1, 11, 10, 1, 11 }, { x, y, x + 2, y - 1, x + 2, y + 1 })
      expect_cells({ x - dx, y - dy, x + dx, y + dy }, area)
    end
  end)

  it("leaves no crack where rounding tangles the tips of thin cells", function()
    for _, count in ipairs { 100, 140 } do
      local flat = circle_of(count, 1e4)
      flat[1] = flat[1] - 2e-10 -- so that they do not all meet at one vertex
      local square = geom2d.rect(1e4 - 5, 1e4 - 5, 10, 10)
      assert.is_nil(square:xor(geom2d.union(geom2d.voronoi(flat, square))))
    end
  end)

  it("tiles an area of many vertices with many thin cells", function()
    local flat = made.ring(600, function(i) return 5 + math.cos(i * math.pi / 300), 5 + math.sin(i * math.pi / 300) end)
    flat[1] = flat[1] - 1e-12 -- so that their tips tangle, and all are noded
    local area = geom2d.polygon(made.ring(500, function(i)
      local reach = 4 + math.sin(i) / 10
      return 5 + reach * math.cos(i * math.pi / 250), 5 + reach * math.sin(i * math.pi / 250)
    end))
    local cells, total = geom2d.voronoi(flat, area), 0
    for i, cell in ipairs(cells) do
      assert(cell:contains(geom2d.point(flat[2 * i - 1], flat[2 * i])))
      total = total + cell:area()
    end
    assert.near(area:area(), total, 1e-9)
    assert.equal(1, #geom2d.union(cells):rings())
  end)

  it("is the same at any scale", function()
    local flat = { 1, 1, 7, 2, 4, 9, 5, 4, 12, 8 }
    for _, scale in ipairs { 2 ^ -900, 2 ^ 900 } do
      local scaled = made.ring(5, function(i) return flat[2 * i - 1] * scale, flat[2 * i] * scale end)
      for i, cell in ipairs(geom2d.voronoi(scaled, SQUARE:clone():scale(scale, 0, 0))) do
        assert.near(geom2d.voronoi(flat, SQUARE)[i]:area(), cell:scale(1 / scale, 0, 0):area(), 1e-9)
      end
    end
  end)

  it("refuses what is no vertex list or no solid, and cells beyond the doubles", function()
    expect.bad_argument(1, "vertex list expected", geom2d.voronoi, SQUARE, SQUARE)
    expect.bad_argument(2, "shape expected", geom2d.voronoi, { 0, 0 })
    expect.bad_argument(2, "circle, capsule, rect or", geom2d.voronoi, { 0, 0 }, geom2d.segment(0, 0, 1, 1))
    expect.bad_argument(1, "result is too large", geom2d.voronoi, { 1e308, 0 }, SQUARE)
    expect.bad_argument(2, "result is too large", geom2d.voronoi, { 0, 0 }, geom2d.rect(0, 0, 1e308, 1))
  end)
end)
