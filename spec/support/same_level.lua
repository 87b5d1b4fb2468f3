-- One level, cut up in several ways: pieces must act as the whole that they make.
--
-- A level is a grid of cells, each full or empty, with a full border. Its solid part is in one piece. Points are
-- given in cells, and `level.place` takes them to the world, where the grid is scaled, turned and shifted.
local geom2d = require "geom2d"

local same_level = {}

same_level.tiles = { 16, 0.1, 1 / 3 }

local COLUMNS, ROWS = 12, 9

-- Columns of random height stand on the floor and hang from the ceiling, and leave the two middle rows open.
local function random_cells(random)
  local floor, ceiling = {}, {}
  for column = 0, COLUMNS - 1 do
    local is_wall, repeats = column == 0 or column == COLUMNS - 1, column > 1 and random:float() < 0.5
    floor[column] = is_wall and 0 or repeats and floor[column - 1] or random:int(5, ROWS - 1)
    ceiling[column] = repeats and ceiling[column - 1] or random:int(1, 3)
  end
  return floor, ceiling
end

-- The corners of the open space, in order round it, with no vertex in the middle of a side.
local function cave_ring(floor, ceiling)
  local ring = {}
  local function side(heights, first, last, step)
    for column = first, last, step do
      local x, y = column + (step < 0 and 1 or 0), heights[column]
      if column == first or heights[column - step] ~= y then
        ring[#ring + 1] = { x, y }
      end
      if column == last or heights[column + step] ~= y then
        ring[#ring + 1] = { x + step, y }
      end
    end
  end
  side(ceiling, 1, COLUMNS - 2, 1)
  side(floor, COLUMNS - 2, 1, -1)
  return ring
end

--- A level with cells of the size `tile`, turned by `angle`. It has:
---   worlds             a list of { name, world }, whose items are numbers; the first is the one polygon
---   place(x, y)        a point in cells, in the world
---   turn(dx, dy)       a vector in cells, in the world
---   is_open(x, y)      whether the cell that holds a point is empty; rows 3 and 4 are, from column 1 to 10
---   columns, rows, tile, angle
---   rounding           a distance that is far below a cell and far above the rounding of a few calls
function same_level.new(random, tile, angle)
  local floor, ceiling = random_cells(random)
  local cos, sin = math.cos(angle), math.sin(angle)
  local shift_x, shift_y = random:int(-20, 20), random:int(-20, 20)
  local level = { columns = COLUMNS, rows = ROWS, tile = tile, angle = angle, rounding = 1e-9 * tile }

  local function turned(x, y)
    return x * cos - y * sin, x * sin + y * cos
  end
  function level.turn(dx, dy)
    return turned(dx * tile, dy * tile)
  end
  function level.place(x, y)
    return level.turn(x + shift_x, y + shift_y)
  end
  function level.is_open(x, y)
    local column = math.floor(x)
    return floor[column] ~= nil and y >= ceiling[column] and y < floor[column]
  end

  local function placed(points)
    local list = {}
    for i, point in ipairs(points) do
      list[2 * i - 1], list[2 * i] = level.place(point[1], point[2])
    end
    return list
  end

  -- A cell's far corners are sums, as a game would make them, so they miss its neighbour's by a rounding.
  local rects, triangles, segments = {}, {}, {}
  local function add_cell(column, row)
    local x, y = (column + shift_x) * tile, (row + shift_y) * tile
    local c = { { turned(x, y) }, { turned(x + tile, y) }, { turned(x + tile, y + tile) }, { turned(x, y + tile) } }
    local function polygon(...)
      local list = {}
      for i, k in ipairs { ... } do
        list[2 * i - 1], list[2 * i] = c[k % 4 + 1][1], c[k % 4 + 1][2]
      end
      return geom2d.polygon(list)
    end
    rects[#rects + 1] = angle == 0 and geom2d.rect(x, y, tile, tile) or polygon(0, 1, 2, 3)
    local cut = random:int(0, 1)
    triangles[#triangles + 1] = polygon(cut, cut + 1, cut + 2)
    triangles[#triangles + 1] = polygon(cut, cut + 3, cut + 2)
    for k, beside in ipairs { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } } do
      if level.is_open(column + beside[1], row + beside[2]) then
        segments[#segments + 1] = geom2d.segment(c[k], c[k % 4 + 1])
      end
    end
  end
  for column = 0, COLUMNS - 1 do
    for row = 0, ROWS - 1 do
      if not level.is_open(column, row) then
        add_cell(column, row)
      end
    end
  end

  local outside = placed { { 0, 0 }, { COLUMNS, 0 }, { COLUMNS, ROWS }, { 0, ROWS } }
  local whole = geom2d.polygon(outside, placed(cave_ring(floor, ceiling)))
  local cuts = {
    { "one polygon", { whole } }, { "rects", rects }, { "triangles", triangles }, { "segments", segments },
  }
  level.worlds = {}
  for i, cut in ipairs(cuts) do
    local world = geom2d.world()
    for item, shape in ipairs(random:shuffle(cut[2])) do
      world:add(item, shape)
    end
    level.worlds[i] = { name = cut[1], world = world }
  end
  return level
end

--- The level for a seed: six seeds in a row give each size of tile, upright and turned.
function same_level.for_seed(random, seed)
  return same_level.new(random, same_level.tiles[seed % 3 + 1], seed % 2 * random:float(0.1, 6))
end

return same_level
