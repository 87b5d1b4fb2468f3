-- Cases for spec.hosts.features.
local geom2d = require "geom2d"

-- A star; long teeth beside a long edge, with a hole; and a ring that crosses itself.
local function shapes()
  local teeth = { 200, -1, 0, -1 }
  for x = 0, 200 do
    teeth[#teeth + 1] = x
    teeth[#teeth + 1] = x % 2 * (x % 7 + 3)
  end
  return {
    geom2d.circle(0, 0, 9):offset(1, { tolerance = 0.001 }),
    geom2d.polygon(teeth, { 10, -0.7, 190, -0.7, 20, -0.3 }, { 0, -9, 200, -9, 100, -1.5 }),
    geom2d.polygon(teeth, { 0, 2, 40, 2, 20, 30 }),
  }
end

return function(case)
  case("triangulate a star", shapes, function(_, star) return star:triangulate() end)
  case("triangulate", shapes, function(_, _, teeth) return teeth:triangulate() end)
  case("triangulate what crosses", shapes, function(_, _, _, crossed) return crossed:triangulate() end)
  case("decompose", shapes, function(_, _, teeth) return teeth:decompose() end)
  case("decompose within limits", shapes, function(_, star)
    return star:decompose { max_vertices = 5, min_width = 2 }
  end)
  case("delaunay", shapes, function(_, star) return geom2d.delaunay(star:vertices()) end)
  case("voronoi", shapes, function(_, star) return geom2d.voronoi({ 0, 0, 3, 1, -2, 5, 3, 1, 40, 0 }, star) end)
  case("voronoi that is noded", shapes, function()
    local grid = {}
    for i = 1, 40 do
      grid[2 * i - 1], grid[2 * i] = i % 6 * 0.2 + 0.1, math.floor(i / 6) * 0.2 + 0.1
    end
    return geom2d.voronoi(grid, geom2d.polygon { 0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5 })
  end)
end
