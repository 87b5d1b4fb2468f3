-- The sorts of argument and of result that signatures.lua is written in, as templates of Lua source.
--
-- Besides the fields of the runtime, a template sees NO and YES, which are statuses, and NO_MASK.

---@type jit.Host
local host = ...

---@class (exact) jit.Argument In its templates, $1, $2, ... are the Lua arguments that it takes.
---@field takes integer How many those are.
---@field opens string? Opens one block, which is entered if they are of this sort.
---@field passes string? The C arguments that they become.
---@field types string? The C types of those.
---@field shares boolean? Whether it uses the shared memory or an id, and so needs a turn.
---@field as_points jit.Argument? The same, with a point in place of each x, y.

---@class (exact) jit.Result
---@field body string Makes the call $api, and returns how many results there are and then those, or else goes on.
---$undisturbed is true while its turn lasts.
---@field counts integer[] How many there can be, most first.

---@class jit.Sorts
local sorts = {}
host.sorts = sorts

---@param template string
---@param values table<string|integer, string|integer>
---@return string text The template with each $key replaced by its value.
local function fill(template, values)
  for key, value in host.next, values do
    template = host.replace(template, "$" .. key, value)
  end
  return template
end
sorts.fill = fill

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
sorts.repeated = repeated

---@param count integer
---@return string test Whether that many arguments are numbers. Their values are for src/api to check.
local function are_numbers(count)
  return repeated('type($$i) == "number"', 1, count, " and ")
end

-- Arguments

---@type jit.Argument
sorts.call = { takes = 0, passes = "call", types = "void *", shares = true }

---@type jit.Argument For a call whose only result is its status, which no other call can overwrite.
sorts.plain_call = { takes = 0, passes = "plain_call", types = "void *" }

---@param count integer
---@return jit.Argument
function sorts.numbers(count)
  return {
    takes = count,
    opens = "if " .. are_numbers(count) .. " then",
    passes = repeated("$$i", 1, count, ", "),
    types = repeated("double", 1, count, ", "),
  }
end

local READ_POINT = "local x$1, y$1 = read_point($1) "
local HAS_POINT = 'type(x$1) == "number" and type(y$1) == "number"'

---@type jit.Argument
sorts.xy = sorts.numbers(2)
sorts.xy.as_points = {
  takes = 1,
  opens = READ_POINT .. "if " .. HAS_POINT .. " then",
  passes = "x$1, y$1",
  types = sorts.xy.types,
}

---Numbers that are left out, and so are 0.
---@param count integer
---@return jit.Argument
function sorts.zeros(count)
  return {
    takes = count,
    opens = "if " .. repeated('type($$i) == "nil"', 1, count, " and ") .. " then",
    passes = repeated("0", 1, count, ", "),
    types = repeated("double", 1, count, ", "),
  }
end

---@type jit.Argument
sorts.shape = { takes = 1, opens = "if kind_of($1) then", passes = "$1", types = "void *" }

---@param name string
---@return jit.Argument
function sorts.kind(name)
  local opens = "if kind_of($1) == " .. host.types[name].kind .. " then"
  return { takes = 1, opens = opens, passes = "$1", types = "void *" }
end

---A shape that has some count of fields, and then new values for them all.
---@param count integer
---@return jit.Argument
function sorts.shape_and_fields(count)
  return {
    takes = 1 + count,
    opens = "if numbers_of[kind_of($1)] == " .. count .. " and "
      .. repeated('type($$i) == "number"', 2, 1 + count, " and ") .. " then",
    passes = repeated("$$i", 1, 1 + count, ", ") .. repeated(", 0", count + 1, 5, ""),
    types = "void *" .. repeated(", double", 1, 5, ""),
  }
end

---@type jit.Argument The name of a field of the shape that comes first.
sorts.field = {
  takes = 1,
  opens = 'local code = members[$1] if type(code) == "number" then',
  passes = "code - $first_code",
  types = "int",
}

---Numbers that stand for a shape.
---@param spare string
---@param count integer
---@return jit.Argument
local function numbers_as(spare, count)
  local fields = repeated(", $$i", 1, count, "") .. repeated(", 0", count + 1, 5, "")
  return {
    takes = count,
    opens = "if " .. are_numbers(count) .. " and set_numbers(call, " .. spare .. fields .. ") == YES then",
    passes = spare,
    types = "void *",
    shares = true,
  }
end
sorts.xy_as_point = numbers_as("spare_point", 2)
sorts.ends_as_segment = numbers_as("spare_segment", 4)
sorts.ends_as_segment.as_points = {
  takes = 2,
  opens = READ_POINT .. fill(READ_POINT, { "$2" }) .. "if " .. HAS_POINT .. " and " .. fill(HAS_POINT, { "$2" })
    .. " and set_numbers(call, spare_segment, x$1, y$1, x$2, y$2, 0) == YES then",
  passes = "spare_segment",
  types = "void *",
  shares = true,
}

---@type jit.Argument It always comes first.
sorts.world = {
  takes = 1,
  opens = "local holder = holders[$1] if not holder then return UNKNOWN else",
  passes = "$1",
  types = "void *",
}

