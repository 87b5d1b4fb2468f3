-- Paths of files, as text. They come out with `/` on every system, and with no needless `..`, which LÖVE refuses.
local paths = {}

---@param path string
---@return string root As in "/", "C:/" or "file:///". It is empty for a relative path.
---@return string[] names
local function split(path)
  path = path:gsub("\\", "/")
  local root, names = path:match("^%a+:/*") or path:match("^/*"), {}
  for name in path:sub(#root + 1):gmatch("[^/]+") do
    if name == ".." and names[1] and names[#names] ~= ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return root, names
end

---Where a path leads from a folder.
---@param folder string
---@param path string
---@return string
function paths.join(folder, path)
  local root, names = split(path)
  if root == "" and folder ~= "" then
    root, names = split((folder:find("[/\\]$") and folder or folder .. "/") .. path)
  end
  return root .. table.concat(names, "/")
end

---@param path string One from `join`.
---@return string
function paths.folder_of(path)
  return path:match("^.*/") or ""
end

---Rewrites a path that starts in one folder, so that it leads to the same file from another.
---@param path string
---@param from string A folder that `join` has reached from `to`.
---@param to string
---@return string
function paths.rebase(path, from, to)
  if path == "" or from == to or split(path) ~= "" then
    return path
  end
  local root, names = split(paths.join(from, path))
  local to_root, to_names = split(to)
  if root ~= to_root then
    return root .. table.concat(names, "/")
  end
  local shared = 0
  while shared < #names and names[shared + 1] == to_names[shared + 1] do
    shared = shared + 1
  end
  local rebased = ("../"):rep(#to_names - shared) .. table.concat(names, "/", shared + 1)
  return rebased == "" and "." or rebased:match("^(.-)/?$")
end

return paths
