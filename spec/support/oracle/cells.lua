-- Cuts the plane into trapezoids that no edge enters: by a vertical line through every vertex and crossing.
local figure = require("spec.support.oracle.figure")

local function all_edges(figures)
  local edges = {}
  for owner, f in ipairs(figures) do
    for _, piece in ipairs(f.pieces) do
      edges[#edges + 1] = { piece = piece, owner = owner }
    end
  end
  return edges
end

local function cut_positions(edges)
  local xs = {}
  for i, edge in ipairs(edges) do
    xs[#xs + 1] = edge.piece.from.x
    for j = 1, i - 1 do
      local common = figure.common(edge.piece, edges[j].piece)
      if common and common.low:sign() > 0 and common.low:compare(1) < 0 then
        xs[#xs + 1] = figure.at(edge.piece, common.low).x
      end
    end
  end
  table.sort(xs, function(a, b)
    return a:compare(b) < 0
  end)
  return xs
end

local function point_at_x(piece, x)
  return { x = x, y = piece.from.y + (x - piece.from.x) * piece.along.y / piece.along.x }
end

local function add_slab(cells, edges, left, right)
  local spanning, middle = {}, (left + right) / 2
  for _, edge in ipairs(edges) do
    if edge.piece.from.x:compare(middle) ~= edge.piece.to.x:compare(middle) then
      spanning[#spanning + 1] = { piece = edge.piece, owner = edge.owner, y = point_at_x(edge.piece, middle).y }
    end
  end
  table.sort(spanning, function(a, b)
    return a.y:compare(b.y) < 0
  end)
  local inside = { false, false }
  for i = 1, #spanning - 1 do
    local below, above = spanning[i], spanning[i + 1]
    inside[below.owner] = not inside[below.owner]
    if below.y:compare(above.y) < 0 then
      cells[#cells + 1] = {
        point_at_x(below.piece, left),
        point_at_x(below.piece, right),
        point_at_x(above.piece, right),
        point_at_x(above.piece, left),
        in_a = inside[1],
        in_b = inside[2],
      }
    end
  end
end

--- The trapezoids between the edges of one or two solid figures: four corners, anticlockwise, with `in_a` and `in_b`.
return function(a, b)
  local edges, cells = all_edges({ a, b }), {}
  local xs = cut_positions(edges)
  for i = 2, #xs do
    if xs[i - 1]:compare(xs[i]) < 0 then
      add_slab(cells, edges, xs[i - 1], xs[i])
    end
  end
  return cells
end