---@type jit.Argument It always comes second.
sorts.item = {
  takes = 1,
  opens = "local id = find_item(a1, holder, $1) if not id then return UNKNOWN else",
  passes = "id",
  types = "int",
  shares = true,
}

---@type jit.Argument A value that may well not be an item, and so is not worth learning.
sorts.any_value = {
  takes = 1,
  opens = "local id = find_item(a1, holder, $1) if id then",
  passes = "id",
  types = "int",
}

local IS_MASK = '(type($1) == "nil" or type($1) == "number" and $1 ~= NO_MASK)'

---@type jit.Argument A mask, or nil.
sorts.mask = { takes = 1, opens = "if " .. IS_MASK .. " then", passes = "$1 or NO_MASK", types = "double" }

---@type jit.Argument
sorts.walk_options = {
  takes = 1,
  opens = "local mask, o1, o2, o3, o4, o5, drop = read_walk_options($1) if " .. fill(IS_MASK, { "mask" })
    .. repeated(' and type(o$i) == "number"', 1, 5, "") .. ' and type(drop) == "boolean" then',
  passes = "mask or NO_MASK, o1, o2, o3, o4, o5, drop",
  types = repeated("double, ", 0, 5, "") .. "bool",
}

---@type jit.Argument A list to refill, or nil.
sorts.out = { takes = 1, opens = 'local out = $1 if type(out) == "nil" or is_plain_table(out) then' }

---@type jit.Argument Likewise, and C is told which.
sorts.hits = { takes = 1, opens = sorts.out.opens, passes = "out ~= nil", types = "bool" }

-- Results

---@param count integer
---@return string locals, string reads The first few numbers that a call gave, each after a comma.
local function given_numbers(count)
  return repeated(", n$i", 0, count - 1, ""), repeated(", numbers[$i]", 0, count - 1, "")
end

---@type jit.Result
sorts.boolean = {
  counts = { 1 },
  body = [[
    local status = $api
    if status <= YES and $undisturbed then return 1, status == YES end
  ]],
}

---Some numbers, which may follow the item that was found; or nil.
---@param count integer
---@param item boolean?
---@return jit.Result
function sorts.found(count, item)
  local locals, reads = given_numbers(count)
  if item then
    count, locals, reads = count + 1, ", item" .. locals, ", given_item(holder)" .. reads
  end
  return {
    counts = { count, 1 },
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

---@type jit.Result One point or two, or nil.
sorts.places = {
  counts = { 4, 2, 1 },
  body = [[
    local status = $api
    local length, x1, y1, x2, y2 = count[0], numbers[0], numbers[1], numbers[2], numbers[3]
    if status == YES and $undisturbed then return length, x1, y1, x2, y2 end
    if status == NO and $undisturbed then return 1, nil end
  ]],
}

---@type jit.Result
sorts.relation = {
  counts = { 3, 1 },
  body = [[
    local status = $api
    local name, r, s = relations[ count[0] ], numbers[0], numbers[1]
    if status <= YES and $undisturbed then return status == YES and 3 or 1, name, r, s end
  ]],
}

---@type jit.Result For a call that is safe to repeat.
sorts.layers = {
  counts = { 1 },
  body = [[
    if $undisturbed and $api == YES then
      local layers = count[0]
      if $undisturbed then return 1, layers end
    end
  ]],
}

---@param writer string The function of the runtime that refills `out`.
---@return jit.Result
function sorts.list(writer)
  return {
    counts = { 2 },
    body = [[
      if $api == YES then
        local list, length = deliver(]] .. writer .. [[, holder, out)
        if $undisturbed then return 2, list, length end
      end
    ]],
  }
end

-- A change cannot be repeated, so these look at the turn before they make it.

---@type jit.Result
sorts.nothing = { counts = { 0 }, body = "if $undisturbed and $api == YES then return 0 end" }

---@type jit.Result
sorts.itself = { counts = { 1 }, body = "if $api == YES then return 1, a1 end" }

-- A move is worked out and read first, and made last.

local MOVE = [[
  if $api == YES then
    local x, y, length, ground, nx, ny = numbers[0], numbers[1], count[0], $ground, numbers[2], numbers[3]
    if out then deliver(write_contacts, holder, out) else release(call) end
    if $undisturbed and $commits then return $results end
  end
]]
local PLACES = "place(call, a1, id, x, y) == YES"

---@type jit.Result
sorts.checked = { counts = { 3 }, body = fill(MOVE, { ground = "nil", commits = "true", results = "3, x, y, length" }) }

---@type jit.Result
sorts.moved = { counts = { 3 }, body = fill(MOVE, { ground = "nil", commits = PLACES, results = "3, x, y, length" }) }

---@type jit.Result
sorts.walked = {
  counts = { 5, 3 },
  body = fill(MOVE, {
    ground = "given_item(holder)",
    commits = PLACES,
    results = "ground and 5 or 3, x, y, ground, nx, ny",
  }),
}
