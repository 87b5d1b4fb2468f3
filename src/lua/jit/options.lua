-- The part of the runtime that reads tables with named keys: filters, and the options of a walk.

---@type jit.Host
local host = ...

---@class jit.Runtime
local runtime = host.runtime

local type, next = host.type, host.next
local is_plain_table, read_point, find_item = runtime.is_plain_table, runtime.read_point, runtime.find_item

local free_registers = runtime.import(host.imports.free_registers)

---`next`, made safe to compile. On x64, a LuaJIT from before April 2022 cuts the pointer that `next` gives to 32 bits
---if it has to swap the two results' registers (LuaJIT issue 829). It does that only when it has run out of them, which
---a call straight afterwards prevents.
---@param fields table
---@param key any
---@return any key
local function key_after(fields, key)
  key = next(fields, key)
  free_registers()
  return key
end

---One step through a table's keys. A loop would end the caller's trace.
---@param names table<string, true>
---@param fields table
---@param key any
---@return any key The next, if this one is among the names. So it stays at any other, and at nil.
local function past(names, fields, key)
  if names[key] then
    return (key_after(fields, key))
  end
  return key
end

---@param names table<string, true>
---@param value any
---@return boolean plain Whether it is a plain table of at most six keys, which are all among the names.
local function has_only(names, value)
  if not is_plain_table(value) then
    return false
  end
  local key = past(names, value, past(names, value, past(names, value, key_after(value))))
  return type(past(names, value, past(names, value, past(names, value, key)))) == "nil"
end

local NO_MASK, IN_WORKSPACE = 1 / 0, -1 / 0 -- as in marshal.h
local FILTER_KEYS = { mask = true, slide = true, stop = true, bounce = true, cross = true, except = true, test = true }

runtime.first_slot = runtime.import(host.imports.filter)
runtime.second_slot = runtime.import(host.imports.second_filter)

---@param value any
---@return number? mask What C takes for a mask or for nil, and checks further; nil for anything else.
local function read_mask(value)
  if type(value) == "nil" then
    return NO_MASK
  elseif type(value) == "number" and value ~= NO_MASK and value ~= IN_WORKSPACE then
    return value
  end
end
runtime.read_mask = read_mask

---Reads a filter that has no function. A table is copied to the workspace, so this needs a turn.
---@param world userdata
---@param holder jit.Holder
---@param filter any
---@param slot number[] One of the workspace's `filters`.
---@return number? passed What C takes for it, or nil if the call is one for the C API.
---@return any unknown Its `except`, if that is why.
function runtime.read_filter(world, holder, filter, slot)
  if type(filter) ~= "table" then
    return (read_mask(filter))
  elseif not has_only(FILTER_KEYS, filter) or filter.test then
    return
  end
  local mask, slide, stop = read_mask(filter.mask), read_mask(filter.slide), read_mask(filter.stop)
  local bounce, cross, except = read_mask(filter.bounce), read_mask(filter.cross), filter.except
  if not (mask and slide and stop and bounce and cross) or type(except) == "number" and except ~= except then
    return
  end
  local id = not except and -1 or find_item(world, holder, except)
  if not id then
    return nil, except
  end
  slot[0], slot[1], slot[2], slot[3], slot[4], slot[5] = mask, slide, stop, bounce, cross, id
  return IN_WORKSPACE
end

local WALK_OPTIONS = { filter = true, up = true, slope = true, step = true, nudge = true, drop = true }
local NO_OPTIONS, UP, SLOPE = {}, { host.default_up_x, host.default_up_y }, host.default_slope

---@param value any
---@param default any
---@return any
local function or_default(value, default)
  if type(value) == "nil" then
    return default
  end
  return value
end

---Reads the options of a walk without checking their types.
---@param options any
---@return any filter, any up_x, any up_y, any slope, any step, any nudge, any drop Nothing if they are not plain.
function runtime.read_walk_options(options)
  options = or_default(options, NO_OPTIONS)
  if not has_only(WALK_OPTIONS, options) then
    return
  end
  local up_x, up_y = read_point(or_default(options.up, UP))
  return options.filter, up_x, up_y, or_default(options.slope, SLOPE), or_default(options.step, 0),
    or_default(options.nudge, 0), or_default(options.drop, false)
end
