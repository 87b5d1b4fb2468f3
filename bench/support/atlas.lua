-- Natural Earth's country borders at 1:10 million, from the npm package world-atlas.
-- It needs npm for the download, and dkjson (Debian's lua-dkjson) to read it.
local json = require "dkjson"
local shell = require "bench.support.shell"

local atlas = {}

local function topology()
  shell.run [[cd $OUT && { [ -f countries-10m.json ] ||
    tar -xzf "$(npm pack --silent world-atlas@2.0.2)" --strip-components=1 package/countries-10m.json; }]]
  local file = assert(io.open(shell.FOLDER .. "/countries-10m.json"))
  local text = file:read "*a"
  file:close()
  return assert(json.decode(text))
end

--- Each arc as a list of edges {x1, y1, x2, y2}, in degrees times `zoom`.
---@param zoom number
---@return number[][][]
function atlas.arcs(zoom)
  local map, arcs = topology(), {}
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

return atlas
