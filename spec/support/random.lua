-- A seeded generator (Park and Miller's) that gives the same numbers on every Lua version.
local Random = {}
Random.__index = Random

local MODULUS, MULTIPLIER = 2147483647, 48271

local function step(self)
  self.state = self.state * MULTIPLIER % MODULUS
  return self.state - 1
end

--- A float from `low` up to `high` (0 and 1 by default), with all 53 bits in use.
function Random:float(low, high)
  low, high = low or 0, high or 1
  local upper = step(self) % 2 ^ 26
  local lower = step(self) % 2 ^ 27
  return low + (high - low) * ((upper * 2 ^ 27 + lower) / 2 ^ 53)
end

--- A whole number from `low` to `high`, both included.
function Random:int(low, high)
  return low + math.floor(self:float() * (high - low + 1))
end

function Random:pick(list)
  return list[self:int(1, #list)]
end

--- Reorders a list in place, and returns it.
function Random:shuffle(list)
  for i = #list, 2, -1 do
    local j = self:int(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

local function new(seed)
  local random = setmetatable({ state = seed % (MODULUS - 1) + 1.0 }, Random)
  for _ = 1, 8 do -- neighbouring seeds start out alike
    step(random)
  end
  return random
end

return { new = new }
