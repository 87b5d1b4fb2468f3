local geom2d = require "geom2d"
local Random = require "spec.support.random"
local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local text = require "spec.hosts.text"
local kilobytes_in_use = require "spec.support.kilobytes_in_use"

local function random_shape(random)
  local x, y, kind = random:float(0, 200), random:float(0, 200), random:int(1, 5)
  if kind == 1 then
    return geom2d.sector(x, y, 8, 0, random:float(0.1, 6))
  elseif kind == 2 then
    return geom2d.polygon { x, y, x + 7.3, y, x + 2.1, y + 5.9 }
  end
  return kind == 3 and geom2d.circle(x, y, 4) or geom2d.rect(x, y, 6, 3)
end

-- Makes random calls, of which a share are adds, and returns all their results as text.
local function play(world, seed, calls, growth)
  local random, lines = Random.new(seed), {}
  for i = 1, calls do
    local item, other = "item " .. random:int(1, 400), random_shape(random)
    if not world:has(item) then
      world:add(item, other, random:int(1, 3))
    elseif random:float() > growth then
      world:remove(item)
    elseif i % 3 == 0 then
      world:update(item, other)
    else
      lines[#lines + 1] = text(pcall(world.move, world, item, random:float(-9, 9), random:float(-9, 9)))
    end
    lines[#lines + 1] = text(world:any(other), world:query(other, 2), world:raycast(0, i % 200, 200, 100))
  end
  return table.concat(lines, "\n") .. text(world:items(), world:pairs())
end

describe("a copy of a world", function()
  it("gives the same bits for the same calls, and leaves the original alone", function()
    for seed = 1, 3 * effort do
      local world, other = geom2d.world(), geom2d.world()
      play(world, seed, 200 * seed % 900, 0.8)
      play(other, -seed, 300, 0.9)
      local clone = world:clone()
      assert.is_true(rawequal(other, other:set(world)))
      local wanted = play(clone, seed + 100, 300, 0.5)
      assert.is_true(wanted == play(other, seed + 100, 300, 0.5))
      assert.is_true(wanted == play(other:set(world):set(other), seed + 100, 300, 0.5))
      assert.is_true(wanted == play(world, seed + 100, 300, 0.5))
    end
  end)

  it("follows every change to an outline, however the worlds were copied before", function()
    local random, worlds, wanted = Random.new(5), {}, {}
    local function shapes_of(world)
      return text(world:shape(1), world:shape(2), world:query(geom2d.rect(0, 0, 9, 9)))
    end
    for i = 1, 3 do
      worlds[i] = geom2d.world()
      worlds[i]:add(1, geom2d.sector(0, 0, 5, 0, 7))
      worlds[i]:add(2, geom2d.polyline { 0, 0, 1, i })
      wanted[i] = shapes_of(worlds[i])
    end
    for _ = 1, 600 do
      local i, j, item, change = random:int(1, 3), random:int(1, 3), random:int(1, 2), random:int(1, 8)
      local world, x = worlds[i], random:float(-9, 9)
      if change <= 2 then
        world[change == 1 and "translate" or "place"](world, item, x, 0)
      elseif change == 3 then
        world:update(item, worlds[j]:shape(item):rotate(x))
      else
        world:set(worlds[j])
      end
      wanted[i] = change <= 3 and shapes_of(world) or wanted[j]
      assert.same(wanted, { shapes_of(worlds[1]), shapes_of(worlds[2]), shapes_of(worlds[3]) })
    end
  end)

  it("is made by set without garbage, while items come and go", function()
    local world, saved, random = geom2d.world(), geom2d.world(), Random.new(1)
    play(world, 1, 500, 1)
    local bullet = random_shape(random)
    assert.equal(0, garbage(function(step)
      saved:set(world)
      world:add(step, bullet)
      world:any(bullet)
      world:set(saved)
    end))
  end)

  it("makes no garbage either when it is set back, each time, to before it had to grow", function()
    local world, saved, dot = geom2d.world(), geom2d.world(), geom2d.point(0, 0)
    for count = 1, 70 do
      world:add(count, dot)
      saved:set(world)
      assert.equal(0, garbage(function()
        world:add("bullet", dot)
        world:set(saved)
      end), count)
    end
  end)

  it("gives back the memory of the larger world that it was, once an item leaves", function()
    local world, small, dot, before = geom2d.world(), geom2d.world(), geom2d.point(0, 0), kilobytes_in_use()
    small:add("last", dot)
    for i = 1, 20000 do
      world:add(i, dot)
    end
    local full = kilobytes_in_use() - before
    world:set(small):remove("last")
    assert.is_true(kilobytes_in_use() - before < full / 8)
    assert.equal(0, #world)
  end)

  it("keeps the other's items alive, and lets go of its own", function()
    local alive, world = setmetatable({}, { __mode = "k" }), geom2d.world()
    local function fill(target, name, count)
      for _ = 1, count do
        local item = {}
        alive[item] = name
        target:add(item, geom2d.point(0, 0))
      end
      return target
    end
    fill(world, "old", 5):set(fill(geom2d.world(), "new", 2))
    collectgarbage()
    collectgarbage()
    local names = {}
    for _, name in pairs(alive) do
      names[#names + 1] = name
    end
    assert.same({ "new", "new", count = 2 }, { names[1], names[2], names[3], count = #world })
  end)

  it("can be taken inside a filter, but not put back there", function()
    local world, clone = geom2d.world(), nil
    world:add(1, geom2d.point(0, 0))
    expect.failure("inside its own filter", world.any, world, 0, 0, function()
      clone = world:clone()
      world:set(clone)
    end)
    clone:remove(1)
    assert.same({ 1, 0 }, { #world, #clone })
    expect.bad_argument(2, "world expected, got point", world.set, world, geom2d.point(0, 0))
  end)
end)
