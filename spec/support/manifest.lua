-- The calls that src/api/calls.inc lists, for specs to hold their own lists to.
--
-- A call is {name, key, owners, is_fast}: "world_raycast", its key "raycast", and the set of what has that key, which
-- is "geom2d" for the module and otherwise the name of a type.
local system = require "spec.tools.system"

local SOLIDS = "circle capsule rect polygon"
local BOUNDED = SOLIDS .. " point segment polyline"
local GROUPS = {
  ON_MODULE = "geom2d",
  ON_OUTLINES = "polyline polygon",
  ON_SOLIDS = SOLIDS,
  ON_BOUNDED = BOUNDED,
  ON_SHAPES = BOUNDED .. " ray line",
}

local function owners_in(expression)
  local owners = {}
  for term in expression:gmatch("[^ |]+") do
    for owner in (GROUPS[term] or term:match("(%u+)%)$"):lower()):gmatch("%S+") do
      owners[owner] = true
    end
  end
  return owners
end

local text = system.read("src/api/calls.inc")
local calls = { fast_names = {} }

-- The names of the FAST rows, whether or not they are those of calls.
for name in text:gmatch("\nFAST%(([%w_]+)") do
  calls.fast_names[name] = true
end

for row, name, rest in text:gmatch("\n([%u_]*CALL)%(([%w_]+),?([^\n]*)%)") do
  local owners = row == "VECTOR_CALL" and { point = true } or owners_in(rest)
  calls[#calls + 1] = {
    name = name,
    key = (owners.world or owners.navmesh or owners.field) and name:match("_(.*)") or name,
    owners = owners,
    is_fast = calls.fast_names[name] ~= nil,
  }
end

return calls
