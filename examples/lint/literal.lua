-- Reads what Tiled exports as Lua: `return`, and a table of numbers, strings, booleans and more tables.
--
-- The text is parsed and never run. So it can reach nothing, and takes time and memory in proportion to its length.

---@class lint.Cursor
---@field text string
---@field at integer The next byte to read.

-- Tiled writes `inf` and `nan` for such numbers, which a game reads as globals that are not set.
local WORDS = { ["true"] = { true }, ["false"] = { false }, ["nil"] = {}, inf = {}, nan = {} }

local ESCAPES = {
  a = "\a", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", v = "\v",
  ["\n"] = "\n", ["\\"] = "\\", ['"'] = '"', ["'"] = "'",
}

---Gives only the line, since the text could be from any file.
---@param cursor lint.Cursor
local function refuse(cursor)
  local _, line_ends = cursor.text:sub(1, cursor.at - 1):gsub("\n", "")
  error(("line %d is not plain data"):format(line_ends + 1), 0)
end

---Moves past a pattern if the text goes on with it, and returns its capture.
---@param cursor lint.Cursor
---@param pattern string It starts with `^`, and has one capture.
---@return string?
local function take(cursor, pattern)
  local _, last, capture = cursor.text:find(pattern, cursor.at)
  cursor.at = last and last + 1 or cursor.at
  return capture
end

---Moves past white space and comments.
---@param cursor lint.Cursor
local function skip_space(cursor)
  while take(cursor, "^(%s*)") and take(cursor, "^(%-%-)") do
    local level = take(cursor, "^%[(=*)%[")
    if level then
      local _, last = cursor.text:find("]" .. level .. "]", cursor.at, true)
      cursor.at = (last or refuse(cursor)) + 1
    else
      take(cursor, "^([^\r\n]*)")
    end
  end
end

---Like `take`, and then moves on to what comes next.
---@param cursor lint.Cursor
---@param pattern string
---@return string?
local function take_token(cursor, pattern)
  local token = take(cursor, pattern)
  if token then
    skip_space(cursor)
  end
  return token
end

---@param cursor lint.Cursor
---@param pattern string
---@return string
local function expect(cursor, pattern)
  return take_token(cursor, pattern) or refuse(cursor) --[[@as string]]
end

---@param cursor lint.Cursor Just after a backslash.
---@return string
local function read_escape(cursor)
  local code = tonumber(take(cursor, "^(%d%d?%d?)") or "")
  if code then
    return code < 256 and string.char(code) or refuse(cursor) --[[@as string]]
  end
  return ESCAPES[take(cursor, "^(.)")] or refuse(cursor) --[[@as string]]
end

---@param cursor lint.Cursor Just after the opening quote.
---@param quote string
---@return string
local function read_string(cursor, quote)
  local plain = "^([^\\\r\n" .. quote .. "]*)"
  local pieces = { take(cursor, plain) }
  while take(cursor, "^(\\)") do
    pieces[#pieces + 1] = read_escape(cursor)
    pieces[#pieces + 1] = take(cursor, plain)
  end
  expect(cursor, "^(" .. quote .. ")")
  return table.concat(pieces)
end

local read_value

---@param cursor lint.Cursor At an entry of a table.
---@return any key Nil if the entry has none.
local function read_key(cursor)
  if take_token(cursor, "^(%[)") then
    local key = read_value(cursor, 0) or refuse(cursor)
    expect(cursor, "^(%])")
    expect(cursor, "^(=)")
    return key
  end
  local start, name = cursor.at, take_token(cursor, "^([%a_][%w_]*)")
  if name and take_token(cursor, "^(=)") then
    return name
  end
  cursor.at = start
end

---@param cursor lint.Cursor Just after the opening brace.
---@param depth integer
---@return table
local function read_table(cursor, depth)
  local result, count = {}, 0
  while not take_token(cursor, "^(})") do
    local key = read_key(cursor)
    count = key and count or count + 1
    result[key or count] = read_value(cursor, depth)
    if not take_token(cursor, "^([,;])") then
      expect(cursor, "^(})")
      break
    end
  end
  return result
end

---@param cursor lint.Cursor
---@param depth integer How many levels of tables it may have.
---@return any
function read_value(cursor, depth)
  local first = cursor.text:sub(cursor.at, cursor.at)
  if first == "{" and depth == 0 then
    error("it nests too deep", 0)
  elseif first == "{" then
    expect(cursor, "^({)")
    return read_table(cursor, depth - 1)
  elseif first == '"' or first == "'" then
    cursor.at = cursor.at + 1
    return read_string(cursor, first)
  end
  local digits = take(cursor, "^(%-?%.?%d[%w.]*)")
  if not digits then
    local word = WORDS[take(cursor, "^(%a+)")] or refuse(cursor)
    skip_space(cursor)
    return word[1]
  end
  local number = tonumber(digits .. (take(cursor, "^([+-]%d+)") or "")) or refuse(cursor) -- with a signed exponent
  skip_space(cursor)
  return number
end

---@param cursor lint.Cursor
---@param depth integer
---@return any
local function read_file(cursor, depth)
  skip_space(cursor)
  expect(cursor, "^(return)")
  local value = read_value(cursor, depth)
  take_token(cursor, "^(;)")
  if cursor.at <= #cursor.text then
    refuse(cursor)
  end
  return value
end

---@param text string
---@param depth integer How many levels of tables it may have.
---@return any value, string? failure
return function(text, depth)
  local ok, result = pcall(read_file, { text = text, at = 1 }, depth)
  if not ok then
    return nil, result
  end
  return result
end
