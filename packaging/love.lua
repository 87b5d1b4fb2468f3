-- Loads geom2d in LÖVE. `make love` copies this file to geom2d/init.lua, beside the binaries. That
-- folder can go anywhere in a game: in lib/, it is `require "lib.geom2d"`.
--
-- LÖVE's paths are UTF-8, which Lua's own functions misread on Windows. So LÖVE writes the files
-- and loads the binary.
local folder = (...):gsub("%.init$", ""):gsub("%.", "/")
local filesystem = love.filesystem

local COPIES = "geom2d-binaries" -- in the save folder

-- Making a path fails if another process makes one of its folders at the same moment. That can
-- happen once for each folder, and the save folder is not this deep.
local MOST_TRIES = 16

---Two processes differ in their clocks or in where the system put their memory.
---@return string path A new folder in the save folder, with a name that no other process picks.
local function new_folder()
  local addresses = ("%p%p"):format({}, filesystem.newFileData("x", "x"):getPointer()):gsub("0x0*", "-")
  local path = ("%s/%x-%x%s"):format(COPIES, os.time(), os.clock() * 1e6, addresses)
  for _ = 1, MOST_TRIES do
    if filesystem.createDirectory(path) then
      return path
    end
  end
  error("geom2d cannot copy its binary to " .. filesystem.getSaveDirectory())
end

---The system cannot load a binary from inside an archive, so one in a .love file or a fused game is
---copied to the save folder. Writing over a binary would crash a process that runs it, and LÖVE
---cannot rename a file. So each copy has a new folder, which is marked once the file is closed.
---@param source string A folder of the game.
---@param name string The binary in it.
---@return string folder One on the disk that has the binary, as love.filesystem names it.
local function on_disk(source, name)
  local path = source .. "/" .. name
  local file = io.open(filesystem.getRealDirectory(path) .. "/" .. path, "rb")
  if file then
    file:close()
    return source
  end
  local bytes = assert(filesystem.read(path))
  local items = filesystem.getDirectoryItems(COPIES)
  -- If an earlier thread has chosen a copy, that comes first. Another process may have added one since.
  table.insert(items, 1, filesystem.getCRequirePath():match("^[^/;]*/([^/;]*)") or "none")
  for _, item in ipairs(items) do
    local copy = COPIES .. "/" .. item
    if filesystem.getInfo(copy .. "/finished") and filesystem.read(copy .. "/" .. name) == bytes then
      return copy
    end
  end
  local copy = new_folder()
  assert(filesystem.write(copy .. "/" .. name, bytes))
  assert(filesystem.write(copy .. "/finished", ""))
  return copy
end

---Puts a folder first among those where LÖVE looks for binaries. All threads read that list with no
---lock, so it changes once and stays so.
---@param path string
local function look_in(path)
  local entry, list = path .. "/??;", filesystem.getCRequirePath()
  if list:sub(1, #entry) ~= entry then
    filesystem.setCRequirePath(entry .. list)
  end
end

---Searches as `require "geom2d"` does, but passes over Lua files: this one may have that name.
---@return function luaopen_geom2d
local function load_binary()
  local platform = jit and jit.os .. "-" .. jit.arch or "this platform"
  local source, name = folder .. "/" .. platform, platform:find("^Windows") and "geom2d.dll" or "geom2d.so"
  if not filesystem.getInfo(source .. "/" .. name) then
    error(("geom2d has no binary for %s in %s, and is not linked into LÖVE"):format(platform, folder))
  end
  local path = on_disk(source, name)
  look_in(path)
  for _, searcher in ipairs(package.loaders) do ---@diagnostic disable-line: deprecated
    local found = searcher("geom2d")
    if type(found) == "function" and debug.getinfo(found, "S").what == "C" then
      return found
    end
  end
  error(("the system refused to load %s/%s/%s"):format(filesystem.getRealDirectory(path), path, name))
end

---Finds geom2d's Lua modules, such as "geom2d.svg", in this folder.
---@param name string
---@return function?
local function search(name)
  local inner = name:match("^geom2d%.(.*)")
  local path = inner and folder .. "/" .. inner:gsub("%.", "/") .. ".lua"
  return path and filesystem.getInfo(path) and assert(filesystem.load(path)) or nil
end

-- Shapes belong to the copy of the module that made them, so every name must lead to the same one.
if type(package.loaded.geom2d) ~= "table" then
  -- It is preloaded where it is linked in. Otherwise a channel's lock has threads take turns.
  local open = package.preload.geom2d or require("love.thread").getChannel(COPIES):performAtomic(load_binary)
  package.loaded.geom2d = open("geom2d")
end
table.insert(package.loaders, search) ---@diagnostic disable-line: deprecated
return package.loaded.geom2d
