-- The types of argument and of result that the manifest's FAST rows are written in, as templates of Lua source.
-- The C half of each is in marshal.h, under the same name.
--
-- Besides the fields of the runtime, a template sees NO and YES, which are statuses. It may return UNKNOWN and a
-- value, for C to be asked about the world and about that value as its item.

---@type jit.Host
local host = ...

---@class (exact) jit.Argument In its templates, $1, $2, ... are the Lua arguments that it takes.
---@field takes integer How many those are.
---@field opens string? Opens one block, which is entered if they are of this type.
---@field passes string? The C arguments that they become.
---@field shares boolean? Whether it uses an id, and so needs a turn.
---@field as_points jit.Argument? The same, with a point in place of each x, y.

---@class (exact) jit.Result
---@field body string Makes the call $api, and returns how many results there are and then those, or else goes on.
---$undisturbed is true while its turn lasts.
---@field counts integer[] How many there can be, most first.
---@field shares boolean? Whether it is read from the workspace, and so needs a turn.

---@class jit.Marshal
local marshal = {
  arguments = {}, ---@type table<string, jit.Argument>
  results = {}, ---@type table<string, jit.Result>
}
host.marshal = marshal
local arguments, results = marshal.arguments, marshal.results

---@param template string
---@param values table<string|integer, string|integer>
---@return string text The template with each $key replaced by its value.
local function fill(template, values)
  for key, value in host.next, values do
    template = host.replace(template, "$" .. key, value)
  end
  return template
end
marshal.fill = fill

