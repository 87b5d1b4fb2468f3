-- Results as text that loses no bit and holds no address.
local geom2d = require "geom2d"

local text

local function table_text(t)
  local parts, names = {}, {}
  for i, value in ipairs(t) do
    parts[i] = text(value)
  end
  for name in pairs(t) do
    names[#names + 1] = type(name) == "string" and name or nil
  end
  table.sort(names)
  for _, name in ipairs(names) do
    parts[#parts + 1] = name .. "=" .. text(t[name])
  end
  return "{" .. table.concat(parts, " ") .. "}"
end

local function value_text(value)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) == "table" then
    return table_text(value)
  elseif geom2d.type(value) and value.kind then
    return value.kind .. "(" .. text(value:unpack()) .. ")"
  end
  return tostring(value)
end

function text(...)
  local parts = { ... }
  for i = 1, select("#", ...) do
    parts[i] = value_text(parts[i])
  end
  return table.concat(parts, " ")
end

return text
