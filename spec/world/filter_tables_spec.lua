local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local garbage = require "spec.support.garbage"
local property = require "spec.support.property"
local text = require "spec.hosts.text"

local WALL, SPRING, COIN, BODY = 1, 2, 4, 8
local RESPONSES = { "slide", "stop", "bounce", "cross" }

-- For masks of four bits, in any Lua.
local function share_a_bit(a, b)
  for _, bit in ipairs({ 1, 2, 4, 8 }) do
    if a % (2 * bit) >= bit and b % (2 * bit) >= bit then
      return true
    end
  end
  return false
end

-- What the keys other than `test` answer for an item.
local function answer_of_keys(filter, world, item)
  local layers, answer = world:layers(item), true
  if item == filter.except or filter.mask and not share_a_bit(filter.mask, layers) then
    return false
  end
  for _, response in ipairs(RESPONSES) do
    if filter[response] then
      if share_a_bit(filter[response], layers) then
        return response
      end
      answer = false
    end
  end
  return answer
end

local function function_for(filter, world)
  return function(item, ...)
    local answer = answer_of_keys(filter, world, item)
    if not (answer and filter.test) then
      return answer
    end
    local verdict = filter.test(item, ...)
    return verdict == true and answer or verdict
  end
end

describe("a mask, a table and a function that mean the same give the same bits", function()
  local TESTS = {
    function(item) return item % 3 > 0 end,
    function(item) return ({ true, "cross", "stop", false, "slide" })[item % 5 + 1] end,
  }

  local function random_world(random)
    local world = geom2d.world()
    for item = 1, random:pick { 6, 40, 120 } do
      local x, y, w, h = random:int(0, 60), random:int(0, 60), random:int(1, 12), random:float(1, 12)
      world:add(item, random:pick {
        geom2d.rect(x, y, w, h), geom2d.circle(x, y, h / 2), geom2d.segment(x, y, x + w, y - h),
        geom2d.polygon { x, y, x + w, y, x, y + h },
      }, random:pick { 1, 2, 4, 8, random:int(0, 15) })
    end
    return world
  end

  local function random_table(random, world)
    local filter = {}
    filter.mask = random:pick { random:int(0, 15), -random:int(1, 15), false, false } or nil
    filter.except = random:pick { random:int(1, #world), random:int(1, #world), "absent", false } or nil
    filter.test = TESTS[random:int(1, 6)]
    for _, response in ipairs(random:pick { RESPONSES, {} }) do
      filter[response] = random:pick { random:int(0, 15), false } or nil
    end
    return filter
  end

  -- Each takes a world, a segment across it, a disc at the start of that, and a filter.
  local QUERIES = {
    query = function(world, _, disc, filter) return world:query(disc, filter) end,
    any = function(world, _, disc, filter) return world:any(disc, filter) end,
    nearest = function(world, _, disc, filter) return world:nearest(disc, filter) end,
    raycast = function(world, cast, _, filter) return world:raycast(cast, filter) end,
    raycast_all = function(world, cast, _, filter) return world:raycast_all(cast, filter) end,
    ["the item of a sweep"] = function(world, cast, disc, filter)
      return (world:sweep(disc, cast.x2 - disc.x, cast.y2 - disc.y, filter))
    end,
    bounce = function(world, cast, _, filter) return world:bounce(cast, filter) end,
    visibility = function(world, _, disc, filter)
      return world:visibility(disc.x, disc.y, geom2d.rect(-9, -9, 90, 90), filter)
    end,
    navmesh = function(world, _, disc, filter) return world:navmesh(disc, 0.5, filter):shape() end,
    ["pairs, as the first"] = function(world, _, _, filter) return world:pairs(filter, { except = 2, mask = 7 }) end,
    ["pairs, as the second"] = function(world, _, _, filter) return world:pairs(nil, filter) end,
    ["pairs, as both"] = function(world, _, _, filter) return world:pairs(filter, filter) end,
  }

  for name, query in pairs(QUERIES) do
    it("in " .. name, function()
      property.holds(#name, 120, { "it mattered", "it did not" }, function(random)
        local world, x, y = random_world(random), random:float(0, 60), random:int(0, 60)
        local cast, disc = geom2d.segment(x, y, 60 - x, random:int(0, 60)), geom2d.circle(x, y, random:float(1, 15))
        local filter = random_table(random, world)
        local function answer(given) return text(query(world, cast, disc, given)) end
        local expected, mask = answer(function_for(filter, world)), filter.mask
        assert.equal(expected, answer(filter), text(filter))
        assert.equal(answer(mask), answer { mask = mask })
        assert.equal(answer(mask), answer(function_for({ mask = mask }, world)))
        return expected == answer(nil) and "it did not" or "it mattered"
      end)
    end)
  end
end)

describe("a filter table", function()
  local everywhere, world, hits = geom2d.rect(-99, -99, 999, 999), nil, nil

  before_each(function()
    world, hits = geom2d.world(), {}
    world:add("ball", geom2d.circle(0, 0, 1), BODY)
    world:add("mist", geom2d.rect(3, -5, 1, 10), 0)
    world:add("coin", geom2d.rect(6, -5, 1, 10), COIN)
    world:add("pad", geom2d.rect(11, -5, 1, 10), SPRING + WALL)
    world:add("wall", geom2d.rect(21, -5, 1, 10), WALL)
  end)

  local function passing(filter)
    return table.concat(world:query(everywhere, filter), " ")
  end

  -- Where a move of the ball by 30 would end, and what it would meet.
  local function outcome(filter)
    local met = { ("%g"):format((world:check("ball", 30, 0, filter, hits))) }
    for i, hit in ipairs(hits) do
      met[i + 1] = hit.item .. ":" .. hit.response
    end
    return table.concat(met, " ")
  end

  it("passes items on no layer unless it has a mask", function()
    assert.equal("ball mist coin pad wall", passing {})
    assert.equal("mist coin pad wall", passing { except = "ball" })
    assert.equal("ball coin pad wall", passing { mask = -1 })
  end)

  it("passes nothing for a mask of 0, and does not ask its test", function()
    assert.equal("", passing { mask = 0, test = error })
    assert.equal("", passing { cross = 0, except = "ball", test = error })
  end)

  it("may find an item on its mask by one layer, and on a response by another", function()
    assert.equal("pad", passing { mask = SPRING + COIN, stop = WALL })
  end)

  it("gives an item the first response that it is on", function()
    assert.equal("10 coin:cross pad:slide", outcome { slide = WALL, stop = SPRING, cross = COIN })
    assert.equal("10 pad:stop", outcome { stop = WALL, bounce = SPRING })
    assert.equal("-10 pad:bounce", outcome { bounce = SPRING, cross = WALL })
    assert.equal("20 wall:slide", outcome { slide = WALL, except = "pad" })
  end)

  it("takes true from its test for that response, and any other answer as it is", function()
    local answers = { coin = true, pad = "slide" }
    local function test(item) return answers[item] end
    assert.equal("10 coin:cross pad:slide", outcome { cross = COIN, bounce = SPRING, test = test })
  end)

  it("asks its test only about what the other keys pass", function()
    local asked = {}
    local function test(item) asked[#asked + 1] = item end
    assert.equal("30", outcome { mask = WALL + COIN, stop = WALL, except = "pad", test = test })
    assert.same({ "wall" }, asked)
  end)

  it("tells where the mover was at each hit, in move, check and walk", function()
    local filter = { slide = WALL, cross = COIN }
    for method, given in pairs { check = filter, move = filter, walk = { filter = filter } } do
      world:place("ball", 0, 2)
      world[method](world, "ball", 20, 0, given, hits)
      assert.same({ 2, 5, 2, 10, 2 }, { #hits, hits[1].px, hits[1].py, hits[2].px, hits[2].py }, method)
    end
  end)

  it("reports a crossing as a function does, whatever it leaves out beside that", function()
    local level, by_table, by_function = geom2d.world(), {}, {}
    level:add("pool", geom2d.rect(0, 0, 16, 16), 1)
    level:add("fog", geom2d.rect(16, 0, 16, 16), 2)
    level:add("hero", geom2d.rect(13, -6, 16, 16), 4)
    level:check("hero", 1, 0, { cross = 1 }, by_table)
    level:check("hero", 1, 0, function(item) return item == "pool" and "cross" end, by_function)
    assert.equal(3, by_table[1].depth)
    assert.same(by_table, by_function)
  end)

  it("makes no garbage with many hits", function()
    for i = 1, 60 do
      world:add(i, geom2d.circle(i / 8 + 1, 0, 0.5), COIN)
    end
    local filter = { cross = COIN }
    assert.equal(0, garbage(function() world:check("ball", 30, 0, filter, hits) end))
    assert.equal(61, #hits)
  end)

  it("is the filter in the options of walk and push", function()
    local options = { filter = { slide = WALL, cross = COIN, except = "pad" } }
    assert.equal(20, (world:walk("ball", 30, 0, options, hits)))
    assert.same({ "coin", "cross", "wall" }, { hits[1].item, hits[1].response, hits[2].item })
    world:place("ball", 5, 0)
    assert.same({ 1, 0 }, { world:push("mist", 10, 0, BODY, options) })
    assert.near(15, world:position("ball"), 1e-9)
  end)

  it("may name an item that is not in the world, or false", function()
    local gone = {}
    world:add(gone, everywhere)
    for _ = 1, 3 do
      assert.equal("ball mist coin pad wall", passing { except = gone })
    end
    world:remove(gone)
    world:add("heir", everywhere)
    for _, except in ipairs({ gone, "nobody", 7, false }) do
      assert.equal("ball mist coin pad wall heir", passing { except = except, test = false })
    end
  end)

  it("takes a mask that is a whole float, or negative", function()
    assert.equal("coin", passing { mask = 2 ^ 2, cross = -1 })
  end)

  it("is read once for each call", function()
    local filter = { mask = WALL }
    function filter.test()
      filter.mask, filter.except, filter.test = COIN + BODY, "ball", nil
      collectgarbage()
      return true
    end
    assert.equal("pad wall", passing(filter))
    assert.equal("coin", passing(filter))
  end)

  it("may inherit keys", function()
    local solid = { __index = { slide = WALL, except = "wall" } }
    assert.equal("pad", passing(setmetatable({}, solid)))
    assert.equal("wall", passing(setmetatable({ except = "pad" }, solid)))
  end)

  it("makes no garbage", function()
    local filter, out = { slide = WALL, cross = COIN, except = "pad" }, {}
    local options = { filter = { except = {} } }
    assert.equal(0, garbage(function()
      world:check("ball", 30, 0, filter, hits)
      world:query(everywhere, filter, out)
      world:walk("ball", 0, 0, options)
    end))
  end)

  it("is refused for a wrong key or value, which the error names, and nothing moves", function()
    for message, filter in pairs {
      ["unknown filter key 'touch'"] = { slide = WALL, touch = COIN },
      ["unknown filter key '1'"] = { WALL },
      ["unknown filter key 'filter'"] = { filter = WALL },
      ["filter key 'mask': mask must be a whole number"] = { mask = 0.5 },
      ["filter key 'stop': finite number expected, got infinity"] = { stop = math.huge },
      ["filter key 'slide': number expected, got boolean"] = { slide = true },
      ["filter key 'bounce': number expected, got boolean"] = { bounce = false },
      ["filter key 'cross': number expected, got table"] = setmetatable({}, { __index = { cross = {} } }),
      ["filter key 'except': an item cannot be NaN"] = { except = 0 / 0 },
      ["filter key 'test': function expected, got string"] = { test = "slide" },
      ["a table with __call is no filter"] = setmetatable({}, { __call = print }),
    } do
      check.raises(message, world.move, world, "ball", 1, 0, filter)
      check.raises(message, world.walk, world, "ball", 1, 0, { filter = filter })
      check.raises(message, world.pairs, world, nil, filter)
    end
    assert.same({ 0, 0 }, { world:position("ball") })
  end)

  it("is refused in place of options, with a hint", function()
    check.raises("'slide': write {filter = {slide = ...}}", world.walk, world, "ball", 1, 0, { slide = 1 })
    check.raises("unknown option 'except': write", world.push, world, "wall", 1, 0, BODY, { except = "pad" })
  end)
end)

describe("world:sweep", function()
  it("is stopped by whatever passes its filter, whatever the response", function()
    local world, ball = geom2d.world(), geom2d.circle(0, 0, 1)
    world:add("coin", geom2d.rect(6, -5, 1, 10), COIN)
    local function cross() return "cross" end
    for _, filter in ipairs({ cross, { cross = COIN }, { test = cross }, { cross = COIN, test = tostring } }) do
      assert.same({ "coin", 0.5, 6, 0, -1, 0 }, { world:sweep(ball, 10, 0, filter) })
    end
  end)
end)

describe("an item that a filter ignores", function()
  it("does not change the normal of a corner that is crossed beside it", function()
    local world = geom2d.world()
    world:add("ignored", geom2d.rect(0, 16, 16, 16), 1)
    world:add("ceiling", geom2d.segment(0, 0, 160, 0), 2)
    world:add("gate", geom2d.segment(0, 128, 0, 0), 4)
    world:add("hero", geom2d.polygon { 32, 0, 48, 0, 40, 16 }, 8)
    local responses, by_table, by_function = { ceiling = "slide", gate = "cross" }, {}, {}
    world:check("hero", -40, -40, { slide = 2, cross = 4 }, by_table)
    world:check("hero", -40, -40, function(item) return responses[item] end, by_function)
    assert.same({ "gate", 1, 0 }, { by_table[2].item, by_table[2].nx, by_table[2].ny })
    assert.same(by_table, by_function)
  end)
end)
