-- A large outline that is searched often gets a grid of cells, which must never change an answer.
local geom2d = require("geom2d")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local function with_grid(object)
  local x, y = object:bounds()
  for _ = 1, 200 do
    object:contains(x, y)
  end
  return object
end

-- A ring on whole numbers, whose edges often touch, cross, or run along an axis.
local function ring(random, edges, width, height)
  local list = {}
  for i = 1, edges do
    local angle, reach = 2 * math.pi * i / edges, random:float(0.8, 1)
    list[2 * i - 1] = math.floor(width * reach * math.cos(angle) + 0.5)
    list[2 * i] = math.floor(height * reach * math.sin(angle) + 0.5)
  end
  return list
end

-- The even-odd rule. On small whole numbers and halves, it is exact in doubles.
local function holds(shape, x, y)
  local inside = false
  for r = 2, #shape do
    local v = shape[r]
    for i = 1, shape[1] == "polygon" and #v or #v - 2, 2 do
      local j = (i + 1) % #v + 1
      local ax, ay, bx, by = v[i] - x, v[i + 1] - y, v[j] - x, v[j + 1] - y
      local turn = ax * by - ay * bx
      if turn == 0 and ax * bx + ay * by <= 0 then
        return true
      elseif (ay > 0) ~= (by > 0) and (turn > 0) == (by > 0) then
        inside = not inside
      end
    end
  end
  return inside and shape[1] == "polygon"
end

local function outline(random, width, height)
  local outer = ring(random, random:int(25, 90), width, height)
  local holed = { "polygon", outer, ring(random, 7, width / 2, height / 2) }
  return random:pick({ { "polygon", outer }, holed, holed, { "polyline", outer } })
end

describe("a large outline with a grid", function()
  it("locates points in it, on it and near it, at any size and place", function()
    property.holds(1, 40, { "polygon", "polyline" }, function(random)
      local width, height = random:pick({ 0, 3, 12, 40, 900 }), random:pick({ 1, 12, 40 })
      local shape, unit = outline(random, width, height), 2 ^ random:pick({ 0, 0, 0, -1073, -490, 480, 960 })
      local shift = random:pick({ 0, 0, 2 ^ 51 })
      local object = with_grid(shapes.build(shapes.scaled(shape, unit)):translate(shift * unit, 0))
      for _ = 1, 300 do
        local x, y = random:int(-2 * width - 2, 2 * width + 2) / 2, random:int(-2 * height - 2, 2 * height + 2) / 2
        if object:contains((x + shift) * unit, y * unit) ~= holds(shape, x, y) then
          error(("wrong at %g, %g in %s"):format(x, y, shapes.source(shape)))
        end
      end
      return shape[1]
    end)
  end)

  it("holds the points of an edge that passes through the corners of cells", function()
    for run = 2, 15 do
      for rise = 1 - run, run - 1 do
        local chain = {}
        for i = 0, 31 do
          chain[2 * i + 1], chain[2 * i + 2] = i % 2 * 64 * run, i % 2 * 64 * rise
        end
        local object = with_grid(geom2d.polyline(chain))
        for step = 0, 64 do
          assert(object:contains(step * run, step * rise))
        end
      end
    end
  end)

  it("is hit by short casts as exact arithmetic says", function()
    property.holds(2, 6, { "done" }, function(random)
      local shape = outline(random, 40, 30)
      local large = judge.subject(shape, with_grid(shapes.build(shape)))
      for _ = 1, 25 do
        local x, y = random:int(-45, 45), random:int(-35, 35)
        judge.raycast(judge.subject({ "segment", x, y, x + random:int(-12, 12), y + random:int(1, 12) }), large)
      end
      return "done"
    end)
  end)

  it("gives the casts of a fresh copy, also after it has moved or been set", function()
    property.holds(3, 12, { "done" }, function(random, index)
      local object = with_grid(shapes.build(outline(random, 40, 30)))
      if index % 3 == 0 then
        object:translate(7, -3):rotate(1)
      elseif index % 3 == 1 then
        object:set(ring(random, 25, 20, 35))
      end
      for _ = 1, 400 do
        local x, y, reach = random:float(-50, 50), random:float(-50, 50), random:pick({ 1, 5, 20 })
        local cast = geom2d.segment(x, y, x + random:float(-reach, reach), y + random:float(-reach, reach))
        assert(cast:raycast(object) == cast:raycast(object:clone()))
      end
      return "done"
    end)
  end)
end)
