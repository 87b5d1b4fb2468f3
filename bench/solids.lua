-- Circles, capsules, rects, turned boxes and small polygons, in pairs and in worlds: geom2d from Lua
-- and from C, against Box2D with no Lua at all. The native timers are in bench/native/solids.cpp.
-- Usage: solids.lua [PATTERN], where a Lua pattern such as "^sweep" or "^world" selects rows.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local peers = require "bench.support.peers"
local random = require "bench.support.random"
local report = require "bench.support.report"
local shell = require "bench.support.shell"
local solids = require "bench.support.solids"

local PROGRAM = shell.build_with_geom2d("solids.cpp", "solids", peers.COMPILER, "-lbox2d")

-- A processor learns the branches of a few questions by heart, and cannot those of many.
local FEW, MANY = 2000, 50000
local IN_WORLD = 6000 -- enough that the sweeps which only graze a skin stay well under 1%
local RADIUS = 4 -- of a typical solid; Box2D is tuned for 0.1 to 10

local jit = rawget(_G, "jit")

-- Each job sets `answer` for question i: a `t`, a length or a count, or nil for a miss.
local JOBS = {
  raycast = "answer = geom2d.raycast(rays[i], targets[i])",
  distance = "answer = geom2d.distance(shapes[i], targets[i])",
  penetration = "answer = geom2d.penetration(shapes[i], targets[i])",
  sweep = "answer = geom2d.sweep(shapes[i], dx[i], dy[i], targets[i])",
  ["world:raycast"] = "_, answer = world:raycast(rays[i])",
  ["world:raycast_all"] = "_, answer = world:raycast_all(rays[i], nil, out)",
  ["world:sweep"] = "_, answer = world:sweep(shapes[i], dx[i], dy[i])",
  ["world:query"] = "_, answer = world:query(shapes[i], nil, out)",
  ["world:add"] = [[
    world = geom2d.world()
    for item = 1, #targets do world:add(item, targets[item]) end
    _, answer = world:query(shapes[i], nil, out)]],
}

local LOOP = [[
local geom2d, world, targets, shapes, rays, dx, dy, answers, out = ...
for i = 1, #shapes do
  local _, answer
  %s
  answers[i] = answer or -1
end]]

---@class bench.SolidScene
---@field rows number[][] the targets
---@field targets table the same as shapes
---@field world? table which holds them
---@field questions { solid: number[], dx: number, dy: number }[]

