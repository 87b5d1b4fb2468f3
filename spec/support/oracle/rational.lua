-- Exact fractions, with + - * / between each other and with plain numbers.
local dyadic = require("spec.support.oracle.dyadic")

local add, mul, sign = dyadic.add, dyadic.mul, dyadic.sign
local Rational = {}
Rational.__index = Rational

-- The denominator is always positive.
local function fraction(numerator, denominator)
  return setmetatable({ numerator, denominator }, Rational)
end

local function parts(x)
  if type(x) == "number" then
    return x + 0.0, 1.0
  end
  return x[1], x[2]
end

local function sum(x, y, way)
  local a, b = parts(x)
  local c, d = parts(y)
  if b == d then
    return fraction(add(a, c, way), b)
  end
  return fraction(add(mul(a, d), mul(c, b), way), mul(b, d))
end

function Rational.__add(x, y)
  return sum(x, y, 1)
end

function Rational.__sub(x, y)
  return sum(x, y, -1)
end

function Rational.__unm(x)
  return sum(0, x, -1)
end

function Rational.__mul(x, y)
  local a, b = parts(x)
  local c, d = parts(y)
  return fraction(mul(a, c), mul(b, d))
end

function Rational.__div(x, y)
  local a, b = parts(x)
  local c, d = parts(y)
  assert(c ~= 0, "division by zero")
  return fraction(add(0.0, mul(a, d), sign(c)), add(0.0, mul(b, c), sign(c)))
end

function Rational:sign()
  return sign(self[1])
end

--- The sign of self - other.
function Rational:compare(other)
  local c, d = parts(other)
  if self[2] == d then
    return sign(add(self[1], c, -1))
  end
  return sign(add(mul(self[1], d), mul(c, self[2]), -1))
end

function Rational:abs()
  return self:sign() < 0 and -self or self
end

local function power(exponent)
  return fraction(dyadic.power(exponent), 1.0)
end

-- `m, e` with m from 1 to 2, such that the size is about m * 2^e.
local function estimate(x)
  local top, top_exponent = dyadic.estimate(x[1])
  local bottom, bottom_exponent = dyadic.estimate(x[2])
  local m, e = top / bottom, top_exponent - bottom_exponent
  while m >= 2 do
    m, e = m / 2, e + 1
  end
  while m < 1 do
    m, e = m * 2, e - 1
  end
  return m, e
end

--- The same to about 50 bits, with no denominator to grow in a long sum.
function Rational:shortened()
  if self:sign() == 0 then
    return fraction(0.0, 1.0)
  end
  local m, e = estimate(self)
  return self:sign() * m * power(e)
end

--- The square root, to about 50 bits.
function Rational:sqrt()
  if self:sign() == 0 then
    return self
  end
  local m, e = estimate(self)
  return math.sqrt(m * 2 ^ (e % 2)) * power(math.floor(e / 2))
end

--- The nearest double, ties to even.
function Rational:round()
  if self[1] == 0 then
    return 0.0
  elseif type(self[1]) == "number" and type(self[2]) == "number" then
    return self[1] / self[2] + 0.0
  end
  local size = self:abs()
  local m, e = estimate(size)
  local binade = size:compare(power(e)) < 0 and e - 1 or size:compare(power(e + 1)) >= 0 and e + 1 or e
  local last_place = math.max(binade - 52, -1074)
  local units = size * power(-last_place)
  local whole = math.min(math.floor(m * 2 ^ (e - last_place)), 2 ^ 53 - 1) + 0.0
  while units:compare(whole) < 0 do
    whole = whole - 1
  end
  while units:compare(whole + 1) >= 0 do
    whole = whole + 1
  end
  local past_half = (units - whole):compare(0.5)
  whole = whole + (past_half == 0 and whole % 2 or past_half > 0 and 1 or 0)
  local half = math.floor(last_place / 2) -- in two steps, so that neither power is subnormal
  return self:sign() * whole * 2 ^ half * 2 ^ (last_place - half) + 0.0
end

return function(x)
  return fraction(parts(x))
end
