-- The part of the runtime that refills lists from what a call found, as lua/hits.c does.

---@type jit.Host
local host = ...

---@class jit.Runtime
local runtime = host.runtime

local type, rawequal, setmetatable, new_table = host.type, host.rawequal, host.setmetatable, host.table.new
local pcall, error = host.pcall, host.error
local call, numbers, count, raw_metatable = runtime.call, runtime.numbers, runtime.count, runtime.raw_metatable
local found_count = runtime.import("found_count", "double", "void *")
local found_id = runtime.import("found_id", "int", "void *, int, bool")
local found_hit = runtime.import("found_hit", "int", "void *, int")
local found_contact = runtime.import("found_contact", "int", "void *, int")
local holds_memory = runtime.import("holds_memory", "bool", "void *")
local release = runtime.import("call_release", "void", "void *")
runtime.release = release

---@alias jit.Writer fun(items: any[], out: any[], count: integer): integer It returns the new length of `out`.

---@param write jit.Writer
---@param holder jit.Holder
---@param out any[]?
---@return any[] out, integer count
local function refill(write, holder, out)
  out = out or {}
  local found = found_count(call)
  local length = write(holder[1], out, found)
  for i = #out, length + 1, -1 do
    out[i] = nil
  end
  return out, found
end

---Runs a writer and frees the found list, even if Lua raises on the way. Most calls took no memory for it.
---@param write jit.Writer
---@param holder jit.Holder
---@param out any[]? A plain table.
---@return any[] out, integer count
function runtime.deliver(write, holder, out)
  local written = true
  local found
  if holds_memory(call) then
    written, out, found = pcall(refill, write, holder, out)
    release(call)
  else
    out, found = refill(write, holder, out)
  end
  if not written then
    error(out, 0)
  end
  return out, found
end

---@type jit.Writer
function runtime.write_items(items, out, length)
  for i = 1, length do
    out[i] = items[found_id(call, i - 1, false) + 1]
  end
  return length
end

---@type jit.Writer
function runtime.write_pairs(items, out, length)
  for i = 1, length do
    out[2 * i - 1] = items[found_id(call, i - 1, true) + 1]
    out[2 * i] = items[found_id(call, i - 1, false) + 1]
  end
  return 2 * length
end

---Fills in what all records have. One that an earlier call made is known by its metatable, and is used again.
---@param out any[]
---@param index integer
---@param metatable table
---@param item any
---@return table record
local function write_record(out, index, metatable, item)
  local record = out[index]
  if type(record) ~= "table" or not rawequal(raw_metatable(record), metatable) then
    record = setmetatable(new_table(0, 8), metatable)
    out[index] = record
  end
  record.item, record.x, record.y, record.nx, record.ny = item, numbers[0], numbers[1], numbers[2], numbers[3]
  return record
end

local hit_metatable, contact_metatable, responses = host.hit_metatable, host.contact_metatable, host.responses

---@type jit.Writer
function runtime.write_hits(items, out, length)
  for i = 1, length do
    local record = write_record(out, i, hit_metatable, items[found_hit(call, i - 1) + 1])
    record.t = numbers[4]
  end
  return length
end

---@type jit.Writer
function runtime.write_contacts(items, out, length)
  for i = 1, length do
    local record = write_record(out, i, contact_metatable, items[found_contact(call, i - 1) + 1])
    record.depth, record.response = numbers[4], responses[count[0]]
  end
  return length
end
