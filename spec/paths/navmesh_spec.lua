local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local levels = require "spec.paths.levels"
local property = require "spec.support.property"

local ROOM = geom2d.rect(0, 0, 10, 10)

local function world_of(...)
  local world = geom2d.world()
  for i, shape in ipairs { ... } do
    world:add(i, shape, i)
  end
  return world
end

local function room_with(...)
  return world_of(...):navmesh(ROOM)
end

describe("mesh:path", function()
  local mesh = room_with(geom2d.rect(4, 0, 2, 5))

  it("gives the ends, the bends between them, and the length", function()
    assert.same({ { 1, 1, 4, 5, 6, 5, 9, 1 }, 12 }, { mesh:path(1, 1, 9, 1) })
    assert.same({ { 1, 5, 9, 5 }, 8 }, { mesh:path({ 1, 5 }, geom2d.point(9, 5)) })
    assert.same({ { 1, 1, 1, 1 }, 0 }, { mesh:path(1, 1, { x = 1, y = 1 }) })
  end)

  it("takes ends on walls and on corners", function()
    assert.same({ 4, 0, 4, 5, 6, 5, 6, 2 }, (mesh:path(4, 0, 6, 2)))
    assert.same({ 4, 5, 6, 5 }, (mesh:path(4, 5, 6, 5)))
    assert.same({ 0, 10, 10, 10 }, (mesh:path(0, 10, 10, 10)))
  end)

  it("gives nil for an end that is off the mesh by the least amount", function()
    assert.same({}, { mesh:path(4 + 2 ^ -50, 1, 9, 1) })
    assert.same({}, { mesh:path(1, 1, -5e-324, 1) })
  end)

  it("goes through a narrow gap, but not one that is only rounding", function()
    local function gap(width) return room_with(geom2d.rect(0, 4, 5, 1), geom2d.rect(5 + width, 4, 9, 1)) end
    assert.same({ 5, 1, 5, 9 }, (gap(2 ^ -42):path(5, 1, 5, 9)))
    assert.is_nil(gap(2 ^ -44):path(5, 1, 5, 9))
  end)

  it("does not squeeze through a point where obstacles touch, or one touches the area's edge", function()
    local corners = room_with(geom2d.rect(0, 2, 5, 3), geom2d.rect(5, 5, 5, 3))
    assert.is_nil(corners:path(9, 1, 1, 9))
    assert.is_nil(room_with(geom2d.polygon { 0, 5, 5, 4, 10, 5, 5, 6 }):path(5, 1, 5, 9))
    assert.is_nil(room_with(geom2d.segment(0, 5, 5, 5), geom2d.segment(5, 5, 10, 7)):path(5, 1, 5, 9))
    assert.is_nil(room_with(geom2d.circle(2.5, 5, 2.5), geom2d.circle(7.5, 5, 2.5)):path(5, 1, 5, 9))
    assert.same({ 5, 5, 9, 1 }, (corners:path(5, 5, 9, 1)))
    assert.same({ 1, 9, 5, 5 }, (corners:path(1, 9, 5, 5)))
  end)

  it("does not slip past a wall that ends on a slope which is cut elsewhere", function()
    for i = 1, 20 do
      local slope = geom2d.polygon { -3, -1, 12, 4, 12, -1 }
      local cut = geom2d.polygon { 8, 0, 9 + i / 77, 0, 8 + i / 131, 5 }
      assert.is_nil(room_with(slope, cut, geom2d.segment(3, 1, 3, 11)):path(1, 9, 5, 9))
    end
  end)

  it("refills `out` without garbage, and empties it if there is no path", function()
    local out = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 }
    assert.equal(out, (mesh:path(1, 1, 2, 2, out)))
    assert.same({ 1, 1, 2, 2 }, out)
    assert.is_nil(mesh:path(1, 1, 5, 1, out))
    assert.same({}, out)
    local world = geom2d.world()
    for i = 1, 200 do
      world:add(i, geom2d.circle(i % 20 * 5, i * 7 % 50, 1))
    end
    local forest = world:navmesh(geom2d.rect(-5, -5, 110, 60), 0.5)
    assert.equal(0, garbage(function(step) assert(forest:path(-3, step, 103, 50 - step, out)) end))
  end)

  it("gives the same path whatever it was asked before", function()
    local even = room_with(geom2d.rect(4, 4, 2, 2))
    local first = even:path(5, 1, 5, 9)
    even:path(1, 5, 9, 5)
    assert.same(first, (even:path(5, 1, 5, 9)))
  end)

  it("names a bad argument", function()
    expect.bad_argument(1, "navmesh expected, got rect", mesh.path, ROOM, 1, 1, 2, 2)
    expect.bad_argument(2, "", mesh.path, mesh, 0 / 0, 1, 2, 2)
    expect.bad_argument(5, "number expected", mesh.path, mesh, 1, 1, 2)
    expect.bad_argument(6, "table expected", mesh.path, mesh, 1, 1, 2, 2, true)
  end)
