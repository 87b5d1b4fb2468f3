-- Building lists.
local lists = {}

lists.unpack = table.unpack or rawget(_G, "unpack")

---@generic T
---@param count integer
---@param make fun(index: integer): T
---@return T[]
function lists.of(count, make)
  local list = {}
  for i = 1, count do list[i] = make(i) end
  return list
end

---@generic T, U
---@param list T[]
---@param change fun(value: T): U
---@return U[]
function lists.map(list, change)
  return lists.of(#list, function(i) return change(list[i]) end)
end

--- The lists in `rows`, end to end.
---@generic T
---@param rows T[][]
---@return T[]
function lists.joined(rows)
  local list = {}
  for _, row in ipairs(rows) do
    for _, value in ipairs(row) do list[#list + 1] = value end
  end
  return list
end

--- Writes one row a line, with every digit of its numbers.
---@param file file*
---@param rows number[][]
function lists.write(file, rows)
  for _, row in ipairs(rows) do
    local format = ("%.17g "):rep(#row - 1) .. "%.17g\n"
    file:write(format:format(lists.unpack(row)))
  end
end

return lists