---@param goal { ratio: number?, ns: number? } from C and from LuaJIT
---@param scene bench.SolidScene
local function race(name, job, goal, scene)
  local shapes, rays, dx, dy, answers, out = {}, {}, {}, {}, {}, {}
  for i, q in ipairs(scene.questions) do
    local x, y = q.solid[3], q.solid[4]
    shapes[i], rays[i], dx[i], dy[i] = solids.shape(q.solid), geom2d.segment(x, y, x + q.dx, y + q.dy), q.dx, q.dy
  end
  if jit then jit.flush() end -- so that no row runs in another's traces
  local loop = measure.compile(LOOP:format(JOBS[job]))
  local function in_lua() loop(geom2d, scene.world, scene.targets, shapes, rays, dx, dy, answers, out) end
  in_lua()
  local server = peers.start(job, { scene.rows, lists.of(#shapes, function(i)
    return { answers[i], dx[i], dy[i], lists.unpack(scene.questions[i].solid) }
  end) }, PROGRAM)
  collectgarbage()
  local lua, c, box2d = lists.unpack(measure.best {
    measure.timer(job == "world:add" and #scene.rows or #shapes, in_lua),
    server.timer("geom2d", name, #shapes),
    server.timer("Box2D", name, #shapes),
  })
  server.stop()
  report.ratio(name, lua, "Box2D", box2d, jit and goal.ratio, jit and goal.ns)
  report.ratio("  from C", c, "Box2D", box2d, goal.ratio, goal.ns)
end

local function wanted(name) return name:find(arg[1] or "") end

-- Pairs that are apart, or for penetration mostly overlap a little. Most moves hit.
local function race_pairs(job, first, second, goal, count)
  local name = ("%s %s%s%s"):format(job, job == "raycast" and "" or first .. " ", second, count and ", 50,000" or "")
  if not wanted(name) then return end
  random.restart(0)
  local scene = { rows = {}, questions = {} }
  for i = 1, count or FEW do
    local x, y, angle = random.between(-100, 100), random.between(-100, 100), random.between(0, 2 * math.pi)
    local apart = RADIUS * (job == "penetration" and random.between(1.5, 1.9) or random.between(2.5, 5))
    local aim = angle + random.between(-0.4, 0.4)
    scene.rows[i] = solids.row(second, x + apart * math.cos(angle), y + apart * math.sin(angle), RADIUS)
    scene.questions[i] = {
      solid = solids.row(first, x, y, RADIUS), dx = 6 * RADIUS * math.cos(aim), dy = 6 * RADIUS * math.sin(aim),
    }
  end
  scene.targets = lists.map(scene.rows, solids.shape)
  race(name, job, goal, scene)
end

-- Solids of every kind, which cover a sixth of the ground. `place` finds room for one more.
local function town(count)
  random.restart(count)
  local side, world = 4 * RADIUS * math.sqrt(count), geom2d.world()
  local rows = lists.of(count, function()
    return solids.row("mixed", random.between(0, side), random.between(0, side), RADIUS * random.between(0.5, 1.7))
  end)
  local targets = lists.map(rows, solids.shape)
  for item, shape in ipairs(targets) do world:add(item, shape) end
  local function place()
    local x, y = random.between(0, side), random.between(0, side)
    if world:any(geom2d.circle(x, y, 0.6 * RADIUS)) then return place() end
    return x, y
  end
  return { rows = rows, targets = targets, world = world, place = place }
end

-- A job, the kind of solid that it asks about, and in radii that one's size and the length of its move.
---@type any[][]
local WORLD_ROWS = {
  { "raycast", "circle", 0, 40 }, { "raycast_all", "circle", 0, 40 },
  { "sweep", "circle", 0.5, 12 }, { "sweep", "capsule", 0.5, 12 }, { "sweep", "rect", 0.5, 12 },
  { "sweep", "box", 0.5, 12 }, { "sweep", "6-gon", 0.5, 12 }, { "sweep", "mixed", 0.5, 1, ", short" },
  { "query", "mixed", 2, 0 }, { "query", "circle", 8, 0, ", wide" }, { "add", "circle", 8, 0 },
}

local function race_world(count, label)
  local scene
  for stream, row in ipairs(WORLD_ROWS) do
    local verb, kind, size, length, remark = lists.unpack(row)
    local has_kind = verb == "sweep" or verb == "query"
    local name = ("world:%s%s%s, %s solids"):format(verb, has_kind and " " .. kind or "", remark or "", label)
    if wanted(name) then
      scene = scene or town(count)
      random.restart(stream)
      scene.questions = lists.of(verb == "add" and 1 or IN_WORLD, function()
        local x, y = scene.place()
        local dx, dy = random.heading(length * RADIUS)
        return { solid = solids.row(kind, x, y, size * RADIUS), dx = dx, dy = dy }
      end)
      race(name, "world:" .. verb, { ratio = verb == "add" and 1 or 2 }, scene)
    end
  end
end

-- Where Box2D's whole routine costs no more than a call from Lua, the goal is a time.
local QUICK, LEVEL, AHEAD = { ns = 50 }, { ratio = 1 }, { ratio = 1.5 }

report.begin()
report.heading "For each pair"
for _, kind in ipairs { "circle", "capsule", "rect", "box", "8-gon" } do
  race_pairs("raycast", "circle", kind, QUICK)
end
race_pairs("raycast", "circle", "mixed", {}, MANY)
for _, job in ipairs { "distance", "penetration", "sweep" } do
  local goal, round_goal = job == "sweep" and AHEAD or LEVEL, job == "sweep" and AHEAD or QUICK
  race_pairs(job, "circle", "circle", round_goal)
  race_pairs(job, "capsule", "capsule", round_goal)
  race_pairs(job, "6-gon", "circle", job == "penetration" and QUICK or goal)
  for _, kind in ipairs { "rect", "box", "8-gon", "mixed" } do race_pairs(job, kind, kind, goal) end
  race_pairs(job, "mixed", "mixed", goal, MANY)
end
report.heading "For each call in a world"
race_world(400, "400")
race_world(25000, "25,000")
