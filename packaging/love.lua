-- Loads geom2d in LÖVE. `make love` copies this file to geom2d/init.lua, beside the binaries. That
-- folder can go anywhere in a game: in lib/, it is `require "lib.geom2d"`.
local folder = (...):gsub("%.init$", ""):gsub("%.", "/")
local filesystem = love.filesystem

---The system cannot load a binary from inside an archive, so one in a .love file or a fused game is
---copied to the save folder. The copy is named by its contents, so it never replaces one in use.
---@param path string A path in the game.
---@return string path A path on the disk.
local function on_disk(path)
  local direct = filesystem.getRealDirectory(path) .. "/" .. path
  local file = io.open(direct, "rb")
  if file then
    file:close()
    return direct
  end
  local bytes = assert(filesystem.read(path))
  local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. path:match("[^/]*$")
  if filesystem.read(copy) ~= bytes then
    assert(filesystem.write(copy, bytes))
  end
  return filesystem.getSaveDirectory() .. "/" .. copy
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
  local platform = jit and jit.os .. "-" .. jit.arch or "this platform"
  local binary = ("%s/%s/geom2d.%s"):format(folder, platform, platform:find("^Windows") and "dll" or "so")
  assert(filesystem.getInfo(binary), "geom2d has no binary for " .. platform .. " in " .. folder)
  package.loaded.geom2d = assert(package.loadlib(on_disk(binary), "luaopen_geom2d"))("geom2d")
  table.insert(package.loaders, search) ---@diagnostic disable-line: deprecated
end
return package.loaded.geom2d
