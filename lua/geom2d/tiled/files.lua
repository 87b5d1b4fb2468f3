-- The files that a map refers to, which the caller opens: external tilesets, and templates of objects.
local fields = require "geom2d.tiled.fields"
local figures = require "geom2d.tiled.figures"

local files = {}

---Follows a relative path from a folder. No `..` stays that can go, since LÖVE refuses them.
---@param folder string
---@param path string
---@return string
local function join(folder, path)
  if folder ~= "" and not (path:find("^/") or path:find("^%a+:")) then
    path = folder .. "/" .. path
  end
  local names = {}
  for name in path:gmatch("[^/]+") do
    if name == ".." and names[1] and names[#names] ~= ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return path:match("^/*") .. table.concat(names, "/")
end

---@param open function
---@param path string
---@return table
local function content_of(open, path)
  local content, cause = open(path)
  if type(content) ~= "table" then
    fields.fail("'open' gave no table (%s)", tostring(cause or type(content)))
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
  local path, open = join(folder, reference), reading.options.open
  if not open then
    local remedy = kind == "tileset" and "--embed-tilesets" or "--detach-templates"
    fields.fail("the %s '%s' is another file: give the option 'open', or export with %s", kind, path, remedy)
  end
  reading.files[path] = reading.files[path] or fields.within(("the %s '%s'"):format(kind, path), content_of, open, path)
  return reading.files[path], path:match("^(.*)/") or "", path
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
  local whole = {}
  for _, source in ipairs { base, object } do
    for field, value in pairs(source) do
      whole[field] = value == "" and whole[field] or value
    end
  end
  whole.shape, whole.properties = figures.stated_form(object) or figures.stated_form(base), fields.properties(base)
  for name, value in pairs(fields.properties(object)) do
    whole.properties[name] = value
  end
  return whole, base.gid and not object.gid and template or nil, its_folder
end

return files
