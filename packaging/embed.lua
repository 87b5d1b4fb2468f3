-- Prints Lua files as C arrays of lines, without their comments. After a change to LuaJIT's fast path, run:
--
--   lua packaging/embed.lua src/lua/jit/*.lua >src/lua/jit/source.inc
--
-- The result is kept in the repository, so that building needs nothing but a C compiler.

---@param line string
---@return string literal
local function literal(line)
  local code = line:gsub("%s*%-%-.*", ""):gsub("^%s+", ""):gsub('[\\"]', "\\%0")
  return code == "" and "" or '"' .. code .. '",\n'
end

local paths = { ... }
table.sort(paths)
io.write("/* Written by packaging/embed.lua from the Lua files in this folder. Make changes there. */\n")
io.write("/* clang-format off */\n")
for _, path in ipairs(paths) do
  io.write("\nstatic const char *const ", path:match("([%w_]+)%.lua$"), "_lua[] = {\n")
  for line in io.lines(path) do
    io.write(literal(line))
  end
  io.write("NULL};\n")
end
