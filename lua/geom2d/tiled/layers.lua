-- Walks the tree of layers and groups, and picks the layers that the options ask for.
local fields = require "geom2d.tiled.fields"
local labels = require "geom2d.tiled.labels"

---@class (private) geom2d.tiled.Layer: geom2d.tiled.Label
---@field path string
---@field names string[]
---@field data table
---@field type "tilelayer"|"objectgroup"|"imagelayer"|"customlayer"|"group"
---@field group? geom2d.tiled.Layer
---@field dx number Its offset on the screen, with those of the groups around it.
---@field dy number
---@field mask integer

local TYPES = fields.words "tilelayer objectgroup imagelayer customlayer group"

-- A custom layer is one that a game has added with Simple Tiled Implementation, to draw in.
local SHAPELESS = { imagelayer = "an image", customlayer = "a custom layer" }

---@param data table
---@param path string
---@param group? geom2d.tiled.Layer
---@return geom2d.tiled.Layer
local function read_layer(data, path, group)
  local name = fields.text(data, "name")
  return {
    data = data,
    path = path,
    group = group,
    type = fields.choice(data, "type", TYPES, ""),
    name = name,
    names = { path, data.dotted_name or path, name }, -- see sti.lua for the second
    class = fields.text(data, "class"),
    properties = labels.properties(data),
    dx = fields.number(data, "offsetx", 0) + (group and group.dx or 0),
    dy = fields.number(data, "offsety", 0) + (group and group.dy or 0),
    mask = 1,
  }
end

---Every layer and group, each group before its members.
---@param map table
---@return geom2d.tiled.Layer[]
local function all_layers(map)
  local layers, seen = {}, {}
  local function add_members(owner, group, depth)
    local place = group and ("layer '%s'"):format(group.path) or "the map"
    if seen[owner] then
      fields.fail("%s: it is in the map twice", place)
    elseif depth > fields.DEEPEST then
      fields.fail("the map: its groups nest more than %d deep", fields.DEEPEST)
    end
    seen[owner] = true
    for _, data in ipairs(fields.within(place, fields.list, owner, "layers")) do
      local path = (group and group.path .. "/" or "") .. tostring(data.name or "")
      local layer = fields.within(("layer '%s'"):format(path), read_layer, data, path, group)
      layers[#layers + 1] = layer
      if layer.type == "group" then
        add_members(data, layer, depth + 1)
      end
    end
  end
  add_members(map, nil, 0)
  return layers
end

---@param layers geom2d.tiled.Layer[]
---@param masks table<string, integer|false>
local function check_names(layers, masks)
  local types, paths, names = { ["*"] = "group" }, {}, {}
  for i, layer in ipairs(layers) do
    paths[i] = "'" .. layer.path .. "'"
    for _, name in ipairs(layer.names) do
      types[name] = SHAPELESS[layer.type] and types[name] or layer.type
    end
  end
  for name in pairs(masks) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    if not types[name] then
      fields.fail("the map has no layer named '%s'; it has %s", name, paths[1] and table.concat(paths, ", ") or "none")
    elseif SHAPELESS[types[name]] and masks[name] then
      fields.fail("layer '%s' is %s, which has no shapes", name, SHAPELESS[types[name]])
    end
  end
end

---A layer's path counts before its name, and both before those of its groups.
---@param layer? geom2d.tiled.Layer
---@param masks table<string, integer|false>
---@return integer|false|nil
local function mask_of(layer, masks)
  if not layer then
    return masks["*"]
  end
  for _, name in ipairs(layer.names) do
    if masks[name] ~= nil then
      return masks[name]
    end
  end
  return mask_of(layer.group, masks)
end

---The tile layers and object layers to load, in the map's order.
---@param map table
---@param masks table<string, integer|false>
---@return geom2d.tiled.Layer[]
return function(map, masks)
  local layers, chosen = all_layers(map), {}
  check_names(layers, masks)
  for _, layer in ipairs(layers) do
    local mask = mask_of(layer, masks)
    if mask and (layer.type == "tilelayer" or layer.type == "objectgroup") then
      layer.mask, chosen[#chosen + 1] = mask, layer
    end
  end
  return chosen
end
