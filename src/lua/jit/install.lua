-- Writes a Lua function for each signature, and puts it in the place of the C function.
--
-- Each is compiled from a source of its own, because LuaJIT treats upvalues as constants only in a function that has
-- few closures.

---@type jit.Host
local host = ...
local runtime, signatures, fill, repeated = host.runtime, host.signatures, host.sorts.fill, host.sorts.repeated
local next, concat = host.next, host.table.concat

-- `attempt` returns how many results it has and then those, or nothing if the call is one for C.
--
-- The function around it takes `...` so that C is given just what it was, and ends in a tail call so that an error
-- names its caller's line and name. LuaJIT starts no trace in such a function, but does start one in `attempt`, which
-- therefore runs compiled even when its caller does not.
local WRAPPER = [[
  local function attempt($parameters)
    $forms
  end
  return function(...)
    local length, $results = attempt(...)
    $returns
    if length == UNKNOWN then learn(...) end
    return slow(...)
  end
]]

local IMPORT = 'local $api = import("$name", "int", "$types")\n'

local FORM = [[
  do
    $turn
    $opens
      $body
      return
    $ends
  end
]]

local INDEX = [[
  return function(shape, key)
    local member = members[key]
    if type(member) ~= "number" then return member end
    if type(shape) == "userdata" and rawequal(raw_metatable(shape), metatable) then
      local value = read_field(shape, $kind, member - $first_code)
      if value == value then return value end
    end
    return slow(shape, key)
  end
]]

local ANCHORING = [[
  return function(...)
    forget(...)
    return slow(...)
  end
]]

---@type string The start of every source.
local PRELUDE = "local NO, YES, NO_MASK, UNKNOWN = 0, 1, 1 / 0, -1\n"
  .. "local runtime, slow, members, metatable = ...\n"
for name in next, runtime do
  PRELUDE = PRELUDE .. "local " .. name .. " = runtime." .. name .. "\n"
end

---@param form jit.Form
---@return boolean
local function needs_turn(form)
  for i = 2, #form do
    if form[i].shares then
      return true
    end
  end
  return false
end

---@param form jit.Form
---@param result jit.Result
---@param api string The local that is to hold its function.
---@return string import, string block, integer taken How many Lua arguments it looks at.
local function write_form(form, result, api)
  local opens, passes, types, taken = {}, {}, {}, 0
  for i = 2, #form do
    local sort, names = form[i], {}
    for k = 1, sort.takes do
      names[k] = "a" .. taken + k
    end
    taken = taken + sort.takes
    opens[#opens + 1] = sort.opens and fill(sort.opens, names)
    passes[#passes + 1], types[#types + 1] = sort.passes and fill(sort.passes, names), sort.types
  end
  local block = fill(FORM, {
    turn = needs_turn(form) and "local turn = take_turn()" or "",
    opens = concat(opens, "\n"),
    ends = repeated("end", 1, #opens, " "),
    body = fill(result.body, {
      api = api .. "(" .. concat(passes, ", ") .. ")",
      undisturbed = needs_turn(form) and "turns.latest == turn" or "true",
    }),
  })
  local name = form[1] --[[@as string]]
  return fill(IMPORT, { api = api, name = name, types = concat(types, ", ") }), block, taken
end

---@param signature jit.Signature
---@return jit.Form[] forms Its own, and then again with points, each that has an x, y.
local function all_forms(signature)
  local forms = { host.unpack(signature) }
  for _, form in host.ipairs(signature) do
    local with_points, differs = { form[1] }, false
    for i = 2, #form do
      with_points[i], differs = form[i].as_points or form[i], differs or form[i].as_points ~= nil
    end
    forms[#forms + 1] = differs and with_points or nil
  end
  return forms
end

---@param signature jit.Signature
---@return string source
local function write_wrapper(signature)
  local imports, forms, returns, parameters, counts = {}, {}, {}, 0, signature.result.counts
  for i, form in host.ipairs(all_forms(signature)) do
    local taken
    imports[i], forms[i], taken = write_form(form, signature.result, "api" .. i)
    parameters = taken > parameters and taken or parameters
  end
  for i = 1, #counts do
    returns[i] = "if length == " .. counts[i] .. " then return " .. repeated("r$i", 1, counts[i], ", ") .. " end\n"
  end
  return concat(imports) .. fill(WRAPPER, {
    parameters = repeated("a$i", 1, parameters, ", "),
    forms = concat(forms),
    results = repeated("r$i", 1, counts[1] + 1, ", "),
    returns = concat(returns),
  })
end

---@param source string
---@param slow function The C function that it stands for.
---@param about jit.Type? The kind, for a shape's metamethod.
---@return function
local function instantiate(source, slow, about)
  return host.compile(PRELUDE .. source)(runtime, slow, about and about.members, about and about.metatable)
end

local wrappers = {} ---@type table<function, function> By C function, so that a method is still the module's function.

---@param members table<string, any>
---@param wanted table<string, jit.Signature>
local function wrap_members(members, wanted)
  for name, signature in next, wanted do
    local slow = members[name]
    if slow then
      wrappers[slow] = wrappers[slow] or instantiate(write_wrapper(signature), slow)
      members[name] = wrappers[slow]
    end
  end
end

wrap_members(host.module, signatures.shapes)
for name, about in next, host.types do
  if about.kind then
    local metatable = about.metatable
    wrap_members(about.members, signatures.shapes)
    for event, source in next, { __index = INDEX, __newindex = write_wrapper(signatures.newindex(name)) } do
      source = fill(source, { kind = about.kind, first_code = about.first_code })
      metatable[event] = instantiate(source, metatable[event], about)
    end
  end
end

local world = host.types.world.members
wrap_members(world, signatures.world)
for _, name in next, signatures.anchoring do
  world[name] = instantiate(ANCHORING, world[name])
end
