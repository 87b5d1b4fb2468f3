local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local scenes = require "spec.support.scenes"
local seeds = require "spec.support.scenes_seeds"

local function pairs_by_loop(coords, tolerance)
  local segments, found = {}, {}
  for i = 1, #coords, 4 do
    segments[#segments + 1] = geom2d.segment(coords[i], coords[i + 1], coords[i + 2], coords[i + 3])
  end
  for i = 1, #segments do
    for j = i + 1, #segments do
      if geom2d.within(segments[i], segments[j], tolerance) then
        found[#found + 1] = i
        found[#found + 1] = j
      end
    end
  end
  return found
end

describe("segment_pairs", function()
  local coords = { 0, 0, 4, 0, 2, -1, 2, 1, 4, 0, 4, 4, 0, 4, 3, 4, 2, 0, 2, 0 }

  it("lists each pair that shares a point, in order", function()
    assert.same({ { 1, 2, 1, 3, 1, 5, 2, 5 }, 4 }, { geom2d.segment_pairs(coords) })
  end)

  it("includes a pair that is exactly the tolerance apart", function()
    assert.same({ { 1, 2, 1, 3, 1, 5, 2, 5, 3, 4 }, 5 }, { geom2d.segment_pairs(coords, 1) })
    assert.equal(4, (select(2, geom2d.segment_pairs(coords, 1 - 2 ^ -53))))
    assert.equal(10, (select(2, geom2d.segment_pairs(coords, 1.7e308))))
  end)

  it("finds nothing among no segments or one, and trims out", function()
    local out = { 1, 2, 3 }
    assert.same({ {}, 0 }, { geom2d.segment_pairs({}) })
    assert.equal(out, (geom2d.segment_pairs({ 0, 0, 1, 1 }, nil, out)))
    assert.same({}, out)
  end)

  it("says what is wrong with a list, and where", function()
    check.raises("four numbers for each segment", geom2d.segment_pairs, { 0, 0, 1 })
    check.raises("at index 3", geom2d.segment_pairs, { 0, 0, 0 / 0, 1 })
    check.raises("at index 2", geom2d.segment_pairs, { 0, {}, 0, 1 })
    check.raises("gap in the list at index 5", geom2d.segment_pairs, { 0, 0, 1, 1, [20] = 1 })
    check.raises("tolerance must not be negative", geom2d.segment_pairs, coords, -1)
  end)

  it("finds just the joints of a long chain, given in sorted order", function()
    local chain, expected = {}, {}
    for i = 1, 20000 do
      chain[4 * i - 3], chain[4 * i - 2], chain[4 * i - 1], chain[4 * i] = i / 10, i % 2, (i + 1) / 10, (i + 1) % 2
      expected[2 * i - 1], expected[2 * i] = i, i + 1
    end
    expected[40000], expected[39999] = nil, nil
    check.lists(expected, (geom2d.segment_pairs(chain)))
  end)

  for _, layout in ipairs(scenes.layouts) do
    it("agrees with a loop over all pairs, with " .. layout.name, function()
      seeds(3, function(random, seed)
        local scene, list = scenes.new(layout, random), {}
        for _ = 1, ({ 9, 70, 260 })[seed % 3 + 1] do
          for _, number in ipairs(scene:vertices(2)) do
            list[#list + 1] = number
          end
        end
        local tolerance = seed % 2 == 1 and 0 or math.abs((scene:step()))
        check.lists(pairs_by_loop(list, tolerance), (geom2d.segment_pairs(list, tolerance)), tolerance)
      end)
    end)
  end
end)
