-- Turns the objects of a Tiled map into shapes, in the coordinates that Tiled shows for objects.
local geom2d = require "geom2d"

---An object has a shape, or the reason why it is skipped, or the way in which it is broken.
---@class lint.Object
---@field name string
---@field shape? geom2d.Circle|geom2d.Polyline|geom2d.Polygon
---@field skipped? string
---@field broken? string

---Where a layer's objects go. Tiled rotates and offsets on the screen, which on an isometric map is
---not the plane that the objects lie in; `aspect` is then a tile's width over its height.
---@class lint.Frame
---@field offset geom2d.Point
---@field aspect? number

local ELLIPSE_ERROR = 0.01 -- pixels between an ellipse and its polygon

---@param owner table
---@param field string
---@param default? number
---@return number
local function number_in(owner, field, default)
  local value = owner[field] == nil and default or owner[field]
  if type(value) ~= "number" or value - value ~= 0 then
    error(("its %s is not a finite number"):format(field), 0)
  end
  return value + 0.0
end

---@param p geom2d.Point
---@param frame lint.Frame
---@return geom2d.Point
local function to_screen(p, frame)
  return frame.aspect and geom2d.point((p.x - p.y) * frame.aspect / 2, (p.x + p.y) / 2) or p
end

---@param p geom2d.Point
---@param frame lint.Frame
---@return geom2d.Point
local function from_screen(p, frame)
  return frame.aspect and geom2d.point(p.y + p.x / frame.aspect, p.y - p.x / frame.aspect) or p
end

---Takes a point from an object's own coordinates to the map's.
---@param p geom2d.Point
---@param object table
---@param frame lint.Frame
---@return geom2d.Point
local function place(p, object, frame)
  local degrees = number_in(object, "rotation", 0)
  local turned = degrees == 0 and p or from_screen(to_screen(p, frame):rotated(math.rad(degrees)), frame)
  return turned + geom2d.point(number_in(object, "x"), number_in(object, "y")) + from_screen(frame.offset, frame)
end

---@param width number
---@param height number
---@return geom2d.Point[]
local function ellipse_points(width, height)
  local radius = math.max(math.abs(width), math.abs(height)) / 2
  local count = 4 * math.min(math.ceil(math.pi / 4 * math.sqrt(radius / (2 * ELLIPSE_ERROR))), 1024)
  local points = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    points[i] = geom2d.point(width / 2 * (1 + math.cos(angle)), height / 2 * (1 + math.sin(angle)))
  end
  return points
end

---@param object table
---@return geom2d.Point[]
local function listed_points(object)
  local list, points = object[object.shape], {}
  if type(list) ~= "table" then
    error(("its %s is not a list of points"):format(object.shape), 0)
  end
  for i, point in ipairs(list) do
    if type(point) ~= "table" then
      error(("its point %d is not a table"):format(i), 0)
    end
    points[i] = geom2d.point(number_in(point, "x"), number_in(point, "y"))
  end
  if #points < (object.shape == "polygon" and 3 or 2) then
    error(("its %s has too few points"):format(object.shape), 0)
  end
  return points
end

---@param object table
---@param frame lint.Frame
---@return geom2d.Shape? shape, string? skipped
local function shape_of(object, frame)
  local points, is_wall
  if object.gid then
    return nil, "a tile's outline is in its tileset"
  elseif object.shape == "polygon" or object.shape == "polyline" then
    points, is_wall = listed_points(object), object.shape == "polyline"
  elseif object.shape == "rectangle" or object.shape == "ellipse" then
    local w, h = number_in(object, "width"), number_in(object, "height")
    if w == 0 and h == 0 then
      return nil, "it has no size"
    elseif w == 0 or h == 0 then
      points, is_wall = { geom2d.point(0, 0), geom2d.point(w, h) }, true
    elseif object.shape == "rectangle" then
      points = { geom2d.point(0, 0), geom2d.point(w, 0), geom2d.point(w, h), geom2d.point(0, h) }
    elseif w == h and not frame.aspect then
      return geom2d.circle(place(geom2d.point(w / 2, h / 2), object, frame), math.abs(w) / 2)
    else
      points = ellipse_points(w, h)
    end
  elseif type(object.shape) == "string" then
    return nil, ("its shape, %s, is no wall or area"):format(object.shape)
  else
    error("it has no shape", 0)
  end
  for i, point in ipairs(points) do
    points[i] = place(point, object, frame)
  end
  return is_wall and geom2d.polyline(points) or geom2d.polygon(points)
end

---@param object any
---@param layer_name string
---@param frame lint.Frame
---@return lint.Object
local function read_object(object, layer_name, frame)
  object = type(object) == "table" and object or {}
  local name = ("%s #%s"):format(layer_name, tostring(object.id or "?"))
  if type(object.name) == "string" and object.name ~= "" then
    name = ('%s "%s"'):format(name, object.name)
  end
  local ok, result, skipped = pcall(shape_of, object, frame)
  if not ok then
    return { name = name, broken = (tostring(result):gsub(".*%(result (is too large.*)%)", "it %1")) }
  end
  return { name = name, shape = result, skipped = skipped }
end

---@param map table
---@param wanted string[] The layers and groups to read, by name or by path. If it is empty, all are read.
---@return lint.Object[]
return function(map, wanted)
  local objects, seen, is_met = {}, {}, {}
  local aspect = map.orientation == "isometric" and (tonumber(map.tilewidth) or 0) / (tonumber(map.tileheight) or 0)
  if aspect and not (aspect > 0 and aspect < math.huge) then -- luacheck: ignore 581 (NaN must fail)
    error("an isometric map needs a tilewidth and a tileheight", 0)
  end

  local function check_list(list, path)
    if type(list) ~= "table" or seen[list] then
      error(("layer '%s' has no list of its own of layers or objects"):format(path), 0)
    end
    seen[list] = true
    return list
  end

  local function read_layers(layers, prefix, offset, inside_wanted)
    for i, layer in ipairs(layers) do
      if type(layer) ~= "table" or type(layer.type) ~= "string" then
        error(("layer %s%d is not a table with a type"):format(prefix, i), 0)
      end
      local path, is_wanted = prefix .. tostring(layer.name or i), inside_wanted
      for _, name in ipairs(wanted) do
        if name == path or name == layer.name then
          is_wanted, is_met[name] = true, true
        end
      end
      local ok, moved = pcall(geom2d.point, layer.offsetx or 0, layer.offsety or 0)
      if not ok then
        error(("the offset of layer '%s' is not two finite numbers"):format(path), 0)
      elseif layer.type == "group" then
        read_layers(check_list(layer.layers, path), path .. "/", offset + moved, is_wanted)
      elseif layer.type == "objectgroup" and is_wanted then
        for _, object in ipairs(check_list(layer.objects, path)) do
          objects[#objects + 1] = read_object(object, path, { offset = offset + moved, aspect = aspect or nil })
        end
      end
    end
  end

  read_layers(map.layers, "", geom2d.point(0, 0), #wanted == 0)
  for _, name in ipairs(wanted) do
    if not is_met[name] then
      error(("the map has no layer named '%s'"):format(name), 0)
    end
  end
  return objects
end
