-- Assertions that are cheap enough for inner loops, and print every digit when they fail.
local check = {}

local function show(value)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" or #value == 0 then
    return tostring(value)
  end
  local parts = {}
  for i, element in ipairs(value) do
    parts[i] = show(element)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- Fails unless `holds`, with the remaining arguments as the message.
function check.that(holds, ...)
  if holds then
    return
  end
  local parts = {}
  for i = 1, select("#", ...) do
    parts[i] = show((select(i, ...)))
  end
  error(table.concat(parts, " "), 2)
end

-- Two lists hold the same values. A zero's sign counts.
function check.lists(expected, actual, ...)
  local same = #expected == #actual
  for i = 1, #expected do
    local a, b = expected[i], actual[i]
    same = same and rawequal(a, b) and (a ~= 0 or 1 / a == 1 / b)
  end
  check.that(same, "expected", expected, "got", actual, "for", ...)
end

-- The numbers after the list are those in it, to nine decimal places.
function check.near(expected, ...)
  local actual = { ... }
  for i, value in ipairs(expected) do
    check.that(actual[i] and math.abs(actual[i] - value) <= 1e-9, "expected", expected, "got", actual)
  end
end

-- A call raises an error that contains some text.
function check.raises(text, ...)
  local ok, message = pcall(...)
  check.that(not ok and tostring(message):find(text, 1, true), "expected the error", text, "got", message)
end

return check
