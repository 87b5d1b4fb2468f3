local geom2d = require "geom2d"
local dyadic = require "spec.support.oracle.dyadic"
local expect = require "spec.support.expect"
local property = require "spec.support.property"

local add, mul = dyadic.add, dyadic.mul

local function minus(p, q)
  return { add(p[1], q[1], -1), add(p[2], q[2], -1) }
end

local function cross(u, v)
  return add(mul(u[1], v[2]), mul(u[2], v[1]), -1)
end

local function turn(a, b, c)
  return dyadic.sign(cross(minus(b, a), minus(c, a)))
end

local function in_circle(a, b, c, d)
  local from, sum = { minus(a, d), minus(b, d), minus(c, d) }, 0.0
  for i, u in ipairs(from) do
    sum = add(sum, mul(add(mul(u[1], u[1]), mul(u[2], u[2]), 1), cross(from[i % 3 + 1], from[(i + 1) % 3 + 1])), 1)
  end
  return dyadic.sign(sum) > 0
end

local function points_of(flat)
  local points = {}
  for i = 1, #flat / 2 do
    points[i] = { flat[2 * i - 1], flat[2 * i] }
  end
  return points
end

local function loops_of(polygons)
  local loops = {}
  for _, polygon in ipairs(polygons) do
    for _, ring in ipairs(polygon:rings()) do
      loops[#loops + 1] = points_of(ring)
    end
  end
  return loops
end

local function name_of(p)
  return ("%.17g %.17g"):format(p[1], p[2])
end

-- Loops that turn left tile a polygon if their edges, less the polygon's, cancel. They do if those
-- that start and end at each point cancel in each direction.
local function expect_tiling(loops, polygon)
  local spokes = {}
  local function add_spoke(at, toward, weight)
    local list = spokes[name_of(at)] or {}
    spokes[name_of(at)] = list
    for _, spoke in ipairs(list) do
      if spoke.toward == toward or turn(at, spoke.toward, toward) == 0 then
        spoke.weight = spoke.weight + weight
        return
      end
    end
    list[#list + 1] = { toward = toward, weight = weight }
  end
  for weight, some in pairs { [1] = loops, [-1] = loops_of { polygon } } do
    for _, loop in ipairs(some) do
      for i, p in ipairs(loop) do
        add_spoke(p, loop[i % #loop + 1], weight)
        add_spoke(loop[i % #loop + 1], p, -weight)
      end
    end
  end
  for name, list in pairs(spokes) do
    for _, spoke in ipairs(list) do
      assert(spoke.weight == 0, "the outlines differ at " .. name)
    end
  end
end

local function expect_triangles(solid)
  local vertices, indices = solid:triangulate()
  local clean = solid:offset(0)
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
