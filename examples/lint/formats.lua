-- Turns Tiled's files into tables, and gives geom2d.tiled what it needs to follow them. A library is loaded
-- only when a map needs it.
--
-- A map can name any file as its tileset, and a report may end up in a public log. So no error here quotes a file.
local from_xml = require "lint.xml"
local parse_lua = require "lint.literal"

local BLOCK = 65536 -- bytes of a file that are read at once
local SLICE = 64 -- packed bytes that are expanded at once, each into 1,032 at most

-- How deep elements or tables may nest. geom2d.tiled reads 100 groups and 100 classes, each of two levels at most.
local DEEPEST = 500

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

---Stops at a zero byte, which no text has, since a file of another kind may be of any size.
---@param path string
---@return string
local function read_file(path)
  local file, failure = io.open(path, "rb")
  if not file then
    error(failure, 0)
  end
  local blocks = {}
  repeat
    local block, cause = file:read(BLOCK)
    blocks[#blocks + 1], failure = block, cause
  until not block or block:find("\0", 1, true)
  file:close()
  return failure and error(path .. ": " .. failure, 0) or table.concat(blocks)
end

---@param text string
---@return any value, string? failure
local function parse_json(text)
  local ok, value, position, failure = pcall(library("dkjson", "dkjson", "lua-dkjson").decode, text)
  if not ok then
    return nil, "it nests too deep"
  elseif failure then
    return nil, ("line %d is not valid JSON"):format(select(2, text:sub(1, position - 1):gsub("\n", "")) + 1)
  elseif text:find("%S", position) then
    return nil, "there is more text after its JSON"
  end
  return value
end

---@param text string
---@return any value, string? failure
local function parse_xml(text)
  -- With either, a small file can stand for a huge one. Tiled writes neither, and has `&lt;` for a `<` in any text.
  if text:find("<!ENTITY", 1, true) or text:find("<!ATTLIST", 1, true) then
    return nil, "it declares entities or attributes"
  end
  local root, failure, line = library("lxp.lom", "luaexpat", "lua-expat").parse(text)
  if not root then
    return nil, ("line %d: %s"):format(line, failure) -- Expat's messages are fixed phrases
  end
  return from_xml(root, DEEPEST)
end

---Tiled has several endings for each format, so the first character tells which one it is.
---@param text string
---@return any value, string? failure
local function parse(text)
  local first = text:match("%S")
  if not first then
    return nil, "it is empty"
  elseif first == "\27" then
    return nil, "it is bytecode"
  elseif text:find("\0", 1, true) then
    return nil, "it is not UTF-8 text"
  elseif first == "{" then
    return parse_json(text)
  elseif first == "<" then
    return parse_xml(text)
  end
  return parse_lua(text, DEEPEST)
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

---Stops once it is past `size`, which geom2d.tiled then refuses. A megabyte could expand into a gigabyte.
---@param bytes string
---@param format string
---@param size integer
---@return string
function formats.decompress(bytes, format, size)
  if format ~= "zlib" and format ~= "gzip" then
    error("the linter cannot expand it; set the map's Tile Layer Format to another", 0)
  end
  local inflate, pieces, length = library("zlib", "lua-zlib", "lua-zlib").inflate(), {}, 0
  for start = 1, #bytes, SLICE do
    local ok, piece, has_ended = pcall(inflate, bytes:sub(start, start + SLICE - 1))
    if not ok then
      break
    end
    pieces[#pieces + 1], length = piece, length + #piece
    if has_ended or length > size then
      return table.concat(pieces)
    end
  end
  error("it is damaged or cut short", 0)
end

return formats
