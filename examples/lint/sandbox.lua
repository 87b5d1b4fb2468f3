-- Evaluates a file that Tiled exported as Lua. It runs with nothing in reach, and only briefly.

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
---@return any value, string? failure
return function(text)
  local chunk, failure = compile(text)
  if chunk then
    local ok, result = run_briefly(chunk, #text)
    if ok then
      return result
    end
    failure = result
  end
  return nil, (tostring(failure):gsub("^line:", "line "))
end