---Joins the copies of a template in which $i is each number from `first` to `last`.
---@param template string
---@param first integer
---@param last integer
---@param separator string
---@return string
local function repeated(template, first, last, separator)
  local copies = {}
  for i = first, last do
    copies[#copies + 1] = host.replace(template, "$i", "" .. i)
  end
  return host.table.concat(copies, separator)
end
marshal.repeated = repeated

---@param count integer
---@return string test Whether that many arguments are numbers. Their values are for C to check.
local function are_numbers(count)
  return repeated('type($$i) == "number"', 1, count, " and ")
end

-- Arguments

---@param count integer
---@return jit.Argument
local function numbers(count)
  return { takes = count, opens = "if " .. are_numbers(count) .. " then", passes = repeated("$$i", 1, count, ", ") }
end

---@param count integer
---@return jit.Argument type One that takes that many points, and passes the x, y of each.
local function points(count)
  return {
    takes = count,
    opens = repeated("local x$$i, y$$i = read_point($$i) ", 1, count, "") .. "if "
      .. repeated('type(x$$i) == "number" and type(y$$i) == "number"', 1, count, " and ") .. " then",
    passes = repeated("x$$i, y$$i", 1, count, ", "),
  }
end

---@param count integer
---@return jit.Argument type Numbers that are 0 if they are all left out.
local function optional_numbers(count)
  return {
    takes = count,
    opens = "if " .. are_numbers(count) .. " or " .. repeated('type($$i) == "nil"', 1, count, " and ") .. " then",
    passes = repeated("$$i or 0", 1, count, ", "),
  }
end

arguments.number, arguments.optional_number, arguments.new_layers = numbers(1), optional_numbers(1), numbers(1)
arguments.xy, arguments.optional_xy, arguments.plain_xy = numbers(2), optional_numbers(2), numbers(2)
arguments.xy_as_point, arguments.ends_as_segment, arguments.matrix = numbers(2), numbers(4), numbers(4)
arguments.xy.as_points, arguments.optional_xy.as_points = points(1), points(1)
arguments.ends_as_segment.as_points = points(2)

-- Makes up a row that has fewer arguments than it might.
arguments.unused = { takes = 0 }

arguments.omitted = { takes = 1, opens = 'if type($1) == "nil" then' }

arguments.shape = { takes = 1, opens = "if kind_of($1) then", passes = "$1" }

-- A shape that has from two to five fields, and then new values for them all.
arguments.shape_and_fields = {
  takes = 6,
  opens = 'local n = numbers_of[kind_of($1)] if n and n > 0 and type($2) == "number" and type($3) == "number"'
    .. repeated(' and (n + 1 < $i or type($$i) == "number")', 4, 6, "") .. " then",
  passes = "$1, $2, $3" .. repeated(", n + 1 >= $i and $$i or 0", 4, 6, ""),
}

-- A shape of the kind whose metamethod this is, the name of a field, and its new value.
arguments.shape_and_field = {
  takes = 3,
  opens = 'local code = members[$2] if kind_of($1) == $kind and type(code) == "number" and type($3) == "number" then',
  passes = "$1, code - $first_code, $3",
}

-- It always comes first.
arguments.world = {
  takes = 1,
  opens = "local holder = holders[$1] if not holder then return UNKNOWN else",
  passes = "$1",
}
arguments.unlocked_world = arguments.world

arguments.navmesh = { takes = 1, opens = "if is_object($1, navmesh_metatable) then", passes = "$1" }
arguments.field = { takes = 1, opens = "if is_object($1, field_metatable) then", passes = "$1" }
arguments.start, arguments.no_start = arguments.xy, arguments.omitted

-- It always comes second.
arguments.item = {
  takes = 1,
  opens = "local id = find_item(a1, holder, $1) if not id then return UNKNOWN, $1 else",
  passes = "id",
  shares = true,
}

-- A value that may well not be an item, and so is not worth learning.
arguments.any_value = { takes = 1, opens = "local id = find_item(a1, holder, $1) if id then", passes = "id" }

arguments.optional_mask = { takes = 1, opens = "local mask = read_mask($1) if mask then", passes = "mask" }

-- Reads the filter $value into the local $name. It starts an `if`, which goes on with any further conditions.
local READ_FILTER = "local $name, unknown = read_filter(a1, holder, $value, $slot)"
  .. " if unknown then return UNKNOWN, unknown elseif $name"

---@param name string
---@param slot string
---@return jit.Argument
local function filter(name, slot)
  local opens = fill(READ_FILTER, { name = name, value = "$1", slot = slot }) .. " then"
  return { takes = 1, opens = opens, passes = name, shares = true }
end

arguments.filter, arguments.second_filter = filter("filter", "first_slot"), filter("second_filter", "second_slot")

arguments.walk_options = {
  takes = 1,
  opens = "local given, o1, o2, o3, o4, o5, drop = read_walk_options($1) "
    .. fill(READ_FILTER, { name = "filter", value = "given", slot = "first_slot" })
    .. repeated(' and type(o$i) == "number"', 1, 5, "") .. ' and type(drop) == "boolean" then',
  passes = "filter, o1, o2, o3, o4, o5, drop",
  shares = true,
}

-- A list to refill, or nil. For hits, C is told which.
arguments.out = { takes = 1, opens = 'local out = $1 if type(out) == "nil" or is_plain_table(out) then' }
arguments.hits = { takes = 1, opens = arguments.out.opens, passes = "out ~= nil" }

-- Results

results.boolean = {
  counts = { 1 },
  body = [[
    local status = $api
    if status >= NO and $undisturbed then return 1, status == YES end
  ]],
}

---Some numbers, which may follow the item that was found; or nil.
---@param count integer
---@param item boolean?
---@return jit.Result
local function found(count, item)
  local locals, reads = repeated(", n$i", 0, count - 1, ""), repeated(", numbers[$i]", 0, count - 1, "")
  if item then
    count, locals, reads = count + 1, ", item" .. locals, ", given_item(holder)" .. reads
  end
  return {
    counts = { count, 1 },
    shares = true,
    body = [[
      local status = $api
      if status == YES then
        local length]] .. locals .. " = " .. count .. reads .. [[;
        if $undisturbed then return length]] .. locals .. [[ end
      elseif status == NO and $undisturbed then
        return 1, nil
      end
    ]],
  }
end

results.measure, results.turn, results.point, results.way_out = found(1), found(1), found(2), found(3)
results.box, results.hit, results.closest_points = found(4), found(5), found(5)
results.heading, results.station = found(3), found(4)
results.found_item, results.nearest, results.item_hit = found(0, true), found(3, true), found(5, true)

-- One point or two, or nil.
results.meeting = {
  counts = { 4, 2, 1 },
  shares = true,
  body = [[
    local status = $api
    local length, x1, y1, x2, y2 = count[0], numbers[0], numbers[1], numbers[2], numbers[3]
    if status == YES and $undisturbed then return length, x1, y1, x2, y2 end
    if status == NO and $undisturbed then return 1, nil end
  ]],
}

results.relation = {
  counts = { 3, 1 },
  shares = true,
  body = [[
    local status = $api
    local name, has_times, r, s = relations[ count[0] ], numbers[0], numbers[1], numbers[2]
    if status == YES and $undisturbed then return has_times == 1 and 3 or 1, name, r, s end
  ]],
}

-- Setting them is safe to repeat.
results.layers = {
  counts = { 1 },
  shares = true,
  body = [[
    if $undisturbed and $api == YES then
      local layers = count[0]
      if $undisturbed then return 1, layers end
    end
  ]],
}
results.same_layers = results.layers

---@param writer string The function of the runtime that refills `out`.
---@return jit.Result
local function list(writer)
  return {
    counts = { 2 },
    shares = true,
    body = [[
      if $api == YES then
        local list, length = deliver(]] .. writer .. [[, holder[1], out)
        if $undisturbed then return 2, list, length end
      end
    ]],
  }
end

results.items, results.item_hits, results.item_pairs = list("write_items"), list("write_hits"), list("write_pairs")

-- A list of coordinates and its length; or nil, and then `out` is emptied.
results.path = {
  counts = { 2, 1 },
  shares = true,
  body = [[
    local status = $api
    if status == YES then
      local length = numbers[0]
      local list = deliver(write_vertices, nil, out)
      if $undisturbed then return 2, list, length end
    elseif status == NO and $undisturbed then
      if out then trim(out, 0) end
      return 1, nil
    end
  ]],
}

-- A change cannot be repeated, so these look at the turn before they make it.

results.nothing = { counts = { 0 }, body = "if $undisturbed and $api == YES then return 0 end" }
results.itself = { counts = { 1 }, body = "if $api == YES then return 1, a1 end" }

-- A move is worked out and read first, and made last.

local MOVE = [[
  if $api == YES then
    local x, y, length, ground, nx, ny = numbers[0], numbers[1], count[0], $ground, numbers[2], numbers[3]
    if out then deliver(write_contacts, holder[1], out) end
    if $undisturbed and $commits then return $results end
  end
]]
local PLACES = "place_item(space, a1, id, x, y) == YES"

---@param counts integer[]
---@param parts table<string, string> Of the template.
---@return jit.Result
local function move(counts, parts)
  return { counts = counts, shares = true, body = fill(MOVE, parts) }
end

results.checked = move({ 3 }, { ground = "nil", commits = "true", results = "3, x, y, length" })
results.moved = move({ 3 }, { ground = "nil", commits = PLACES, results = "3, x, y, length" })
results.walked = move({ 5, 3 }, {
  ground = "given_item(holder)",
  commits = PLACES,
  results = "ground and 5 or 3, x, y, ground, nx, ny",
})
