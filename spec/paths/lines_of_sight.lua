-- Shortest paths by Dijkstra's search on all lines of sight, for levels on a small whole-numbered
-- grid. Its nodes stand a hair away from the vertices, so no line touches a wall or passes through a
-- point where two touch. Its lengths are right to within `ERROR`.
local plane = require "spec.support.world_plane"

local lines_of_sight = { ERROR = 1e-4 }

local HAIR, STEP, SLANT = 1e-9, 1e-5, 1e-3

local function side(x1, y1, x2, y2, x, y)
  return (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
end

local function encloses(ring, x, y)
  local inside = false
  for _, e in ipairs(plane.edges(ring, true)) do
    if (e[2] > y) ~= (e[4] > y) and (side(e[1], e[2], e[3], e[4], x, y) > 0) == (e[4] > y) then
      inside = not inside
    end
  end
  return inside
end

local function is_free(level, x, y)
  for _, ring in ipairs(level.solids) do
    if encloses(ring, x, y) then
      return false
    end
  end
  return encloses(level.area, x, y)
end

local function sees(edges, p, q)
  local px, py, qx, qy = p[1], p[2], q[1], q[2]
  for i = 1, #edges do
    local e = edges[i]
    if side(px, py, qx, qy, e[1], e[2]) * side(px, py, qx, qy, e[3], e[4]) <= 0
      and side(e[1], e[2], e[3], e[4], px, py) * side(e[1], e[2], e[3], e[4], qx, qy) <= 0 then
      return false
    end
  end
  return true
end

-- Free points just beside an end, with one in each wedge between the walls that pass through it.
local function add_ends(nodes, level, edges, x, y, fields)
  local directions = { { 0.8, 0.6 } }
  for _, e in ipairs(edges) do
    if side(e[1], e[2], e[3], e[4], x, y) == 0 and (x - e[1]) * (x - e[3]) + (y - e[2]) * (y - e[4]) <= 0 then
      local dx, dy = e[3] - e[1], e[4] - e[2]
      local length = math.sqrt(dx * dx + dy * dy)
      directions[#directions + 1] = { dx / length, dy / length }
      directions[#directions + 1] = { -dx / length, -dy / length }
    end
  end
  for _, d in ipairs(directions) do
    local px, py = x + STEP * (d[1] - SLANT * d[2]), y + STEP * (d[2] + SLANT * d[1])
    if is_free(level, px, py) then
      nodes[#nodes + 1] = { px, py, distance = fields.distance, is_goal = fields.is_goal }
    end
  end
end

local function all_edges(level)
  local edges = plane.edges(level.area, true)
  for closed, outlines in pairs { [true] = level.solids, [false] = level.walls } do
    for _, vertices in ipairs(outlines) do
      for _, e in ipairs(plane.edges(vertices, closed)) do
        edges[#edges + 1] = (e[1] ~= e[3] or e[2] ~= e[4]) and e or nil
      end
    end
  end
  return edges
end

local function corner_nodes(edges)
  local nodes, seen = {}, {}
  for _, e in ipairs(edges) do
    for i = 1, 3, 2 do
      local name, dx, dy = e[i] * 1000 + e[i + 1], HAIR, HAIR * 0.3719
      for _ = 1, seen[name] and 0 or 4 do
        nodes[#nodes + 1] = { e[i] + dx, e[i + 1] + dy, distance = math.huge }
        dx, dy = -dy, dx
      end
      seen[name] = true
    end
  end
  return nodes
end

--- The length of the shortest path, or nil. A level has an `area`, which is a ring, a list of
--- `solids`, which are rings too, and a list of `walls`, which are chains.
function lines_of_sight.shortest(level, x1, y1, x2, y2)
  local edges = all_edges(level)
  local nodes = corner_nodes(edges)
  add_ends(nodes, level, edges, x1, y1, { distance = 0 })
  add_ends(nodes, level, edges, x2, y2, { distance = math.huge, is_goal = true })
  while #nodes > 0 do
    local nearest = 1
    for i = 2, #nodes do
      nearest = nodes[i].distance < nodes[nearest].distance and i or nearest
    end
    local p = table.remove(nodes, nearest)
    if p.is_goal or p.distance == math.huge then
      return p.distance < math.huge and p.distance or nil
    end
    for _, q in ipairs(nodes) do
      local distance = p.distance + math.sqrt((q[1] - p[1]) ^ 2 + (q[2] - p[2]) ^ 2)
      if distance < q.distance and (distance == p.distance or sees(edges, p, q)) then
        q.distance = distance
      end
    end
  end
end

return lines_of_sight
