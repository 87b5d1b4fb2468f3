-- Exact judgements on triangles and other pieces that should tile a polygon. A loop is a list of { x, y }.
local dyadic = require "spec.support.oracle.dyadic"

local add, mul = dyadic.add, dyadic.mul

local function minus(p, q)
  return { add(p[1], q[1], -1), add(p[2], q[2], -1) }
end

local function cross(u, v)
  return add(mul(u[1], v[2]), mul(u[2], v[1]), -1)
end

local function turn(a, b, c)
  return dyadic.sign(cross(minus(b, a), minus(c, a)))
end

local function in_circle(a, b, c, d)
  local from, sum = { minus(a, d), minus(b, d), minus(c, d) }, 0.0
  for i, u in ipairs(from) do
    sum = add(sum, mul(add(mul(u[1], u[1]), mul(u[2], u[2]), 1), cross(from[i % 3 + 1], from[(i + 1) % 3 + 1])), 1)
  end
  return dyadic.sign(sum) > 0
end

local function points_of(flat)
  local points = {}
  for i = 1, #flat / 2 do
    points[i] = { flat[2 * i - 1], flat[2 * i] }
  end
  return points
end

local function loops_of(polygons)
  local loops = {}
  for _, polygon in ipairs(polygons) do
    for _, ring in ipairs(polygon:rings()) do
      loops[#loops + 1] = points_of(ring)
    end
  end
  return loops
end

local function name_of(p)
  return ("%.17g %.17g"):format(p[1], p[2])
end

-- Loops that turn left tile a polygon if their edges, less the polygon's, cancel. They do if those
-- that start and end at each point cancel in each direction.
-- Returns the points at which they do not.
local function loose_ends(loops, polygon)
  local spokes = {}
  local function add_spoke(at, toward, weight)
    local list = spokes[name_of(at)] or {}
    spokes[name_of(at)] = list
    for _, spoke in ipairs(list) do
      if spoke.toward == toward or turn(at, spoke.toward, toward) == 0 then
        spoke.weight = spoke.weight + weight
        return
      end
    end
    list[#list + 1] = { at = at, toward = toward, weight = weight }
  end
  for weight, some in pairs { [1] = loops, [-1] = loops_of { polygon } } do
    for _, loop in ipairs(some) do
      for i, p in ipairs(loop) do
        add_spoke(p, loop[i % #loop + 1], weight)
        add_spoke(loop[i % #loop + 1], p, -weight)
      end
    end
  end
  local loose = {}
  for _, list in pairs(spokes) do
    for _, spoke in ipairs(list) do
      loose[#loose + 1] = spoke.weight ~= 0 and spoke.at or nil
    end
  end
  return loose
end

local function expect_tiling(loops, polygon)
  local loose = loose_ends(loops, polygon)[1]
  assert(not loose, loose and "the outlines differ at " .. name_of(loose))
end

-- Whether a convex loop has an edge that all its vertices are nearer to than `width`.
local function is_thin(loop, width)
  for i, p in ipairs(loop) do
    local edge, is_near = minus(loop[i % #loop + 1], p), true
    local limit = mul(mul(width, width), add(mul(edge[1], edge[1]), mul(edge[2], edge[2]), 1))
    for _, q in ipairs(loop) do
      local height = cross(edge, minus(q, p))
      is_near = is_near and dyadic.sign(add(mul(height, height), limit, -1)) < 0
    end
    if is_near then return true end
  end
  return false
end

return {
  turn = turn, in_circle = in_circle, points_of = points_of, loops_of = loops_of, name_of = name_of,
  loose_ends = loose_ends, expect_tiling = expect_tiling, is_thin = is_thin,
}
