-- The files that a map refers to, which the caller opens: external tilesets, and templates of objects.
local fields = require "geom2d.tiled.fields"
local figures = require "geom2d.tiled.figures"
local labels = require "geom2d.tiled.labels"
local paths = require "geom2d.tiled.paths"

local files = {}

---Which of Tiled's files a table is from. Not every version and format says so, so its fields decide.
---@param content table
---@return "map"|"world"|"template"|"tileset"|"project"|nil
function files.kind_of(content)
  if content.layers ~= nil or content.type == "map" then
    return "map"
  elseif content.maps or content.patterns or content.type == "world" then
    return "world"
  elseif content.object then
    return "template"
  elseif content.tilewidth and not content.tilesets and (content.name or content.tilecount or content.tiles) then
    return "tileset"
  end
  return content.folders and "project" or nil
end

---@param open function
---@param path string
---@param kind "tileset"|"template"
---@return table
local function content_of(open, path, kind)
  local content, cause = open(path)
  if type(content) ~= "table" then
    fields.fail("'open' gave no table (%s)", tostring(cause or type(content)))
  end
  local found = files.kind_of(content) or content.tilewidth and "tileset"
  if found ~= kind then
    fields.fail("it is %s", found and ("a %s, not a %s"):format(found, kind) or "not a " .. kind)
  end
  return content
end

---A file's table, and the folder that its own references start from. Each file is opened once.
---@param reading geom2d.tiled.Reading
---@param folder string That of the file that refers to it.
---@param reference string
---@param kind "tileset"|"template"
---@return table content, string folder, string path
function files.open(reading, folder, reference, kind)
  local path, open, opened = paths.join(folder, reference), reading.options.open, reading.files[kind]
  if not open then
    local remedy = kind == "tileset" and "--embed-tilesets" or "--detach-templates"
    fields.fail("the %s '%s' is another file: give the option 'open', or export with %s", kind, path, remedy)
  end
  opened[path] = opened[path] or fields.within(("the %s '%s'"):format(kind, path), content_of, open, path, kind)
  return opened[path], paths.folder_of(path), path
end

---An instance of a template has only the fields that it changes. This gives it the rest.
---@param reading geom2d.tiled.Reading
---@param folder string That of the file that the object is in.
---@param object table
---@return table object
---@return table? template Given if the object's tile is the template's, whose tileset then numbers it.
---@return string? folder The template's.
function files.complete(reading, folder, object)
  if object.template == nil then
    return object
  end
  local template, its_folder, path = files.open(reading, folder, fields.text(object, "template"), "template")
  local base = fields.within(("the template '%s'"):format(path), fields.table, template, "object")
  local whole, map_folder = {}, reading.options.folder
  for _, source in ipairs { base, object } do
    for field, value in pairs(source) do
      whole[field] = value == "" and whole[field] or value
    end
  end
  -- The two may be from different versions of Tiled, which have a form, a class and properties in different fields.
  whole.shape = figures.stated_form(object) or figures.stated_form(base)
  whole.class = labels.class(object) ~= "" and labels.class(object) or labels.class(base)
  whole.properties, whole.propertytypes = labels.properties(base, { own = its_folder, map = map_folder }), nil
  for name, value in pairs(labels.properties(object, { own = folder, map = map_folder })) do
    whole.properties[name] = value
  end
  return whole, base.gid and not object.gid and template or nil, its_folder
end

return files
