-- Turns Tiled's files into tables, and gives geom2d.tiled what it needs to follow them. A library is loaded
-- only when a map needs it.
local evaluate = require "lint.sandbox"
local from_xml = require "lint.xml"

---@param module string
---@param rock string
---@param debian string
---@return table
local function library(module, rock, debian)
  local ok, loaded = pcall(require, module)
  if not ok then
    error(("%s is needed: luarocks install %s, or apt install %s"):format(rock, rock, debian), 0)
  end
  return loaded
end

---@param path string
---@return string
local function read_file(path)
  local file, failure = io.open(path, "rb")
  if not file then
    error(failure, 0)
  end
  local text, cause = file:read("*a")
  file:close()
  return text or error(path .. ": " .. cause, 0)
end

---Tiled has several endings for each format, so the first character tells which one it is.
---@param text string
---@return any value, string? failure
local function parse(text)
  local first = text:match("%S")
  if first == "\27" then
    return nil, "it is bytecode, which cannot be loaded safely"
  elseif text:find("\0", 1, true) then
    return nil, "it is not UTF-8 text"
  elseif first == "{" then
    local value, position, failure = library("dkjson", "dkjson", "lua-dkjson").decode(text)
    if value and text:find("%S", position) then
      return nil, "there is more text after its JSON"
    end
    return value, failure
  elseif first == "<" then
    local root, failure, line = library("lxp.lom", "luaexpat", "lua-expat").parse(text)
    return root and from_xml(root), failure and ("line %d: %s"):format(line, failure)
  end
  return evaluate(text)
end

local formats = {}

---A map, a tileset or a template.
---@param path string
---@return table
function formats.open(path)
  local value, failure = parse((read_file(path):gsub("^\239\187\191", "")))
  if type(value) ~= "table" then
    error(("%s is not in Tiled's XML, JSON or Lua (%s)"):format(path, failure or "it holds no table"), 0)
  end
  return value
end

---@param text string
---@return string?
function formats.decode(text)
  return (library("mime", "luasocket", "lua-socket").unb64(text))
end

---@param bytes string
---@param format string
---@return string
function formats.decompress(bytes, format)
  if format ~= "zlib" and format ~= "gzip" then
    error("the linter cannot expand it; set the map's Tile Layer Format to another", 0)
  end
  return (library("zlib", "lua-zlib", "lua-zlib").inflate()(bytes))
end

return formats
