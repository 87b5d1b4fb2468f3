-- A scene, every call that reads its shapes or its world while script can run, and ways to change them meanwhile.
local geom2d = require "geom2d"
local text = require "spec.hosts.text"

local meddling = {}

-- A polygon about the origin, which is convex if `dent` is 0.
local function star(count, radius, dent)
  local vertices = {}
  for i = 1, count do
    local angle, reach = 2 * math.pi * i / count, radius * (1 - i % 2 * dent)
    vertices[2 * i - 1], vertices[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return vertices
end

local MOVER, AREA = star(30, 2, 0), star(40, 60, 0.2)
local HOLE = { 30, 0, 33, 0, 30, 3 }
local SOLID, BODY = 1, 2

-- Outlines that fit in the very memory of the scene's, so that `shape` refills those in place.
local twins = geom2d.world()
twins:add("mover", geom2d.polygon(MOVER))
twins:add("other mover", geom2d.polygon(MOVER):scale(1e-3):translate(1e14, 0))
twins:add("area", geom2d.polygon(AREA, HOLE))
twins:add("other area", geom2d.polygon(HOLE, star(40, 3, 0.9)))

local level = geom2d.world()
level:add("floor", geom2d.rect(-50, 3, 100, 2))
level:add("lift", geom2d.rect(-22, 2, 4, 1))
level:add("rider", geom2d.capsule(-20, -1, -20, 1, 1), BODY)
level:add("hero", geom2d.polygon(MOVER):translate(0, 1), BODY)
level:add("rock", geom2d.polygon(star(26, 4, 0.5)):translate(20, 0))
level:add("ledge", geom2d.segment(-5, -6, 5, -6))
level:one_way("ledge", 0, -1)
for i = 1, 6 do
  level:add(i, i % 2 == 0 and geom2d.circle(5 + i, 1, 1) or geom2d.polyline { 5 + i, -3, 6 + i, 0, 5 + i, 3 })
end

--- Puts a scene, which may be an empty table, in its first state.
function meddling.reset(scene)
  scene.world = (scene.world or geom2d.world()):set(level)
  scene.mover = twins:shape("mover", scene.mover)
  scene.area = twins:shape("area", scene.area)
  scene.made = geom2d.union(scene.area, scene.area)
  scene.capsule = geom2d.capsule(-1, 0, 1, 0, 1)
  scene.list = { scene.area, scene.mover, scene.capsule, scene.made }
  scene.rings = scene.area:rings()
  scene.out = scene.out or {}
  return scene
end

--- A world's items and their places, as text.
function meddling.state(world)
  local lines = {}
  for i, item in ipairs(world:items()) do
    lines[i] = text(item, world:position(item))
  end
  return table.concat(lines, "\n")
end

--- Fails unless a scene's world takes changes, and finds each of its items.
function meddling.check_world(scene)
  local world = scene.world
  local items = world:items()
  assert(#items == #world and #world:query(geom2d.rect(-1e301, -1e301, 2e301, 2e301)) == #items, "items are lost")
  for _, item in ipairs(items) do
    world:translate(item, 0, 0)
  end
end

--- Changes to a scene's shapes and lists, which a filter may make too.
meddling.shape_changes = {
  function(s)
    s.mover:set(star(50, 3, 0.5))
    s.area:set { 0, 0, 1, 0, 0, 1 }
    s.made:set { 0, 0, 1, 0, 0, 1 }
    s.capsule:set(9, 9, 9, 9, 0)
  end,
  function(s)
    twins:shape("other mover", s.mover)
    twins:shape("other area", s.area)
  end,
  function(s)
    for _, shape in ipairs { s.mover, s.area, s.made } do
      shape:scale(1e-320)
    end
  end,
  function(s)
    for _, shape in ipairs { s.mover, s.area, s.made } do
      shape:rotate(1):translate(1e300, 500)
    end
  end,
  function(s)
    for _, list in ipairs { s.list, s.rings[1] or {}, s.rings, s.out } do
      for i = #list, 1, -1 do
        list[i] = nil
      end
    end
  end,
}

--- Changes to a scene's world.
meddling.world_changes = {
  function(s)
    s.world:set(twins)
  end,
  function(s)
    for _ = 1, 40 do
      s.world:add({}, s.mover)
    end
  end,
  function(s)
    for _, item in ipairs(s.world:items()) do
      s.world:remove(item)
      s.world:add(item, geom2d.point(0, 0))
    end
  end,
}

local empty_mesh = geom2d.world():navmesh(geom2d.rect(-70, -70, 140, 140), 0.5)
local bare_level, corner = geom2d.world(), geom2d.rect(-22, -2, 4, 4)

--- Gives a scene a mesh and a field that have yet to learn of its world, and so will outgrow their memory.
function meddling.add_mesh(scene)
  scene.mesh = empty_mesh:clone()
  scene.field = scene.mesh:field(0, -20)
  scene.mesh:update(scene.world, corner)
  return scene
end

--- Changes to a scene's mesh and field, which a filter may make too.
meddling.mesh_changes = {
  function(s) s.mesh:update(level, s.area) end,
  function(s) s.mesh:update(bare_level, corner) end,
  function(s) s.mesh:update(bare_level, geom2d.rect(-99, -99, 200, 200)) end,
  function(s) level:navmesh(s.area, 1):field(0, -20, s.field) end,
  function(s) empty_mesh:field(1, 1, s.field) end,
}

--- By name, `function(scene, filter)`. These read or change a scene's mesh, and allocate.
meddling.mesh_calls = {
  clone = function(s) return s.mesh:clone():shape() end,
  field = function(s) return s.mesh:field(0, -20):next(0, 20) end,
  path = function(s) return s.mesh:path(-30, 0, -9, 0) end,
  refill = function(s)
    s.mesh:update(s.world, s.mover)
    return s.mesh:field(0, -20, s.field):next(0, 20)
  end,
  shape = function(s) return s.mesh:shape() end,
  update = function(s, filter) return s.mesh:update(s.world, geom2d.rect(-9, -9, 35, 18), filter) end,
  ["update of it all"] = function(s, filter) return s.mesh:update(s.world, geom2d.rect(-99, -99, 200, 200), filter) end,
}

--- Fails unless a scene's mesh and field answer, and the mesh can be brought up to date.
function meddling.check_mesh(scene)
  assert(scene.field:next(9, -20) and scene.mesh:field(0, -20):next(0, 20) and scene.mesh:path(-60, 60, 60, -60))
  scene.mesh:update(bare_level, geom2d.rect(-60, -20, 120, 40))
  assert(math.abs(scene.mesh:shape():area() - 139 ^ 2) < 1e-6, "the mesh has kept a wall")
end

--- By name, `function(scene, filter)`. These ask the filter.
meddling.filtered_calls = {
  any = function(s, filter) return s.world:any(s.area, filter) end,
  bounce = function(s, filter) return s.world:bounce(0, -3, 40, 9, filter) end,
  check = function(s, filter) return s.world:check("hero", 30, 1, filter, s.out) end,
  crowd = function(s, filter)
    return s.world:crowd({ 2, 4, 6 }, { 1, 0.5, 0.25, 2, -1, 1 }, {}, { filter = filter })
  end,
  move = function(s, filter) return s.world:move("hero", 30, 1, filter, s.out) end,
  navmesh = function(s, filter) return s.world:navmesh(s.area, 0.5, filter):path(-30, -9, 30, 9, s.out) end,
  ["navmesh, in an update,"] = function(s, filter)
    local mesh = empty_mesh:clone()
    mesh:update(s.world, s.area, filter)
    return mesh:path(-30, -9, 30, 9, s.out)
  end,
  nearest = function(s, filter) return s.world:nearest(s.area, filter) end,
  push = function(s, filter) return s.world:push("lift", 25, 0, BODY, { filter = filter }, s.out) end,
  query = function(s, filter) return s.world:query(s.area, filter, s.out) end,
  raycast = function(s, filter) return s.world:raycast(-30, 1, 30, 1, filter) end,
  raycast_all = function(s, filter) return s.world:raycast_all(-30, 1, 30, 1, filter, s.out) end,
  sweep = function(s, filter) return s.world:sweep(s.mover, 30, 1, filter) end,
  turn = function(s, filter) return s.world:turn("lift", 0.25, 0, 100, BODY, { filter = filter }, s.out) end,
  visibility = function(s, filter) return s.world:visibility(0, -3, s.area, filter, s.out) end,
  walk = function(s, filter) return s.world:walk("hero", 30, 1, { filter = filter, step = 1 }, s.out) end,
}

--- By name, `function(scene)`. These allocate.
meddling.allocating_calls = {
  clone = function(s) return s.world:clone():items(), s.area:clone() end,
  clip = function(s) return geom2d.polyline(s.rings[1]):clip(s.made) end,
  crowd = function(s) return s.world:crowd({ 2, 4, 6 }, s.rings[1], {}) end,
  decompose = function(s) return s.made:decompose() end,
  delaunay = function(s) return geom2d.delaunay(s.rings[1]) end,
  difference = function(s) return s.made:difference(s.capsule) end,
  fill = function(s) return geom2d.fill(s.rings) end,
  hull = function(s) return geom2d.hull(s.area), geom2d.hull(s.rings[1]) end,
  mesh = function(s)
    local mesh = geom2d.navmesh(s.made)
    return mesh:shape(), mesh:path(-30, 1, 40, 1), mesh:nearest(99, 0)
  end,
  offset = function(s) return s.made:offset(1, { join = "miter" }), s.capsule:offset(0) end,
  parts = function(s) return s.made:parts() end,
  voronoi = function(s) return geom2d.voronoi(s.rings[1], s.made) end,
  polygon = function(s) return geom2d.polygon(s.rings), geom2d.polygon(s.area), geom2d.polygon(s.capsule) end,
  pose = function(s) return s.world:pose("rock", s.area, 1, 2, 3) end,
  rings = function(s) return s.area:rings(), tostring(s.area) end,
  set = function(s) return geom2d.world():set(s.world):pairs(SOLID) end,
  shape = function(s) return s.world:shape("rock", s.mover), s.world:shape("hero") end,
  simplify = function(s) return s.made:simplify(0) end,
  tiles = function(s) return geom2d.tiles(s.rings[1], 8, 1, 1) end,
  triangulate = function(s) return s.made:triangulate() end,
  union = function(s) return geom2d.union(s.list) end,
}

return meddling
