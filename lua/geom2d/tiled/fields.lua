-- Checked reading of the fields of a map, whose Lua and JSON forms differ in small ways.
local fields = {}

-- How deep groups and properties may nest. No author gets near it, and it keeps reading them quick.
fields.DEEPEST = 100

---Raises an error without a position, since the fault is in the map and not in a line of code.
---@param cause string
---@param ... any Values for the format in `cause`.
function fields.fail(cause, ...)
  error(cause:format(...), 0)
end

---Whether an error is about the map, and so may be reworded. Lua knows a memory error by its text.
---@param failure any
---@return boolean
function fields.is_fault(failure)
  return type(failure) == "string" and failure ~= "not enough memory"
end

---Calls `act`, and puts the name of a place in front of any error.
---@generic T
---@param place string
---@param act fun(...): T
---@param ... any
---@return T
function fields.within(place, act, ...)
  local ok, result = pcall(act, ...)
  if not ok then
    error(fields.is_fault(result) and place .. ": " .. result or result, 0)
  end
  return result
end

---@param owner table
---@param field string
---@param default? number
---@return number number A float, so that nothing wraps around.
function fields.number(owner, field, default)
  local value = owner[field] == nil and default or owner[field]
  if type(value) ~= "number" or value - value ~= 0 then
    fields.fail("its %s is not a finite number", field)
  end
  return value + 0.0
end

---@param owner table
---@param field string
---@param default? number
---@return number
function fields.size(owner, field, default)
  local value = fields.number(owner, field, default)
  if value <= 0 then
    fields.fail("its %s is not above 0", field)
  end
  return value
end

---@param owner table
---@param field string
---@param default? integer
---@return integer
function fields.whole(owner, field, default)
  local value = fields.number(owner, field, default)
  if value % 1 ~= 0 or math.abs(value) >= 2 ^ 32 then
    fields.fail("its %s is not a whole number of 32 bits", field)
  end
  return math.floor(value)
end

---@param owner table
---@param field string
---@return string text Empty if the field is missing.
function fields.text(owner, field)
  local value = owner[field] or ""
  if type(value) ~= "string" then
    fields.fail("its %s is not a string", field)
  end
  return value
end

---@param owner table
---@param field string
---@param default? table
---@return table
function fields.table(owner, field, default)
  local value = owner[field] == nil and default or owner[field]
  if type(value) ~= "table" then
    fields.fail("its %s is not a table", field)
  end
  return value
end

---A list of tables. A gap or another key would hide entries from `ipairs`, so either is an error.
---@param owner table
---@param field string
---@param default? table
---@return table[]
function fields.list(owner, field, default)
  local list, count = owner[field] == nil and default or owner[field], 0
  if type(list) ~= "table" then
    fields.fail("it has no list of %s", field)
  end
  for _ in pairs(list) do
    count = count + 1
    if type(list[count]) ~= "table" then
      fields.fail("entry %d of its %s is not a table", count, field)
    end
  end
  return list
end

---Meanings for `choice`, in which each word stands for itself.
---@param text string
---@return table<string, any>
function fields.words(text)
  local meanings = {}
  for word in text:gmatch("%S+") do
    meanings[word] = word
  end
  return meanings
end

---What a word stands for.
---@generic T
---@param owner table
---@param field string
---@param meanings table<string, T>
---@param default string
---@return T
function fields.choice(owner, field, meanings, default)
  local meaning = meanings[owner[field] or default]
  if meaning == nil then
    fields.fail("its %s, '%s', is unknown", field, tostring(owner[field]))
  end
  return meaning
end

return fields
