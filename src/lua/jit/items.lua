-- The part of the runtime that finds a world's list of items, and an item's id.

---@class jit.Holder The table that a world keeps alive. C uses only the first field.
---@field [1] table<integer, any> Each item, at its id + 1.
---@field cache jit.Cache The ids of items that C knows by their address.
---@field older jit.Cache The one before it, whose entries move over as they are used.

---@class (exact) jit.Cache
---@field ids table<any, integer> Its keys are weak, and an id may be out of date.
---@field size integer How many keys it was made for.
---@field room integer How many more it takes before Lua would rehash it.
---@field live integer How many of its keys are still items, at the most.

---@type jit.Host
local host = ...

---@class jit.Runtime
local runtime = host.runtime

local type, rawequal, setmetatable, identify = host.type, host.rawequal, host.setmetatable, host.identify
local pcall, new_table, clear_table, take_turn = host.pcall, host.table.new, host.table.clear, runtime.take_turn
local import, imports = runtime.import, host.imports
local find_number, find_text, given_id = import(imports.find_number), import(imports.find_text), import(imports.item)

---@type table<any, jit.Holder> By world. Only C adds to it, so it also tells a world from anything else.
local holders = setmetatable({}, { __mode = "kv" })
runtime.holders = holders

local WEAK_KEYS, SMALLEST_CACHE = { __mode = "k" }, 32
local NO_CACHE = { ids = {}, size = 0, room = 0, live = 0 } ---@type jit.Cache

---@param cache jit.Cache
---@param item any
---@param id integer
local function remember(cache, item, id)
  cache.ids[item], cache.room, cache.live = id, cache.room - 1, cache.live + 1
end

---The FFI cannot pass a table's address, so the id of such an item comes from a cache, checked against the world.
---@param world userdata
---@param holder jit.Holder
---@param item any
---@return integer? id -1 if it is not in the world, and nil if only C can tell.
function runtime.find_item(world, holder, item)
  if type(item) == "number" then
    return (find_number(world, item))
  elseif type(item) == "string" then
    return (find_text(world, item, #item))
  end
  local cache = holder.cache
  local id = cache.ids[item]
  if id and rawequal(holder[1][id + 1], item) then
    return id
  end
  id = holder.older.ids[item]
  if id and rawequal(holder[1][id + 1], item) and cache.room > 0 then
    remember(cache, item, id)
    return id
  end
end

---Starts a new cache, since rehashing the full one would stall. It reuses the one before last unless the items in
---use have grown or shrunk much in number, so items that come and go make no garbage.
---@param holder jit.Holder
---@param item_count integer
local function renew_cache(holder, item_count)
  local full, new = holder.cache, holder.older
  local size, live = full.size, full.live < item_count and full.live or item_count
  if live >= size / 2 then
    size = size == 0 and SMALLEST_CACHE or 2 * size
  elseif live < size / 16 and size > SMALLEST_CACHE then
    size = size / 2
  end
  if new.size == size then
    clear_table(new.ids)
    new.room, new.live = size, 0
  else
    new = { ids = setmetatable(new_table(0, size), WEAK_KEYS), size = size, room = size, live = 0 }
  end
  holder.cache, holder.older = new, full
end

---@param world any
---@param item any
local function learn(world, item)
  local holder, item_count, id = identify(world, item)
  if holder and not holders[world] then
    holder.cache, holder.older = NO_CACHE, NO_CACHE
    holders[world] = holder
  elseif holder and id then
    if holder.cache.room <= 0 then
      renew_cache(holder, item_count)
    end
    remember(holder.cache, item, id)
  end
end

---Asks C about a world and an item that were not known, so that they are next time. With no memory for that, the
---call that needs none still succeeds.
---@param item any
---@param world any
function runtime.learn(item, world)
  pcall(learn, world, item)
end

---For a call that is about to add, remove or replace items.
---@param world any
---@param item any The one that it adds or removes.
function runtime.forget(world, item)
  take_turn()
  local cache = holders[world] and holders[world].cache
  if cache and cache.ids[item] then
    cache.ids[item], cache.live = nil, cache.live - 1
  end
end

---@param holder jit.Holder
---@return any item The one that a call gave, or nil.
function runtime.given_item(holder)
  local id = given_id[0]
  return id >= 0 and holder[1][id + 1] or nil
end
