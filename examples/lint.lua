-- Checks a Tiled map for slips in its walls and solids.
local USAGE = [[
usage: lua lint.lua MAP [--tolerance PIXELS] [--layer NAME]... [--svg FILE]

Reports crossing walls, overlaps, self-crossing outlines, and gaps up to the tolerance (default 1).
MAP is in Tiled's XML, JSON or Lua. --svg draws the map with the faults marked.
--layer checks only that layer or group, in which tiles without collision shapes are then solid.
Exits with 0 if the map is clean, 1 if it has faults, and 2 if it could not be checked or nothing was.
]]

local folder = arg[0]:match("^(.*[/\\])") or "./"
package.path = folder .. "?.lua;" .. folder .. "../lua/?.lua;" .. package.path

local svg = require "geom2d.svg"
local find_faults = require "lint.faults"
local printable = require "lint.printable"
local read_objects = require "lint.objects"

---@class lint.Options
---@field map string
---@field tolerance number
---@field layers string[]
---@field svg? string

---@param args string[]
---@return lint.Options
local function read_options(args)
  local options, i = { tolerance = 1, layers = {} }, 1
  while args[i] do
    local word, value = args[i], args[i + 1]
    if word == "--tolerance" then
      options.tolerance = tonumber(value or "") or -1
      assert(options.tolerance >= 0 and options.tolerance < math.huge, "--tolerance takes a number, 0 or more")
    elseif word == "--layer" then
      table.insert(options.layers, (assert(value, "--layer takes a name")))
    elseif word == "--svg" then
      options.svg = assert(value, "--svg takes a file name")
    else
      assert(not options.map and not word:find("^%-"), ("unexpected argument '%s'; try --help"):format(word))
      options.map, i = word, i - 1
    end
    i = i + 2
  end
  assert(options.map, "no map given; try --help")
  return options
end

---All that the linter prints goes through here.
---@param stream file*
---@param text string
local function say(stream, text)
  stream:write(printable(text), "\n")
end

---The picture has no text from the map.
---@param path string
---@param objects lint.Object[]
---@param faults lint.Fault[]
local function draw(path, objects, faults)
  local things = {}
  for _, object in ipairs(objects) do
    things[#things + 1] = object.shape and { object.shape, color = "gray" }
  end
  for i, fault in ipairs(faults) do
    things[#things + 1] = fault.at and { fault.at, label = i .. " " .. fault.kind, color = "crimson" }
  end
  local file = assert(io.open(path, "wb"))
  assert(file:write(svg.render(things, { size = 900 })))
  assert(file:close())
end

---@param at? geom2d.Point
---@return string
local function place_text(at)
  return at and (" at (%.3f, %.3f)"):format(at.x, at.y):gsub("%.?0+([,)])", "%1"):gsub("%-0([,)])", "0%1") or ""
end

---@param options lint.Options
---@return integer status
local function lint(options)
  local objects = read_objects(options.map, options.layers)
  local faults, skipped = find_faults(objects, options.tolerance), 0
  for _, object in ipairs(objects) do
    if object.skipped then
      skipped = skipped + 1
      say(io.stdout, ("skipped %s: %s"):format(object.name, object.skipped))
    end
  end
  for i, fault in ipairs(faults) do
    say(io.stdout, ("%d. %s%s: %s"):format(i, fault.kind, place_text(fault.at), fault.text))
  end
  say(io.stdout, ("checked: %d, skipped: %d, faults: %d"):format(#objects - skipped, skipped, #faults))
  if options.svg then
    draw(options.svg, objects, faults)
  end
  assert(#objects > skipped, "nothing was checked, since the layers that were read have no wall or solid")
  return #faults > 0 and 1 or 0
end

if arg[1] == "--help" or arg[1] == "-h" then
  io.write(USAGE)
  return
end
local ok, result = pcall(function()
  return lint(read_options(arg))
end)
if not ok then
  io.stdout:flush()
  local position = "^" .. debug.getinfo(1, "S").short_src:gsub("%p", "%%%0") .. ":%d+: " -- Lua 5.1's `assert` adds it
  say(io.stderr, "lint: " .. tostring(result):gsub(position, ""))
end
os.exit(ok and result or 2)
