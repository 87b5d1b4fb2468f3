local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local seeds = require "spec.support.scenes_seeds"
local sites = require "spec.paths.sites"
local text = require "spec.hosts.text"

local ROOM = geom2d.rect(0, 0, 10, 10)
local length = sites.length

-- Changes a level again and again, and holds its mesh to a fresh one now and then.
local function expect_to_follow(site, body, updates, change)
  local mesh, paths = site.world:navmesh(site.area, body), 0
  for update = 1, updates do
    mesh:update(site.world, change(update))
    paths = paths + (update % (updates / 4) == 0 and site:expect_fresh(mesh, body) or 0)
  end
  assert(paths > 0, "no path was compared")
end

local function wavy_ring(count, x, y, radius)
  local ring = {}
  for i = 1, count do
    ring[i] = geom2d.point(radius + i % 3 / 2, 0):rotate(2 * math.pi * i / count, 0, 0):translate(x, y)
  end
  return ring
end

describe("an updated mesh is as good as a fresh one", function()
  for name, obstacle in pairs(sites.obstacles) do
    it("among " .. name .. ", for each kind of body", function()
      seeds(7, function(random, seed)
        local site, count = sites.random(random, 12), name == "tiles" and 40 or 14
        for _ = 1, count do
          site:add(obstacle)
        end
        expect_to_follow(site, sites.bodies(site.unit)[seed % 7 + 1], 24, function()
          return site:change(obstacle, count)
        end)
      end)
    end)
  end

  it("after hundreds of updates", function()
    seeds(2, function(random, seed)
      local site = sites.new(random, 20, 14.4)
      expect_to_follow(site, seed % 2 * 5, 400, function()
        return site:change(sites.obstacles["overlapping rects"], 30)
      end)
    end)
  end)

  it("in an area that is a large polygon with a hole, a circle or a capsule", function()
    seeds(6, function(random, seed)
      local site = sites.random(random, 16)
      site.area = site:place(({
        geom2d.polygon(wavy_ring(60, 8, 8, 8), wavy_ring(9, 8, 8, 1)), geom2d.circle(8, 8, 8),
        geom2d.capsule(4, 4, 12, 12, 6),
      })[seed % 3 + 1])
      expect_to_follow(site, sites.bodies(site.unit)[seed % 7 + 1], 24, function()
        return site:change(sites.obstacles["every kind, anywhere"], 10)
      end)
    end)
  end)

  it("when one large polygon is carved and filled in one place", function()
    seeds(4, function(random, seed)
      local site, cells = sites.new(random, 20, random:pick(sites.UNITS)), {}
      for i = 1, 400 do
        cells[i] = random:float() < 0.2
      end
      site.world:add("rock", site:place(geom2d.tiles(cells, 20, 1, 1)))
      expect_to_follow(site, sites.bodies(site.unit)[seed % 7 + 1], 24, function()
        local x, y = random:int(0, 19), random:int(0, 19)
        cells[20 * y + x + 1] = not cells[20 * y + x + 1]
        site.world:update("rock", site:place(geom2d.tiles(cells, 20, 1, 1)))
        return site:place(geom2d.polyline { x, y, x + 1, y + 1 })
      end)
    end)
  end)

  it("when one long polyline is bent in one place", function()
    seeds(4, function(random, seed)
      local site, fence = sites.random(random, 20), wavy_ring(60, 10, 10, 6)
      site.world:add("fence", site:place(geom2d.polyline(fence)))
      expect_to_follow(site, sites.bodies(site.unit)[seed % 7], 16, function()
        local i = random:int(2, #fence - 1)
        local old = fence[i]:clone()
        fence[i]:translate(random:float(-1, 1), random:float(-1, 1))
        site.world:update("fence", site:place(geom2d.polyline(fence)))
        return site:place(geom2d.polyline { fence[i - 1], old, fence[i], fence[i + 1] })
      end)
    end)
  end)

  it("as doors part and join rooms and dead ends", function()
    seeds(7, function(random, seed)
      local site, doors = sites.random(random, 15), {}
      for i = 0, 19 do
        local along, across = i % 5 * 3, math.floor(i / 5) * 3 + 3
        local middle = along + 1.5
        for _, wall in ipairs {
          { geom2d.rect(along, across, 1.5, 0.25), geom2d.rect(middle, across, 1.5, 0.25) },
          { geom2d.segment(across, along, across, middle), geom2d.segment(across, middle, across, along + 3) },
        } do
          site.world:add({}, site:place(wall[1]))
          doors[#doors + 1] = site:place(wall[2])
          site.world:add(doors[#doors], doors[#doors])
        end
      end
      local body = sites.bodies(site.unit)[seed % 7 + 1]
      local mesh, paths = site.world:navmesh(site.area, body), 0
      for update = 1, 60 do
        local door = random:pick(doors)
        site.world[site.world:has(door) and "remove" or "add"](site.world, door, door)
        mesh:update(site.world, door)
        paths = paths + (update % 15 == 0 and site:expect_fresh(mesh, body, 20) or 0)
      end
      assert(paths > 0 and paths < 80, "the rooms are all parted, or all joined")
    end)
  end)
end)

describe("mesh:update", function()
  it("gives a fresh mesh's shape where a wall ends further from the change than a double can say", function()
    local far, x, y = 1.7976931348623157e308, 7.3e15, 7.3e15 - 75
    local area = geom2d.polygon({ -7.4786357953137114e240, far, far, far, x + 13, y },
      { x + 12, y + 5, far, far, -1.3336028865759707e241, far, far, far })
    local obstacle = geom2d.polygon { -2, -2.2471164185778946e307, 53290000000000104, 53289999999999464,
      53290000000000104, y - 1, x + 4, y + 34, x, x }
    local world = geom2d.world()
    local mesh = world:navmesh(area, 1.2775)
    world:add("obstacle", obstacle)
    mesh:update(world, obstacle)
    assert.equal(world:navmesh(area, 1.2775):shape(), mesh:shape())
  end)

  local world, wall, mesh

  before_each(function()
    world, wall = geom2d.world(), geom2d.rect(4, 0, 2, 5)
    mesh = world:navmesh(ROOM)
  end)

  it("takes in what changed within the region's bounds, and returns nothing", function()
    world:add("wall", wall)
    assert.equal(8, length(mesh, 1, 1, 9, 1))
    assert.equal(0, select("#", mesh:update(world, geom2d.segment(4, 0, 6, 5))))
    assert.same({ 1, 1, 4, 5, 6, 5, 9, 1 }, (mesh:path(1, 1, 9, 1)))
    world:remove("wall")
    mesh:update(world, wall)
    assert.same({ 1, 1, 9, 1 }, (mesh:path(1, 1, 9, 1)))
  end)

  it("follows a change that touches the area's edge, and ignores one beyond it", function()
    for _, body in ipairs { 0, 1, geom2d.rect(1, 1, 1, 2) } do
      mesh = world:navmesh(ROOM, body)
      local whole = mesh:shape():area()
      for shape, is_in_the_way in pairs {
        [geom2d.rect(10, 2, 3, 3)] = false, [geom2d.rect(-9, -9, 9, 9)] = false, [geom2d.circle(50, 50, 1)] = false,
        [geom2d.rect(9.5, 2, 3, 3)] = true, [geom2d.rect(-1e9, 9, 2e9, 1e9)] = true,
      } do
        world:add("thing", shape)
        mesh:update(world, shape)
        assert.near(world:navmesh(ROOM, body):shape():area(), mesh:shape():area(), 1e-9)
        assert.equal(is_in_the_way, mesh:shape():area() < whole - 1e-9)
        world:remove("thing")
        mesh:update(world, shape)
        assert.near(whole, mesh:shape():area(), 1e-9)
      end
    end
  end)

  it("empties a mesh, and opens up an empty one", function()
    world:add("rock", ROOM)
    mesh:update(world, ROOM)
    assert.is_nil(mesh:shape())
    world:update("rock", geom2d.difference(ROOM, wall))
    mesh:update(world, wall)
    assert.equal(10, mesh:shape():area())
    world:update("rock", ROOM)
    mesh:update(world, wall)
    assert.is_nil(mesh:nearest(5, 1))
  end)

  it("cuts dozens of corridors at once, and joins them again", function()
    for row = 0, 49 do
      world:add(row, geom2d.rect(0, row / 5, 10, 0.1))
    end
    mesh, wall = world:navmesh(ROOM), geom2d.rect(4, 0, 2, 10)
    for _, change in ipairs { "add", "remove" } do
      world[change](world, "wall", wall)
      mesh:update(world, wall)
      for y = 0.15, 9.8, 0.2 do
        assert.same({ 2, change == "remove" and 8 or nil }, { length(mesh, 1, y, 3, y), length(mesh, 1, y, 9, y) })
        assert.is_nil(length(mesh, 9, y, 9, y + 0.2))
      end
    end
  end)

  it("keeps a mesh sound when the region leaves out some of what changed", function()
    seeds(6, function(random, seed)
      local site, obstacle = sites.random(random, 12), sites.obstacles["every kind, on a grid"]
      local body = sites.bodies(site.unit)[seed % 7 + 1]
      mesh = site.world:navmesh(site.area, body)
      for _ = 1, 20 do
        site:change(obstacle, 12)
        mesh:update(site.world, site:place(obstacle(random, random:int(0, 12), random:int(0, 12))))
        local x, y = mesh:nearest(site:point())
        assert.is_table(mesh:path(x, y, mesh:nearest(site:point(), x, y)))
      end
      mesh:update(site.world, site.area)
      site:expect_fresh(mesh, body)
    end)
  end)

  it("uses the mesh's own filter as it was at first, unless it is given another", function()
    for _, is_inherited in ipairs { false, true } do
      local keys = { mask = 2 }
      world = geom2d.world()
      mesh = world:navmesh(ROOM, 0, is_inherited and setmetatable({}, { __index = keys }) or keys)
      world:add("wall", wall, 2)
      world:add("fog", geom2d.rect(0, 8, 10, 2), 1)
      keys.mask, keys.except, keys.junk = 1, "wall", true
      local copy = mesh:clone()
      mesh:update(world, ROOM)
      copy:update(world, ROOM, nil)
      assert.same({ 90, 90 }, { mesh:shape():area(), copy:shape():area() })
      mesh:update(world, ROOM, 1)
      assert.equal(80, mesh:shape():area())
      mesh:update(world, ROOM)
      assert.equal(90, mesh:shape():area())
    end
  end)

  it("keeps its filter's function and its exception, even one that joins the world later", function()
    local hero = {}
    mesh = world:navmesh(ROOM, 0, { except = hero, test = function(item) return item ~= "fog" end })
    collectgarbage()
    world:add(hero, ROOM)
    world:add("fog", ROOM)
    world:add("wall", wall)
    mesh:update(world:clone(), ROOM)
    assert.equal(90, mesh:shape():area())
  end)

  it("keeps the area and the body as they were at first", function()
    local area, body = geom2d.hull(ROOM), geom2d.polygon { 0, 0, 1, 0, 0, 1 }
    mesh = world:navmesh(area, body)
    local before = mesh:shape()
    area:set { 0, 0, 1, 0, 0, 1 }
    body:scale(3)
    collectgarbage()
    mesh:update(world, ROOM)
    assert.equal(before, mesh:shape())
  end)

  it("leaves the mesh as it was if its filter raises", function()
    seeds(3, function(random)
      local site = sites.random(random, 10)
      mesh = site.world:navmesh(site.area, 0.2 * site.unit)
      local x, y = mesh:nearest(site:point())
      local goal = site:point()
      local function state()
        return text(mesh:shape(), mesh:path(x, y, mesh:nearest(goal)))
      end
      for _ = 1, 12 do
        local region, before = site:add(sites.obstacles.tiles), state()
        for last = 1, math.huge do
          local asked = 0
          if pcall(mesh.update, mesh, site.world, region, function()
            asked = asked + 1
            return assert(asked < last)
          end) then
            break
          end
          assert.equal(before, state())
        end
      end
      site:expect_fresh(mesh, 0.2 * site.unit)
    end)
  end)

  it("does not let a mesh grow without bound", function()
    local function kilobytes()
      return garbage(function()
        mesh:clone()
      end)
    end
    seeds(2, function(random, seed)
      local site, obstacle, radius = sites.new(random, 20), sites.obstacles["every kind, anywhere"], seed % 2 / 4
      site.world:add("slope", geom2d.polygon { 0, 0, 20, 17, 20, 19 }) -- whose long sides each change cuts
      site.world:add("pond", geom2d.circle(6, 14, 4))
      mesh = site.world:navmesh(site.area, radius)
      local first, vertices = kilobytes(), #mesh:shape():vertices()
      for _ = 1, 150 do
        local shape = site:add(obstacle)
        mesh:update(site.world, shape)
        site.world:remove(shape)
        mesh:update(site.world, shape)
      end
      assert(kilobytes() < 4 * first, kilobytes() .. " kilobytes from " .. first)
      assert(#mesh:shape():vertices() <= 2 * vertices, #mesh:shape():vertices() .. " coordinates from " .. vertices)
    end)
  end)

  it("takes a point on a wall for a region", function()
    local level = geom2d.world()
    local ways = level:navmesh(ROOM)
    level:add("pin", geom2d.point(5, 0))
    ways:update(level, geom2d.point(5, 0))
    assert.equal(8, length(ways, 1, 5, 9, 5))
  end)

  -- A window's walls must match the old ones although the two were rounded apart. Else it builds a new mesh.
  it("needs no new memory beside slanted walls that others cross far off #SPLICE_TOLERANCE", function()
    local level, crate = geom2d.world(), geom2d.rect(0, 0, 3, 3)
    level:add("slope", geom2d.polygon { -3.3, 10.1, 205.7, 77.7, 205.1, 99.9 })
    for i = 0, 1 do
      level:add(i, geom2d.polygon { 5 + i * 183.1, -1, 9.3 + i * 183.1, -1, 7.7 + i * 183.1, 101 })
    end
    local ways = level:navmesh(geom2d.rect(0, 0, 200, 100), 1.1)
    assert.equal(0, garbage(function(step)
      crate:set(60 + step, 28 + step / 3, 3, 3)
      level:add("crate", crate)
      ways:update(level, crate)
      level:remove("crate")
      ways:update(level, crate)
    end))
  end)

  it("names a bad argument", function()
    local update = mesh.update
    expect.bad_argument(1, "navmesh expected, got world", update, world, mesh, wall)
    expect.bad_argument(1, "this mesh was made without a world", update, geom2d.navmesh(ROOM), world, wall)
    expect.bad_argument(2, "world expected, got rect", update, mesh, wall)
    expect.bad_argument(3, "shape expected, got no value", update, mesh, world)
    expect.bad_argument(3, "", update, mesh, world, geom2d.ray(0, 0, 1, 1))
    expect.bad_argument(4, "mask, table or function expected, got string", update, mesh, world, wall, "walls")
    expect.failure("bad argument #3 to 'update' (unknown filter key 'masks')", function()
      mesh:update(world, wall, { masks = 1 })
    end)
  end)
end)

describe("mesh:clone", function()
  it("gives the same answers, and then goes its own way", function()
    seeds(4, function(random, seed)
      local site, obstacle = sites.random(random, 12), sites.obstacles["overlapping rects"]
      local body = sites.bodies(site.unit)[seed % 7 + 1]
      local mesh, start, goal = site.world:navmesh(site.area, body), site:point(), site:point()
      local function state(of)
        return text(of:shape(), of:path({ of:nearest(start) }, of:nearest(goal)))
      end
      local saved, states, regions, worlds = {}, {}, {}, {}
      for turn = 1, 12 do
        saved[turn], states[turn] = mesh:clone(), state(mesh)
        regions[turn], worlds[turn] = site:change(obstacle, 12), site.world:clone()
        mesh:update(site.world, regions[turn])
      end
      collectgarbage()
      for turn = 1, 11 do -- a rollback, and a replay of one step
        assert.equal(states[turn], state(saved[turn]))
        saved[turn]:update(worlds[turn], regions[turn])
        assert.equal(states[turn + 1], state(saved[turn]))
      end
    end)
  end)
end)
