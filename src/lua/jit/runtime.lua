-- What the fast path's functions use when they run: C's memory and functions, and the tests of arguments.
-- items.lua, options.lua and lists.lua add to it.
--
-- No function in it ends in a tail call, since a trace may hold only a few of those.

---@class (exact) jit.Type What C tells of a type of object.
---@field metatable table
---@field members table<string, any> Its methods, and for each field a code.
---@field kind integer? For a shape, as are the next two.
---@field numbers integer How many fields it has.
---@field first_code integer The code of the first, after which the others follow.

---@class jit.Import A pointer to a function or to memory in entries.c.
---@field address string Its bytes.
---@field type string The C type by which to read those.

---@class jit.Form: jit.Import A FAST row of the manifest, and its entry.
---@field name string Of the call.
---@field result string The name of a type in marshal.lua.
---@field [integer] string Those of its arguments.

---@class jit.Host A private table of globals, and these from open.c.
---@field module table<string, function>
---@field types table<string, jit.Type>
---@field imports table<string, jit.Import>
---@field forms jit.Form[]
---@field relations table<integer, string>
---@field compile fun(source: string): function
---@field replace fun(text: string, old: string, new: string): string
---@field identify fun(world: any, item: any): jit.Holder?, integer, integer?
---@field light_userdata lightuserdata All of these share one metatable.
---@field responses table<integer, string>
---@field runtime jit.Runtime This and the next are added by the file of that name.
---@field marshal jit.Marshal
---@field [string] any
local host = ...

local type, next, rawequal, rawget, cast = host.type, host.next, host.rawequal, host.rawget, host.ffi.cast
local raw_metatable = host.debug.getmetatable -- which no __metatable field can fool

---@class jit.Runtime The functions that install.lua writes see each of its fields as a local.
local runtime = { type = type, next = next, rawequal = rawequal, raw_metatable = raw_metatable }
runtime.relations = host.relations
host.runtime = runtime

---@param about jit.Import
---@return any pointer
local function import(about)
  return cast(about.type, about.address)[0]
end
runtime.import = import

local imports = host.imports
runtime.space = import(imports.workspace)
runtime.numbers, runtime.count = import(imports.numbers), import(imports.count)
runtime.read_field, runtime.place_item = import(imports.read_field), import(imports.place_item)

local stored_kind, copy, light_userdata = import(imports.kind), host.ffi.copy, host.light_userdata

-- A finaliser can run wherever a trace exits, and make calls of its own. Each call that uses the shared memory, or
-- changes which ids mean which items, takes the next turn. One that finds that its turn is over starts again in C.
local turns = { latest = 0 }
runtime.turns = turns

---@return number
local function take_turn()
  turns.latest = turns.latest + 1
  return turns.latest
end
runtime.take_turn = take_turn

local kinds = {} ---@type table<table, integer> By metatable.
runtime.numbers_of = {} ---@type table<integer, integer> By kind.
for _, about in next, host.types do
  if about.kind then
    kinds[about.metatable], runtime.numbers_of[about.kind] = about.kind, about.numbers
  end
end

---As in C, a shape's bytes must agree with its metatable. Copying them compiles to one load and makes no cdata.
---@param value any
---@return integer? kind If it is a shape.
local function kind_of(value)
  local metatable = type(value) == "userdata" and raw_metatable(value)
  local kind = kinds[metatable]
  if kind and not rawequal(metatable, raw_metatable(light_userdata)) then
    copy(stored_kind, value, 4)
    return stored_kind[0] == kind and kind or nil
  end
end
runtime.kind_of = kind_of

runtime.navmesh_metatable, runtime.field_metatable = host.types.navmesh.metatable, host.types.field.metatable

---@param value any
---@param metatable table Of meshes, or of fields.
---@return boolean
function runtime.is_object(value, metatable)
  return type(value) == "userdata" and rawequal(raw_metatable(value), metatable)
    and not rawequal(metatable, raw_metatable(light_userdata))
end

---@param value any
---@return boolean plain Whether it is a table that no script can run in.
local function is_plain_table(value)
  return type(value) == "table" and not raw_metatable(value)
end
runtime.is_plain_table = is_plain_table

local POINT, read_field = host.types.point.kind, runtime.read_field

---Reads a point that needs no metamethod, without checking the types of its coordinates.
---@param value any
---@return any x, any y
local function read_point(value)
  if type(value) == "table" then
    local x = rawget(value, "x")
    if type(x) == "nil" and is_plain_table(value) and #value == 2 then
      return value[1], value[2]
    end
    return x, (rawget(value, "y"))
  elseif kind_of(value) == POINT then
    return read_field(value, POINT, 0), (read_field(value, POINT, 1))
  end
end
runtime.read_point = read_point
