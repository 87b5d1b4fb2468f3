-- Checks the options, and fills in their defaults.
local fields = require "geom2d.tiled.fields"
local geom2d = require "geom2d"

---@class geom2d.tiled.Options
---@field layers? table<string, integer|false> Masks by the names or paths of layers and groups. "*" is all others.
---@field classes? table<string, integer|boolean> Masks by class, or true for the layer's. "*" is all others.
---@field properties? table<string, integer|boolean> The same, by the names of properties that are true.
---@field origin? geom2d.PointLike What is added to every position.
---@field one_way? table<string, true|geom2d.PointLike> The side that blocks, by class, layer or property. True is up.
---@field merge? boolean Whether the tiles of a layer that fill their cells and are alike become one polygon.
---@field coordinates? "screen"|"ground" For isometric and oblique maps. "screen" by default.
---@field tolerance? number How far the polygon for an ellipse may stray from it.
---@field decode? fun(text: string): string? From base64.
---@field decompress? fun(bytes: string, format: "zlib"|"gzip"|"zstd", size: integer): string? It may stop past `size`.
---@field open? fun(path: string): table?, string? Reads an external tileset or a template.
---@field folder? string The map's, from which the paths for `open` start.
---@field broken? fun(cause: string, object: table, layer: string) Called for a bad object, in place of an error.

---@class (private) geom2d.tiled.Settings: geom2d.tiled.Options
---@field layers table<string, integer|false>
---@field one_way { name: string, side: geom2d.Point }[] In the order of their names.
---@field origin geom2d.Point
---@field folder string

local TYPES = {
  layers = "table", classes = "table", properties = "table", one_way = "table", origin = "point", merge = "boolean",
  coordinates = "string", tolerance = "number", decode = "function", decompress = "function", open = "function",
  folder = "string", broken = "function",
}

---@param option string
---@param values table
---@return string[]
local function sorted_names(option, values)
  local names = {}
  for name in pairs(values) do
    if type(name) ~= "string" then
      fields.fail("the keys of %s must be names, as in { walls = %s }", option, option == "one_way" and "true" or "1")
    end
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---Whether a call of the library takes its arguments, so that the library alone says what a mask or a point is.
---@param call function
---@param ... any
---@return boolean
local function accepts(call, ...)
  local ok, failure = pcall(call, ...)
  if not ok and not fields.is_fault(failure) then
    error(failure, 0)
  end
  return ok
end

---Checks options that choose together. If they only leave things out, nothing would be loaded, which is surely a slip.
---@param settings table
---@param options string[]
local function check_masks(settings, options)
  local world, origin, loads_some, last_used = geom2d.world(), geom2d.point(0, 0), false, nil
  for _, option in ipairs(options) do
    for _, name in ipairs(sorted_names(option, settings[option] or {})) do
      local mask = settings[option][name]
      local is_mask = type(mask) == "number" and accepts(world.any, world, origin, mask)
      if not (is_mask or mask == false or mask == true and option ~= "layers") then
        fields.fail("%s['%s'] must be a mask of 32 bits, got %s", option, name, tostring(mask))
      end
      loads_some, last_used = loads_some or mask, option
    end
  end
  if last_used and not loads_some then
    fields.fail("%s names nothing to load; ['*'] stands for all others", last_used)
  end
end

---@param sides table
---@return { name: string, side: geom2d.Point }[]
local function read_sides(sides)
  local list = {}
  for i, name in ipairs(sorted_names("one_way", sides)) do
    local side = sides[name] == true and { 0, -1 } or sides[name]
    if not accepts(geom2d.ray, 0, 0, side) then
      fields.fail("one_way['%s'] must be true or a direction such as {0, -1}", name)
    end
    list[i] = { name = name, side = geom2d.point(side) }
  end
  return list
end

---@param options any
---@return geom2d.tiled.Settings
return function(options)
  if options ~= nil and type(options) ~= "table" then
    fields.fail("table expected, got %s", type(options))
  end
  local settings = { layers = { ["*"] = 1 }, one_way = {}, origin = { 0, 0 }, folder = "", coordinates = "screen" }
  for key, value in pairs(options or {}) do
    if not TYPES[key] then
      fields.fail("unknown option '%s'", tostring(key))
    elseif key == "origin" and not accepts(geom2d.point, value) then
      fields.fail("origin must be a point such as {640, 0}")
    elseif key ~= "origin" and type(value) ~= TYPES[key] then
      fields.fail("%s must be a %s, got %s", key, TYPES[key], type(value))
    end
    settings[key] = value
  end
  if settings.coordinates ~= "screen" and settings.coordinates ~= "ground" then
    fields.fail("coordinates must be 'screen' or 'ground', got '%s'", settings.coordinates)
  elseif settings.tolerance and not (settings.tolerance > 0) then -- luacheck: ignore 581 (NaN must fail)
    fields.fail("tolerance must be above 0")
  end
  check_masks(settings, { "layers" })
  check_masks(settings, { "classes", "properties" })
  settings.one_way, settings.origin = read_sides(settings.one_way), geom2d.point(settings.origin)
  return settings
end