end)

describe("mesh:nearest", function()
  it("leaves a point on the mesh as it is, and brings any other to the closest wall", function()
    local mesh = room_with(geom2d.rect(4, 0, 2, 5))
    assert.same({ 1.5, 2 }, { mesh:nearest(1.5, 2) })
    assert.same({ 6, 1 }, { mesh:nearest { 5.5, 1 } })
    assert.same({ 10, 10 }, { mesh:nearest(1e6, 1e6) })
    assert.same({ 4, 1 }, { mesh:nearest(5, 1) })
    assert.same({ 2, 5 }, { geom2d.navmesh(ROOM, 2):nearest(0, 5) })
    assert.same({ 8, 2 }, { geom2d.navmesh(ROOM, 2):nearest(10, 0) })
  end)

  it("stays where a path from a start can go, after putting that start on the mesh", function()
    local mesh = room_with(geom2d.rect(4, 0, 2, 10))
    assert.same({ 4, 3 }, { mesh:nearest(9, 3, 1, 1) })
    assert.same({ 9, 3 }, { mesh:nearest({ 9, 3 }, { 7, 7 }) })
    assert.same({ 6, 3 }, { mesh:nearest(1, 3, { 5.5, 99 }) })
    assert.same({ 4, 10 }, { mesh:nearest({ 1e6, 1e6 }, 4.5, 5) })
    expect.bad_argument(5, "number expected", mesh.nearest, mesh, 1, 1, 2)
    expect.bad_argument(3, "", mesh.nearest, mesh, { 1, 1 }, 0 / 0, 2)
  end)

  it("is as close as the part of the mesh's shape that the start is in", function()
    property.holds(8, 20, { "cut off" }, function(random)
      local world, area = levels.world(levels.random(random, "tiles"))
      local mesh, outcome = world:navmesh(area, random:float(0.2, 0.7)), "joined"
      for _, part in ipairs(mesh:shape():parts()) do
        local from, p = part:vertices(), geom2d.point(random:float(-2, 12), random:float(-2, 12))
        local x, y = mesh:nearest(p, from[1], from[2])
        assert.near(part:distance(p), p:distance(geom2d.point(x, y)), 1e-10)
        assert.is_table(mesh:path(from[1], from[2], x, y))
        outcome = part:distance(p) > mesh:shape():distance(p) and "cut off" or outcome
      end
      return outcome
    end)
  end)

  for seed, input in ipairs(property.inputs) do
    it("gives a point that path accepts " .. input.name, function()
      property.holds(seed, 60, { "accepted" }, function(random)
        local scene, ring = input.family(random), {}
        for i = 1, 2 * random:int(3, 7), 2 do
          ring[i], ring[i + 1] = scene.point()
        end
        local mesh = geom2d.navmesh(geom2d.polygon(ring))
        local x, y = mesh:nearest(scene.point())
        if not x then
          return "empty"
        end
        assert.same({ x, y, x, y }, (mesh:path(x, y, x, y)))
        assert.is_true(mesh:shape():contains(x, y))
        mesh:path(x, y, mesh:nearest(scene.point()))
        return "accepted"
      end)
    end)
  end

  it("is as close as the mesh's shape, on slanted walls", function()
    property.holds(9, 20, { "close" }, function(random)
      local wedge = geom2d.polygon({ 5, 5, 9, 5, 8, 8 }):rotate(random:float(0, 7), 7, 7)
      local world = world_of(geom2d.circle(3, 3, 2), wedge)
      local mesh = world:navmesh(ROOM, random:float(0, 1))
      for _ = 1, 20 do
        local p = geom2d.point(random:float(-2, 12), random:float(-2, 12))
        assert.near(mesh:shape():distance(p), p:distance(geom2d.point(mesh:nearest(p))), 1e-10) -- the slack
      end
      return "close"
    end)
  end)
end)

