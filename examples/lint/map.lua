-- Loads a map. The file is Lua, so it runs with nothing in reach, and only briefly.

local HINT = "; export the map from Tiled as Lua"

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

---@param text string
---@return function? chunk, string? failure
local function compile(text)
  if _VERSION ~= "Lua 5.1" then
    return load(text, "=line", "t", {})
  end
  ---@diagnostic disable: deprecated
  local chunk, failure = loadstring(text, "=line")
  return chunk and setfenv(chunk, {}), failure
  ---@diagnostic enable: deprecated
end

---Plain data takes a few steps and bytes for each byte of its text. Anything more is stopped.
---@param chunk function
---@param size integer
---@return boolean ok, any result
local function run_briefly(chunk, size)
  local steps, kilobytes = 1000 + 4 * size, collectgarbage("count") + 4096 + size / 8
  local strings = getmetatable("")
  if jit then
    jit.off(chunk, true) -- compiled code calls no hooks
  end
  strings.__index = nil -- a string's methods are in reach without any global
  debug.sethook(function()
    steps = steps - 1
    if steps < 0 or collectgarbage("count") > kilobytes then
      debug.sethook()
      error(steps < 0 and "it runs for too long to be data" or "it takes too much memory to be data", 0)
    end
  end, "", 1)
  local ok, result = pcall(chunk)
  debug.sethook()
  strings.__index = string
  return ok, result
end

---@param text string
---@return table? map, string? failure
local function evaluate(text)
  if text:find("^\27") then
    return nil, "it is bytecode, which cannot be loaded safely"
  elseif text:find("\0", 1, true) then
    return nil, "it is not UTF-8 text"
  end
  local chunk, failure = compile(text)
  if not chunk then
    return nil, failure
  end
  local ok, map = run_briefly(chunk, #text)
  if not ok then
    return nil, map
  elseif type(map) ~= "table" or type(map.layers) ~= "table" then
    return nil, "it does not return a table with layers"
  end
  return map
end

---@param path string
---@return table map
return function(path)
  local map, failure = evaluate((read_file(path):gsub("^\239\187\191", "")))
  return map or error(("%s is not a map (%s)%s"):format(path, tostring(failure):gsub("^line:", "line "), HINT), 0)
end
