-- Evaluates a file that Tiled exported as Lua. It runs with nothing in reach, and only briefly.

local TOO_LONG, TOO_LARGE = "it runs for too long to be data", "it takes too much memory to be data"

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
      error(steps < 0 and TOO_LONG or TOO_LARGE, 0)
    end
  end, "", 1)
  local ok, result = pcall(chunk)
  debug.sethook()
  strings.__index = string
  return ok, result
end

---Whether no table is in a value twice. A few lines that shared tables could stand for a map of any size.
---@param root any
---@return boolean
local function is_tree(root)
  local waiting, seen = { { root } }, {}
  while waiting[1] do
    for _, member in pairs(table.remove(waiting)) do
      if seen[member] then
        return false
      elseif type(member) == "table" then
        waiting[#waiting + 1], seen[member] = member, true
      end
    end
  end
  return true
end

---@param text string
---@return any value, string? failure
return function(text)
  local chunk, failure = compile(text)
  if chunk then
    local ok, result = run_briefly(chunk, #text)
    if ok and is_tree(result) then
      return result
    elseif ok then
      return nil, "it uses one table twice"
    end
    failure = result
  end
  if failure == TOO_LONG or failure == TOO_LARGE then
    return nil, failure
  end
  -- Lua's own message quotes words from the file, which could be any file. Only the line is passed on.
  local line = tostring(failure):match("^line:(%d+):")
  return nil, (line and "line " .. line or "it") .. " is not plain data"
end
