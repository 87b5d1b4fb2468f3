-- Cases that need a tolerance of src/navmesh/, and that other specs do not come upon. Each is tagged with its name:
-- see .ci/steps/tolerances.sh.
local geom2d = require "geom2d"
local garbage = require "spec.support.garbage"
local new_random = require("spec.support.random").new
local seeds = require "spec.support.scenes_seeds"
local sites = require "spec.paths.sites"

local ROOM = geom2d.rect(0, 0, 10, 10)
local length = sites.length

describe("in spite of rounding,", function()
  it("a path among crates is as long in a vast area as in a small one #ESTIMATE_ERROR_BOUND", function()
    for _, seed in ipairs { 107, 111, 120, 136 } do -- about one scene in 30 needs the bound
      local random, world = new_random(seed), geom2d.world()
      for i = 1, 6 do
        world:add(i, geom2d.rect(random:float(0, 10), random:float(0, 10), random:float(0.5, 3), random:float(0.5, 3)))
      end
      local size = 10 ^ random:float(15, 17)
      local small = world:navmesh(geom2d.rect(-9, -9, 40, 40))
      local vast = world:navmesh(geom2d.rect(-size, -size, 2 * size, 2 * size))
      for _ = 1, 20 do
        local x1, y1, x2, y2 = random:float(-3, 15), random:float(-3, 15), random:float(-3, 15), random:float(-3, 15)
        assert.near(length(small, x1, y1, x2, y2) or -1, length(vast, x1, y1, x2, y2) or -1, 1e-9)
      end
    end
  end)

  it("a path goes straight along a slanted row of tips #LEAST_SLANT #MESH_TURN_ERROR_BOUND", function()
    for _, seed in ipairs { 5, 41, 140, 229, 341, 374 } do -- about one scene in 70 needs the bound
      local random, world = new_random(seed), geom2d.world()
      local slope = random:float(-1, 1)
      for i = -5, 5 do
        local x, up = i + random:float(-0.3, 0.3), random:pick { -0.05, 0.05 }
        world:add(i, geom2d.polygon { x, slope * x, x - 0.1, slope * (x - 0.1) + up, x + 0.1, slope * (x + 0.1) + up })
      end
      local mesh = world:navmesh(geom2d.rect(-9, -9, 18, 18))
      for _ = 1, 10 do
        local from, to = random:float(-7, 7), random:float(-7, 7)
        local straight = math.abs(to - from) * math.sqrt(1 + slope * slope)
        assert.near(straight, length(mesh, from, slope * from, to, slope * to), 1e-9)
        local aside = slope * to + random:float(-0.05, 0.05)
        local there, back = length(mesh, from, slope * from, to, aside), length(mesh, to, aside, from, slope * from)
        assert.near(there or -1, back or -1, 1e-9)
      end
    end
  end)

  it("nearest gives the least of four corners that are equally far #NEAREST_ERROR_BOUND", function()
    seeds(60, function(random)
      local x, y, rings = random:int(1, 9), random:int(1, 9), {}
      for i, signs in ipairs { { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } } do
        local sx, sy, side = signs[1], signs[2], random:int(1, 3)
        rings[i] = { sx * x, sy * y, sx * (x + side), sy * y * random:int(1, 2), sx * x, sy * (y + side) }
      end
      assert.same({ -x, -y }, { geom2d.navmesh(geom2d.polygon(rings)):nearest(0, 0) })
    end)
  end)

  it("a field among pillars, where many ways tie, takes the same memory at any scale #TIE_SHARE", function()
    local function kilobytes(unit)
      local world = geom2d.world()
      for i = 0, 99 do
        world:add(i, geom2d.rect(i % 10 * 2 * unit, math.floor(i / 10) * 2 * unit, unit, unit))
      end
      local mesh = world:navmesh(geom2d.rect(-2 * unit, -2 * unit, 24 * unit, 24 * unit))
      return garbage(function(step) return step == 1 and mesh:field(-unit, 0) end)
    end
    local wanted = kilobytes(1)
    for _, unit in ipairs { 3, 5, 7 } do
      assert.near(wanted, kilobytes(unit), 1)
    end
  end)

  it("an update at just a corner makes no new mesh #LEAST_MARGIN", function()
    local world, corner = geom2d.world(), geom2d.point(4, 5)
    world:add("wall", geom2d.rect(4, 0, 2, 5))
    local mesh = world:navmesh(ROOM)
    assert.equal(0, garbage(function(step) return step == 1 and mesh:update(world, corner) end))
    assert.same({ 1, 1, 4, 5, 6, 5, 9, 1 }, (mesh:path(1, 1, 9, 1)))
  end)

  it("a needle goes round a pin #LEAST_MITER_DIVISOR", function()
    local world = geom2d.world()
    world:add("pin", geom2d.point(5, 5))
    local mesh = world:navmesh(ROOM, geom2d.polygon { 0, 0, 1, 0, 1, 1e-9 })
    assert.near(2 * math.sqrt(0.25 ^ 2 + 4 ^ 2), length(mesh, 4.75, 1, 4.75, 9), 1e-6)
  end)
end)
