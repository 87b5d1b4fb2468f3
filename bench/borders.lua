-- Real input: each edge of Natural Earth's borders against the next few along its arc.
-- It also writes the edges to build/borders.txt, four numbers a line.
local geom2d = require "geom2d"
local atlas = require "bench.support.atlas"
local formulas = require "bench.support.formulas"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

local AHEAD = 4

local function fields(edge) return { x1 = edge[1], y1 = edge[2], x2 = edge[3], y2 = edge[4] } end

-- An edge that doubles back along the one before shares a stretch with it, which ends at the vertex.
local function meets_at(place, x, y)
  if place.kind == "point" then return place.x == x and place.y == y end
  return place.x1 == x and place.y1 == y or place.x2 == x and place.y2 == y
end

local function check_joints(arcs)
  local joints, missed, places = 0, 0, {}
  for a, arc in ipairs(arcs) do
    for i = 2, #arc do
      local before, after = arc[i - 1], arc[i]
      before:intersections(after, places)
      if not (before:intersects(after) and #places == 1 and meets_at(places[1], after.x1, after.y1)) then
        error(("arc %d: %s and %s do not meet at their shared vertex"):format(a, tostring(before), tostring(after)))
      end
      joints = joints + 1
      if not formulas.segments_meet(before, after) then missed = missed + 1 end
    end
  end
  return joints, missed
end

local LOOP = [[
local meet, arcs, ahead = ...
local tests, last = 0
for _, arc in ipairs(arcs) do
  local length = #arc
  for i = 1, length - 1 do
    local edge, stop = arc[i], i + ahead
    if stop > length then stop = length end
    for j = i + 1, stop do last = meet(edge, arc[j]) end
    tests = tests + stop - i
  end
end
return tests, last]]

local function timer(meet, arcs)
  local loop = measure.compile(LOOP)
  local function job() return (loop(meet, arcs, AHEAD)) end
  return measure.timer(job(), job)
end

report.begin()
local arcs = atlas.arcs(1)
local edges, file = lists.joined(arcs), assert(io.open("build/borders.txt", "w"))
lists.write(file, edges)
file:close()

local function converted(convert)
  return lists.map(arcs, function(arc) return lists.map(arc, convert) end)
end
local ours, theirs = converted(scenes.segment), converted(fields)
report.heading(("%d edges in %d arcs"):format(#edges, #arcs))
print(("  all %d consecutive pairs meet at their shared vertex, bit for bit; the formula misses %d"):format(
  check_joints(ours)))
local best = measure.best { timer(geom2d.intersects, ours), timer(formulas.segments_meet, theirs) }
report.ratio(("intersects, with the next %d"):format(AHEAD), best[1], "formula", best[2], report.on_lua54(2))
