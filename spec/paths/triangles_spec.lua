local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local property = require "spec.support.property"
local tiling = require "spec.support.oracle.tiling"

local turn, in_circle, expect_tiling = tiling.turn, tiling.in_circle, tiling.expect_tiling
local points_of, loops_of, name_of = tiling.points_of, tiling.loops_of, tiling.name_of

local function expect_delaunay(clean, vertices, indices)
  if not clean then
    assert.is_nil(vertices)
    return "nothing"
  end
  local points, triangles, apexes = points_of(vertices), {}, {}
  for k = 1, #indices, 3 do
    local triangle = { points[indices[k]], points[indices[k + 1]], points[indices[k + 2]] }
    assert(turn(triangle[1], triangle[2], triangle[3]) == 1, "a triangle is flat or reversed")
    for i = 0, 2 do
      local from, to = indices[k + i], indices[k + (i + 1) % 3]
      local opposite = apexes[to * #points + from]
      assert(not (opposite and in_circle(triangle[1], triangle[2], triangle[3], opposite)), "not Delaunay")
      apexes[from * #points + to] = triangle[(i + 2) % 3 + 1]
    end
    triangles[#triangles + 1] = triangle
  end
  expect_tiling(triangles, clean)
  return "triangles"
end

local function expect_triangles(solid)
  return expect_delaunay(solid:offset(0), solid:triangulate())
end

local function reflex_corners(polygon)
  local count = 0
  for _, loop in ipairs(loops_of { polygon }) do
    for i, p in ipairs(loop) do
      count = count + (turn(p, loop[i % #loop + 1], loop[(i + 1) % #loop + 1]) < 0 and 1 or 0)
    end
  end
  return count
end

local function expect_pieces(solid)
  local pieces, clean = solid:decompose(), solid:offset(0)
  if not clean then
    assert.is_nil(pieces)
    return "nothing"
  end
  for _, piece in ipairs(pieces) do
    assert(piece:is_convex() and reflex_corners(piece) == 0, "a piece is not convex")
  end
  expect_tiling(loops_of(pieces), clean)
  assert(#pieces <= 2 * reflex_corners(clean) + #clean:parts(), "too many pieces")
  return "pieces"
end

local function scribble(random, scene)
  local rings = {}
  for k = 1, random:pick { 1, 1, 2 } do
    rings[k] = {}
    for i = 1, random:int(3, 6) do
      rings[k][2 * i - 1], rings[k][2 * i] = scene.point()
    end
  end
  return geom2d.polygon(rings)
end

-- Whole-numbered vertices in order round the origin, at very different distances.
local function star(random, count)
  local ring, depth = {}, random:float()
  for i = 1, count do
    local angle, reach = (i + random:float(0, 0.9)) * 2 * math.pi / count, 400 * (1 - depth * random:float())
    ring[2 * i - 1], ring[2 * i] = math.floor(reach * math.cos(angle)), math.floor(reach * math.sin(angle))
  end
  return ring
end

-- Long slits with specks close beside them, so that few of the edges are Delaunay.
local function slits(random)
  local rings = { { -1, -1, 201, -1, 201, 40, -1, 40 } }
  for y = 0, 30, 10 do
    rings[#rings + 1] = { random:int(0, 20), y, random:int(180, 200), y, 100, y + 1 }
    for x = 0, 190, 10 do
      local px, py = x + random:int(0, 4), y + random:int(2, 6)
      rings[#rings + 1] = random:int(0, 2) > 0 and { px, py, px + random:int(1, 5), py + 1, px, py + 3 } or nil
    end
  end
  return geom2d.polygon(rings)
end

local function random_tiles(random)
  local cells = {}
  for i = 1, 81 do
    cells[i] = i == 1 or random:float() < 0.6
  end
  return geom2d.tiles(cells, 9, 1, 1)
end

-- The longest outline of a random maze of tiles, a little shaken. It is full of hooks and narrows.
local function rough_ring(random, side)
  local cells, longest = {}, {}
  for i = 1, side * side do
    cells[i] = i == 1 or random:float() < 0.62
  end
  for _, ring in ipairs(geom2d.tiles(cells, side, 16, 16):offset(-2, { join = "miter" }):rings()) do
    longest = #ring > #longest and ring or longest
  end
  for i = 1, #longest do
    longest[i] = longest[i] + random:int(-1, 1)
  end
  return geom2d.polygon(longest)
end

local FRAME = { 0, 0, 8, 0, 8, 8, 0, 8 }

describe("triangulate", function()
  it("gives a polygon's own vertices, and three of their numbers for each triangle", function()
    local vertices, indices = geom2d.triangulate(geom2d.polygon { 0, 0, 0, 3, 4, 0 })
    assert.same({ 0, 0, 0, 3, 4, 0 }, vertices)
    assert.matches("321", table.concat(indices):rep(2))
    vertices, indices = geom2d.polygon({ 0, 0, 4, 0, 8, 0, 8, 8, 0, 8 }, { 2, 2, 6, 2, 4, 6 }):triangulate()
    assert.same({ 0, 0, 4, 0, 8, 0, 8, 8, 0, 8, 2, 2, 6, 2, 4, 6 }, vertices)
    assert.equal(3 * 8, #indices)
  end)

  it("adds a vertex only where edges cross", function()
    local vertices, indices = geom2d.polygon({ 0, 0, 4, 4, 4, 0, 0, 4 }):triangulate()
    local names = {}
    for _, p in ipairs(points_of(vertices)) do
      names[name_of(p)] = true
    end
    assert.same({ ["0 0"] = true, ["4 4"] = true, ["4 0"] = true, ["0 4"] = true, ["2 2"] = true }, names)
    assert.equal(6, #indices)
  end)

  for name, solid in pairs {
    ["a rect"] = geom2d.rect(1, 2, 3, 4),
    ["a circle"] = geom2d.circle(1, 2, 3),
    ["a hole that touches the middle of an edge"] = geom2d.polygon(FRAME, { 4, 0, 6, 4, 2, 4 }),
    ["a hole that touches a corner"] = geom2d.polygon(FRAME, { 0, 0, 6, 4, 4, 6 }),
    ["holes that touch each other"] = geom2d.polygon(FRAME, { 4, 4, 1, 1, 1, 3 }, { 4, 4, 7, 7, 7, 5 }),
    ["a hole that shares an edge"] = geom2d.polygon(FRAME, { 0, 0, 8, 0, 4, 4 }),
    ["a hole that has collapsed"] = geom2d.polygon(FRAME, { 3, 4, 3, 4, 3, 4 }),
    ["an island in a hole"] = geom2d.polygon(FRAME, { 1, 1, 7, 1, 7, 7, 1, 7 }, { 3, 3, 5, 3, 4, 5 }),
    ["a spike"] = geom2d.polygon { 0, 0, 8, 0, 12, -4, 8, 0, 8, 8 },
    ["a ring that goes round twice"] = geom2d.polygon { 0, 9, 6, -8, -9, 3, 9, 3, -6, -8 },
    ["the whole range of doubles"] = geom2d.polygon({ -1.7e308, -1.7e308, 1.7e308, -1.7e308, 0, 1.7e308 },
      { 0, 0, 5e-324, 0, 0, 5e-324 }),
  } do
    it("covers " .. name, function()
      assert.equal("triangles", expect_triangles(solid))
      assert.equal("pieces", expect_pieces(solid))
    end)
  end

  it("gives nil for a solid with no area", function()
    for _, solid in ipairs {
      geom2d.rect(0, 0, 0, 5), geom2d.circle(1, 1, 0), geom2d.polygon { 0, 0, 1, 1, 2, 2 },
      geom2d.polygon(FRAME, FRAME),
    } do
      assert.same({}, { solid:triangulate() })
      assert.same({}, { solid:decompose() })
    end
  end)

  it("refuses what is no solid, or reaches beyond the doubles", function()
    for _, call in ipairs { geom2d.triangulate, geom2d.decompose } do
      expect.bad_argument(1, "shape expected, got table", call, FRAME)
      expect.bad_argument(1, "circle, capsule, rect or polygon expected, got polyline", call, geom2d.polyline(FRAME))
      expect.bad_argument(1, "", call, geom2d.circle(1e308, 0, 1e308))
    end
  end)

  for seed, input in ipairs(property.inputs) do
    it("is exactly Delaunay, and covers a dirty polygon exactly, " .. input.name, function()
      property.holds(seed, 10 + 100 * input.share, { "triangles" }, function(random)
        return expect_triangles(scribble(random, input.family(random)))
      end)
    end)
  end

  it("is so for stars, slits and tiles", function()
    property.holds(1, 40, { "triangles" }, function(random)
      return expect_triangles(geom2d.polygon(star(random, random:int(3, 90))))
    end)
    property.holds(2, 8, { "triangles" }, function(random)
      expect_triangles(random_tiles(random))
      return expect_triangles(slits(random))
    end)
  end)

  it("is so for rough rings, small and large", function()
    property.holds(4, 24, { "triangles" }, function(random, index)
      return expect_triangles(rough_ring(random, 5 + index % 24))
    end)
  end)

  it("is so at sizes where only a part of the in-circle test overflows", function()
    property.holds(3, 12, { "triangles" }, function(random)
      return expect_triangles(random_tiles(random):scale(10 ^ random:float(76, 79), 0, 0))
    end)
  end)

  it("is so for a crowd of vertices beside an outlier", function()
    local rings = { { 1e9, 0, 1e9, 1, 2e9, 0 } }
    for i = 1, 60 do
      rings[i + 1] = { i * 37 % 61 * 2, 0, i * 37 % 61 * 2 + 1, 0, 0, 9 }
    end
    expect_triangles(geom2d.polygon(rings))
  end)
end)

describe("delaunay", function()
  local function expect_all_joined(flat)
    local vertices, indices = geom2d.delaunay(flat)
    local outcome = expect_delaunay(geom2d.hull(flat), vertices, indices)
    if not vertices then return outcome end
    assert.same(flat, vertices)
    local is_used, is_seen = {}, {}
    for _, index in ipairs(indices) do
      is_used[index] = true
    end
    for i, p in ipairs(points_of(vertices)) do
      assert(is_used[i] == (not is_seen[name_of(p)] or nil), "the triangles use the first point at each place")
      is_seen[name_of(p)] = true
    end
    return outcome
  end

  it("joins points by their own numbers, in a flat list or a list of points", function()
    local vertices, indices = geom2d.delaunay { { x = 0, y = 0 }, { x = 0, y = 3 }, { x = 0, y = 0 }, { x = 4, y = 0 } }
    assert.same({ 0, 0, 0, 3, 0, 0, 4, 0 }, vertices)
    assert.matches("421", table.concat(indices):rep(2))
  end)

  it("gives nil for points on one line", function()
    for _, flat in ipairs { {}, { 1, 2 }, { 1, 2, 3, 4 }, { 1, 1, 1, 1, 1, 1 }, { 0, 0, 3, 1, 3, 1, 9, 3, -3, -1 } } do
      assert.same({}, { geom2d.delaunay(flat) })
    end
  end)

  it("refuses what is no vertex list", function()
    expect.bad_argument(1, "vertex list expected", geom2d.delaunay, geom2d.rect(0, 0, 1, 1))
    expect.bad_argument(1, "at index 3: odd count", geom2d.delaunay, { 0, 0, 1 })
  end)

  for seed, input in ipairs(property.inputs) do
    it("is exactly Delaunay, and covers the hull, " .. input.name, function()
      property.holds(seed, 5 + 60 * input.share, { "triangles" }, function(random)
        local scene, flat = input.family(random), {}
        for i = 1, random:int(3, 4 + 30 * input.share) do
          flat[2 * i - 1], flat[2 * i] = scene.point()
        end
        return expect_all_joined(flat)
      end)
    end)
  end

  for name, place in pairs {
    ["a grid"] = function(i) return i % 12 * 0.1, math.floor(i / 12) * 0.1 end,
    ["a circle"] = function(i) return math.cos(i * math.pi / 60), math.sin(i * math.pi / 60) end,
    ["a line and one point more"] = function(i) return i, i == 77 and 1 or 2 * i end,
    ["rows that take turns, beside an outlier"] = function(i) return i == 600 and 1e9 or i * 97 % 601, i % 2 end,
    ["a crowd and an outlier"] = function(i) return i == 1 and 1e9 or i * 37 % 61, i * 11 % 7 end,
  } do
    it("is so for " .. name, function()
      local flat = {}
      for i = 1, name:find "^rows" and 600 or 120 do
        flat[2 * i - 1], flat[2 * i] = place(i)
      end
      assert.equal("triangles", expect_all_joined(flat))
    end)
  end
end)

describe("decompose", function()
  it("leaves a convex polygon whole, without the vertices at which it goes straight on", function()
    local pieces = geom2d.decompose(geom2d.polygon { 0, 0, 4, 0, 8, 0, 8, 8, 0, 8 })
    assert.equal(1, #pieces)
    assert.equal(8, #pieces[1]:vertices())
    assert.equal(64, pieces[1]:area())
  end)

  it("cuts along the shortest diagonal that will do", function()
    local pieces = geom2d.polygon({ 0, 0, 10, 4, 20, 0, 20, 10, 10, 6, 0, 10 }):decompose()
    assert.same({ 60, 60 }, { pieces[1]:area(), pieces[2]:area(), pieces[3] })
  end)

  for seed, input in ipairs(property.inputs) do
    it("tiles a dirty polygon exactly, with two pieces at the most for a reflex corner, " .. input.name, function()
      property.holds(seed, 5 + 40 * input.share, { "pieces" }, function(random)
        return expect_pieces(scribble(random, input.family(random)))
      end)
    end)
  end

  it("does so for stars, slits and tiles", function()
    property.holds(3, 4, { "pieces" }, function(random)
      expect_pieces(geom2d.polygon(star(random, 40)))
      expect_pieces(random_tiles(random))
      return expect_pieces(slits(random))
    end)
  end)
end)

describe("decompose with options", function()
  local FOR_BOX2D = { max_vertices = 8, min_width = 0.25 }

  -- Returns the area that is left out.
  local function expect_within_limits(solid, options)
    local pieces, clean, area = solid:decompose(options) or {}, solid:offset(0), 0
    for i, loop in ipairs(loops_of(pieces)) do
      assert(#loop <= (options.max_vertices or #loop), "too many vertices")
      assert(pieces[i]:is_convex() and reflex_corners(pieces[i]) == 0, "a piece is not convex")
      assert(not tiling.is_thin(loop, options.min_width or 0), "a piece is too thin")
      assert(clean:contains(pieces[i]), "a piece sticks out")
      for k = 1, i - 1 do
        assert(not pieces[i]:intersection(pieces[k]), "two pieces overlap")
      end
      area = area + pieces[i]:area()
    end
    if clean and not options.min_width then expect_tiling(loops_of(pieces), clean) end
    return clean and clean:area() - area or 0
  end

  it("tiles with pieces of few vertices, not counting those at which one goes straight on", function()
    assert.equal(1, #geom2d.polygon({ 0, 0, 4, 0, 8, 0, 8, 8, 4, 8, 0, 8 }):decompose { max_vertices = 4 })
    assert.equal(1, #geom2d.circle(0, 0, 5):decompose { max_vertices = 1e12 })
    for most = 3, 9 do
      expect_within_limits(geom2d.circle(0, 0, 5), { max_vertices = most })
    end
    property.holds(4, 6, {}, function(random)
      return expect_within_limits(random_tiles(random), { max_vertices = random:int(3, 5) })
    end)
  end)

  it("keeps a piece that is just wide enough, and gives nil if none is", function()
    assert.equal(1, #geom2d.rect(0, 0, 100, 0.25):decompose(FOR_BOX2D))
    assert.same({}, { geom2d.rect(0, 0, 100, 0.2499):decompose(FOR_BOX2D) })
  end)

  it("leaves out a whisker, and no more", function()
    local lost = expect_within_limits(geom2d.union(geom2d.rect(0, 0, 9, 9), geom2d.rect(9, 4, 8, 0.125)), FOR_BOX2D)
    assert.near(1, lost, 1e-9)
  end)

  it("cuts elsewhere to save a sliver", function()
    local flat_roof = geom2d.polygon { 0, 0, 5, -0.1, 10, 0, 12, 9, 5, 12, -2, 9 }
    for most = 3, 5 do
      assert.near(0, expect_within_limits(flat_roof, { max_vertices = most, min_width = 0.25 }), 1e-9)
    end
  end)

  it("leaves no slits round a hole whose edges are all too short #TRIM_INSET", function()
    for _, radius in ipairs { 0.1, 0.5, 1 } do
      local plate = geom2d.rect(0, 0, 100, 100):difference(geom2d.circle(40, 45, radius))
      assert.is_true(expect_within_limits(plate, FOR_BOX2D) < 0.5) -- as slits, from 20 to 200
    end
  end)

  it("loses little of craters and of rounded tiles", function()
    property.holds(5, 3, {}, function(random)
      local ground = geom2d.rect(0, 0, 100, 100)
      for _ = 1, 4 do
        ground = ground:difference(geom2d.circle(random:float(0, 100), random:float(0, 40), random:float(2, 20)))
      end
      local narrow = ground:area() - ground:offset(-0.25):offset(0.25):area()
      assert.is_true(expect_within_limits(ground, FOR_BOX2D) < narrow + 0.5)
      local blob = random_tiles(random):offset(0.6)
      assert.is_true(expect_within_limits(blob, FOR_BOX2D) < 0.01 * blob:area())
      return expect_within_limits(blob, { max_vertices = 3, min_width = 0.5 })
    end)
  end)

  for seed, input in ipairs(property.inputs) do
    it("keeps to its limits exactly in a dirty polygon " .. input.name, function()
      property.holds(seed, 5 + 40 * input.share, { "pieces" }, function(random)
        local solid = scribble(random, input.family(random))
        local x1, y1, x2, y2 = solid:bounds()
        local width = math.min(x2 / 2 - x1 / 2, y2 / 2 - y1 / 2) * random:float(0, 0.4)
        local options = { max_vertices = random:pick { 3, 4, 8 }, min_width = width }
        expect_within_limits(solid, options)
        return solid:decompose(options) and "pieces" or "nothing"
      end)
    end)
  end

  it("refuses options that are out of range", function()
    local square = geom2d.rect(0, 0, 1, 1)
    for _, most in ipairs { 0, 2, 3.5, -4 } do
      expect.bad_argument(2, "option 'max_vertices'", geom2d.decompose, square, { max_vertices = most })
    end
    expect.bad_argument(2, "option 'min_width'", geom2d.decompose, square, { min_width = -1 })
    expect.bad_argument(2, "unknown option 'max_points'", geom2d.decompose, square, { max_points = 8 })
  end)
end)
