local geom2d = require("geom2d")
local cases = require("spec.support.cases")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local capsule, circle, segment, rect = geom2d.capsule, geom2d.circle, geom2d.segment, geom2d.rect
local S, P = cases.segment, cases.point

-- Turns whole numbers by the angle of a 3-4-5 triangle. They stay whole, as they grow five times.
local function turned(shape)
  local function turn(list, first, last)
    for i = first, last, 2 do
      list[i], list[i + 1] = 3 * list[i] - 4 * list[i + 1], 4 * list[i] + 3 * list[i + 1]
    end
  end
  local copy = shapes.scaled(shape, 1)
  if type(copy[2]) == "table" then
    turn(copy[2], 1, #copy[2])
  else
    turn(copy, 2, #copy - 1)
    copy[#copy] = #copy % 2 == 0 and 5 * copy[#copy] or copy[#copy]
  end
  return copy
end

-- Lying along an axis of a small grid, its sides and shoulders are on that grid.
local function upright_capsule(random)
  local x, y, length = random:int(-2, 2), random:int(-2, 2), random:int(-3, 3)
  local is_level = random:int(0, 1)
  return { "capsule", x, y, x + is_level * length, y + (1 - is_level) * length, random:int(1, 2) }
end

describe("a capsule", function()
  local PILL = { "capsule", 0, 0, 10, 0, 5 }
  local pill = shapes.build(PILL)

  it("meets what touches its side or its cap, and not what is a rounding further", function()
    for _, gap in ipairs({ 0, 2 ^ -48 }) do
      cases.intersects(PILL, { "capsule", 4, 7 + gap, 30, 7 + gap, 2 }, gap == 0)
      cases.intersects(PILL, { "rect", 13 + gap, 4, 9, 9 }, gap == 0)
      cases.intersects({ "capsule", 0, 0, 8, 6, 5 }, { "rect", -4, 7 + gap, 5, 5 }, gap == 0)
      cases.within(PILL, { "circle", -6 - gap, 8, 1 }, 4, gap == 0)
    end
  end)

  it("meets what crosses its core far from every end", function()
    cases.intersects({ "capsule", -99, 0, 99, 1, 0.5 }, { "capsule", 0, -99, 1, 99, 0.5 }, true)
    cases.intersects({ "capsule", -99, 0, 99, 1, 0.5 }, { "rect", 0, -99, 1, 198 }, true)
  end)

  it("meets the same things at every scale", function()
    property.holds(4, 3000, { "true", "false" }, function(random, index)
      local a, b = { "capsule" }, { random:pick({ "capsule", "rect" }) }
      for i = 2, 6 do
        a[i], b[i] = random:int(0, 999), (i < 6 or b[1] == "capsule") and random:int(0, 999) or nil
      end
      a[6], b[6] = math.floor(a[6] / 4), b[6] and math.floor(b[6] / 4)
      local scale = 2 ^ (index % 2 == 0 and random:int(-282, -274) or random:pick({ 245, 246, 247, 502, 503 }))
      local wanted = shapes.build(a):intersects(shapes.build(b))
      local got = shapes.build(shapes.scaled(a, scale)):intersects(shapes.build(shapes.scaled(b, scale)))
      assert(got == wanted, shapes.source({ a, b, scale }))
      return tostring(got)
    end)
  end)

  it("holds what fits, and fits a corridor of its own width", function()
    cases.contains(PILL, { "rect", -3, -4, 16, 8 }, true)
    cases.contains(PILL, { "capsule", 0, 2, 12, 0, 3 }, true)
    cases.contains(PILL, { "capsule", 0, 2, 12.5, 0, 3 }, false)
    cases.contains({ "polygon", { -5, -5, 15, -5, 15, 5, 5, 5, 5, 9, -5, 9 } }, PILL, true)
    cases.contains({ "polygon", { -5, -5, 15, -5, 15, 9, 5, 4.5, -5, 9 } }, PILL, false)
  end)

  it("is measured from its outline", function()
    expect.about({ 2, 4, 5, 4, 7 }, pill:distance(capsule(4, 8, 9, 20, 1)))
    expect.about({ 5, 16, 8, 13, 4 }, rect(16, 8, 2, 2):distance(pill))
  end)

  it("is hit on its side, on its cap, and at the shoulder by a ray that grazes it", function()
    cases.raycast({ "ray", 2, 9, 1, -2 }, PILL, { 2, 4, 5, 0, 1 })
    cases.raycast(S(23, 4, 3, 4), PILL, { 0.5, 13, 4, 0.6, 0.8 })
    cases.raycast({ "ray", -8, -5, 2, 0 }, PILL, { 4, 0, -5, 0, -1 })
    cases.raycast({ "ray", 3, 5, 1, 0 }, PILL, { 0, 3, 5, 0, 0 })
  end)

  it("never holds a raycast's point", function()
    property.holds(1, 600, { "hit" }, function(random, index)
      local function near()
        return index % 2 * 1e6 + random:float(-50, 50)
      end
      local target = capsule(near(), near(), near(), near(), random:float(1, 20))
      local t, x, y = segment(near(), near(), near(), near()):raycast(target)
      local point = t and t > 0 and geom2d.point(x, y)
      assert.is_true(not point or not target:contains(point) or #target:intersections(point) == 1)
      return point and "hit" or "miss"
    end)
  end)

  it("shares a stretch with a piece that runs along its side", function()
    cases.intersections(S(-9, 5, 4, 5), PILL, { S(0, 5, 4, 5) })
    cases.intersections(S(-9, 5, 0, 5), PILL, { P(0, 5) })
    cases.intersections(S(-9, 5, -1, 5), PILL, {})
    local path = geom2d.polyline({ 3, 9, 3, 0, -9, 5, 2, 5, 20, 5, 20, -5, 7, -5 })
    local places = path:intersections(pill)
    expect.shapes({ S(0, 5, 10, 5), S(10, -5, 7, -5) }, { places[2], places[3], places[4] })
  end)

  it("counts once a place on its side where two edges cross, and twice if they cross beside it", function()
    for _, size in ipairs({ 1, 2 ^ 1000 }) do
      for lift, count in pairs({ [0] = 1, [2 ^ -1074] = 2 }) do
        local crossed = geom2d.polyline({ size, 0, 2 * size, 3 * size, 0, 3 * size, 2 * size, lift })
        assert.equal(count, #crossed:intersections(capsule(0, 0, 9 * size, 0, size)))
      end
    end
  end)

  it("lists an arc that it shares as its two ends, and a side as a segment", function()
    expect.shapes({ P(10, -5), P(10, 5) }, pill:intersections(circle(10, 0, 5)))
    expect.shapes({ P(10, -5), P(10, 5) }, circle(10, 0, 5):intersections(pill))
    expect.shapes({ S(0, -5, 10, -5), S(10, 5, 0, 5) }, pill:intersections(pill))
    expect.shapes({ S(10, 5, 4, 5) }, pill:intersections(capsule(4, 7, 30, 7, 2)))
    expect.shapes({ P(10, -5), P(10, 5) }, pill:intersections(capsule(10, 0, 30, 0, 5)))
    expect.shapes({ { "circle", 1, 2, 3 } }, capsule(1, 2, 1, 2, 3):intersections(circle(1, 2, 3)))
  end)

  it("crosses another in order round its outline", function()
    expect.shapes({ P(4, -5), P(6, -5), P(6, 5), P(4, 5) }, pill:intersections(capsule(5, -20, 5, 20, 1)))
  end)

  it("finds where two sides cross that all but run together", function()
    local places = pill:intersections(capsule(-2, 7 + 2 ^ -48, 14, 7 - 2 ^ -48, 2))
    expect.about({ 6, 5 }, places[2]:unpack())
  end)

  it("agrees with exact arithmetic where outlines run along its sides and through its shoulders", function()
    property.holds(2, 500, { "point", "segment", "none" }, function(random, index)
      local path = {}
      for i = 1, 2 * random:int(2, 7) do
        path[i] = i > 2 and random:int(1, 3) == 1 and path[i - 2] or random:int(-3, 3)
      end
      local a, b = { random:pick({ "polyline", "polygon" }), path }, upright_capsule(random)
      a[1] = #path < 6 and "polyline" or a[1]
      a, b = judge.subject(index % 2 == 0 and turned(a) or a), judge.subject(index % 2 == 0 and turned(b) or b)
      judge.raycast(judge.subject({ "segment", shapes.unpack(a.shape[2], 1, 4) }), b)
      judge.contains(a, b)
      return judge.intersections(a, b)
    end)
  end)

  it("meets another round outline in the same places however both are turned", function()
    property.holds(3, 500, { "point", "segment", "none" }, function(random, index)
      local a, kind = upright_capsule(random), ({ "circle", "capsule" })[index % 3]
      local b = kind and families.shape(random, families.grid(random), kind) or upright_capsule(random)
      local function count(p, q)
        return #shapes.build(p):intersections(shapes.build(q))
      end
      assert.equal(count(a, b), count(b, a), shapes.source({ a, b }))
      assert.equal(count(a, b), count(turned(turned(a)), turned(turned(b))), shapes.source({ a, b }))
      return judge.intersections(judge.subject(turned(a)), judge.subject(turned(b)))
    end)
  end)
end)
