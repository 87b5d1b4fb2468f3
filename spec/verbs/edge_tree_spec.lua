-- A large outline's tree is made when it is wanted, in one of two orders, and follows the outline's moves.
local geom2d = require("geom2d")
local made = require("spec.polygons.made")
local property = require("spec.support.property")

local function squares(count, place)
  local rings = {}
  for i = 1, count do
    local x, y, r = place(i)
    rings[i] = { x - r, y - r, x + r, y - r, x + r, y + r, x - r, y + r }
  end
  return geom2d.polygon(rings)
end

local makers = {
  coast = function(random)
    return geom2d.polygon(made.ring(300, function(i)
      local reach = random:float(90, 100)
      return reach * math.cos(i * math.pi / 150), reach * math.sin(i * math.pi / 150)
    end))
  end,
  spiral = function()
    return geom2d.polyline(made.ring(400, function(i)
      return i % 4 < 2 and i or -i, (i + 3) % 4 < 2 and i or -i
    end))
  end,
  scribble = function(random)
    return geom2d.polygon(made.ring(300, function(i)
      local reach = i % 50 == 0 and 9000 or 50
      return random:float(-reach, reach), random:float(-reach, reach)
    end))
  end,
  retraced = function()
    return squares(70, function()
      return 0, 0, 8
    end)
  end,
  clusters = function(random)
    return squares(150, function(i)
      return random:float(0, 99) + i % 3 * 1e9, random:float(0, 99), 2
    end)
  end,
}
local names = { "clusters", "coast", "retraced", "scribble", "spiral" }

local function rings_of(object)
  return object.kind == "polygon" and object:rings() or { object:vertices() }
end

--- The distance from a point to the edges, and whether it is inside, by looking at each.
local function survey(object, x, y)
  local closed, least, inside = object.kind == "polygon", math.huge, false
  for _, v in ipairs(rings_of(object)) do
    for i = 1, closed and #v or #v - 2, 2 do
      local j = (i + 1) % #v + 1
      local ax, ay, by, dx, dy = v[i] - x, v[i + 1] - y, v[j + 1] - y, v[j] - v[i], v[j + 1] - v[i + 1]
      local t = math.max(0, math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy)))
      least = math.min(least, math.sqrt((ax + t * dx) ^ 2 + (ay + t * dy) ^ 2))
      inside = inside ~= ((ay > 0) ~= (by > 0) and ax - ay * dx / dy > 0)
    end
  end
  return least, inside and closed
end

local function near_a_vertex(random, object, reach)
  local ring = random:pick(rings_of(object))
  local i = 2 * random:int(1, #ring / 2)
  return ring[i - 1] + random:float(-reach, reach), ring[i] + random:float(-reach, reach)
end

local function random_move(random)
  local way, x, y = random:int(1, 5), random:float(-9, 9), random:float(-9, 9)
  return function(object)
    if way == 2 then
      local world = geom2d.world()
      world:add(1, object)
      world:place(1, x, y)
      return world:shape(1)
    end
    return way == 1 and object:rotate(x) or object:translate(x, y)
  end
end

describe("the tree of an outline", function()
  it("finds the nearest edge and the side of a point, from the first question on and after any moves", function()
    property.holds(1, 10, names, function(random, index)
      local name = names[index % #names + 1]
      local object = makers[name](random)
      for round = 1, 24 do
        local x, y = near_a_vertex(random, object, 5)
        local distance, inside = survey(object, x, y)
        assert.equal(inside, object:contains(x, y))
        assert.near(inside and 0 or distance, object:distance(geom2d.point(x, y)), 1e-5)
        if round % 2 == 0 then
          object = random_move(random)(object)
        end
      end
      return name
    end)
  end)

  it("is not needed for the side of a point, on an outline that is new or has just turned", function()
    property.holds(3, 10, names, function(random, index)
      local name = names[index % #names + 1]
      local object = makers[name](random)
      for round = 1, 40 do
        local x, y = near_a_vertex(random, object, 5)
        assert.equal(select(2, survey(object, x, y)), object:contains(x, y))
        assert.is_true(object:contains(near_a_vertex(random, object, 0)))
        if round % 10 == 0 then
          object = round == 10 and object:clone() or object:rotate(round)
        end
      end
      return name
    end)
  end)

  it("is not needed to find the edge that closes a ring, wherever that falls among the others", function()
    for count = 25, 66 do
      local slope = made.ring(count, function(i)
        return i * i, i
      end)
      for _, object in ipairs({ geom2d.polygon(slope), geom2d.polygon(slope, { 0, -2, 1, -2, 0, -1 }) }) do
        for y = 1.5, count do
          assert.equal(select(2, survey(object, y * y + 0.5, y)), object:contains(y * y + 0.5, y))
        end
      end
    end
  end)

  it("holds every vertex after translations that round them", function()
    for _, far in ipairs({ 1e3, 1e9, 1e12, 1e13, 1e16 }) do
      local object = geom2d.polyline(made.ring(60, function(i)
        return (i - 30) / 7, math.sin(i - 30) / 3
      end))
      for _ = 1, 4 do
        local v = object:translate(far, -far / 3):translate(-far, far / 3):vertices()
        for i = 1, #v, 2 do
          assert.equal(0, (object:distance(geom2d.point(v[i], v[i + 1]))))
          assert(geom2d.segment(v[i] - 9, v[i + 1] - 7, v[i], v[i + 1]):intersects(object))
        end
      end
    end
  end)

  it("gives the same bits whatever was asked of it between its moves", function()
    property.holds(2, 10, names, function(random, index)
      local name = names[index % #names + 1]
      local asked = makers[name](random)
      local quiet = asked:clone()
      for _ = 1, 5 do
        local move = random_move(random)
        asked:distance(geom2d.point(1e5, 0))
        asked, quiet = move(asked), move(quiet)
      end
      for _ = 1, 60 do
        local x, y = near_a_vertex(random, asked, 5)
        local probe = geom2d.segment(x, y, x + random:float(-9, 9), y + random:float(-9, 9))
        assert.same({ asked:distance(probe) }, { quiet:distance(probe) })
      end
      return name
    end)
  end)
end)
