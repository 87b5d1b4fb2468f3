-- What area, centroid and contains take from the arrangement.
local geom2d = require("geom2d")
local figure = require("spec.support.oracle.figure")
local made = require("spec.polygons.made")
local outlines = require("spec.support.oracle.outlines")
local polygons = require("spec.support.oracle.polygons")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

describe("a polygon that crosses itself has an accurate area and centroid", function()
  -- Vertices on y = x, and two that are off it by a hair: doubles allow that only near the origin.
  for _, thickness in ipairs({ 1e-10, 1e-25, 1e-60, 1e-250 }) do
    it(("when it is %g of its length thick"):format(thickness), function()
      property.holds(1290, 3, { "done" }, function(random)
        local shape = { "polygon", made.ring(6, function(i)
          local t = random:float(-1, 1)
          if i % 3 == 0 then
            return t * thickness, random:float(-1, 1) * thickness
          end
          return t, t
        end) }
        local area, centroid = polygons.measure(figure.of(shape))
        local sliver = shapes.build(shape)
        local x, y = sliver:centroid()
        assert.near(area:round(), sliver:area(), 1e-12 * area:round())
        assert.near(centroid.x:round(), x, 1e-12)
        assert.near(centroid.y:round(), y, 1e-12)
        return "done"
      end)
    end)
  end

  it("over thousands of faces", function()
    local rings = {}
    for i = 1, 40 do
      rings[2 * i - 1] = { 2 * i, 0, 2 * i + 1, 0, 2 * i + 1, 83, 2 * i, 83 }
      rings[2 * i] = { 0, 2 * i, 83, 2 * i, 83, 2 * i + 1, 0, 2 * i + 1 }
    end
    local plaid = geom2d.polygon(rings):rotate(0.5, 41.5, 41.5)
    assert.near(80 * 83 - 2 * 40 * 40, plaid:area(), 1e-9)
    assert.near(41.5, plaid:centroid(), 1e-11)
  end)
end)

describe("among many rings", function()
  -- A frame with a row of triangular holes, and further rings.
  local function perforated(...)
    local rings = { { 0, 0, 200, 0, 200, 9, 0, 9 }, ... }
    for i = 1, 60 do
      rings[#rings + 1] = { 3 * i, 1, 3 * i + 1, 1, 3 * i, 2 }
    end
    return geom2d.polygon(rings)
  end

  it("area leaves out every hole", function()
    assert.equal(1800 - 30, perforated():area())
  end)

  it("contains sees area, retraced edges and lone points", function()
    local a = perforated()
    assert.is_true(a:contains(a))
    assert.is_true(a:contains(perforated({ 5, 5, 6, 5, 5, 6 })))
    assert.is_false(perforated({ 5, 5, 6, 5, 5, 6 }):contains(a))
    assert.is_false(a:contains(geom2d.rect(0, 0, 200, 9)))
    assert.is_true(a:contains(geom2d.rect(0, 0, 200, 1)))
    assert.is_true(a:contains(perforated({ 3, 1, 4, 1, 3, 1 }, { 3, 2, 3, 2, 3, 2 })))
    assert.is_false(a:contains(perforated({ 3, 1, 3.5, 1.5, 3, 1 })))
    assert.is_true(perforated({ 3, 1, 3.5, 1.5, 3, 1 }):contains(perforated({ 3, 1, 3.25, 1.25, 3, 1 })))
    assert.is_false(a:contains(perforated({ 3.25, 1.25, 3.25, 1.25, 3.25, 1.25 })))
  end)

  it("contains agrees with what it says of the same shapes without them", function()
    property.holds(1291, 200, { "true", "false" }, function(random)
      local function point() return random:int(1, 4), random:int(4, 7) end
      local outer, inner = made.ring(random:int(3, 6), point), made.ring(3, point)
      local frame = { 0, 0, 200, 0, 200, 9, 0, 9 }
      local wanted = geom2d.polygon(frame, outer):contains(geom2d.polygon(frame, outer, inner))
      assert.equal(wanted, perforated(outer):contains(perforated(outer, inner)))
      return tostring(wanted)
    end)
  end)

  it("a point is located alike from every side", function()
    property.holds(1292, 10, { "true", "false" }, function(random)
      local ring = made.ring(40, function() return random:int(0, 8), random:int(0, 8) end)
      local scribble, edges, inside = geom2d.polygon(ring), outlines.edges({ ring }), nil
      for _ = 1, 30 do
        local x, y = random:int(0, 32) / 4, random:int(0, 32) / 4
        inside = outlines.winding(edges, x, y) % 2 == 1 or outlines.is_within(edges, x, y, 0)
        assert.equal(inside, scribble:contains(x, y))
      end
      return tostring(inside)
    end)
  end)
end)
