-- Checks one worked case in every form that must give a matching answer: with the arguments
-- exchanged, and with the ends of segments and the winding of outlines reversed.
local assert = require("luassert")
local expect = require("spec.support.expect")
local shapes = require("spec.support.shapes")

local cases = {}

for _, kind in ipairs({ "point", "segment", "circle" }) do
  cases[kind] = function(...)
    return { kind, ... }
  end
end

local function reversed(shape)
  if shape[1] == "segment" then
    return { "segment", shape[4], shape[5], shape[2], shape[3] }
  elseif shape[1] ~= "polygon" then
    return shape
  end
  local ring = {}
  for i = #shape[2], 2, -2 do
    ring[#ring + 1], ring[#ring + 2] = shape[2][i - 1], shape[2][i]
  end
  return { "polygon", ring }
end

-- Calls `check(a, b, a_is_reversed, b_is_reversed)` on objects.
local function each_way(a, b, check)
  for i, first in ipairs({ a, reversed(a) }) do
    for j, second in ipairs({ b, reversed(b) }) do
      check(shapes.build(first), shapes.build(second), i == 2, j == 2)
    end
  end
end

function cases.intersects(a, b, wanted)
  each_way(a, b, function(p, q)
    assert.same({ wanted, wanted }, { p:intersects(q), q:intersects(p) })
  end)
end

function cases.within(a, b, distance, wanted)
  each_way(a, b, function(p, q)
    assert.same({ wanted, wanted }, { p:within(q, distance), q:within(p, distance) })
  end)
end

function cases.contains(a, b, wanted)
  each_way(a, b, function(p, q)
    assert.equal(wanted, p:contains(q))
  end)
end

function cases.relate(a, b, kind, r, s)
  each_way(a, b, function(p, q, p_is_reversed, q_is_reversed)
    local on_p, on_q = r and p_is_reversed and 1 - r or r, s and q_is_reversed and 1 - s or s
    assert.same({ kind, on_p, on_q }, { p:relate(q) })
    assert.same({ kind, on_q, on_p }, { q:relate(p) })
  end)
end

--- `wanted` is in order along `a`, which is a segment or ray. Along `b` it may run either way.
function cases.intersections(a, b, wanted)
  local backwards = {}
  for i, place in ipairs(wanted) do
    backwards[#wanted + 1 - i] = reversed(place)
  end
  each_way(a, b, function(p, q, p_is_reversed)
    expect.shapes(p_is_reversed and p.kind == "segment" and backwards or wanted, p:intersections(q))
    local exchanged = q:intersections(p)
    expect.shapes(#wanted > 0 and exchanged[1] == shapes.build(wanted[1]) and wanted or backwards, exchanged)
  end)
end

function cases.raycast(a, b, wanted)
  expect.about(wanted, shapes.build(a):raycast(shapes.build(b)))
end

--- Also moves the obstacle the opposite way, which must meet the mover at the same time.
function cases.sweep(a, dx, dy, b, wanted)
  local mover, obstacle = shapes.build(a), shapes.build(b)
  expect.about(wanted, mover:sweep(dx, dy, obstacle))
  expect.about({ wanted[1] }, (obstacle:sweep(-dx, -dy, mover)))
end

return cases
