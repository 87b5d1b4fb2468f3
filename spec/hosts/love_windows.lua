-- Starts a packed game on Windows, for a player whose name fits no code page:
-- `luajit.exe love_windows.lua GAME USERS`, with the folders of a game and for the player's home.
--
-- CI has no LÖVE for Windows, so this stands in for the parts that geom2d's loader uses. As in LÖVE,
-- they take UTF-8 and call the system with UTF-16. The rest of Lua is the real thing.
local ffi = require "ffi"

ffi.cdef [[
  int MultiByteToWideChar(unsigned page, unsigned flags, const char *, int, wchar_t *, int);
  int CreateDirectoryW(const wchar_t *path, void *security);
  void *LoadLibraryW(const wchar_t *path);
  void *_wfopen(const wchar_t *path, const wchar_t *mode);
  size_t fread(void *, size_t, size_t, void *file);
  size_t fwrite(const void *, size_t, size_t, void *file);
  int fclose(void *file);
]]

local GAME, SAVES = arg[1], arg[2] .. "/Zoë Иванова 山田"
local UTF8, LONGEST_PATH, LARGEST_FILE = 65001, 260, 2 ^ 24

local function wide(text)
  local buffer = ffi.new("wchar_t[?]", LONGEST_PATH)
  assert(ffi.C.MultiByteToWideChar(UTF8, 0, text, -1, buffer, LONGEST_PATH) > 0)
  return buffer
end

local function read(path)
  local file = ffi.C._wfopen(wide(path), wide("rb"))
  if file == nil then
    return nil
  end
  local buffer = ffi.new("char[?]", LARGEST_FILE)
  local size = ffi.C.fread(buffer, 1, LARGEST_FILE, file)
  ffi.C.fclose(file)
  return ffi.string(buffer, size)
end

local filesystem, c_path, written = {}, "??", {}

function filesystem.read(path)
  return read(SAVES .. "/" .. path) or read(GAME .. "/" .. path)
end

function filesystem.write(path, bytes)
  local file = ffi.C._wfopen(wide(SAVES .. "/" .. path), wide("wb"))
  written[#written + 1] = path
  return file ~= nil and ffi.C.fwrite(bytes, 1, #bytes, file) == #bytes and ffi.C.fclose(file) == 0
end

function filesystem.createDirectory(path)
  local made
  for stop in ("/" .. path .. "/"):gmatch("()/") do
    made = ffi.C.CreateDirectoryW(wide(SAVES .. ("/" .. path):sub(1, stop - 1)), nil)
  end
  return made ~= 0
end

function filesystem.getRealDirectory(path)
  return read(SAVES .. "/" .. path) and SAVES or GAME .. ".love"
end

function filesystem.getInfo(path)
  return filesystem.read(path) and {}
end

function filesystem.getDirectoryItems()
  return {}
end

function filesystem.newFileData()
  return { getPointer = tostring }
end

function filesystem.getCRequirePath()
  return c_path
end

function filesystem.setCRequirePath(list)
  c_path = list
end

-- LÖVE's searcher for binaries. Once Windows has loaded one, it knows it by its bare name.
package.cpath = ""
table.insert(package.loaders, 2, function(name)
  for entry in c_path:gmatch("[^;]+") do
    local path = entry:gsub("%?%?", name .. ".dll")
    if ffi.C.LoadLibraryW(wide(filesystem.getRealDirectory(path) .. "/" .. path)) ~= nil then
      return package.loadlib(name .. ".dll", "luaopen_" .. name)
    end
  end
end)

local channel = {}

function channel.performAtomic(_, action)
  return action()
end

package.loaded["love.thread"] = {
  getChannel = function()
    return channel
  end,
}
_G.love = { filesystem = filesystem }

local geom2d = assert(loadfile(GAME .. "/lib/geom2d/init.lua"))("lib.geom2d")
assert(geom2d.circle(0, 0, 2):intersects(geom2d.point(1, 1)))

-- The name must be one that defeats Lua's own loader, or this would prove nothing.
local copy = SAVES .. "/" .. written[1]
assert(copy:find("%.dll$") and read(copy) and not package.loadlib(copy, "luaopen_geom2d"))
