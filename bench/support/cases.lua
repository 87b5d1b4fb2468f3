-- What a row of the catalogue is, and how it becomes a loop that can be timed.
local geom2d = require "geom2d"
local measure = require "bench.support.measure"

local cases = {}

---@class bench.Case
---@field name string
---@field code string statements that see `a`, `b`, `cs[i]`, `f`, `world`, `out` and `sign` (1 and -1 by turns)
---@field data fun(input: bench.Input): bench.Data
---@field small_pair? boolean whether it is a call on two small shapes that returns no list

---@class bench.Data
---@field a any[] the code runs once for each of these, with the `b` and `c` at the same position
---@field b? any[]
---@field c? any[]
---@field f? function
---@field world? any

local LOOP = [[
local geom2d, data = ...
local list, turn = {}, 1
return function()
  turn = -turn
  local as, bs, cs, f, world, out, sign = data.a, data.b or data.a, data.c, data.f, data.world, list, turn
  for i = 1, #as do
    local a, b = as[i], bs[i]
    %s
  end
end]]

---@param code string
---@param data bench.Data
---@return function job
function cases.job(code, data)
  return measure.compile(LOOP:format(code))(geom2d, data)
end

--- Makes `make(input, key)` run once for each input and key.
---@generic K, V
---@param make fun(input: bench.Input, key: K): V
---@return fun(input: bench.Input, key: K): V
function cases.cached(make)
  local made = {}
  return function(input, key)
    made[input] = made[input] or {}
    made[input][key] = made[input][key] or make(input, key)
    return made[input][key]
  end
end

return cases
