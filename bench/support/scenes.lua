-- Levels, shots, crowds and coastlines. A wall or a shot is a row {x1, y1, x2, y2}.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local random = require "bench.support.random"

local scenes = {}

scenes.TILE = 32

local function stroke(x, y, length)
  local dx, dy = random.heading(length)
  return { x, y, x + dx, y + dy }
end

--- Walls 8 to 64 long at any angle, one for each 60 by 60 of a square.
---@param count integer
---@return number[][] walls, number side
function scenes.scattered(count)
  local side = 60 * math.sqrt(count)
  return lists.of(count, function()
    return stroke(random.between(0, side), random.between(0, side), random.between(8, 64))
  end), side
end

--- About `count` edges between the solid and the open tiles of a square map.
---@param count integer
---@return number[][] walls, number side
function scenes.tiled(count)
  local solid_share, size = 0.15, scenes.TILE
  local across = math.floor(math.sqrt(count / (4 * solid_share * (1 - solid_share))))
  local stride, solid, walls = across + 1, {}, {}
  for cell = 0, stride * stride - 1 do
    local x, y = cell % stride * size, math.floor(cell / stride) * size
    solid[cell] = math.max(x, y) < across * size and random.between(0, 1) < solid_share or nil
    if solid[cell] ~= solid[cell - 1] then walls[#walls + 1] = { x, y, x, y + size } end
    if solid[cell] ~= solid[cell - stride] then walls[#walls + 1] = { x, y, x + size, y } end
  end
  return walls, across * size
end

--- Scattered walls, far from the origin.
---@param count integer
---@param x number
---@param y number
---@return number[][]
function scenes.remote(count, x, y)
  return lists.map(scenes.scattered(count), function(w) return { w[1] + x, w[2] + y, w[3] + x, w[4] + y } end)
end

--- Fifty clusters, each a thousandth as wide as the map, or `further` times less than that.
---@param count integer
---@param further? number
---@return number[][]
function scenes.clustered(count, further)
  local each = math.floor(count / 50)
  local reach = 30000 * math.sqrt(each) * (further or 1)
  return lists.joined(lists.of(50, function()
    return scenes.remote(each, random.between(-reach, reach), random.between(-reach, reach))
  end))
end

--- Scattered walls, of which twenty are as long as the map is wide.
---@param count integer
---@return number[][]
function scenes.huge_among_tiny(count)
  local walls, side = scenes.scattered(count)
  for _ = 1, 20 do
    local i = random.whole(1, count)
    walls[i] = stroke(walls[i][1], walls[i][2], side)
  end
  return walls
end

--- Nearly parallel diagonals a quarter as long as the map: their boxes overlap, but few of them meet.
---@param count integer
---@return number[][]
function scenes.diagonals(count)
  local walls, side = scenes.scattered(count)
  return lists.map(walls, function(w)
    return { w[1], w[2], w[1] + side / 4, w[2] + side / 4 + random.between(-8, 8) }
  end)
end

--- Scattered walls, from left to right.
---@param count integer
---@return number[][]
function scenes.sorted(count)
  local walls = scenes.scattered(count)
  table.sort(walls, function(a, b) return a[1] < b[1] end)
  return walls
end

--- Shots 1,000 long at any angle: from anywhere in the square if it has a `side`, or else from near a wall.
---@param count integer
---@param walls number[][]
---@param side? number
---@return number[][]
function scenes.shots(count, walls, side)
  return lists.of(count, function()
    if side then return stroke(random.between(0, side), random.between(0, side), 1000) end
    local wall = walls[random.whole(1, #walls)]
    return stroke(wall[1] + random.between(-200, 200), wall[2] + random.between(-200, 200), 1000)
  end)
end

--- Circles {x, y, r, dx, dy}, one for each 40 by 40 of a square, with their step for a frame.
---@param count integer
---@return number[][]
function scenes.crowd(count)
  local side, between = 40 * math.sqrt(count), random.between
  return lists.of(count, function()
    return { between(0, side), between(0, side), between(4, 12), between(-3, 3), between(-3, 3) }
  end)
end

--- Walks {x, y, dx, dy} on a map of tiles. Each starts inside a tile and keeps one heading, so that many
--- end up sliding along walls.
---@param count integer
---@param side number
---@return number[][]
function scenes.walks(count, side)
  local function tile() return scenes.TILE * random.whole(0, side / scenes.TILE - 1) end
  return lists.of(count, function() return { tile() + 6, tile() + 2, random.heading(6) } end)
end

--- A simple ring, 0.65 to 1.35 times `radius` from its centre, with bays of every size down to a few edges.
---@param count integer of vertices
---@param x number
---@param y number
---@param radius number
---@return number[] vertices
function scenes.coastline(count, x, y, radius)
  local phases = lists.of(math.floor(math.log(count / 6) / math.log(2)), function() return random.between(0, 7) end)
  return lists.joined(lists.of(count, function(i)
    local angle, reach = 2 * math.pi * i / count, radius
    for octave, phase in ipairs(phases) do
      reach = reach + 0.35 * radius * math.sin((2 ^ octave + 1) * angle + phase) / 2 ^ octave
    end
    return { x + reach * math.cos(angle), y + reach * math.sin(angle) }
  end))
end

---@param wall number[]
---@return any segment
function scenes.segment(wall)
  return geom2d.segment(wall[1], wall[2], wall[3], wall[4])
end

--- A world whose items are the walls' positions in the list.
---@param walls number[][]
---@return any world
function scenes.world(walls)
  local world = geom2d.world()
  for i, wall in ipairs(walls) do world:add(i, scenes.segment(wall)) end
  return world
end

--- A mesh of the open cells of a square grid.
---@param cells integer[]
---@param side integer
---@return any mesh
function scenes.grid_mesh(cells, side)
  local rock = assert(geom2d.tiles(cells, side, 1, 1))
  return geom2d.navmesh(assert(geom2d.rect(0, 0, side, side):difference(rock)))
end

--- Trips {x1, y1, x2, y2} between the middles of cells that such a mesh joins.
---@param count integer
---@param mesh any
---@param side integer
---@return number[][] trips, number[] lengths
function scenes.trips(count, mesh, side)
  local trips, lengths = {}, {}
  while #trips < count do
    local trip = lists.of(4, function() return random.whole(0, side - 1) + 0.5 end)
    local _, length = mesh:path(lists.unpack(trip))
    if length and length > 0 then trips[#trips + 1], lengths[#trips + 1] = trip, length end
  end
  return trips, lengths
end

--- Casts every shot.
---@param world any
---@param shots number[][]
---@return integer hits
function scenes.shoot(world, shots)
  local hits = 0
  for i = 1, #shots do
    local shot = shots[i]
    if world:raycast(shot[1], shot[2], shot[3], shot[4]) then hits = hits + 1 end
  end
  return hits
end

return scenes
