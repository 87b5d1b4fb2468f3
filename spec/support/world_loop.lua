-- A world without an index: each answer is a loop over all items with the matching verb.
-- Answers come as one flat list.
local geom2d = require "geom2d"

local Loop = {}
Loop.__index = Loop

local function shares_a_bit(a, b)
  while a > 0 and b > 0 do
    if a % 2 == 1 and b % 2 == 1 then
      return true
    end
    a, b = math.floor(a / 2), math.floor(b / 2)
  end
  return false
end

local function passes(entry, filter)
  if type(filter) == "function" then
    return filter(entry.item)
  end
  return filter == nil or shares_a_bit(entry.layers, filter)
end

-- The item whose answer starts with the least number, and that answer. The earlier item wins a tie.
local function least(entries, filter, verb)
  local best = {}
  local function consider(entry, value, ...)
    if value and (best[1] == nil or value < best[2]) and passes(entry, filter) then
      best = { entry.item, value, ... }
    end
  end
  for _, entry in ipairs(entries) do
    consider(entry, verb(entry.shape))
  end
  return best
end

function Loop:items()
  local items = {}
  for i, entry in ipairs(self) do
    items[i] = entry.item
  end
  return items
end

function Loop:query(shape, filter)
  local items = {}
  for _, entry in ipairs(self) do
    if geom2d.intersects(shape, entry.shape) and passes(entry, filter) then
      items[#items + 1] = entry.item
    end
  end
  return items
end

function Loop:nearest(shape, filter)
  return least(self, filter, function(other)
    local d, _, _, x, y = geom2d.distance(shape, other)
    return d, x, y
  end)
end

function Loop:raycast(cast, filter)
  return least(self, filter, function(other)
    return geom2d.raycast(cast, other)
  end)
end

-- Whether a hit may be at a seam or a corner, as more than one wall may be within many roundings of it.
function Loop:is_crowded(item, x, y)
  local size = math.max(math.abs(x), math.abs(y))
  for _, entry in ipairs(size < math.huge and self or {}) do
    local left, top, right, bottom = entry.shape:bounds()
    local reach = 1e-12 * math.min(math.max(size, -left, -top, right, bottom), 1e308) + 1e-320
    local is_one_wall = entry.item == item and (entry.shape.kind == "segment" or entry.shape.kind == "circle")
    if not is_one_wall and entry.shape:within(geom2d.point(x, y), reach) then
      return true
    end
  end
  return false
end

function Loop:sweep(mover, dx, dy, filter)
  return least(self, filter, function(other)
    return geom2d.sweep(mover, dx, dy, other)
  end)
end

function Loop:raycast_all(cast, filter)
  local hits, flat = {}, {}
  for order, entry in ipairs(self) do
    if geom2d.raycast(cast, entry.shape) and passes(entry, filter) then
      hits[#hits + 1] = { order = order, entry.item, geom2d.raycast(cast, entry.shape) }
    end
  end
  table.sort(hits, function(a, b)
    return a[2] < b[2] or (a[2] == b[2] and a.order < b.order)
  end)
  for _, hit in ipairs(hits) do
    for _, value in ipairs(hit) do
      flat[#flat + 1] = value
    end
  end
  return flat
end

function Loop:pairs(mask_a, mask_b)
  local flat = {}
  for i, first in ipairs(self) do
    for j = i + 1, #self do
      local a, b = first, self[j]
      if geom2d.intersects(a.shape, b.shape) then
        if not (passes(a, mask_a) and passes(b, mask_b)) then
          a, b = b, a
        end
        if passes(a, mask_a) and passes(b, mask_b) then
          flat[#flat + 1] = a.item
          flat[#flat + 1] = b.item
        end
      end
    end
  end
  return flat
end

-- A list of { item =, shape =, layers = }, in order of adding, which the caller keeps.
return function()
  return setmetatable({}, Loop)
end
