-- Reads what the author of a map wrote on an object, a tile or a layer: its name, its class and its properties.
local fields = require "geom2d.tiled.fields"
local paths = require "geom2d.tiled.paths"

---@class (private) geom2d.tiled.Label
---@field name string
---@field class string
---@field properties table<string, any>
---@field names? string[] Only a layer has these: all that the options may call it, with the most exact first.

---Where a tileset or a template is. It names files from its own folder, and an item names them from the map's.
---@class (private) geom2d.tiled.Folders
---@field own string
---@field map string

local labels = {}

---A copy of a property's value, in the form that the Lua export gives it. There, a link to an object is a table if it
---is the whole value, and only the id if it is in a list or a class.
---@param value any
---@param kind any Its type, which JSON states and Lua does not.
---@param is_wrapped boolean Whether each element of a list is `{type, value}`, as in today's JSON.
---@param folders? geom2d.tiled.Folders
---@param depth integer
---@return any
local function plain_value(value, kind, is_wrapped, folders, depth)
  if kind == "object" and depth == 1 and type(value) ~= "table" then
    return { id = value }
  elseif kind == "file" and folders and type(value) == "string" then
    return paths.rebase(value, folders.own, folders.map)
  elseif type(value) ~= "table" then
    return value
  elseif depth > fields.DEEPEST then
    fields.fail("its properties nest more than %d deep", fields.DEEPEST)
  end
  local copy = {}
  for key, member in pairs(value) do
    if is_wrapped and type(key) == "number" and type(member) == "table" then
      copy[key] = plain_value(member.value, member.type, true, folders, depth + 1)
    else
      copy[key] = plain_value(member, nil, is_wrapped, folders, depth + 1)
    end
  end
  return copy
end

---The properties by name. JSON lists them as `{name, type, value}`, or in its old format has their types apart.
---@param owner table
---@param folders? geom2d.tiled.Folders
---@return table<string, any>
function labels.properties(owner, folders)
  local given, properties = fields.table(owner, "properties", {}), {}
  if given[1] == nil then
    local kinds = fields.table(owner, "propertytypes", {})
    for name, value in pairs(given) do
      properties[name] = plain_value(value, kinds[name], false, folders, 1)
    end
    return properties
  end
  for _, entry in ipairs(fields.list(owner, "properties")) do
    properties[fields.text(entry, "name")] = plain_value(entry.value, entry.type, true, folders, 1)
  end
  return properties
end

---The class of an object or a tile, which is in `class` in Tiled 1.9 and in `type` in the others.
---@param owner table
---@return string
function labels.class(owner)
  local class = fields.text(owner, "class")
  return class ~= "" and class or fields.text(owner, "type")
end

---@param owner table An object or a tile.
---@param folders? geom2d.tiled.Folders
---@return geom2d.tiled.Label
function labels.read(owner, folders)
  local name, class = fields.text(owner, "name"), labels.class(owner)
  return { name = name, class = class, properties = labels.properties(owner, folders) }
end

return labels
