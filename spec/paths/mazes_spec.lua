-- Levels that are large and winding enough to get landmarks; see src/navmesh/landmarks.c. A field is a flood, which
-- uses no estimate, so it shows what a path would be without them.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local new_random = require("spec.support.random").new
local seeds = require "spec.support.scenes_seeds"
local sites = require "spec.paths.sites"
local tangents = require "spec.paths.tangents"

local SIZE = 51 -- a maze of 35 tiles across has too few cells for landmarks

-- A site whose tiles are a maze with a few loops.
local function new_maze(random, size, unit)
  local site, open = sites.new(random, size, unit), {}
  local function dig(x, y)
    open[y * size + x] = true
    for _, step in ipairs(random:shuffle { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
      local to_x, to_y = x + 2 * step[1], y + 2 * step[2]
      if math.min(to_x, to_y) > 0 and math.max(to_x, to_y) < size
        and (not open[to_y * size + to_x] or random:float() < 0.03) then
        open[(y + step[2]) * size + x + step[1]] = true
        if not open[to_y * size + to_x] then
          dig(to_x, to_y)
        end
      end
    end
  end
  dig(1, 1)
  local function tile(x, y)
    return site:place(geom2d.rect(x, y, 1, 1))
  end
  for y = 0, size - 1 do
    for x = 0, size - 1 do
      if not open[y * size + x] then
        site.world:add(y * size + x, tile(x, y))
      end
    end
  end
  function site.is_solid(x, y)
    return x < 0 or x >= size or not open[y * size + x]
  end
  -- Opens a tile or closes it, and returns its shape.
  function site.flip(x, y)
    local key = y * size + x
    site.world[open[key] and "add" or "remove"](site.world, key, tile(x, y))
    open[key] = not open[key]
    return tile(x, y)
  end
  -- A tile between two corridors, which is solid or open as asked.
  function site.door(is_solid)
    while true do
      local x, y = random:int(1, size - 2), random:int(1, size - 2)
      if (x + y) % 2 == 1 and site.is_solid(x, y) == is_solid then
        return x, y
      end
    end
  end
  return site
end

local function expect_paths_as_floods(site, mesh, trips)
  local goal_x, goal_y = mesh:nearest(site:point())
  local field = mesh:field(goal_x, goal_y)
  for _ = 1, trips do
    local x, y = mesh:nearest(site:point())
    site:expect_same(select(3, field:next(x, y)), sites.length(mesh, x, y, goal_x, goal_y), x, y, goal_x, goal_y)
  end
end

describe("a path in a maze", function()
  it("is as long with landmarks as without, as walls close, open and come back", function()
    seeds(4, function(random, seed)
      local site = new_maze(random, SIZE, random:pick(sites.UNITS))
      local body = sites.bodies(site.unit)[(seed - 1) % 7 + 1]
      local mesh, flipped = site.world:navmesh(site.area, body), {}
      expect_paths_as_floods(site, mesh, 20)
      for step = 1, 8 do
        flipped[step] = { site.door(step > 3) }
        mesh:update(site.world, site.flip(flipped[step][1], flipped[step][2]))
        expect_paths_as_floods(site, mesh, step > 2 and 10 or 0)
      end
      for step = 8, 2, -1 do
        mesh = mesh:clone()
        mesh:update(site.world, site.flip(flipped[step][1], flipped[step][2]))
      end
      expect_paths_as_floods(site, mesh, 20)
      site:expect_fresh(mesh, body)
    end)
  end)

  it("is as long after an update where two wedges touch, with a corner on one side and a nook on the other", function()
    seeds(2, function(random)
      local site, tips = new_maze(random, SIZE, 1), {}
      for _ = 1, 150 do
        local x, y = 2 * random:int(0, 24) + 1, 2 * random:int(1, 24)
        if site.is_solid(x, y) then
          site.flip(x, y)
          tips[#tips + 1] = site:place(geom2d.point(x + 0.5, y + 0.5))
          site.world:add({}, site:place(geom2d.polygon { x, y, x + 0.5, y + 0.75, x, y + 0.25 }))
          site.world:add({}, site:place(geom2d.polygon { x + 1, y, x + 1, y + 0.25, x + 0.5, y + 0.75 }))
        end
      end
      local fresh = site.world:navmesh(site.area)
      local mesh = fresh:clone()
      for _, tip in ipairs(tips) do
        mesh:update(site.world, geom2d.circle(tip, 0.5))
        for _ = 1, 5 do
          local x, y = mesh:nearest(site:point())
          site:expect_same(sites.length(fresh, x, y, tip), sites.length(mesh, x, y, tip), x, y, tip.x, tip.y)
        end
      end
    end)
  end)

  it("is the shortest among specks that are smaller than the landmarks' floats can tell #ROW_ERROR_BOUND", function()
    local random, grain = new_random(1), 1e-6
    local site = new_maze(random, SIZE)
    local function near_specks()
      return 25.5 + random:float(0, 12) * grain, 25.5 + random:float(0, 12) * grain
    end
    for _ = 1, 12 do
      local x, y = near_specks()
      site.world:add({}, geom2d.rect(x, y, 2 * grain, grain))
    end
    local mesh = site.world:navmesh(site.area)
    for _ = 1, 3 do
      local goal_x, goal_y = mesh:nearest(near_specks())
      local field = mesh:field(goal_x, goal_y)
      for _ = 1, 40 do
        local x, y = mesh:nearest(near_specks())
        assert.near(select(3, field:next(x, y)), sites.length(mesh, x, y, goal_x, goal_y), 1e-12)
      end
    end
  end)

  it("takes a short cut that is carved in one large polygon, or that a new filter opens", function()
    seeds(2, function(random, seed)
      local site, cells, world = new_maze(random, SIZE), {}, geom2d.world()
      local function rock()
        for i = 0, SIZE * SIZE - 1 do
          cells[i + 1] = site.is_solid(i % SIZE, math.floor(i / SIZE))
        end
        return geom2d.tiles(cells, SIZE, 1, 1)
      end
      world:add("rock", rock())
      local carved, filtered = world:navmesh(site.area, seed % 2 / 4), site.world:navmesh(site.area, seed % 2 / 4)
      local whole, gone = site.world:clone(), {}
      for _ = 1, 4 do
        local x, y = site.door(true)
        local door = site.flip(x, y)
        gone[y * SIZE + x] = true
        world:update("rock", rock())
        carved:update(world, door)
        filtered:update(whole, door, function(item) return not gone[item] end)
      end
      site:expect_fresh(carved, seed % 2 / 4, 30)
      site:expect_fresh(filtered, seed % 2 / 4, 30)
    end)
  end)

  it("is as short as a true disc's, but for the chords of its arcs", function()
    seeds(2, function(random)
      local site, radius = new_maze(random, SIZE), random:float(0.1, 0.45)
      local mesh = site.world:navmesh(site.area, radius)
      local function coordinate()
        return 2 * random:int(0, (SIZE - 3) / 2) + random:float(1.01 + radius, 1.99 - radius)
      end
      for trip = 1, 4 do
        local x1, y1, x2, y2 = coordinate(), coordinate(), coordinate(), coordinate()
        local shortest, turned = tangents.shortest(site.is_solid, site.size, radius, x1, y1, x2, y2)
        local length = sites.length(mesh, x1, y1, x2, y2)
        local excess = length ~= shortest and length - shortest or 0
        check.that(excess > -1e-9 and excess < 0.005 * radius * (turned or 0) + 1e-9,
          "expected", shortest, "got", length, "for", x1, y1, x2, y2)
        mesh:update(site.world, site.flip(site.door(trip > 1)))
      end
    end)
  end)

  it("is found where corners see so far that the trial paths for landmarks are given up", function()
    local rings = { { 0, 0, 5000, 0, 5000, 5000, 0, 5000 } }
    for i = 1, 900 do
      local x, y = i * 2731 % 4993 + 1, i * i * 37 % 4987 + 1
      rings[i + 1] = { x, y, x + 0.5, y, x + 0.5, y + 0.5, x, y + 0.5 }
    end
    local world = geom2d.world()
    world:add("wall", geom2d.segment(2500, 0, 2500, 4000))
    local mesh = world:navmesh(geom2d.polygon(rings))
    assert.near(2 * math.sqrt(2500 ^ 2 + 4000 ^ 2), sites.length(mesh, 0, 0, 5000, 0), 0.01)
  end)
end)
