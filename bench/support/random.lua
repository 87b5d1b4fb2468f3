-- The benchmarks' random numbers: the same on every Lua, from a fresh seed unless SEED gives one.
local random = {}

local MODULUS, MULTIPLIER = 2147483647, 16807

random.seed = tonumber(os.getenv "SEED") or os.time() % 1000000

local state = 1

--- Starts the sequence again, so that a scene is the same whichever scenes came before it.
---@param stream integer tells apart the sequences of one seed
function random.restart(stream)
  state = (random.seed * 69621.0 + stream * 1000003.0) % (MODULUS - 1) + 1
end

---@param low number
---@param high number
---@return number
function random.between(low, high)
  state = state * MULTIPLIER % MODULUS
  return low + (high - low) * (state / MODULUS)
end

--- A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@return integer
function random.whole(low, high)
  return math.floor(random.between(low, high + 1))
end

--- A vector of the given length, at any angle.
---@param length number
---@return number dx, number dy
function random.heading(length)
  local angle = random.between(0, 2 * math.pi)
  return length * math.cos(angle), length * math.sin(angle)
end

random.restart(0)

return random
