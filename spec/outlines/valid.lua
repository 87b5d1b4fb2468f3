-- Raises unless a polygon, or nil, is valid. Returns its rings.
local outlines = require("spec.support.oracle.outlines")
local shapes = require("spec.support.shapes")

local turn = outlines.turn

local function order(a, b)
  return a > b and 1 or a < b and -1 or 0
end

local function heading(e)
  return e[1] ~= e[3] and order(e[3], e[1]) or order(e[4], e[2])
end

-- The winding number just along an edge from its start, and much less than that to its left.
local function winding_beside(edges, of)
  local x, y, winding = of[1], of[2], 0
  local rise = of[4] ~= y and order(of[4], y) or order(of[3], x)
  for _, e in ipairs(edges) do
    local starts_above, ends_above = e[2] > y or e[2] == y and rise < 0, e[4] > y or e[4] == y and rise < 0
    if starts_above ~= ends_above then
      local side, way = turn(e[1], e[2], e[3], e[4], x, y), ends_above and 1 or -1
      side = side ~= 0 and side or turn(e[1], e[2], e[3], e[4], of[3], of[4])
      winding = winding + ((side ~= 0 and side or heading(e) * heading(of)) == way and way or 0)
    end
  end
  return winding
end

-- Edges may share one end, if they leave it in different directions.
local function keep_apart(p, q)
  for i = 1, 3, 2 do
    for j = 1, 3, 2 do
      if p[i] == q[j] and p[i + 1] == q[j + 1] then
        return (i == j) ~= (heading(p) == heading(q)) or turn(p[1], p[2], p[3], p[4], q[4 - j], q[5 - j]) ~= 0
      end
    end
  end
  return not outlines.meeting(p, q)
end

local function fault_of(rings)
  local edges = outlines.edges(rings)
  for _, ring in ipairs(rings) do
    local count = 0
    for _ in pairs(outlines.vertex_set({ ring })) do
      count = count + 1
    end
    if count ~= #ring / 2 then
      return "a ring touches itself"
    elseif winding_beside(edges, ring) ~= 1 then
      return "a ring winds the wrong way"
    end
  end
  table.sort(edges, function(p, q) return math.min(p[1], p[3]) < math.min(q[1], q[3]) end)
  for i, p in ipairs(edges) do
    local right = math.max(p[1], p[3])
    for j = i + 1, #edges do
      if math.min(edges[j][1], edges[j][3]) > right then
        break
      elseif not keep_apart(p, edges[j]) then
        return "two edges meet"
      end
    end
  end
end

return function(polygon)
  local rings = polygon and polygon:rings() or {}
  local fault = fault_of(rings)
  return fault and error(fault .. " in " .. shapes.source(rings)) or rings
end
