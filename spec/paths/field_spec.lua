local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local levels = require "spec.paths.levels"
local lines_of_sight = require "spec.paths.lines_of_sight"
local property = require "spec.support.property"
local seeds = require "spec.support.scenes_seeds"
local sites = require "spec.paths.sites"

local ROOM = geom2d.rect(0, 0, 10, 10)

local function room_with(wall)
  local world = geom2d.world()
  world:add("wall", wall)
  return world:navmesh(ROOM), world
end

-- Goes from bend to bend. Returns the length that it went, and the number of its steps.
local function follow(site, mesh, field, x, y, goal_x, goal_y)
  local went, steps = 0, 0
  while x ~= goal_x or y ~= goal_y do
    local next_x, next_y = field:next(x, y)
    check.that(next_x and (next_x ~= x or next_y ~= y) and steps < 999, "it is stuck at", x, y)
    local step = math.sqrt((next_x - x) ^ 2 + (next_y - y) ^ 2)
    site:expect_same(step, sites.length(mesh, x, y, next_x, next_y), "the step from", x, y)
    x, y, went, steps = next_x, next_y, went + step, steps + 1
  end
  return went, steps
end

describe("a field", function()
  for name, obstacle in pairs(sites.obstacles) do
    local tags = name == "tiles" and " #STRETCH_FILTER_ERROR_BOUND #PATH_ERROR_BOUND" or ""
    it("leads to its goal by a way as long as the path, among " .. name .. tags, function()
      local field
      property.holds(#name, 14, { "bends" }, function(random, index)
        local site, count, outcome = sites.random(random, 10), name == "tiles" and 36 or 12, "straight"
        for _ = 1, count do
          site:add(obstacle)
        end
        local mesh = site.world:navmesh(site.area, sites.bodies(site.unit)[index % 7 + 1])
        for _ = 1, index % 2 * 4 do
          mesh:update(site.world, site:change(obstacle, count))
        end
        local function point() -- half of them on the grid, where corners line up
          return random:pick { site:point(), site:place(geom2d.point(random:int(0, 10), random:int(0, 10))) }
        end
        local goal_x, goal_y = mesh:nearest(point())
        field = mesh:field(goal_x, goal_y, field)
        for _ = 1, 12 do
          local asked = point()
          local x, y = mesh:nearest(asked)
          local length = sites.length(mesh, x, y, goal_x, goal_y)
          site:expect_same(length, select(3, field:next(x, y)), x, y)
          site:expect_same(length, select(3, field:next(asked)), asked)
          if length then
            local went, steps = follow(site, mesh, field, x, y, goal_x, goal_y)
            site:expect_same(length, went, "the way from", x, y)
            outcome = steps > 2 and "bends" or outcome
          end
        end
        return outcome
      end)
    end)
  end

  it("has the distances of Dijkstra's search on all lines of sight", function()
    property.holds(3, 9, { "compared" }, function(random, index)
      local level = levels.random(random, ({ "tiles", "solids", "walls" })[index % 3 + 1])
      local world, area = levels.world(level)
      local mesh = world:navmesh(area)
      local goal_x, goal_y = levels.point_in(random, mesh:shape())
      local field = mesh:field(goal_x, goal_y)
      for _ = 1, 4 do
        local x, y = levels.point_in(random, mesh:shape())
        local shortest = lines_of_sight.shortest(level, x, y, goal_x, goal_y)
        assert.near(shortest or -1, select(3, field:next(x, y)) or -1, lines_of_sight.ERROR)
      end
      return "compared"
    end)
  end)

  it("gives the next bend or the goal, and the whole distance", function()
    local field = room_with(geom2d.rect(4, 0, 2, 5)):field(9, 1)
    assert.same({ 4, 5, 12 }, { field:next(1, 1) })
    assert.same({ 6, 5, 7 }, { field:next { 4, 5 } })
    assert.same({ 9, 1, 5 }, { field:next(geom2d.point(6, 5)) })
    assert.same({ 9, 1, 0 }, { field:next(9, 1) })
    assert.same({ "field", "field(8 vertices)" }, { geom2d.type(field), tostring(field) })
  end)

  it("leads a square through gaps of just its width, far from the origin", function()
    seeds(40, function(random)
      local world, unit, far = geom2d.world(), 14.4, 1.44e6
      local function at(n) return far + n * unit end
      for i = 1, 30 do
        local x, y = random:int(0, 12), random:int(0, 12)
        world:add(i, i % 2 == 0 and geom2d.rect(at(x), at(y), unit, unit)
          or geom2d.segment(at(x), at(y), at(x + random:int(-2, 2)), at(y + random:int(-2, 2))))
      end
      local body = random:pick { geom2d.rect(0, 0, unit, unit), geom2d.polygon { 0, 0, unit, 0, 0, unit } }
      local mesh = world:navmesh(geom2d.rect(far, far, 12 * unit, 12 * unit), body)
      local goal_x, goal_y = mesh:nearest(at(6), at(6))
      local field = mesh:field(goal_x, goal_y)
      for _ = 1, 20 do
        local x, y = mesh:nearest(at(random:int(0, 12)), at(random:int(0, 12)), goal_x, goal_y)
        for _ = 1, 100 do
          x, y = field:next(x, y)
        end
        assert.same({ goal_x, goal_y }, { x, y })
      end
    end)
  end)

  it("first puts a point on the mesh", function()
    local field = room_with(geom2d.rect(4, 0, 2, 5)):field { 9, 1 }
    assert.same({ 4, 5, 11 }, { field:next(4.5, 1) })
    assert.same({ 9, 1, 1 }, { field:next(1e6, 1) })
  end)

  it("gives nil where there is no way", function()
    local field = room_with(geom2d.rect(4, 0, 2, 10)):field(9, 1)
    assert.same({}, { field:next(1, 1) })
    assert.same({}, { field:next(4.5, 1) })
  end)

  it("is not made for a goal off the mesh, and then `out` stays as it was", function()
    local mesh = room_with(geom2d.rect(4, 0, 2, 5))
    local field = mesh:field(9, 1)
    assert.is_nil(mesh:field(5, 1))
    assert.is_nil(mesh:field(5, 1, field))
    assert.same({ 4, 5, 12 }, { field:next(1, 1) })
  end)

  it("is a snapshot, which outlives updates and its mesh", function()
    local alive = setmetatable({}, { __mode = "v" })
    local function abandon()
      local mesh, world = room_with(geom2d.rect(4, 0, 2, 5))
      local field = mesh:field(9, 1)
      world:remove("wall")
      mesh:update(world, geom2d.rect(4, 0, 2, 5))
      assert.same({ 9, 1, 8 }, { mesh:field(9, 1):next(1, 1) })
      alive[1] = mesh
      return field
    end
    local field = abandon()
    collectgarbage()
    assert.is_nil(alive[1])
    assert.same({ 4, 5, 12 }, { field:next(1, 1) })
  end)

  it("is refilled from any mesh, and then makes no garbage", function()
    local world = geom2d.world()
    for i = 1, 12 do
      world:add(i, geom2d.rect(i % 4 * 5, i * 7 % 20, 1, 1))
    end
    local forest, field = world:navmesh(geom2d.rect(-5, -5, 30, 30), 0.5), geom2d.navmesh(ROOM):field(1, 1)
    assert.equal(field, forest:field(-3, 0, field))
    collectgarbage()
    assert.same({ forest:field(-3, 0):next(22, 9) }, { field:next(22, 9) })
    assert.equal(0, garbage(function(step)
      local x, y = forest:nearest(step / 2, 9, -3, 0)
      assert(forest:field(-3, step / 3, field):next(x, y))
    end))
  end)

  it("names a bad argument", function()
    local mesh = geom2d.navmesh(ROOM)
    local field = mesh:field(1, 1)
    expect.bad_argument(1, "navmesh expected, got field", mesh.field, field, 1, 1)
    expect.bad_argument(2, "finite number expected", mesh.field, mesh, 1 / 0, 1)
    expect.bad_argument(4, "field expected, got table", mesh.field, mesh, 1, 1, {})
    expect.bad_argument(3, "field expected, got navmesh", mesh.field, mesh, { 1, 1 }, mesh)
    expect.bad_argument(1, "field expected, got navmesh", field.next, mesh, 1, 1)
    expect.bad_argument(3, "finite number expected", field.next, field, 1, 0 / 0)
  end)
end)
