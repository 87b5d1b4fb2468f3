-- Writes a Lua function for each call that has FAST rows in the manifest, and puts it in the place of the C function.
--
-- Each is compiled from a source of its own, because LuaJIT treats upvalues as constants only in a function that has
-- few closures.

---@type jit.Host
local host = ...
local runtime, marshal, fill, repeated = host.runtime, host.marshal, host.marshal.fill, host.marshal.repeated
local next, concat = host.next, host.table.concat

-- `attempt` returns how many results it has and then those, or nothing if the call is one for C.
--
-- The function around it takes `...` so that C is given just what it was, and ends in a tail call so that an error
-- names its caller's line and name. LuaJIT starts no trace in such a function, but does start one in `attempt`, which
-- therefore runs compiled even when its caller does not.
--
-- `...` is only ever passed on whole. A LuaJIT from before July 2022 takes the wrong ones when compiled code picks
-- some out, as `(...)` does (LuaJIT issue 864).
local WRAPPER = [[
  local function attempt($parameters)
    $forms
  end
  return function(...)
    local length, $results = attempt(...)
    $returns
    if length == UNKNOWN then learn(r1, ...) end
    return slow(...)
  end
]]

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
local PRELUDE = "local NO, YES, UNKNOWN = " .. host.NO .. ", " .. host.YES .. ", -1\n"
  .. "local runtime, slow, forms, members, metatable = ...\n"
for name in next, runtime do
  PRELUDE = PRELUDE .. "local " .. name .. " = runtime." .. name .. "\n"
end

---Writes the block that tries one form.
---@param form jit.Form
---@param api string The local that holds its entry.
---@param with_points boolean Whether a point stands for each x, y.
---@return string? block Nil if there is no x, y for a point to stand for.
---@return integer taken How many Lua arguments it looks at.
local function write_form(form, api, with_points)
  local result = marshal.results[form.result]
  local opens, passes, taken, needs_turn, has_points = {}, { "space" }, 0, result.shares, false
  for i = 1, #form do
    local plain, names = marshal.arguments[form[i]], {}
    local argument = with_points and plain.as_points or plain
    has_points = has_points or argument ~= plain
    for k = 1, argument.takes do
      names[k] = "a" .. taken + k
    end
    taken, needs_turn = taken + argument.takes, needs_turn or argument.shares
    opens[#opens + 1] = argument.opens and fill(argument.opens, names)
    passes[#passes + 1] = argument.passes and fill(argument.passes, names)
  end
  if with_points and not has_points then
    return nil, 0
  end
  return fill(FORM, {
    turn = needs_turn and "local turn = take_turn()" or "",
    opens = concat(opens, "\n"),
    ends = repeated("end", 1, #opens, " "),
    body = fill(result.body, {
      api = api .. "(" .. concat(passes, ", ") .. ")",
      undisturbed = needs_turn and "turns.latest == turn" or "true",
    }),
  }), taken
end

---@param forms jit.Form[] Those of one call, whose results are alike in their counts.
---@return string source
local function write_wrapper(forms)
  local blocks, returns, parameters, counts = {}, {}, 0, marshal.results[forms[1].result].counts
  for _, with_points in host.ipairs({ false, true }) do
    for i, form in host.ipairs(forms) do
      local block, taken = write_form(form, "api" .. i, with_points)
      blocks[#blocks + 1], parameters = block, taken > parameters and taken or parameters
    end
  end
  for i = 1, #counts do
    returns[i] = "if length == " .. counts[i] .. " then return " .. repeated("r$i", 1, counts[i], ", ") .. " end\n"
  end
  return repeated("local api$i = import(forms[$i])\n", 1, #forms, "") .. fill(WRAPPER, {
    parameters = repeated("a$i", 1, parameters, ", "),
    forms = concat(blocks),
    results = repeated("r$i", 1, counts[1] + 1, ", "),
    returns = concat(returns),
  })
end

---@param source string
---@param slow function The C function that it stands for.
---@param forms jit.Form[]?
---@param about jit.Type? The kind, for a shape's metamethod.
---@return function
local function instantiate(source, slow, forms, about)
  return host.compile(PRELUDE .. source)(runtime, slow, forms, about and about.members, about and about.metatable)
end

local forms_of = {} ---@type table<string, jit.Form[]> By their call's name in the manifest.
for _, form in host.ipairs(host.forms) do
  local forms = forms_of[form.name] or {}
  forms_of[form.name], forms[#forms + 1] = forms, form
end

local wrappers = {} ---@type table<function, function> By C function, so that a method is still the module's function.

---@param members table<string, any>
---@param prefix string What the manifest has in front of their names.
local function wrap_members(members, prefix)
  for name, slow in next, members do
    local forms = forms_of[prefix .. name]
    if forms then
      wrappers[slow] = wrappers[slow] or instantiate(write_wrapper(forms), slow, forms)
      members[name] = wrappers[slow]
    end
  end
end

local METAMETHODS = { __index = INDEX, __newindex = write_wrapper(forms_of.__newindex) }

wrap_members(host.module, "")
for name, about in next, host.types do
  wrap_members(about.members, about.kind and "" or name .. "_")
  for event, source in next, about.kind and METAMETHODS or {} do
    source = fill(source, { kind = about.kind, first_code = about.first_code })
    about.metatable[event] = instantiate(source, about.metatable[event], forms_of[event], about)
  end
end

-- These change which ids mean which items.
local world = host.types.world.members
for _, name in next, { "add", "remove", "set" } do
  world[name] = instantiate(ANCHORING, world[name])
end
