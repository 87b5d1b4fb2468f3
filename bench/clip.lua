-- Clipping lines, against GEOS's intersection and, for a rect, its ClipByRect. Those give only what is inside. Their
-- timers are in bench/native/geos_clip.cpp.
-- Usage: clip.lua [PATTERN], where a Lua pattern such as "rect$" selects rows.
local geom2d = require "geom2d"
local landscapes = require "bench.support.landscapes"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local peers = require "bench.support.peers"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local shell = require "bench.support.shell"

local PROGRAM = shell.build("geos_clip.cpp", "geos_clip", peers.COMPILER, "-lgeos_c")

--- A winding road that passes near the origin, 3,000 long as the crow flies.
---@param count integer of vertices
---@return number[]
local function road(count)
  local dx, dy = random.heading(1)
  local aside, phase = random.between(-800, 800), random.between(0, 7)
  return landscapes.line_of(count, function(i)
    local ahead = 3000 * (i - 1) / (count - 1) - 1500
    local left = aside + 300 * math.sin(ahead / 100 + phase) + random.between(-1, 1) * 3000 / (count + 100)
    return ahead * dx - left * dy, ahead * dy + left * dx
  end)
end

-- A name, and what makes a solid about the origin.
local SOLIDS = {
  { "a rect", function() return geom2d.rect(-900, -700, 1800, 1400) end },
  { "an 8-gon", function() return geom2d.polygon(landscapes.ngon(0, 0, 1000, 8)) end },
  { "a coast of 100", function() return geom2d.polygon(scenes.coastline(100, 0, 0, 1000)) end },
  { "a coast of 10,000", function() return geom2d.polygon(scenes.coastline(10000, 0, 0, 1000)) end },
}

---@param numbers number[]
---@return number[][]
local function column(numbers) return lists.map(numbers, function(x) return { x } end) end

---@param name string
---@param vertices integer
---@param solid any
local function race(name, vertices, solid)
  local roads = lists.of(vertices > 100 and 4 or 100, function() return road(vertices) end)
  local lines, length = lists.map(roads, geom2d.polyline), 0
  for _, line in ipairs(lines) do
    for _, part in ipairs((line:clip(solid))) do length = length + part:length() end
  end
  local scene = { { { vertices } }, column(lists.joined(roads)), column(geom2d.polygon(solid):vertices()) }
  length = math.floor(length + 0.5)
  local server = peers.start("clip", scene, PROGRAM)
  local best = measure.best({
    measure.timer(#lines, function()
      for i = 1, #lines do lines[i]:clip(solid) end
    end),
    server.timer("GEOS", name, length),
    solid.kind == "rect" and server.timer("ClipByRect", name, length) or nil,
  })
  server.stop()
  report.ratio(name, best[1], "GEOS", best[2], 2)
  if best[3] then report.ratio("", best[1], "ClipByRect", best[3]) end
end

report.begin()
report.heading "For each line, with making the polylines that are inside and outside"
for _, vertices in ipairs { 2, 20, 10000 } do
  for _, solid in ipairs(SOLIDS) do
    local name = ("%d vertices by %s"):format(vertices, solid[1])
    random.restart(1)
    if name:find(arg[1] or "") then race(name, vertices, solid[2]()) end
  end
end
