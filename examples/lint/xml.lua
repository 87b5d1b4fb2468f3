-- Rearranges an element of Tiled's XML, as LuaExpat gives it, into the table that its JSON would be.

local TEXTS = { name = true, class = true, type = true, source = true, template = true }
local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" }
local NUMBERS = { int = true, float = true, object = true }
local ROOTS = { map = true, tileset = true, template = true }
local LISTS = { tileset = "tilesets", tile = "tiles", object = "objects" }

---@param element table
---@return table[] elements, string text
local function content_of(element)
  local elements, texts = {}, {}
  for _, child in ipairs(element) do
    table.insert(type(child) == "table" and elements or texts, child)
  end
  return elements, table.concat(texts)
end

---@param element table
---@return table
local function attributes_of(element)
  local result = {}
  for _, name in ipairs(element.attr) do
    result[name] = not TEXTS[name] and tonumber(element.attr[name]) or element.attr[name]
  end
  return result
end

---The cells in a `data` or `chunk` element. It stops at the first one too many, which geom2d.tiled then refuses.
---@param element table
---@param encoding? string
---@param owner table The layer or the chunk.
---@return string|table
local function cells_of(element, encoding, owner)
  local tiles, text = content_of(element)
  if encoding and encoding ~= "csv" then
    return text
  end
  local gids, count = {}, (tonumber(owner.width) or 0) * 1.0 * (tonumber(owner.height) or 0)
  for word in text:gmatch("[^,%s]+") do
    gids[#gids + 1] = tonumber(word) or word
    if #gids > count then
      return gids
    end
  end
  for i = 1, math.min(#tiles, count + 1) do
    gids[#gids + 1] = attributes_of(tiles[i]).gid or 0
  end
  return gids
end

---@param layer table
---@param element table
---@param is_infinite boolean
local function add_data(layer, element, is_infinite)
  layer.encoding, layer.compression = element.attr.encoding, element.attr.compression
  if is_infinite then
    layer.chunks = {}
    for i, chunk in ipairs((content_of(element))) do
      layer.chunks[i] = attributes_of(chunk)
      layer.chunks[i].data = cells_of(chunk, layer.encoding, layer.chunks[i])
    end
  else
    layer.data = cells_of(element, layer.encoding, layer)
  end
end

---@param element table
---@return table[]
local function points_of(element)
  local points = {}
  for pair in (element.attr.points or ""):gmatch("%S+") do
    local x, y = pair:match("^([^,]*),?(.*)$")
    points[#points + 1] = { x = tonumber(x), y = tonumber(y) }
  end
  return points
end

---The value of a `property` element, or of an `item` in a list.
---@param element table
---@return any
local function value_of(element)
  local children, text = content_of(element)
  local kind, value = element.attr.type, element.attr.value or text
  if kind == "class" or kind == "list" then
    local members = {}
    for i, member in ipairs(kind == "class" and content_of(children[1] or {}) or children) do
      local inner = value_of(member)
      members[member.attr.name or i] = kind == "list" and { type = member.attr.type, value = inner } or inner
    end
    return members
  elseif kind == "bool" then
    return value == "true"
  end
  return NUMBERS[kind] and tonumber(value) or value
end

---@param owner table
---@param list string
---@param value table
local function append(owner, list, value)
  owner[list] = type(owner[list]) == "table" and owner[list] or {} -- in place of an attribute of that name
  table.insert(owner[list], value)
end

---@param element table
---@param is_infinite boolean
---@return table
local function convert(element, is_infinite)
  local result, tag = attributes_of(element), element.tag
  if LAYER_TYPES[tag] or tag == "map" then
    result.type, result.layers, result.objects = LAYER_TYPES[tag], {}, {}
  elseif tag == "object" and not result.template then -- XML leaves out what is 0
    for _, name in ipairs { "x", "y", "width", "height" } do
      result[name] = result[name] or 0
    end
  end
  for _, child in ipairs((content_of(element))) do
    if child.tag == "data" then
      add_data(result, child, is_infinite)
    elseif child.tag == "polygon" or child.tag == "polyline" then
      result[child.tag] = points_of(child)
    elseif child.tag == "image" then
      result.imagewidth, result.imageheight = tonumber(child.attr.width), tonumber(child.attr.height)
    elseif LAYER_TYPES[child.tag] and tag ~= "tile" then
      append(result, "layers", convert(child, is_infinite))
    elseif LISTS[child.tag] and tag ~= "template" then
      append(result, LISTS[child.tag], convert(child, is_infinite))
    elseif child.tag == "properties" then
      for _, property in ipairs((content_of(child))) do
        local name, kind = property.attr.name, property.attr.type
        append(result, "properties", { name = name, type = kind, value = value_of(property) })
      end
    else
      result[child.tag] = convert(child, is_infinite)
    end
  end
  return result
end

---@param element table
---@param depth integer How many levels it may have.
---@return boolean
local function is_within(element, depth)
  for _, child in ipairs(element) do
    if type(child) == "table" and (depth == 0 or not is_within(child, depth - 1)) then
      return false
    end
  end
  return true
end

---@param root table
---@param depth integer How many levels of elements it may have.
---@return table? content, string? failure
return function(root, depth)
  if not ROOTS[root.tag] then
    return nil, "it is XML of another kind"
  elseif not is_within(root, depth) then
    return nil, "it nests too deep"
  end
  local content = convert(root, root.attr.infinite == "1")
  content.type = root.tag
  return content
end
