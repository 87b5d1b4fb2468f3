-- Files and child processes, for the specs of scripts and docs. Paths start at the project's root.
local system = {}

local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- The interpreter is the first word of the command line, which has the lowest index in `arg`.
local first = 0
while arg[first - 1] do
  first = first - 1
end
system.LUA = arg[first]

function system.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

function system.write(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

-- Runs a list of words, and returns all that it printed and its exit status.
function system.run(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = quote(word)
  end
  local pipe = assert(io.popen(table.concat(quoted, " ") .. ' 2>&1; echo "[$?]"'))
  local output, status = pipe:read("*a"):match("^(.*)%[(%d+)%]\n$")
  pipe:close()
  return output, tonumber(status)
end

-- The sorted paths of the files in a folder whose names fit a shell pattern.
function system.find(folder, pattern)
  local paths = {}
  for path in system.run({ "find", folder, "-name", pattern }):gmatch("[^\n]+") do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths
end

function system.new_folder()
  return (system.run({ "mktemp", "-d" }):gsub("\n$", ""))
end

function system.remove_folder(folder)
  system.run { "rm", "-r", folder }
end

return system
