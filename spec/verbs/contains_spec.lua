local geom2d = require("geom2d")
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local point, segment, circle, rect, polygon = geom2d.point, geom2d.segment, geom2d.circle, geom2d.rect, geom2d.polygon

describe("contains", function()
  local square, hole = { 0, 0, 12, 0, 12, 12, 0, 12 }, { 4, 4, 8, 4, 8, 8, 4, 8 }
  local frame = polygon(square, hole)

  it("counts the outline as part of a shape", function()
    assert.is_true(frame:contains(segment(0, 0, 12, 0)))
    assert.is_true(frame:contains(segment(1, 4, 11, 4)))
    assert.is_true(geom2d.contains(frame, circle(2, 6, 2)))
    assert.is_true(frame:contains(frame))
  end)

  it("tells the sides of a small polygon's edge apart, for points that were rounded onto it", function()
    property.holds(9, 150, { "true", "false" }, function(random)
      local ring = {}
      for i = 1, 2 * random:int(3, 6) do
        ring[i] = random:float(-1, 1)
      end
      local t = random:float()
      local near = { "point", ring[1] + t * (ring[3] - ring[1]), ring[2] + t * (ring[4] - ring[2]) }
      return judge.contains(judge.subject({ "polygon", ring }), judge.subject(near))
    end)
  end)

  it("sees a segment cross a notch, even from vertex to vertex", function()
    local notched = polygon({ 0, 0, 9, 0, 9, 4, 6, 4, 5, 1, 4, 4, 0, 4 })
    assert.is_false(notched:contains(segment(4, 4, 6, 4)))
    assert.is_false(notched:contains(segment(0, 4, 9, 4)))
    assert.is_true(notched:contains(segment(0, 1, 9, 1)))
  end)

  it("sees that a solid covers a hole, though its outline does not", function()
    assert.is_false(frame:contains(rect(2, 2, 8, 8)))
    assert.is_false(frame:contains(polygon(hole)))
    assert.is_false(frame:contains(circle(6, 6, 4)))
    assert.is_true(frame:contains(geom2d.polyline(hole)))
    assert.is_true(frame:contains(polygon({ 2, 2, 10, 2, 10, 10, 2, 10 }, hole)))
  end)

  it("takes no notice of the slit to a keyhole", function()
    local keyhole = polygon({ 0, 0, 12, 0, 12, 12, 0, 12, 0, 6, 4, 6, 4, 8, 8, 8, 8, 4, 4, 4, 4, 6, 0, 6 })
    assert.is_true(keyhole:contains(circle(2, 6, 2)))
    assert.is_true(keyhole:contains(rect(1, 5, 2, 2)))
    assert.is_true(keyhole:contains(frame) and frame:contains(keyhole))
    assert.is_false(keyhole:contains(point(6, 6)))
  end)

  -- Both shapes are made of the same few paths, whole or with a detour, either way round and perhaps twice.
  it("is exact for outlines that share runs of edges", function()
    property.holds(10, 150, { "true", "false" }, function(random)
      local paths, size = {}, random:pick({ 3, 8 })
      for p = 1, 3 do
        paths[p] = {}
        for i = 1, random:int(3, 6) do
          paths[p][i] = { random:int(0, size), random:int(0, size) }
        end
      end
      local function ring(path)
        local list, start, step = {}, random:int(1, #path), random:pick({ 1, -1 })
        for i = 1, #path do
          local vertex = path[(start + i * step) % #path + 1]
          if random:int(1, 20) == 1 then
            vertex = random:pick(random:pick(paths))
          end
          list[2 * i - 1], list[2 * i] = vertex[1], vertex[2]
        end
        return list
      end
      local a, b = { "polygon", ring(paths[1]) }, { random:int(1, 8) == 1 and "polyline" or "polygon", ring(paths[1]) }
      if random:int(1, 2) == 1 then
        a[3] = { -1, -1, 9, -1, 9, 9, -1, 9 }
      end
      for _ = 1, random:int(0, 2) do
        local path = random:pick(paths)
        a[#a + 1] = ring(path)
        b[#b + 1] = b[1] == "polygon" and random:int(1, 3) > 1 and ring(path) or nil
      end
      return judge.contains(judge.subject(a), judge.subject(b))
    end)
  end)

  it("sees a part that only shared edges border", function()
    local frame_of_all = { -9, -9, 9, -9, 9, 9, -9, 9 }
    local lobes, round_one_lobe = { -4, -2, -4, 2, 0, 0, 4, 2, 4, -2, 0, 0 }, { 0, 0, 0, 5, 9, 5, 9, -5, 0, -5 }
    assert.is_false(polygon(lobes, round_one_lobe):contains(polygon(lobes)))
    local on_a_stalk = { 0, 0, 1, 0, 2, 0, 3, 0, 5, -1, 5, 1, 3, 0, 2, 0, 1, 0 }
    local mirrored = polygon(on_a_stalk):transform(1, 0, 0, -1, 0, 0)
    assert.is_false(polygon(on_a_stalk, frame_of_all):contains(polygon(on_a_stalk)))
    assert.is_false(polygon(on_a_stalk, frame_of_all):contains(mirrored))
  end)

  it("follows shared edges through more runs than it skips", function()
    local function saw(dent)
      local list = { 800, -9, 0, -9 }
      for x = 0, 800, 2 do
        list[#list + 1] = x
        list[#list + 1] = x % 4 + dent(x)
      end
      return polygon(list)
    end
    local whole = saw(function()
      return 0
    end)
    for _, last in ipairs({ -1, 1 }) do
      local part = saw(function(x)
        return x == 790 and last or x % 10 == 0 and -1 or 0
      end)
      assert.equal(last < 0, whole:contains(part))
    end
  end)

  it("follows the even-odd rule where an outline crosses itself", function()
    local pentagram = polygon({ 0, 10, 6, -8, -10, 3, 10, 3, -6, -8 })
    assert.is_false(pentagram:contains(point(0, 0)))
    assert.is_true(pentagram:contains(point(0, 6)))
    assert.is_true(polygon({ 0, 0, 4, 4, 4, 0, 0, 4 }):contains(segment(0, 2, 4, 2)))
  end)

  it("lets a line hold a ray, but no ray a line", function()
    local line, ray = geom2d.line(0, 0, 1, 2), geom2d.ray(3, 6, -1, -2)
    assert.is_true(line:contains(ray))
    assert.is_false(ray:contains(line))
    assert.is_false(circle(0, 0, 1e308):contains(ray))
  end)

  property.on_all_inputs(it, {
    first = shapes.kinds,
    second = shapes.kinds,
    verdict = judge.contains,
    count = 1280,
    outcomes = { "false", "true" },
  })

  it("agrees with exact arithmetic on small shapes in a square with tangled holes", function()
    property.holds(1, 240, { "true", "false" }, function(random, index)
      local scene = (index % 8 == 0 and families.tenths or families.grid)(random)
      local tangle = families.shape(random, scene, "polygon")
      local reach = shapes.magnitude(tangle) * 2
      tangle[#tangle + 1] = { -reach, -reach, reach, -reach, reach, reach, -reach, reach }
      local inner = families.shape(random, scene, random:pick({ "circle", "capsule", "rect", "polygon", "polyline" }))
      return judge.contains(judge.subject(tangle), judge.subject(inner))
    end)
  end)

  it("agrees with exact arithmetic on polygons that share most of their vertices", function()
    property.holds(2, 160, { "true", "false" }, function(random)
      local a = families.shape(random, families.grid(random), "polygon")
      local b = shapes.scaled(a, 1)
      local from, to = 2 * random:int(1, #b[2] / 2), 2 * random:int(1, #b[2] / 2)
      b[2][to - 1], b[2][to] = b[2][from - 1], b[2][from]
      return judge.contains(judge.subject(a), judge.subject(b))
    end)
  end)
end)
