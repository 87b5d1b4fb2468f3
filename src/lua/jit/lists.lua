-- The part of the runtime that refills lists from what a call found, as hits.c does.

---@type jit.Host
local host = ...

---@class jit.Runtime
local runtime = host.runtime

local type, rawequal, setmetatable, new_table = host.type, host.rawequal, host.setmetatable, host.table.new
local pcall, error = host.pcall, host.error
local space, numbers, count, raw_metatable = runtime.space, runtime.numbers, runtime.count, runtime.raw_metatable
local import, imports = runtime.import, host.imports
local list_length, listed_item = import(imports.list_length), import(imports.listed_item)
local listed_hit, listed_contact = import(imports.listed_hit), import(imports.listed_contact)
local listed_number = import(imports.listed_number)
local list_is_allocated, release_list = import(imports.list_is_allocated), import(imports.release_list)

---@alias jit.Writer fun(items: any[], out: any[], count: integer): integer It returns the new length of `out`.

---@param out any[]
---@param length integer
local function trim(out, length)
  local last = #out
  if last > length then
    out[last] = nil -- often the only one, which spares the caller's trace a loop
    for i = last - 1, length + 1, -1 do
      out[i] = nil
    end
  end
end
runtime.trim = trim

---@param write jit.Writer
---@param items any[]
---@param out any[]?
---@return any[] out, integer count
local function refill(write, items, out)
  out = out or {}
  local found = list_length[0]
  trim(out, write(items, out, found))
  return out, found
end

---Runs a writer and frees the found list, even if Lua raises on the way. Most calls took no memory for it.
---@param write jit.Writer
---@param items any[] The world's list. A path has none, and its writer reads none.
---@param out any[]? A plain table.
---@return any[] out, integer count
function runtime.deliver(write, items, out)
  local written = true
  local found
  if list_is_allocated[0] ~= 0 then
    written, out, found = pcall(refill, write, items, out)
    release_list(space)
  else
    out, found = refill(write, items, out)
  end
  if not written then
    error(out, 0)
  end
  return out, found
end

---Most small queries find one item or none, and then enter no loop, which would leave the caller's trace.
---@type jit.Writer
function runtime.write_items(items, out, length)
  if length > 0 then
    out[1] = items[listed_item(space, 0) + 1]
  end
  for i = 2, length do
    out[i] = items[listed_item(space, i - 1) + 1]
  end
  return length
end

---@type jit.Writer
function runtime.write_pairs(items, out, length)
  for i = 1, length do
    out[2 * i - 1] = items[listed_item(space, 2 * i - 2) + 1]
    out[2 * i] = items[listed_item(space, 2 * i - 1) + 1]
  end
  return 2 * length
end

---A path has two ends, so a straight one enters no loop.
---@type jit.Writer
function runtime.write_vertices(_, out, length)
  out[1], out[2] = listed_number(space, 0), listed_number(space, 1)
  out[3], out[4] = listed_number(space, 2), listed_number(space, 3)
  for i = 5, 2 * length, 2 do
    out[i] = listed_number(space, i - 1)
    out[i + 1] = listed_number(space, i)
  end
  return 2 * length
end

---@type table<any[], any[]> By list, the records that it has lost, at their old indices. See hits.c.
local spares_of = setmetatable({}, { __mode = "kv" })

---Moves the elements after the first `kept` to a list's spares.
---@param out any[]
---@param kept integer
local function keep_spares(out, kept)
  local length = #out
  if length > kept then
    local spares = spares_of[out]
    if not spares then
      spares = new_table(length, 0)
      spares_of[out] = spares
    end
    for i = length, kept + 1, -1 do
      spares[i], out[i] = out[i], nil
    end
  end
end

---@param value any
---@param metatable table
---@return boolean known Whether it is a record that an earlier call made.
local function is_record(value, metatable)
  return type(value) == "table" and (rawequal(raw_metatable(value), metatable))
end

---Fills in what all records have. It makes a new one only if there is none in `out` or its spares.
---@param out any[]
---@param index integer
---@param metatable table
---@param size integer How many fields it will have.
---@param item any
---@return table record
local function write_record(out, index, metatable, size, item)
  local record = out[index]
  if not is_record(record, metatable) then
    local spares = spares_of[out]
    record = spares and spares[index]
    if is_record(record, metatable) then
      spares[index] = nil
    else
      record = setmetatable(new_table(0, size), metatable)
    end
    out[index] = record
  end
  record.item, record.x, record.y, record.nx, record.ny = item, numbers[1], numbers[2], numbers[3], numbers[4]
  return record
end

local hit_metatable, contact_metatable, responses = host.hit_metatable, host.contact_metatable, host.responses

---@type jit.Writer
function runtime.write_hits(items, out, length)
  for i = 1, length do
    local record = write_record(out, i, hit_metatable, 6, items[listed_hit(space, i - 1) + 1])
    record.t = numbers[0]
  end
  keep_spares(out, length)
  return length
end

---@type jit.Writer
function runtime.write_contacts(items, out, length)
  for i = 1, length do
    local record = write_record(out, i, contact_metatable, 10, items[listed_contact(space, i - 1) + 1])
    record.depth, record.response = numbers[0], responses[count[0]]
    record.t, record.px, record.py = numbers[5], numbers[6], numbers[7]
  end
  keep_spares(out, length)
  return length
end
