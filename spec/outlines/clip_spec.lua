local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local oracle = require("spec.support.oracle.clip")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local segment, polyline = geom2d.segment, geom2d.polyline

-- The vertex lists that are inside, and those that are outside.
local function clipped(line, solid)
  local sides = { line:clip(solid) }
  for _, side in ipairs(sides) do
    for i, part in ipairs(side) do
      assert.equal("polyline", part.kind)
      side[i] = part:vertices()
    end
  end
  return sides
end

local function outcome(sides)
  return #sides[1] == 0 and "outside" or #sides[2] == 0 and "inside" or "cut"
end

local function judge(line, solid)
  local wanted, got = { oracle(line, solid) }, clipped(shapes.build(line), shapes.build(solid))
  local about = shapes.source({ line, solid })
  if shapes.radius(solid) > 0 then
    for side, chains in ipairs(got) do
      for i, chain in ipairs(chains) do
        for k, x in ipairs(chain) do
          local exact = wanted[side][i] and wanted[side][i][k]
          chain[k] = exact and math.abs(x - exact) <= 1e-12 * shapes.magnitude({ line, solid }) and exact or x
        end
      end
    end
  end
  assert.same(wanted, got, about)
  return outcome(got)
end

describe("clip", function()
  local town = geom2d.rect(0, 0, 4, 4)

  it("lists the parts that are inside and outside, in order along the line", function()
    assert.same({ { { 4, 1, 0, 1 } }, { { 9, 1, 4, 1 }, { 0, 1, -1, 1 } } }, clipped(segment(9, 1, -1, 1), town))
    assert.same({ { { 1, 1, 2, 2, 4, 2 }, { 4, 3, 3, 3 } }, { { 4, 2, 6, 2, 6, 3, 4, 3 } } },
      clipped(polyline({ 1, 1, 2, 2, 6, 2, 6, 3, 3, 3 }), town))
    assert.equal(geom2d.clip, segment(0, 0, 1, 1).clip)
  end)

  it("counts the boundary as inside", function()
    assert.same({ { { 0, 0, 4, 0 } }, { { -1, 0, 0, 0 }, { 4, 0, 5, 0 } } }, clipped(segment(-1, 0, 5, 0), town))
    local pill = geom2d.capsule(0, 0, 9, 0, 1)
    assert.same({ { { 0, 1, 4, 1 } }, { { -3, 1, 0, 1 } } }, clipped(segment(-3, 1, 4, 1), pill))
    assert.same({ { { 1, 0, 2, 0 } }, { { 0, 0, 1, 0 } } }, clipped(segment(0, 0, 2, 0), geom2d.rect(1, 0, 5, 0)))
  end)

  it("is not cut where it only touches", function()
    assert.same({ {}, { { -1, 1, 1, -1 } } }, clipped(segment(-1, 1, 1, -1), town))
    assert.same({ {}, { { -9, 5, 9, 5 } } }, clipped(segment(-9, 5, 9, 5), geom2d.circle(0, 0, 5)))
    assert.same({ { { 1, 1, 2, 0, 3, 1 } }, {} }, clipped(polyline({ 1, 1, 2, 0, 3, 1 }), town))
    assert.same({ {}, {} }, clipped(segment(1, 1, 1, 1), town))
  end)

  it("passes over edges of no length", function()
    local stairs = polyline({ 0, 0, 0, 1, 1, 1, 1, 2, 9, 2, 9, 3 }):transform(1, 0, 0, 0, 0, 1)
    assert.same({ { { 0, 1, 1, 1, 4, 1 } }, { { 4, 1, 9, 1 } } }, clipped(stairs, town))
    assert.same({ { { 0, 1, 1, 1, 4, 1 } }, { { 4, 1, 9, 1 } } }, clipped(stairs, geom2d.circle(0, 1, 4)))
  end)

  it("says what is wrong with its arguments", function()
    local road = segment(0, 0, 1, 1)
    expect.bad_argument(1, "segment or polyline expected, got rect", geom2d.clip, town, road)
    expect.bad_argument(1, "segment or polyline expected, got ray", geom2d.clip, geom2d.ray(0, 0, 1, 1), town)
    expect.bad_argument(2, "circle, capsule, rect or polygon expected, got segment", geom2d.clip, road, road)
    expect.failure("use intersection", geom2d.clip, town, town)
  end)

  for seed, input in ipairs(property.inputs) do
    it("agrees with exact arithmetic " .. input.name, function()
      local kinds = input.share == 1 and { "polygon", "rect", "circle", "capsule" } or { "polygon", "polygon", "rect" }
      property.holds(seed, 300 * input.share, { "cut" }, function(random, index)
        local scene = input.family(random)
        local line = families.shape(random, scene, random:pick({ "segment", "polyline" }))
        return judge(line, families.shape(random, scene, kinds[index % #kinds + 1]))
      end)
    end)

    it("keeps each vertex on its side of a round solid " .. input.name, function()
      property.holds(seed, 100, { "cut" }, function(random)
        local scene = input.family(random)
        local line = shapes.build(families.shape(random, scene, "polyline"))
        local solid = shapes.build(families.shape(random, scene, random:pick({ "circle", "capsule" })))
        local sides = clipped(line, solid)
        assert(#sides[1] == 0 or solid:intersects(line))
        assert(#sides[2] == 0 or not solid:contains(line))
        assert(math.abs(#sides[1] - #sides[2]) <= 1)
        return outcome(sides)
      end)
    end)
  end

  it("agrees with exact arithmetic on a long walk, by a convex solid that runs either way", function()
    local ring = { 2, 0, 4, 0, 6, 0, 8, 3, 6, 7, 0, 5 }
    local solids = { geom2d.rect(0, 0, 8, 7), geom2d.polygon(ring), geom2d.polygon({ 0, 5, 6, 7, 8, 3, 6, 0, 2, 0 }) }
    property.holds(1, 9, { "cut" }, function(random, index)
      local walk, x, y = {}, 4, 4
      for i = 1, 300, 2 do
        local step = random:float() < 0.1 and 2 or 1 / 4
        x, y = x + random:int(-2, 2) * step, y + random:int(-2, 2) * step
        walk[i], walk[i + 1] = x, y
      end
      return judge({ "polyline", walk }, shapes.describe(solids[index % #solids + 1]))
    end)
  end)

  it("gives the same on a large solid however often that has been searched", function()
    property.holds(1, 2, { "cut" }, function(random)
      local cells, walk, x, y = {}, {}, 4, 4
      for i = 1, 64 do
        cells[i] = random:float() < 0.6
      end
      for i = 1, 120, 2 do
        x, y = x + random:int(-2, 2) / 4, y + random:int(-2, 2) / 4
        walk[i], walk[i + 1] = x, y
      end
      local solid = geom2d.tiles(cells, 8, 1, 1)
      local wanted = { oracle({ "polyline", walk }, shapes.describe(solid)) }
      for _ = 1, 6 do
        assert.same(wanted, clipped(polyline(walk), solid))
      end
      return outcome(wanted)
    end)
  end)
end)
