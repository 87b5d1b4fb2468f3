-- Calls a verb and holds its answer against the exact oracle. Each judge takes two subjects,
-- raises an error that shows the case if the answer is wrong, and returns a word for the outcome.
local geom2d = require("geom2d")
local capsules = require("spec.support.oracle.capsules")
local circles = require("spec.support.oracle.circles")
local figure = require("spec.support.oracle.figure")
local minkowski = require("spec.support.oracle.minkowski")
local places = require("spec.support.oracle.places")
local polygons = require("spec.support.oracle.polygons")
local rational = require("spec.support.oracle.rational")
local sets = require("spec.support.oracle.sets")
local shapes = require("spec.support.shapes")

local judge = {}

local LARGEST, SMALLEST = 1.7976931348623157e308, 4.9406564584124654e-324

--- A shape both as geom2d's object and as the oracle's figure.
function judge.subject(shape, object)
  return { shape = shape, object = object or shapes.build(shape), figure = figure.of(shape) }
end

local function is_finite(x, y)
  return math.abs(x) < math.huge and math.abs(y or 0) < math.huge
end

-- Returns a function that fails the call unless its condition holds, and the error that a position may have.
local function inquiry(verb, given, got)
  local function demand(condition, what, wanted)
    if not condition then
      local text = ("%s%s gave %s: %s"):format(verb, shapes.source(given), shapes.source(got), what)
      error(wanted ~= nil and text .. ", expected " .. shapes.source(wanted) or text, 0)
    end
  end
  shapes.map(got, function(x)
    demand(x == x and (x ~= 0 or 1 / x > 0), "NaN or -0")
  end)
  return demand, 1e-12 * shapes.magnitude({ given, got }) + 2 * SMALLEST
end

local function is_near(got, exact, slack)
  if not is_finite(got) then
    return (exact * (got > 0 and 1 or -1) + slack):compare(LARGEST) > 0
  end
  return (exact - got):abs():compare(slack) <= 0
end

local function is_near_point(x, y, exact, slack)
  return is_near(x, exact.x, slack) and is_near(y, exact.y, slack)
end

-- A t must be accurate in itself, and compare with 0 and 1 as the truth does.
local function is_right_time(got, exact, sign_past_one)
  local slack = 1e-12 * math.min(math.abs(got), LARGEST) + SMALLEST
  return is_near(got, exact, slack)
    and rational(got > 0 and 1 or got < 0 and -1 or 0):compare(exact:sign()) == 0
    and (not sign_past_one or sign_past_one == (got > 1 and 1 or got < 1 and -1 or 0))
end

local function decide(verb, wanted, a, b, distance)
  local got = geom2d[verb](a.object, b.object, distance)
  inquiry(verb, { a.shape, b.shape, distance }, { got })(got == wanted, "wrong answer")
  return tostring(got)
end

function judge.intersects(a, b)
  local wanted = sets.within(a.figure, b.figure, 0)
  decide("within", wanted, a, b, 0)
  decide("intersects", wanted, b, a)
  return decide("intersects", wanted, a, b)
end

function judge.contains(a, b)
  return decide("contains", sets.contains(a.figure, b.figure), a, b)
end

--- Tries the doubles on either side of the true distance, and others far from it.
function judge.within(a, b)
  local core2, radii = sets.core_distance2(a.figure, b.figure), a.figure.radius + b.figure.radius
  local root = core2:sqrt()
  root = root:sign() > 0 and (root + core2 / root) / 2 or root
  local gap = math.max((root - radii):round(), 0)
  for _, distance in ipairs({ gap, gap * (1 - 2 ^ -53), gap * (1 + 2 ^ -52), gap + SMALLEST, gap / 2, gap * 2 }) do
    local capped = math.min(distance, LARGEST)
    local wanted = core2:compare((radii + capped) * (radii + capped)) <= 0
    decide("within", wanted, a, b, capped)
    decide("within", wanted, b, a, capped)
  end
  return gap > 0 and "apart" or "meeting"
end

