-- What push and turn promise, in random scenes with any `up`.
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local machines = require "spec.support.machines"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local SLACK = 1e-8

local function any_options(scene) return { up = scene.random:int(1, 4) > 1 and scene.up } end

-- Repeats a few strokes, with gravity in between, until `frame(stroke)` answers true.
local function drive(scene, verb, frame)
  for _ = 1, 3 do
    local stroke = scene:any_stroke(verb)
    for _ = 1, 6 do
      if frame(stroke) then
        return
      end
      for _, mover in ipairs(scene.movers) do
        scene:fall(mover, scene.random:pick { 0, 2 })
      end
    end
  end
end

for _, verb in ipairs { "push", "turn" } do
  describe("world:" .. verb, function()
    it("leaves no mover in anything but the item, nor in that unless it is crushed", function()
      seeds(25, function(random)
        local scene = machines.scene(random, machines.any(random))
        scene:scatter_walls(random:int(0, 12))
        scene:scatter_movers(random:int(2, 14))
        drive(scene, verb, function(stroke)
          local before = scene:mover_parts()
          local crushed, count = scene:run(stroke, any_options(scene))
          for i, mover in ipairs(scene.movers) do
            local part = scene:part(mover)
            if crushed[mover] == nil then
              check.lists(before[i], part, mover, "which is not reported")
            else
              check.that(plane.clearance(part, scene.walls) > -SLACK, mover, "is in a wall")
              check.that(plane.clearance(part, scene:mover_parts(mover)) > -SLACK, mover, "is in another")
            end
            check.that(crushed[mover] or plane.clearance(part, scene.machine) > -SLACK, mover, "is in the item")
          end
          return count > 0
        end)
      end)
    end)

    it("does not crush a mover that it would not touch if that stayed #MAX_VISITS", function()
      seeds(40, function(random)
        local scene = machines.scene(random, machines.any(random))
        scene:scatter_walls(14)
        scene:scatter_movers(4)
        drive(scene, verb, function(stroke)
          local before, machine = scene:mover_parts(), scene.machine
          local crushed, count = scene:run(stroke, { up = scene.up, filter = machines.WALL })
          for i, mover in ipairs(scene.movers) do
            if crushed[mover] then
              scene.machine = machine
              check.that(scene:least_gap(stroke, before[i], 0.01) < 0.01, mover, "is crushed")
            end
          end
          return count > 0
        end)
      end)
    end)

    it("without gravity, moves just those that are in its way, at any speed", function()
      seeds(20, function(random)
        local scene = machines.scene(random, machines.any(random))
        scene:scatter_movers(6)
        drive(scene, verb, function(stroke)
          local gaps = {}
          for i, part in ipairs(scene:mover_parts()) do
            gaps[i] = scene:least_gap(stroke, part, 0.25)
          end
          local crushed, count = scene:run(stroke, { up = false, filter = machines.WALL })
          for i, mover in ipairs(scene.movers) do
            check.that(gaps[i] < 0.25 or crushed[mover] == nil, mover, "is touched from", gaps[i], "away")
            local graze = verb == "push" and SLACK or 0.5
            check.that(gaps[i] > -graze or crushed[mover] ~= nil, mover, "is passed", gaps[i])
          end
          return count > 0
        end)
      end)
    end)

    it("crushes none of a crowd in the open", function()
      seeds(15, function(random)
        local scene = machines.scene(random, random:pick(machines.convex))
        scene:scatter_movers(25)
        drive(scene, verb, function(stroke)
          check.lists({ 0 }, { (select(2, scene:run(stroke, any_options(scene)))) }, stroke)
        end)
      end)
    end)

    -- At a random slant, no side of the mover or the item is parallel to the wall.
    it("does not crush a mover that can slide clear along a wall", function()
      seeds(40, function(random)
        local scene = machines.scene(random, random:pick(machines.convex))
        local depth = random:float(10, 50)
        scene:add_wall(plane.placed({ -1e4, depth, 1e4, depth, 0, 1e4 }, random:float(0, 7), scene.x, scene.y))
        scene:scatter_movers(5)
        drive(scene, verb, function(stroke)
          local _, count = scene:run(stroke, { up = any_options(scene).up, filter = machines.WALL })
          check.lists({ 0 }, { count }, stroke)
        end)
      end)
    end)

    it("gives the same bits without the items that the filter ignores", function()
      seeds(10, function(random)
        local scene = machines.scene(random, machines.any(random))
        scene:scatter_walls(6)
        scene:scatter_movers(8)
        local cluttered, solid = scene.world:clone(), machines.WALL + machines.BODY
        for i = 1, 30 do
          cluttered:add(i, scene:any_shape(90, 3, 30), 4)
        end
        local filter = random:pick { solid, function(item) return type(item) == "string" end }
        for _ = 1, 6 do
          local stroke = scene:any_stroke(verb)
          local crushed = scene:run(stroke, { up = scene.up, filter = filter }, cluttered)
          assert.same(scene:run(stroke, { up = scene.up }), crushed)
          for _, mover in ipairs(scene.movers) do
            check.lists({ scene.world:position(mover) }, { cluttered:position(mover) }, mover)
          end
          if select(2, next(crushed)) then
            break
          end
        end
      end)
    end)

    it("keeps a rider on its ground, one-way or not", function()
      seeds(20, function(random)
        local scene = machines.scene(random, machines.convex[1])
        local world, up, plank = scene.world, scene.up, scene.machine[1]
        local level = (rawget(math, "atan2") or math.atan)(up[1], -up[2])
        local board = levels.solid(random:pick { machines.convex[1][1], { -60, -3, 60, -3 } })
        world:pose("machine", board, plank[1], plank[2], level)
        if random:int(0, 1) == 1 then
          world:one_way("machine", up)
        end
        local at, tilt = plane.placed({ random:float(-30, 30), -20 }, level, plank[1], plank[2]), 0
        world:add("hero", levels.mover(random, random:pick(levels.mover_kinds), at[1], at[2], 10), machines.BODY)
        scene:fall("hero", 40)
        for _ = 1, 20 do
          local new_tilt = random:float(-0.6, 0.6)
          local stroke = verb == "push" and scene:any_stroke(verb) or { verb, new_tilt - tilt, plank[1], plank[2] }
          assert.same({ hero = false }, (scene:run(stroke, { up = up })))
          assert.equal("machine", (select(3, scene:fall("hero", 0))))
          tilt = new_tilt
        end
      end)
    end)
  end)
end
