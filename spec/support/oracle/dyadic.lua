-- Exact sums and products of doubles. A value stays a plain float while that loses nothing.
-- Otherwise it is a list of base 2^24 digits, lowest first, with a `sign` and a `shift` in digits.
local dyadic = {}

local BASE, abs = 2 ^ 24, math.abs

local function trimmed(digits, sign, shift)
  local first, last = 1, #digits
  while digits[last] == 0 do
    last = last - 1
  end
  if last == 0 then
    return 0.0
  end
  while digits[first] == 0 do
    first = first + 1
  end
  local result = { sign = sign, shift = shift + first - 1 }
  for i = first, last do
    result[i - first + 1] = digits[i]
  end
  return result
end

local function widened(x)
  if type(x) == "table" then
    return x
  end
  local size, shift, digits = abs(x), 0, {}
  assert(size < math.huge, "the oracle takes finite numbers")
  while size >= 2 ^ 77 do
    size, shift = size / BASE, shift + 1
  end
  while size % 1 ~= 0 do
    size, shift = size * BASE, shift - 1
  end
  while size > 0 do
    local digit = size % BASE
    digits[#digits + 1], size = digit, (size - digit) / BASE
  end
  return trimmed(digits, x < 0 and -1 or 1, shift)
end

local function is_smaller(a, b)
  for place = math.max(#a + a.shift, #b + b.shift), math.min(a.shift, b.shift) + 1, -1 do
    local x, y = a[place - a.shift] or 0, b[place - b.shift] or 0
    if x ~= y then
      return x < y
    end
  end
  return false
end

--- a + way * b, where `way` is 1 or -1.
function dyadic.add(a, b, way)
  if type(a) == "number" and type(b) == "number" then
    local term = way * b
    local sum = a + term
    if sum - a == term and sum - term == a then
      return sum
    end
  end
  if a == 0 or b == 0 then
    return b == 0 and a or dyadic.mul(b, way + 0.0)
  end
  a, b = widened(a), widened(b)
  local sign, alike = a.sign, a.sign * b.sign * way
  if alike < 0 and is_smaller(a, b) then
    a, b, sign = b, a, -sign
  end
  local a_shift, b_shift = a.shift, b.shift
  local shift, digits, carry = math.min(a_shift, b_shift), {}, 0.0
  for place = shift + 1, math.max(#a + a_shift, #b + b_shift) + 1 do
    local sum = (a[place - a_shift] or 0) + alike * (b[place - b_shift] or 0) + carry
    carry = sum < 0 and -1.0 or sum >= BASE and 1.0 or 0.0
    digits[place - shift] = sum - carry * BASE
  end
  return trimmed(digits, sign, shift)
end

function dyadic.mul(a, b)
  if a == 0 or b == 0 then
    return 0.0
  elseif a == 1 or b == 1 then
    return a == 1 and b or a
  elseif type(a) == "number" and type(b) == "number" and abs(a * b) < 2 ^ 45 then
    if a * 16 % 1 == 0 and b * 16 % 1 == 0 then
      return a * b
    end
  end
  a, b = widened(a), widened(b)
  local digits, length = {}, #b
  for i = 1, #a + length do
    digits[i] = 0.0
  end
  for i = 0, #a - 1 do
    local factor, carry = a[i + 1], 0.0
    if factor ~= 0 then
      for j = 1, length do
        local sum = digits[i + j] + factor * b[j] + carry
        local digit = sum % BASE
        digits[i + j], carry = digit, (sum - digit) / BASE
      end
      digits[i + length + 1] = carry
    end
  end
  return trimmed(digits, a.sign * b.sign, a.shift + b.shift)
end

function dyadic.sign(a)
  return type(a) == "table" and a.sign or a > 0 and 1 or a < 0 and -1 or 0
end

--- For a value other than 0: `m, e` with 1 <= m < 2^24, such that its size is about m * 2^e.
function dyadic.estimate(a)
  a = widened(a)
  local leading = 0
  for i = math.max(1, #a - 3), #a do
    leading = leading / BASE + a[i]
  end
  return leading, 24 * (a.shift + #a - 1)
end

--- 2^exponent, for any whole exponent.
function dyadic.power(exponent)
  return { 2 ^ (exponent % 24), sign = 1, shift = math.floor(exponent / 24) }
end

return dyadic