function judge.distance(a, b)
  local got = { geom2d.distance(a.object, b.object) }
  local demand, slack = inquiry("distance", { a.shape, b.shape }, got)
  local d, ax, ay, bx, by = shapes.unpack(got)
  local core2, radii = sets.core_distance2(a.figure, b.figure), a.figure.radius + b.figure.radius
  local apart = core2:compare(radii * radii) > 0
  local gap = apart and core2:sqrt() - radii or rational(0)
  demand((d > 0) == apart and is_near(d, gap, slack), "wrong distance", gap:round())
  if is_finite(ax, ay) and is_finite(bx, by) then
    local on_a, on_b = figure.point(ax, ay), figure.point(bx, by)
    demand(sets.reaches(a.figure, on_a, slack), "the first point is off its shape")
    demand(sets.reaches(b.figure, on_b, slack), "the second point is off its shape")
    demand(is_near(d, figure.distance2(on_a, on_b):sqrt(), 2 * slack), "the points are not that far apart")
  else
    demand(slack > 1e295 or a.figure.endless and b.figure.endless, "a point is infinite")
  end
  return apart and "apart" or "meeting"
end

local function judge_straight_places(a, b, got, demand)
  local wanted = places(a.figure, b.figure)
  if not got then
    demand(#wanted == 1 and not is_finite(wanted[1][2], wanted[1][3]), "needless error", wanted)
    return
  end
  demand(#got == #wanted, "wrong count", wanted)
  for i, place in ipairs(wanted) do
    for j, value in ipairs(place) do
      demand(got[i][j] == value, "wrong place", wanted)
    end
    if not shapes.is_bounded(place) then
      local shared = figure.of(got[i])
      demand(sets.contains(a.figure, shared) and sets.contains(b.figure, shared), "not on both shapes")
    end
  end
end

-- Each place must be matched with a cut of its own. If `ordered`, the cuts must come in order too.
local function match_cuts(cuts, count, ordered, got, demand, slack)
  if not got then
    demand(count > 0 and slack > 1e295, "needless error")
    return
  end
  demand(#got == count, "wrong count", count)
  local function match(index, from, used)
    local place = got[index]
    for i = from, place and #cuts or 0 do
      local cut, key = cuts[i], cuts[i].place or i
      if not used[key] and is_near_point(place[2], place[3], cut.point, cut.is_end and 0 or slack) then
        used[key] = true
        local stops = cut.stop and is_near_point(place[#place - 1], place[#place], cut.stop, slack)
        if (stops or not cut.stop and place[1] == "point") and match(index + 1, ordered and i + 1 or 1, used) then
          return true
        end
        used[key] = nil
      end
    end
    return not place
  end
  demand(match(1, 1, {}), "wrong places or order")
end

-- Each place is on both outlines. Between a point of a's that is clearly outside b and one that is
-- clearly inside, there must be a place.
local function judge_round_places(a, b, got, demand, slack)
  if not got then
    demand(slack > 1e295, "needless error")
    return
  end
  demand(#got == 0 or sets.within(a.figure, b.figure, 0), "the shapes are apart")
  for _, place in ipairs(got) do
    for i = 2, #place, 2 do
      local point = figure.point(place[i], place[i + 1])
      for _, round in ipairs({ a.figure, b.figure }) do
        demand(capsules.height(round, point):abs():compare(slack) <= 0, "a place is off an outline")
      end
    end
  end
  local sides, changes = {}, 0
  for _, point in ipairs(capsules.samples(a.figure)) do
    local height = capsules.height(b.figure, point)
    sides[#sides + 1] = height:abs():compare(4 * slack) > 0 and height:sign() or nil
  end
  for i, side in ipairs(sides) do
    changes = changes + (side ~= sides[i % #sides + 1] and 1 or 0)
  end
  local is_thin = math.min(shapes.radius(a.shape), shapes.radius(b.shape)) < slack -- its two sides are as one
  demand(#got >= (is_thin and math.min(changes, 1) or changes), "too few places", changes)
end

function judge.intersections(a, b)
  local succeeded, list = pcall(geom2d.intersections, a.object, b.object)
  local got = succeeded and {}
  for i, place in ipairs(got and list or {}) do
    got[i] = shapes.describe(place)
  end
  local demand, slack = inquiry("intersections", { a.shape, b.shape }, got or { list })
  demand(got or list:find("too large"), "unknown error")
  local a_is_round, b_is_round = shapes.radius(a.shape) > 0, shapes.radius(b.shape) > 0
  if not a_is_round and not b_is_round then
    judge_straight_places(a, b, got, demand)
  elseif a_is_round ~= b_is_round then
    local cuts, count = capsules.outline_cuts((a_is_round and a or b).figure, (a_is_round and b or a).figure)
    match_cuts(cuts, count, b_is_round, got, demand, slack)
  elseif not (a.figure.pieces[1].is_point and b.figure.pieces[1].is_point) then
    judge_round_places(a, b, got, demand, slack)
  elseif a.shape[2] == b.shape[2] and a.shape[3] == b.shape[3] then
    local radius = shapes.radius(a.shape)
    local wanted = { radius == shapes.radius(b.shape) and { "circle", a.shape[2], a.shape[3], radius } or nil }
    demand(shapes.source(got) == shapes.source(wanted), "wrong places", wanted)
  else
    local cuts = circles.mutual_cuts(a.figure, b.figure)
    match_cuts(cuts, #cuts, false, got, demand, slack)
  end
  return got and got[1] and got[1][1] or "none"
end

-- The first hit from outside, with every direction that its normal may have.
local function first_hit(cast, target)
  if target.radius:sign() > 0 then
    local cut = capsules.cuts(target, cast)[1]
    if cut then
      cut.normals = { cut.normal }
    end
    return cut
  end
  local hit
  for _, wall in ipairs(target.pieces) do
    local common = figure.common(cast, wall)
    local order = common and (hit and common.low:compare(hit.t) or -1) or 1
    hit = order < 0 and { t = common.low, point = figure.at(cast, common.low), normals = {} } or hit
    if order <= 0 then
      local turn = figure.cross(cast.along, wall.along):sign()
      local facing = turn == 0 and { x = -cast.along.x, y = -cast.along.y }
      table.insert(hit.normals, facing or { x = -turn * wall.along.y, y = turn * wall.along.x })
      for _, vertex in pairs({ wall.from, wall.to, cast.to }) do
        hit.is_end = hit.is_end or figure.same(vertex, hit.point) and (wall.low or vertex == cast.to)
      end
    end
  end
  return hit
end

function judge.raycast(a, b)
  local got = { geom2d.raycast(a.object, b.object) }
  local demand, slack = inquiry("raycast", { a.shape, b.shape }, got)
  local cast, t, x, y, nx, ny = a.figure.pieces[1], shapes.unpack(got)
  if sets.reaches(b.figure, cast.from, 0) then
    demand(t == 0 and x == a.shape[2] and y == a.shape[3] and nx == 0 and ny == 0, "it starts inside")
    return "inside"
  end
  local hit = first_hit(cast, b.figure)
  demand((t ~= nil) == (hit ~= nil), "wrong answer")
  if not hit then
    return "miss"
  end
  local ends_there = cast.to and hit.is_end and figure.same(hit.point, cast.to)
  demand(is_right_time(t, hit.t, cast.to and (ends_there and 0 or -1)), "wrong t", hit.t:round())
  demand(is_near_point(x, y, hit.point, hit.is_end and 0 or slack), "wrong point")
  local faces = false
  for _, normal in ipairs(hit.normals) do
    local length = figure.dot(normal, normal):sqrt()
    faces = faces or is_near_point(nx, ny, { x = normal.x / length, y = normal.y / length }, 1e-12)
  end
  demand(faces, "wrong normal")
  return "hit"
end

--- Whether the point of a raycast from outside is on the wall or short of it.
function judge.stops_short(a, b)
  local got = { geom2d.raycast(a.object, b.object) }
  if not got[1] or got[1] == 0 then
    return "none"
  end
  local point, radius = figure.of({ "point", got[2], got[3] }), b.figure.radius
  local sign = sets.core_distance2(point, { pieces = b.figure.pieces }):compare(radius * radius)
  inquiry("raycast", { a.shape, b.shape }, got)(sign == 0 or not sets.within(point, b.figure, 0), "beyond the wall")
  return sign == 0 and "on" or "short"
end

local function is_unit(x, y)
  return math.abs(x * x + y * y - 1) < 1e-12
end

--- For convex shapes.
function judge.penetration(a, b)
  local got = { geom2d.penetration(a.object, b.object) }
  local demand, slack = inquiry("penetration", { a.shape, b.shape }, got)
  local m, depth, nx, ny = minkowski.difference(a.figure, b.figure), shapes.unpack(got)
  local sign, gap = minkowski.gap(m)
  demand((depth == nil) == (sign > 0), "wrong answer")
  if not depth then
    return "apart"
  end
  slack = math.min(slack, 4e-12 * shapes.magnitude({ a.shape, b.shape })) -- the normal is no length
  demand(depth >= 0 and is_near(depth, -gap, slack), "wrong depth", -gap:round())
  demand(is_unit(nx, ny) and is_near(depth, minkowski.extent(m, figure.point(nx, ny)), slack), "no way out")
  return sign < 0 and "overlapping" or "touching"
end

local function judge_sweep_from_overlap(normals, move, t, demand)
  local is_borne_out = #normals == 0
  for _, normal in ipairs(normals) do
    is_borne_out = is_borne_out or t == (figure.dot(normal, move):sign() < 0 and 0 or nil)
  end
  demand(is_borne_out, "wrong answer from an overlap")
  return t and "deeper" or "out"
end

--- For a convex b.
function judge.sweep(a, b, dx, dy)
  local got = { geom2d.sweep(a.object, dx, dy, b.object) }
  local demand = inquiry("sweep", { a.shape, dx, dy, b.shape }, got)
  local m, move, t, x, y, nx, ny = minkowski.difference(a.figure, b.figure), figure.point(dx, dy), shapes.unpack(got)
  local sign, _, normals = minkowski.gap(m)
  if sign < 0 then
    return judge_sweep_from_overlap(normals, move, t, demand)
  end
  local entry = minkowski.entry(m, move)
  demand((t ~= nil) == (entry ~= nil), "wrong answer")
  if not t then
    return "miss"
  end
  local slack = 1e-12 * shapes.magnitude({ a.shape, b.shape, t * dx, t * dy })
  demand(t >= 0 and t < 1 and is_near(t, entry, slack / shapes.magnitude({ dx, dy })), "wrong t", entry:round())
  local point, normal = figure.point(x, y), figure.point(nx, ny)
  local shift = { x = move.x * entry, y = move.y * entry }
  demand(sets.reaches(b.figure, point, slack), "the point is off the obstacle")
  demand(sets.reaches(a.figure, figure.minus(point, shift), slack), "the point is off the mover")
  demand(is_unit(nx, ny) and nx * dx + ny * dy <= 0, "the normal does not oppose the move")
  demand(is_near(0, minkowski.extent(m, normal) - figure.dot(normal, shift), slack), "wrong normal")
  return sign > 0 and "hit" or "blocked"
end

local function relation(p, q)
  local common, turn, offset = figure.common(p, q), figure.cross(p.along, q.along), figure.minus(q.from, p.from)
  if p.is_point or q.is_point then
    return common and "touch" or "apart"
  elseif turn:sign() ~= 0 then
    local r, s = figure.cross(offset, q.along) / turn, figure.cross(offset, p.along) / turn
    local at_an_end = r:sign() * r:compare(1) * s:sign() * s:compare(1) == 0
    return not common and "apart" or at_an_end and "touch" or "cross", r, s
  elseif figure.cross(offset, p.along):sign() ~= 0 then
    return "parallel"
  end
  return not common and "collinear" or common.is_stretch and "overlap" or "abut"
end

function judge.relate(a, b)
  local got = { geom2d.relate(a.object, b.object) }
  local demand = inquiry("relate", { a.shape, b.shape }, got)
  local wanted = { relation(a.figure.pieces[1], b.figure.pieces[1]) }
  demand(got[1] == wanted[1] and #got == #wanted, "wrong kind", wanted[1])
  for i = 2, #wanted do
    demand(is_right_time(got[i], wanted[i], wanted[i]:compare(1)), "wrong r or s", wanted[i]:round())
  end
  return got[1]
end

--- The side of segment a on which point b lies.
function judge.orient(a, b)
  local piece, s = a.figure.pieces[1], a.shape
  local wanted = figure.cross(piece.along, figure.minus(b.figure.pieces[1].from, piece.from)):sign()
  local got = geom2d.orient({ s[2], s[3] }, { s[4], s[5] }, b.object)
  inquiry("orient", { s, b.shape }, { got })(got == wanted, "wrong side")
  return got == 0 and "on" or got > 0 and "left" or "right"
end

--- The area and the centroid of one polygon.
function judge.measures(a)
  local got = { a.object:area(), a.object:centroid() }
  local demand = inquiry("area and centroid", { a.shape }, got)
  local area, centroid = polygons.measure(a.figure)
  local size = shapes.magnitude(a.shape)
  demand(is_near(got[1], area, rational(size) * size * 1e-12 + SMALLEST), "wrong area", area:round())
  if centroid then
    local wanted = { centroid.x:round(), centroid.y:round() }
    demand(is_near_point(got[2], got[3], centroid, 1e-12 * size + 2 * SMALLEST), "wrong centroid", wanted)
  end
  return centroid and "solid" or "flat"
end

for _, question in ipairs({ "is_simple", "is_convex" }) do
  judge[question] = function(a)
    local got = a.object[question](a.object)
    inquiry(question, { a.shape }, { got })(got == polygons[question](a.figure), "wrong answer")
    return tostring(got)
  end
end

return judge
