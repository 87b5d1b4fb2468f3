local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local outlines = require("spec.support.oracle.outlines")
local property = require("spec.support.property")

describe("hull", function()
  it("keeps the corners, turning left from the least", function()
    assert.same({ { 0, 0, 4, 0, 4, 4, 0, 4 } }, geom2d.hull({ 2, 2, 4, 4, 0, 4, 2, 0, 0, 0, 4, 0, 4, 4 }):rings())
  end)

  it("takes a list of points, or a bounded shape", function()
    local triangle = geom2d.polygon({ 0, 0, 4, 0, 0, 4 })
    assert.equal(triangle, geom2d.hull({ { 0, 4 }, { x = 4, y = 0 }, geom2d.point(1, 1), { 0, 0 } }))
    assert.equal(triangle, geom2d.hull(geom2d.polyline({ 4, 0, 1, 1, 0, 4, 0, 0 })))
    assert.equal(triangle, geom2d.hull(geom2d.polygon({ 0, 0, 1, 0, 0, 1 }, { 4, 0, 0, 4, 1, 1 })))
    assert.equal(6, geom2d.hull(geom2d.rect(1, 1, 2, 3)):area())
    assert.near(math.pi, geom2d.hull(geom2d.circle(5, 5, 1)):area(), 0.01 * math.pi)
    assert.near(math.pi + 10, geom2d.hull(geom2d.capsule(0, 0, 3, 4, 1)):area(), 0.01 * math.pi)
  end)

  it("gives nil for what has no area", function()
    for _, flat in ipairs({ {}, { 1, 2 }, { 1, 2, 1, 2, 1, 2 }, { 0, 0, 2, 2, 1, 1 }, geom2d.segment(0, 0, 1, 1) }) do
      assert.is_nil(geom2d.hull(flat))
    end
  end)

  it("refuses what is unbounded or no list", function()
    expect.bad_argument(1, "bounded shape expected, got ray", geom2d.hull, geom2d.ray(0, 0, 1, 1))
    expect.bad_argument(1, "vertex list or shape expected, got number", geom2d.hull, 5)
    expect.bad_argument(1, "at index 3: odd count of numbers", geom2d.hull, { 1, 2, 3 })
    expect.bad_argument(1, "at index 2: point expected, got rect", geom2d.hull, { { 0, 0 }, geom2d.rect(0, 0, 1, 1) })
    expect.failure("too large", geom2d.hull, geom2d.circle(1e308, 0, 1e308))
  end)

  for seed, input in ipairs(property.inputs) do
    it("is strictly convex, on the points and round them all, " .. input.name, function()
      property.holds(seed, 25, { "a polygon" }, function(random)
        local scene, points = input.family(random), {}
        for i = 1, random:pick({ 3, 5, 12, 70 }) do
          points[2 * i - 1], points[2 * i] = scene.point()
        end
        local hull, known = geom2d.hull(points), outlines.vertex_set({ points })
        local edges = outlines.edges(hull and hull:rings() or { points })
        for k, e in ipairs(edges) do
          local after = edges[k % #edges + 1]
          assert(known[outlines.vertex_name(e[1], e[2])], "a new vertex")
          assert(outlines.turn(e[1], e[2], e[3], e[4], after[3], after[4]) == (hull and 1 or 0), "a wrong turn")
          for i = 1, #points, 2 do
            assert(outlines.turn(e[1], e[2], e[3], e[4], points[i], points[i + 1]) >= 0, "a point is outside")
          end
        end
        return hull and "a polygon" or "nil"
      end)
    end)
  end
end)
