-- Moving and walking over tiles and large outlines, and lighting a room. If BUMP is the path of a copy of
-- bump.lua, the moves are compared with that library's.
local geom2d = require "geom2d"
local jobs = require "bench.support.jobs"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

local WIDTH, HEIGHT, FRAMES = jobs.WALKER_WIDTH, jobs.WALKER_HEIGHT, jobs.WALK_FRAMES

-- bump.lua has only boxes, so each wall is a very thin one.
local function bump_walker(bump, walls, walks)
  local world, thickness = bump.newWorld(2 * scenes.TILE), 2 ^ -10
  for i, wall in ipairs(walls) do
    world:add(i, wall[1], wall[2], math.max(wall[3] - wall[1], thickness), math.max(wall[4] - wall[2], thickness))
  end
  world:add("walker", 0, 0, WIDTH, HEIGHT)
  return function()
    local blocked = 0
    for _, walk in ipairs(walks) do
      local x, y, dx, dy = lists.unpack(walk)
      world:update("walker", x, y)
      for _ = 1, FRAMES do
        local to_x, to_y, _, contacts = world:move("walker", x + dx, y + dy)
        x, y = to_x, to_y
        if contacts > 0 then blocked = blocked + 1 end
      end
    end
    return blocked
  end
end

local function race_moves()
  local walls, side = scenes.tiled(1000)
  local walks, bump_path = scenes.walks(100, side), os.getenv "BUMP"
  local ours, moves = jobs.walks(walls, walks)
  report.heading(("A rect's move among %d tile edges; %.0f%% of the moves meet a wall"):format(
    #walls, 100 * ours() / moves))
  report.amount("garbage", measure.allocated(ours) / moves, "bytes a move", 0)
  if not bump_path then
    report.amount("move (set BUMP to compare)", measure.best({ measure.timer(moves, ours) })[1], "ns")
    return
  end
  local theirs = bump_walker(dofile(bump_path), walls, walks)
  report.amount("bump.lua's garbage", measure.allocated(theirs) / moves, "bytes a move")
  report.amount("bump.lua's moves that meet a wall", 100 * theirs() / moves, "%")
  local best = measure.best { measure.timer(moves, ours), measure.timer(moves, theirs) }
  report.ratio("move", best[1], "bump.lua", best[2], report.on_lua54(20))
end

-- A character runs to and fro on a floor of tiles, under gravity.
local function runner(method, body, options)
  local world = geom2d.world()
  for i = 0, 399 do world:add(i, geom2d.rect(i % 100 * 16, 100 + math.floor(i / 100) * 16, 16, 16)) end
  world:add("runner", body:clone():translate(random.between(100, 900), 0))
  world:move("runner", 0, 200)
  local go, speed = world[method], random.between(2, 3)
  return function()
    for _ = 1, 100 do go(world, "runner", speed, 0.25, options) end
    speed = -speed
  end
end

local function race_walks()
  report.heading "walk over move, on a floor of tiles"
  local bodies = { geom2d.rect(0, 0, 12, 24), geom2d.circle(0, 0, 6), geom2d.capsule(0, 0, 0, 12, 6) }
  for _, body in ipairs(bodies) do
    local plain, stepping = runner("walk", body), runner("walk", body, { step = 4, nudge = 2 })
    local best = measure.best {
      measure.timer(100, runner("move", body)), measure.timer(100, plain), measure.timer(100, stepping),
    }
    report.amount(("a %s; a move takes %.0f ns"):format(body.kind, best[1]), best[2] / best[1], "times", 3)
    report.amount("  with step and nudge", best[3] / best[1], "times", 3)
    report.amount("  garbage", measure.allocated(stepping) / 100, "bytes a walk", 0)
  end
end

local function height(x) return 400 + 120 * math.sin(x / 310) + 50 * math.sin(x / 71) + 15 * math.sin(x / 17) end

local function terrain(vertices)
  local ring = { 0, 0, 2 * (vertices - 3), 0 }
  for x = 2 * (vertices - 3), 0, -2 do ring[#ring + 1], ring[#ring + 2] = x, height(x) + random.between(0, 3) end
  return geom2d.polygon(ring)
end

local function hoop(edges)
  local ring = {}
  for i = 0, edges do
    local angle = 2 * math.pi * i / edges
    ring[2 * i + 1], ring[2 * i + 2] = 1000 * math.cos(angle), 1000 * math.sin(angle)
  end
  return geom2d.polyline(ring)
end

-- Times one move of a ball, from where a first move leaves it.
local function ball_timer(ground, ball, drop, dx, dy)
  local world = geom2d.world()
  world:add("ground", ground)
  world:add("ball", ball)
  world:move("ball", 0, drop)
  return measure.timer(1, function() world:check("ball", dx, dy) end)
end

local function race_outlines()
  local function compare(name, limit, small, large, ...)
    local best = measure.best { ball_timer(small, ...), ball_timer(large, ...) }
    report.amount(("%s, from %.1f us"):format(name, best[1] / 1e3), best[2] / best[1], "times", limit)
  end
  report.heading "A ball's move on 100,000 vertices of terrain over 1,000, and round 18,000 edges over 1,800"
  local small, large = terrain(1000), terrain(100000)
  compare("on the terrain", 2, small, large, geom2d.circle(500, height(500) + 60, 8), -80, 2, -1)
  compare("buried deep in it", 2, small, large, geom2d.circle(500, 400, 8), 0, 2, -1)
  compare("round a ring", 15, hoop(1800), hoop(18000), geom2d.circle(0, 985, 10), 0, 150, 150)
end

-- A body is buried in the middle of a round patch of solids, so its way out depends on all of them.
local function buried_timer(count, make_solid)
  local world, side = geom2d.world(), math.ceil(math.sqrt(count / math.pi))
  for x = -side, side do
    for y = -side, side do
      if x * x + y * y <= side * side then world:add(#world + 1, make_solid(16 * x, 16 * y)) end
    end
  end
  world:add("body", geom2d.rect(3, -5, 12, 24))
  local function check() world:check("body", 1, 0) end
  return measure.timer(1, check), check
end

local function race_ways_out()
  report.heading "The way out from the middle of 10,000 solids over 1,000; n log n would give 13.3"
  local solids = {
    { "tiles", function(x, y) return geom2d.rect(x, y, 16, 16) end },
    { "boulders", function(x, y) return geom2d.circle(x + random.between(-3, 3), y + random.between(-3, 3), 14) end },
  }
  for _, solid in ipairs(solids) do
    local small, check = buried_timer(1000, solid[2])
    local best = measure.best { small, (buried_timer(10000, solid[2])) }
    report.amount(("%s, from %.0f us"):format(solid[1], best[1] / 1e3), best[2] / best[1], "times", 13.3)
    report.amount("  garbage", measure.allocated(check), "bytes a move", 0)
  end
end

-- Debris bounces off the floor, and ignores the other debris that it lies in.
local function race_filters()
  local FLOOR, DEBRIS, COUNT = 1, 2, 300
  local world = geom2d.world()
  world:add("floor", geom2d.rect(-99, 10, 400, 9), FLOOR)
  for i = 1, COUNT do world:add(i, geom2d.rect(random.between(0, 200), 2, 8, 8), DEBRIS) end
  local function job(filter)
    return function()
      for i = 1, COUNT do world:check(i, 0.5, 0.25, filter) end
    end
  end
  local by_table, by_function = job { bounce = FLOOR }, job(function(item) return item == "floor" and "bounce" end)
  local best = measure.best { measure.timer(COUNT, by_table), measure.timer(COUNT, by_function) }
  report.heading "A move in a heap of debris"
  report.ratio("a filter table", best[1], "a function", best[2])
  report.amount("  garbage", measure.allocated(by_table) / COUNT, "bytes a move", 0)
end

local atan2 = rawget(math, "atan2") or math.atan

local function first_wall(walls, x, y, dx, dy)
  local nearest = math.huge
  for i = 1, #walls do
    local wall = walls[i]
    local wx, wy = wall[3] - wall[1], wall[4] - wall[2]
    local gap_x, gap_y, det = wall[1] - x, wall[2] - y, dx * wy - dy * wx
    local t, along = (gap_x * wy - gap_y * wx) / det, (gap_x * dy - gap_y * dx) / det
    if t >= 0 and t < nearest and along >= 0 and along <= 1 then nearest = t end
  end
  return nearest
end

-- The usual way: a ray just to each side of every corner, tested against every wall.
local function light_by_rays(walls, x, y)
  local angles, vertices = {}, {}
  for _, wall in ipairs(walls) do
    for k = 1, 3, 2 do
      local angle = atan2(wall[k + 1] - y, wall[k] - x)
      angles[#angles + 1] = angle - 1e-6
      angles[#angles + 1] = angle + 1e-6
    end
  end
  table.sort(angles)
  for i, angle in ipairs(angles) do
    local dx, dy = math.cos(angle), math.sin(angle)
    local t = first_wall(walls, x, y, dx, dy)
    vertices[2 * i - 1], vertices[2 * i] = x + t * dx, y + t * dy
  end
  return vertices
end

local function race_lights()
  local walls, side = scenes.scattered(200)
  local low, high = -64, side + 64
  local world, view, lit = scenes.world(walls), geom2d.rect(low, low, high - low, high - low), {}
  local framed = lists.joined {
    walls,
    { { low, low, high, low }, { high, low, high, high }, { high, high, low, high }, { low, high, low, low } },
  }
  local eyes = lists.of(10, function() return { random.between(0, side), random.between(0, side) } end)
  local function ours(x, y) return world:visibility(x, y, view, nil, lit) end
  local function theirs(x, y) return light_by_rays(framed, x, y) end
  local function lit_area(light)
    local area = 0
    for _, eye in ipairs(eyes) do area = area + geom2d.polygon(light(eye[1], eye[2])):area() end
    return math.floor(area)
  end
  local function timer(light)
    return measure.timer(#eyes, function()
      for _, eye in ipairs(eyes) do light(eye[1], eye[2]) end
    end)
  end
  report.heading "One light among 200 scattered walls"
  report.agree("lit area", lit_area(ours), lit_area(theirs))
  local best = measure.best { timer(ours), timer(theirs) }
  report.ratio("visibility", best[1], "rays", best[2], report.on_lua54(200))
end

report.begin()
race_moves()
race_walks()
race_outlines()
race_ways_out()
race_filters()
race_lights()
