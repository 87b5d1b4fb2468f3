-- Prints the library as one C file: `lua packaging/amalgamate.lua src`.
--
-- Each `#include "file"` is replaced by that file, except that geom2d.h stays a file of its own. A
-- header with an include guard is written once. A template has none, so it is written every time.
local root = assert(arg[1], "usage: amalgamate.lua SOURCE_FOLDER")

local finished = {} ---@type table<string, boolean> Headers that would now be empty.
local strings = {} ---@type table<string, string> Macros that stand for a string, for `#include MACRO`.

---Finds an included file as a compiler would, and returns its path from the root.
---@param name string
---@param includer string
---@return string
local function resolve(name, includer)
  local path, count = includer:gsub("[^/]*$", "") .. name, 1
  while count > 0 do
    path, count = path:gsub("[^/.]+/%.%./", "", 1)
  end
  return path
end

---@param path string
---@param conditional boolean Whether an `#if` may leave this copy out, so that another is needed.
local function expand(path, conditional)
  local file = assert(io.open(root .. "/" .. path))
  local text = file:read("*a")
  file:close()
  local guarded = text:find("#ifndef (GEOM2D_[%w_]+_H)\n#define %1\n") ~= nil
  local depth = guarded and -1 or 0 -- of `#if`s, the guard aside
  finished[path] = guarded
  io.write("/* ---- ", path, " ---- */\n")
  for line in text:gmatch("([^\n]*)\n") do
    local directive, rest = line:match("^%s*#%s*(%a+)%s*(.*)")
    local name = directive == "include" and (rest:match('^"(.-)"') or strings[rest:match("^[%w_]*")])
    if name then
      local included = resolve(name, path)
      if included == "geom2d.h" then
        io.write('#include "geom2d.h"\n')
      elseif not finished[included] then
        expand(included, conditional or depth > 0)
      end
    else
      io.write(line, "\n")
    end
    if directive == "define" then
      local macro, value = rest:match('^([%w_]+)%s+"(.-)"')
      strings[macro or ""] = value
    elseif directive == "endif" then
      depth = depth - 1
    elseif directive and directive:find("^if") then
      depth = depth + 1
    end
  end
  finished[path] = guarded and not conditional
end

local license = assert(io.open(root .. "/../LICENSE"))
io.write("/* geom2d as one file, written by `make dist`. Make changes in src/, not here.\n\n")
io.write(license:read("*a"), "*/\n")
license:close()
io.write [[
/* A header may hold more than is used, but clang cannot tell that these were headers. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
]]
expand("geom2d.c", false)
