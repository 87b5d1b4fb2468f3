-- Natural Earth's country borders at 1:10 million, and the US Census Bureau's counties, from the npm
-- packages world-atlas and us-atlas.
-- It needs npm for the download, and dkjson (Debian's lua-dkjson) to read it.
local json = require "dkjson"
local lists = require "bench.support.lists"
local shell = require "bench.support.shell"

local atlas = {}

---@param source string an npm package, with its version
---@param name string of a TopoJSON file in it
local function topology(source, name)
  shell.run(([[cd $OUT && { [ -f %s ] ||
    tar -xzf "$(npm pack --silent %s)" --strip-components=1 package/%s; }]]):format(name, source, name))
  local file = assert(io.open(shell.FOLDER .. "/" .. name))
  local text = file:read "*a"
  file:close()
  return assert(json.decode(text))
end

---@param map table
---@param zoom number
---@return number[][][]
local function arcs_of(map, zoom)
  local arcs = {}
  local scale, origin = map.transform.scale, map.transform.translate
  for a, deltas in ipairs(map.arcs) do
    local edges, column, row, last_x, last_y = {}, 0, 0, nil, nil
    for _, delta in ipairs(deltas) do
      column, row = column + delta[1], row + delta[2]
      local x, y = zoom * (origin[1] + column * scale[1]), zoom * (origin[2] + row * scale[2])
      if last_x then edges[#edges + 1] = { last_x, last_y, x, y } end
      last_x, last_y = x, y
    end
    arcs[a] = edges
  end
  return arcs
end

--- Each arc of the countries as a list of edges {x1, y1, x2, y2}, in degrees times `zoom`.
---@param zoom number
---@return number[][][]
function atlas.arcs(zoom)
  return arcs_of(topology("world-atlas@2.0.2", "countries-10m.json"), zoom)
end

--- A negative index is the complement of an arc's that is taken backward.
---@param arcs number[][][]
---@param indices integer[]
---@return number[]
local function ring_of(arcs, indices)
  local ring = {}
  for _, index in ipairs(indices) do
    local edges, x = arcs[index < 0 and -index or index + 1], index < 0 and 3 or 1
    for i = 1, #edges do
      local edge = edges[index < 0 and #edges + 1 - i or i]
      ring[#ring + 1], ring[#ring + 2] = edge[x], edge[x + 1]
    end
  end
  return ring
end

--- Each part of each county as a list of rings, in degrees.
---@return number[][][]
function atlas.counties()
  local map, parts = topology("us-atlas@3.0.1", "counties-10m.json"), {}
  local arcs = arcs_of(map, 1)
  for _, county in ipairs(map.objects.counties.geometries) do
    for _, part in ipairs(county.type == "Polygon" and { county.arcs } or county.arcs) do
      local rings = lists.map(part, function(indices) return ring_of(arcs, indices) end)
      parts[#parts + 1] = #rings[1] >= 6 and rings or nil
    end
  end
  return parts
end

return atlas
