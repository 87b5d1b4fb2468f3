-- The cosine and sine of a double, to within 2^-130, with no use of pi. The unit vector at a tiny angle is
-- plain, squaring it as a complex number doubles its angle, and any angle is a sum of powers of two.
local dyadic = require "spec.support.oracle.dyadic"

local add, mul = dyadic.add, dyadic.mul
local LOWEST, HIGHEST, BITS = -600, 1023, 170

--- Drops the digits of a value that are below 2^-bits.
local function cut(value, bits)
  local dropped = type(value) == "table" and -math.ceil(bits / 24) - value.shift or 0
  if dropped <= 0 then
    return value
  end
  local kept = { sign = value.sign, shift = value.shift + dropped }
  for i = dropped + 1, #value do
    kept[i - dropped] = value[i]
  end
  return #kept > 0 and kept or 0.0
end

-- The cosine and sine of 2^exponent. Each squaring doubles the error too, so the early ones keep more bits.
local at_power = {}
do
  local cos, sin = add(1.0, dyadic.power(2 * LOWEST - 1), -1), dyadic.power(LOWEST)
  for exponent = LOWEST, HIGHEST do
    at_power[exponent] = { cut(cos, BITS), cut(sin, BITS) }
    local bits = BITS + HIGHEST - exponent
    cos, sin = cut(mul(add(cos, sin, 1), add(cos, sin, -1)), bits), cut(mul(add(cos, cos, 1), sin), bits)
  end
end

--- Returns two dyadic values. The angle is at least 2^-500 in size.
return function(angle)
  local cos, sin, left, power = 1.0, 0.0, math.abs(angle), 2 ^ HIGHEST
  for exponent = HIGHEST, LOWEST, -1 do
    if left >= power then
      local c, s = at_power[exponent][1], at_power[exponent][2]
      cos, sin = cut(add(mul(cos, c), mul(sin, s), -1), BITS), cut(add(mul(sin, c), mul(cos, s), 1), BITS)
      left = left - power
    end
    power = power / 2
  end
  return cos, mul(sin, angle < 0 and -1.0 or 1.0)
end
