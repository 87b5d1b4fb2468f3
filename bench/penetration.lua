-- penetration of concave shapes: beside convex ones, on the inputs that are hardest for it, and as they grow.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

local function compare(first, second, units)
  local best = measure.best({ measure.timer(units or 1, first), measure.timer(units or 1, second) }, 5, 0.5)
  return best[1], best[2]
end

local function vertices(count, vertex)
  return lists.joined(lists.of(count, function(i) return { vertex(i) } end))
end

-- A ring round `x, y`, whose vertex i is `reach(i)` from there.
local function ring(count, x, y, reach)
  local start = random.between(0, 2 * math.pi)
  return vertices(count, function(i)
    local angle, distance = start + 2 * math.pi * i / count, reach(i)
    return x + distance * math.cos(angle), y + distance * math.sin(angle)
  end)
end

local PAIRS = 200

-- A job that parts overlapping 8-gons, in which every other vertex is sunk by `dent` or a little more.
local function octagons(dent)
  random.restart(1)
  local shapes = lists.of(PAIRS + 1, function()
    local shape = geom2d.polygon(ring(8, random.between(0, 50), random.between(0, 50), function(i)
      return random.between(38, 42) - i % 2 * dent
    end))
    assert(shape:is_convex() == (dent == 0))
    return shape
  end)
  return function()
    for i = 1, PAIRS do shapes[i]:penetration(shapes[i + 1]) end
  end
end

local function comb(count)
  local list = { count, 0, 0, 0 }
  for x = 0, count - 4, 4 do
    for _, number in ipairs { x, 100, x + 2, 100, x + 2, 5, x + 4, 5 } do list[#list + 1] = number end
  end
  return list
end

local function star(count)
  return ring(count, 0, 0, function(i) return i % 2 == 0 and 100 or 5 end)
end

local function tangle(count)
  return vertices(count, function() return random.between(0, 100), random.between(0, 100) end)
end

local function retraced(count)
  return vertices(count, function(i) return i % 4 < 2 and 0 or 100, (i + 1) % 4 < 2 and 0 or 100 end)
end

local function coast(count) return scenes.coastline(count, 0, 0, 100) end

-- Each is set against a copy of itself that is shifted by `dx, dy`.
local HARD = {
  { name = "combs", outline = comb, dx = 1, dy = 20 },
  { name = "combs, one on the other", outline = comb, dx = 0, dy = 0 },
  { name = "coasts", outline = coast, dx = 50, dy = 20 },
  { name = "stars with long spikes", outline = star, dx = 30, dy = 11 },
  { name = "random tangles", outline = tangle, dx = 3, dy = 2 },
  { name = "squares drawn over and over", outline = retraced, dx = 0, dy = 0 },
}

local function jobs_of(hard, count)
  random.restart(2)
  local outline = hard.outline(count)
  local function make() return geom2d.polygon(outline), geom2d.polygon(outline):translate(hard.dx, hard.dy) end
  return make, function()
    local a, b = make()
    assert(a:penetration(b))
  end
end

report.begin()
report.heading "Two 8-gons"
local convex, concave = compare(octagons(0), octagons(18), PAIRS)
print(("  %-42s %s\n  %-42s %s"):format("convex", report.duration(convex), "concave", report.duration(concave)))
report.amount("concave over convex", concave / convex, "times", 3)

report.heading "Deep overlaps of 2,400 vertices each: making and parting them, over making them"
for _, hard in ipairs(HARD) do
  local making, parting = compare(jobs_of(hard, 2400))
  report.amount(("%-28s %s"):format(hard.name, report.duration(parting)), parting / making, "times", 100)
end

report.heading "The same, and at ten times the size"
for _, hard in ipairs(HARD) do
  report.growth(hard.name, compare(select(2, jobs_of(hard, 2400)), select(2, jobs_of(hard, 24000))))
end

report.heading "A small shape buried in a coast of 10,000 vertices, and of 100,000"
local coasts = lists.map({ 10000, 100000 }, function(count)
  random.restart(3)
  return geom2d.polygon(scenes.coastline(count, 0, 0, 1000))
end)
for _, mover in ipairs { geom2d.circle(300, 0, 8), geom2d.capsule(300, 0, 300, 16, 8), geom2d.rect(300, 0, 16, 32) } do
  report.growth(mover.kind, compare(function() assert(mover:penetration(coasts[1])) end,
    function() assert(mover:penetration(coasts[2])) end))
end
