local geom2d = require "geom2d"
local levels = require "spec.paths.levels"
local lines_of_sight = require "spec.paths.lines_of_sight"
local property = require "spec.support.property"

local function expect_path_within(space, path, length, x1, y1, x2, y2)
  assert.same({ x1, y1, x2, y2 }, { path[1], path[2], path[#path - 1], path[#path] })
  local sum = 0
  for i = 1, #path - 2, 2 do
    local leg = geom2d.segment(path[i], path[i + 1], path[i + 2], path[i + 3])
    assert(space:contains(leg), "a leg leaves the mesh")
    assert(i == 1 or geom2d.orient(path[i - 2], path[i - 1], leg:unpack()) ~= 0, "a vertex is no bend")
    sum = sum + leg:length()
  end
  assert.near(sum, length, 1e-12)
end

describe("a path", function()
  for seed, style in ipairs { "tiles", "solids", "walls" } do
    it("is as short as Dijkstra's on all lines of sight, among " .. style, function()
      property.holds(seed, 14, { "bends", "none" }, function(random)
        local level = levels.random(random, style)
        local world, area = levels.world(level)
        local mesh, outcome = world:navmesh(area), "straight"
        local space = mesh:shape()
        for _ = 1, 5 do
          local x1, y1 = levels.point_in(random, space)
          local x2, y2 = levels.point_in(random, space)
          local path, length = mesh:path(x1, y1, x2, y2)
          local shortest = lines_of_sight.shortest(level, x1, y1, x2, y2)
          local case = ("from %g, %g to %g, %g in %s"):format(x1, y1, x2, y2, tostring(space))
          assert.equal(shortest ~= nil, path ~= nil, case)
          if path then
            assert.near(shortest, length, lines_of_sight.ERROR, case)
            expect_path_within(space, path, length, x1, y1, x2, y2)
          end
          outcome = not path and "none" or #path > 4 and outcome ~= "none" and "bends" or outcome
        end
        return outcome
      end)
    end)
  end

  -- `other` makes a second mesh of a level, and gives a function that carries a point over to it.
  local function it_is_the_same(name, count, other)
    it("is as long " .. name, function()
      property.holds(#name, count, { "compared" }, function(random, index)
        local level = levels.random(random, ({ "tiles", "solids", "walls" })[index % 3 + 1])
        local world, area = levels.world(level)
        local radius = random:pick { 0, 0.25, 0.5 }
        local mesh = world:navmesh(area, radius)
        local second, scale = other(level, radius, random)
        for _ = 1, 40 do
          local x1, y1 = mesh:nearest(random:float(0, levels.SIZE), random:float(0, levels.SIZE))
          local x2, y2 = mesh:nearest(random:float(0, levels.SIZE), random:float(0, levels.SIZE))
          local _, length = mesh:path(x1, y1, x2, y2)
          x1, y1 = second:nearest(x1 * scale, y1 * scale)
          x2, y2 = second:nearest(x2 * scale, y2 * scale)
          local _, back = second:path(x2, y2, x1, y1)
          assert.near(length or -1, back and back / scale or -1, 1e-9)
        end
        return "compared"
      end)
    end)
  end

  it_is_the_same("on the way back", 30, function(level, radius)
    local world, area = levels.world(level)
    return world:navmesh(area, radius), 1
  end)

  it_is_the_same("at any scale", 18, function(level, radius, random)
    local scale = 2 ^ random:pick { -950, -400, -150, 150, 500, 1000 }
    local world, area = levels.world(level, function(shape) return shape:scale(scale, 0, 0) end)
    return world:navmesh(area, radius * scale), scale
  end)

  -- Two corners each seem nearest by a way that is longer by less than rounding, and from which the
  -- goal is not in their shadows.
  it("weaves between specks and teeth that are all but in line", function()
    local world = geom2d.world()
    for i, tooth in ipairs {
      { 1.4877853869548308, 2.3528477360189541e-08, 1.1529887992095863e-08 },
      { 2.1928507320455086, 1.0671571097909134e-08, 4.9231961568018095e-09 },
      { 3.2190451400605324, 4.4112690852425134e-09, 2.0957741470322596e-08 },
      { 4.1019070495338559, 1.1911131338282313e-08, 1.3330216303629685e-08 },
      { 6.1113749681541449, 2.3961846394214011e-08, 5.4655195924412503e-10 },
      { 7.0715126431529569, 9.5530410726526015e-11, 200 },
      { 8.035565873983824, -1.0674567194535434e-08, -200 },
    } do
      local x, y, height = tooth[1], tooth[2], tooth[3]
      world:add(i, geom2d.polygon { x, y, x - 0.1, y + height, x + 0.1, y + height })
    end
    for x, half_gap in pairs { [10] = 0.5, [12] = 0.2 } do
      world:add({}, geom2d.rect(x, half_gap, 1, 99))
      world:add({}, geom2d.rect(x, -99, 1, 99 - half_gap))
    end
    local mesh, x = world:navmesh(geom2d.rect(-9, -9, 60, 18)), -0.91623351355797955
    assert.near(15 - x, select(2, mesh:path(x, -1.2278455072077412e-07, 15, 2.5601579303093546e-08)), 1e-12)
  end)

  it("is found where two ways to a corner are as long but for rounding, and only one leads on", function()
    local world, x = geom2d.world(), -0.7798509166395613
    for i, tooth in ipairs {
      { 1.027727606784997, -8.2626305973839874e-09, 7.264779953371576e-09 },
      { 2.5196409887956461, 1.7892950665234064e-09, 200 },
      { 3.3885634941736371, 1.496064279212901e-09, -200 },
      { 4.4424946299056467, 5.7404952215231828e-09, 5.4511433588604044e-09 },
    } do
      local at, y, height = tooth[1], tooth[2], tooth[3]
      world:add(i, geom2d.polygon { at, y, at - 0.1, y + height, at + 0.1, y + height })
    end
    local mesh = world:navmesh(geom2d.rect(-9, -9, 60, 18))
    assert.near(15 - x, select(2, mesh:path(x, -5.2477084089371321e-08, 15, 6.4689028983864158e-08)), 1e-12)
  end)

  it("turns a corner between straight vertices, which it comes to along their wall", function()
    local world = geom2d.world()
    for i, tile in ipairs { { 11, 26 }, { 14, 26 }, { 16, 26 }, { 10, 27 }, { 11, 28 } } do
      world:add(i, geom2d.rect(tile[1], tile[2], 1, 1))
    end
    world:add("ledge", geom2d.rect(13.5, 26.5, 0.5, 0.25))
    world:add("lid", geom2d.polygon { 13.5, 26.75, 13.5, 27, 14, 27 })
    local mesh = world:navmesh(geom2d.rect(0, 0, 29, 29))
    local shortest = 3.5 + math.sqrt(3.25) + 1 + math.sqrt(5)
    assert.near(shortest, select(2, mesh:path(17, 27, 9, 27)), 1e-12)
    assert.near(shortest, select(2, mesh:path(9, 27, 17, 27)), 1e-12)
  end)

  it("does not take a body that is thinner than rounding through a wall", function()
    local world = geom2d.world()
    world:add("wall", geom2d.segment(5, -1, 5, 11))
    assert.is_nil(world:navmesh(geom2d.rect(0, 0, 10, 10), geom2d.rect(0, 0, 1e-20, 1)):path(1, 5, 8, 5))
  end)

  it("does not cross a polygon that is flat but for rounding, where another crosses that #SLIVER_WIDTH", function()
    property.holds(8, 30, { "parted" }, function(random)
      local left, right, share = random:int(30, 60) / 10, random:int(30, 60) / 10, random:int(1, 9) / 10
      local world = geom2d.world()
      world:add("sliver", geom2d.polygon { -1, left, 11, right, -1 + 12 * share, left + (right - left) * share })
      world:add("crate", geom2d.rect(2.3, 2, 1, 5))
      assert.is_nil(world:navmesh(geom2d.rect(0, 0, 10, 10), random:pick { 0, 0.25 }):path(8, 1, 8, 9))
      return "parted"
    end)
  end)

  it("is found in a vast area as in a small one", function()
    local world = geom2d.world()
    for i = 0, 24 do
      world:add(i, geom2d.rect(i % 5 * 3 + i % 2, math.floor(i / 5) * 3 + i % 3 / 2, 2, 1.5))
    end
    local small = world:navmesh(geom2d.rect(-9, -9, 40, 40))
    for _, size in ipairs { 1e9, 1e17, 1e25, 1e42, 1e50, 8e307 } do
      local vast = world:navmesh(geom2d.rect(-size, -size, 2 * size, 2 * size))
      local field = vast:field(7, 16)
      for i = 0, 15 do
        assert.near(select(2, small:path(i, -1, 15 - i / 2, 16)), select(2, vast:path(i, -1, 15 - i / 2, 16)), 1e-12)
        assert.near(select(2, small:path(i, -1, 7, 16)), select(3, field:next(i, -1)), 1e-12)
      end
    end
  end)
end)

describe("a disc that follows a path", function()
  local function drive(world, radius, path)
    local disc = geom2d.circle(path[1], path[2], radius)
    world:add(disc, disc)
    local x, y = path[1], path[2]
    for i = 3, #path, 2 do
      x, y = world:move(disc, path[i] - x, path[i + 1] - y)
      -- Grazing a corner by one rounding deflects a disc by the square root of that.
      assert.near(0, math.abs(x - path[i]) + math.abs(y - path[i + 1]), 1e-6)
    end
    world:remove(disc)
  end

  local function expect_clear(world, radius, path)
    for i = 1, #path - 2, 2 do
      local _, distance = world:nearest(geom2d.segment(path[i], path[i + 1], path[i + 2], path[i + 3]))
      assert(distance > radius - 1e-12, "the disc enters a wall")
    end
  end

  it("enters no wall, and is not held up by move", function()
    property.holds(5, 45, { "arrived" }, function(random, index)
      local level = levels.random(random, ({ "tiles", "solids", "walls" })[index % 3 + 1])
      local angle, radius = random:pick { 0, random:float(0, 7) }, random:pick { 0.5, random:float(0.05, 0.6) }
      local world, area = levels.world(level, function(shape) return shape:rotate(angle, 5, 5) end)
      world:add("post", geom2d.circle(random:int(0, 9), random:int(0, 9), 0.5))
      local mesh = world:navmesh(area, radius)
      for _ = 1, 8 do
        local x, y = mesh:nearest(random:float(0, 10), random:float(0, 10))
        local path = mesh:path(x, y, mesh:nearest(random:float(0, 10), random:float(0, 10)))
        if path then
          expect_clear(world, radius, path)
          drive(world, radius, path)
        end
      end
      return "arrived"
    end)
  end)

  it("fits a winding corridor of just its own width, at any angle and anywhere", function()
    property.holds(6, 60, { "fitted" }, function(random, index)
      local unit, angle = random:pick { 1, 16, 0.1, random:float(1, 9) }, index % 2 * random:float(0, 7)
      local dx, dy = random:pick { 0, 1000 }, random:pick { 0, -77.7 }
      local function place(shape)
        return shape:scale(unit, 0, 0):rotate(angle, 0, 0):translate(dx, dy)
      end
      local world = geom2d.world()
      for i, cell in ipairs { "####.#", "#....#", "#.####" } do
        for column in cell:gmatch "()#" do
          world:add({}, place(geom2d.hull(geom2d.rect(column - 1, i + 1, 1, 1))))
        end
      end
      local area = place(geom2d.polygon { 0.25, 0, 5.75, 0, 5.75, 7, 0.25, 7 })
      local start, goal = place(geom2d.point(1, 1)), place(geom2d.point(5, 6))
      local path = world:navmesh(area, unit / 2):path(start, goal)
      assert.is_table(path)
      drive(world, unit / 2, path)
      assert.is_nil(world:navmesh(area, unit / 2 * (1 + 1e-9)):path(start, goal))
      return "fitted"
    end)
  end)

  it("can set off from where move left it against a wall", function()
    property.holds(7, 40, { "left" }, function(random)
      local world = geom2d.world()
      world:add("wall", geom2d.polygon({ 60, -100, 70, 0, 60, 100 }):rotate(random:float(-0.3, 0.3), 60, 0))
      world:add("disc", geom2d.circle(0, 0, 7))
      local x, y = world:move("disc", 90, random:float(-9, 9))
      local mesh = world:navmesh(geom2d.rect(-200, -200, 400, 400), 7, function(item) return item == "wall" end)
      assert.same({ x, y, 0, 0 }, (mesh:path(x, y, 0, 0)))
      return "left"
    end)
  end)
end)
