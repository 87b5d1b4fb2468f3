-- What any Lua has is known; the specs run on each, which catches a name that one of them lacks.
std = "max"
max_line_length = 120
include_files = { "**/*.lua", "*.rockspec", ".busted", ".luacheckrc" }
exclude_files = { "build" }

files["src"] = { std = "none" } -- LuaJIT's fast path has no globals
files["spec"] = { std = "+busted" }
files["examples/defence"] = { std = "+love" }
files["examples/love"] = { std = "+love" }
files["examples/platformer"] = { std = "+love" }
files["packaging/love.lua"] = { std = "+love" }
files["spec/hosts/love_*.lua"] = { std = "+love" }
files["spec/tools/in_love"] = { std = "+love" }
files["lua/geom2d/definitions.lua"] = { unused_args = false }
