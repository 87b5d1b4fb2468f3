-- The world, with the Lua loop and the calls included, against native libraries with no Lua at all.
-- Usage: world.lua [PATTERN], where a Lua pattern such as "^raycast tiled" or "crowd" selects rows.
local geom2d = require "geom2d"
local atlas = require "bench.support.atlas"
local jobs = require "bench.support.jobs"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local peers = require "bench.support.peers"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local upkeep = require "bench.support.upkeep"

local SHOTS = 20000

local function wanted(name) return name:find(arg[1] or "") end

-- In thousandths of a degree, since Box2D pads every box by a tenth of a unit.
local function borders() return lists.joined(atlas.arcs(1000)) end

local SCENES = {
  { "scattered 1,000", scenes.scattered, 1000 },
  { "scattered 100,000", scenes.scattered, 100000 },
  { "tiled 1,000", scenes.tiled, 1000 },
  { "tiled 100,000", scenes.tiled, 100000 },
  { "borders", borders },
  { "clusters", scenes.clustered, 100000 },
  -- Floats cannot resolve these, so Box2D misses hits.
  { "far clusters", function(count) return scenes.clustered(count, 1e7) end, 10000, casters = { "Chipmunk" } },
  { "millions", function(count) return scenes.remote(count, 2e6, 4e6) end, 100000 },
  { "huge and tiny", scenes.huge_among_tiny, 30000 }, -- Chipmunk is slow to build a larger one
  { "diagonals", scenes.diagonals, 5000 },
  { "sorted", scenes.sorted, 100000 },
}

local function race_rays(name, walls, side, libraries)
  local shots, world = scenes.shots(SHOTS, walls, side), scenes.world(walls)
  local function ours() return scenes.shoot(world, shots) end
  peers.race {
    name = name, job = "rays", scene = { walls, shots }, units = SHOTS, ours = ours, goal = 2, libraries = libraries,
  }
end

local function race_pairs(name, walls)
  local coords, goal = lists.joined(walls), #walls < 2000 and 1.25 or 2
  local function ours() return (select(2, geom2d.segment_pairs(coords))) end
  peers.race { name = name, job = "pairs", scene = { walls }, units = #walls, ours = ours, goal = goal }
end

local function race_crowd(name, count)
  local crowd = scenes.crowd(count)
  local ours, units = jobs.crowd(crowd)
  peers.race { name = name, job = "crowd", scene = { crowd }, units = units, ours = ours, goal = 0.75 }
  report.amount("  garbage", measure.allocated(ours) * count / units, "bytes a frame", 0)
end

report.begin()
report.heading "For each shot, wall or circle, against the fastest peer (in brackets, the hits or pairs found)"
for stream, scene in ipairs(SCENES) do
  local rays, crossings = "raycast " .. scene[1], "segment_pairs " .. scene[1]
  if wanted(rays) or wanted(crossings) then
    random.restart(stream)
    local walls, side = scene[2](scene[3])
    if wanted(rays) then race_rays(rays, walls, side, scene.casters) end
    if wanted(crossings) then race_pairs(crossings, walls) end
  end
end
for _, count in ipairs { 500, 10000 } do
  random.restart(count)
  if wanted("crowd " .. count) then race_crowd("crowd " .. count, count) end
end
for stream, trial in ipairs(upkeep) do
  if wanted(trial.name) then
    random.restart(stream)
    report.heading(trial.name .. ": " .. trial.summary)
    trial.run()
  end
end