describe("a navmesh", function()
  it("has no speck in a closed cell that the disc just fills", function()
    for sides = 3, 6 do
      local world = geom2d.world()
      for i = 1, sides do
        world:add(i, geom2d.segment(6, 3, 6, 7):rotate(0.1 + 2 * math.pi * i / sides, 5, 5))
      end
      assert.equal(2, #world:navmesh(geom2d.rect(-5, -5, 20, 20), 1):shape():rings()) -- the room, and one hole
    end
  end)

  it("has a type, and a shape that is the caller's to change", function()
    local mesh = geom2d.navmesh(ROOM, 2)
    assert.equal("navmesh", geom2d.type(mesh))
    assert.equal("navmesh(4 vertices)", tostring(geom2d.navmesh(geom2d.rect(0, 0, 9, 9))))
    mesh:shape():translate(5, 5)
    expect.about({ 2, 2, 8, 8 }, mesh:shape():bounds())
  end)

  it("may be empty", function()
    for _, mesh in ipairs { geom2d.navmesh(ROOM, 5.1), geom2d.navmesh(geom2d.rect(0, 0, 0, 1)), room_with(ROOM) } do
      assert.same({}, { mesh:shape() })
      assert.same({}, { mesh:nearest(5, 5) })
      assert.same({}, { mesh:nearest(5, 5, 1, 1) })
      assert.same({}, { mesh:path(5, 5, 5, 5) })
      assert.same({}, { mesh:field(5, 5) })
      assert.same({}, { mesh:clone():shape() })
    end
  end)

  it("takes any solid as its area", function()
    expect.about({ 4 }, select(2, geom2d.navmesh(geom2d.circle(0, 0, 5), 1):path(-2, 0, 2, 0)))
    expect.about({ 20 }, select(2, geom2d.navmesh(geom2d.capsule(0, 0, 20, 0, 1), 1):path(0, 0, 20, 0)))
    assert.is_nil(geom2d.navmesh(geom2d.polygon { 0, 0, 4, 4, 4, 0, 0, 4 }):path(1, 2, 3, 2))
  end)

  -- To weld every such gap would take minutes.
  it("is made of a tangle so far out that each vertex is within rounding of each wall #MAX_WELD_SHARE", function()
    property.holds(10, 4, { "made" }, function(random)
      local ring = {}
      for i = 1, 48 do
        ring[i] = 1e15 + random:int(0, 7)
      end
      local area = geom2d.polygon(ring)
      assert.near(area:area(), geom2d.navmesh(area):shape():area(), area:area() / 4)
      return "made"
    end)
  end)

  it("keeps the whole radius in a vast area #MAX_SLACK_SHARE", function()
    local mesh = world_of(ROOM):navmesh(geom2d.rect(-1e18, -1e18, 2e18, 2e18), 1)
    assert.same({ -1, 5 }, { mesh:nearest(0, 5) })
  end)

  for name, wall in pairs {
    segment = geom2d.segment(5, -3, 5, 5),
    polyline = geom2d.polyline { 5, -3, 5, 2, 5, 5 },
    ["rect of no width"] = geom2d.rect(5, -3, 0, 8),
    ["capsule of no radius"] = geom2d.capsule(5, -3, 5, 5, 0),
    spike = geom2d.polygon { 0, -9, 9, -9, 5, -3, 5, 5, 5, -3 },
  } do
    it("has a " .. name .. " as a wall #WALL_THICKNESS #WALL_TAPER", function()
      assert.same({ 2, 1, 5, 5, 8, 1 }, (room_with(wall):path(2, 1, 8, 1)))
      local _, length = world_of(wall):navmesh(ROOM, 1):path(4, 1, 6, 1)
      assert.near(8 + math.pi, length, 0.02)
    end)
  end

  it("is parted by thin walls however they cross", function()
    property.holds(4, 60, { "parted" }, function(random)
      local world, y = world_of(), random:float(3, 7)
      for i = 1, 6 do
        world:add(i, geom2d.segment(i % 2 * 5 - 1, y + random:float(-1, 1) * 10 ^ -i, i % 2 * 5 + 6, y))
      end
      world:add("post", geom2d.segment(5, y - 1, 5 + random:float(-1, 1), y + 1))
      world:add("speck", geom2d.segment(1, 1, 1 + 2 ^ -52, 1))
      assert.is_nil(world:navmesh(ROOM, random:pick { 0, 1e-30, 1e-13 }):path(5, 1, 5, 9))
      return "parted"
    end)
  end)

  it("keeps a disc off a point, which a path of no radius ignores", function()
    local world = world_of(geom2d.point(5, 5))
    assert.same({ 5, 1, 5, 9 }, (world:navmesh(ROOM):path(5, 1, 5, 9)))
    assert.is_true(#world:navmesh(ROOM, 1):path(5, 1, 5, 9) > 4)
  end)

  it("joins tiles into one wall", function()
    local world = geom2d.world()
    for x = 2, 7 do
      world:add(x, geom2d.rect(x, 4, 1, 1))
    end
    assert.equal(world_of(geom2d.rect(2, 4, 6, 1)):navmesh(ROOM, 0.3):shape(), world:navmesh(ROOM, 0.3):shape())
  end)

  it("leaves out the items that a filter rejects, and does not follow the world", function()
    local world = world_of(geom2d.rect(0, 4, 10, 1), geom2d.rect(4, 0, 1, 3))
    local masked = world:navmesh(ROOM, nil, 2)
    local asked = world:navmesh(ROOM, 0, function(item) return item == 1 end)
    world:remove(1)
    assert.is_table(masked:path(1, 1, 1, 9))
    assert.is_nil(asked:path(1, 1, 1, 9))
    assert.equal(90, asked:shape():area())
  end)

  it("names a bad argument", function()
    local world = world_of()
    expect.bad_argument(1, "circle, capsule, rect or polygon expected, got segment", geom2d.navmesh,
      geom2d.segment(0, 0, 1, 1))
    expect.bad_argument(2, "radius must not be negative", geom2d.navmesh, ROOM, -1)
    expect.bad_argument(1, "", geom2d.navmesh, geom2d.circle(1e308, 0, 1e308))
    for _, body in ipairs { { 1, 1 }, "wide", true, geom2d.point(0, 0), geom2d.segment(0, 0, 1, 1) } do
      local kind = geom2d.type(body) or type(body)
      expect.bad_argument(2, "number, circle, capsule, rect or polygon expected, got " .. kind,
        geom2d.navmesh, ROOM, body)
    end
    expect.bad_argument(3, "a mover must be convex", world.navmesh, world, ROOM,
      geom2d.polygon { 0, 0, 4, 0, 1, 1, 0, 4 })
    expect.bad_argument(2, "", geom2d.navmesh, geom2d.rect(1e308, 0, 1e307, 1), geom2d.rect(-1.7e308, 0, 1e307, 1))
    expect.bad_argument(4, "unknown filter key 'masks'", world.navmesh, world, ROOM, 1, { masks = 1 })
    expect.bad_argument(4, "a table with __call", world.navmesh, world, ROOM, 1, setmetatable({}, { __call = type }))
    expect.bad_argument(2, "shape expected", world.navmesh, world)
    expect.bad_argument(3, "", world.navmesh, world, ROOM, 1 / 0)
    expect.bad_argument(4, "", world.navmesh, world, ROOM, 1, "walls")
  end)
end)
