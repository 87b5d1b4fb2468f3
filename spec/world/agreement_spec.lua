local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local new_loop = require "spec.support.world_loop"
local scenes = require "spec.support.scenes"
local seeds = require "spec.support.scenes_seeds"

local MASKS = { 0, 1, 1, 2, 3, 6, 2 ^ 31, 2 ^ 32 - 1 }

-- A world and a loop, changed in step and asked the same questions.
local Run = {}
Run.__index = Run

local function new_run(layout, random)
  local run = { world = geom2d.world(), loop = new_loop(), scene = scenes.new(layout, random), random = random }
  run.added, run.out, run.hits = 0, {}, {}
  return setmetatable(run, Run)
end

function Run:maybe_mask()
  return self.random:float() < 0.6 and self.random:pick(MASKS) or nil
end

function Run:filter()
  local divisor = self.random:int(2, 9)
  return divisor > 4 and self:maybe_mask() or divisor <= 4 and function(item)
    return item % divisor == 0
  end or nil
end

function Run:add()
  local shape, layers = self.scene:bounded(), self:maybe_mask()
  self.added = self.added + 1
  self.world:add(self.added, shape, layers)
  table.insert(self.loop, { item = self.added, shape = shape, layers = layers or 1 })
end

function Run:remove()
  self.world:remove(table.remove(self.loop, self.random:int(1, #self.loop)).item)
end

function Run:update()
  local entry, layers = self.random:pick(self.loop), self:maybe_mask()
  entry.shape, entry.layers = self.scene:bounded(), layers or entry.layers
  self.world:update(entry.item, entry.shape, layers)
end

-- Both refuse a step that overflows.
function Run:translate()
  local entry, dx, dy = self.random:pick(self.loop), self.scene:step()
  local fits = pcall(entry.shape.translate, entry.shape, dx, dy)
  check.that(pcall(self.world.translate, self.world, entry.item, dx, dy) == fits, entry.shape, dx, dy)
  local copy = self.world:shape(entry.item)
  check.that(copy == entry.shape, copy, "should be", entry.shape, "after", dx, dy)
end

-- Where it ends is another spec's concern; here the index has to follow.
function Run:move()
  local entry, dx, dy = self.random:pick(self.loop), self.scene:step()
  self.world:update(entry.item, self.scene:mover())
  local ok, message = pcall(self.world.move, self.world, entry.item, dx, dy)
  check.that(ok or message:find("too large"), message)
  entry.shape = self.world:shape(entry.item)
end

function Run:query()
  local shape, filter = self.scene:probe(), self:filter()
  local expected, found, count = self.loop:query(shape, filter), self.world:query(shape, filter, self.out)
  check.lists(expected, found, "query", shape, filter)
  local one = self.world:any(shape, filter)
  local listed = one == nil and count == 0
  for _, item in ipairs(expected) do
    listed = listed or item == one
  end
  check.that(listed and count == #expected, "any", shape, filter, "gives", one, "of", count, expected)
end

function Run:nearest()
  local shape, filter = self.scene:probe(), self:filter()
  check.lists(self.loop:nearest(shape, filter), { self.world:nearest(shape, filter) }, "nearest", shape, filter)
end

-- The order of hits whose times are all but equal, and the normal at a seam, are another spec's concern.
function Run:raycast()
  local cast, filter, by_item = self.scene:cast(), self:filter(), {}
  local expected, hits, count = self.loop:raycast_all(cast, filter), self.world:raycast_all(cast, filter, self.hits)
  check.that(count == #hits and 6 * count == #expected, "raycast_all", cast, filter, "has", count, "for", expected)
  for i = 1, #expected, 6 do
    by_item[expected[i]] = { expected[i + 1], expected[i + 2], expected[i + 3], expected[i + 4], expected[i + 5] }
  end
  local function check_hit(place, item, t, x, y, nx, ny)
    local own, least = by_item[item], expected[6 * place - 4]
    check.that(own and t >= own[1] and t >= least and t <= least * (1 + 1e-12) + 1e-320, item, t, cast, expected)
    check.lists({ own[2], own[3], nx and own[4], ny and own[5] }, { x, y, nx, ny }, "raycast", cast, filter)
  end
  local item, t, x, y, nx, ny = self.world:raycast(cast, filter)
  check.that((item ~= nil) == (count > 0), "raycast", cast, filter, "gives", item, "for", expected)
  if item then
    local is_alone = not self.loop:is_crowded(item, x, y)
    check_hit(1, item, t, x, y, is_alone and nx or nil, is_alone and ny or nil)
    check.that(t > 0 or item == expected[1], "raycast", cast, filter, "starts in", item, "for", expected)
  end
  for place, hit in ipairs(hits) do
    check_hit(place, hit.item, hit.t, hit.x, hit.y, hit.nx, hit.ny)
    by_item[hit.item] = nil
  end
end

function Run:sweep()
  local mover, filter, dx, dy = self.scene:mover(), self:filter(), self.scene:step()
  local expected, found = self.loop:sweep(mover, dx, dy, filter), { self.world:sweep(mover, dx, dy, filter) }
  if expected[1] ~= found[1] or expected[2] ~= found[2] then
    local fresh = geom2d.world()
    for _, entry in ipairs(self.loop) do
      fresh:add(entry.item, entry.shape, self.world:layers(entry.item))
    end
    check.lists({ fresh:sweep(mover, dx, dy, filter) }, found, "sweep", mover, dx, dy, filter)
  end
end

function Run:survey(mask_a, mask_b)
  local found, count = self.world:pairs(mask_a, mask_b, self.out)
  check.lists(self.loop:pairs(mask_a, mask_b), found, "pairs", mask_a, mask_b)
  check.lists(self.loop:items(), self.world:items(self.out), "items")
  check.that(#self.world == #self.loop and count * 2 == #self.world:pairs(mask_a, mask_b), "the counts differ")
end

-- Adds or removes until there are `count` items, with other changes and questions in between.
function Run:reach(count, questions)
  local random, chance = self.random, questions / math.abs(count - #self.loop)
  while #self.loop ~= count do
    self[#self.loop < count and "add" or "remove"](self)
    if #self.loop > 0 then
      self[random:pick({ "update", "translate", "translate" })](self)
    end
    if #self.loop > 0 and random:float() < chance then
      self[random:pick({ "query", "query", "nearest", "raycast", "raycast", "sweep", "move" })](self)
    end
  end
end

describe("a world that grows, changes and shrinks answers as a loop over its items does,", function()
  for _, layout in ipairs(scenes.layouts) do
    it("with " .. layout.name, function()
      seeds(1, function(random)
        local run = new_run(layout, random)
        for _, count in ipairs({ 20, 100, 400, 60, 0, 40 }) do
          run:reach(count, 20)
          if count <= 100 then
            run:survey()
            run:survey(run:maybe_mask(), run:maybe_mask())
          end
        end
      end)
    end)
  end

  it("with thousands of items", function()
    seeds(1, function(random, seed)
      local run = new_run(scenes.layouts[seed % 2 + 1], random)
      run:reach(5000, 40)
      run:reach(600, 40)
      run:survey()
    end)
  end)

  it("when it drifts far from where it was first filled", function()
    seeds(1, function(random)
      local run = new_run(scenes.layouts[1], random)
      run:reach(150, 5)
      for _ = 1, 12 do
        run.scene = scenes.new(random:pick(scenes.layouts), random)
        run:reach(#run.loop + 8, 8)
      end
      run:survey()
    end)
  end)
end)

describe("among long slanted walls, a world answers as a loop does", function()
  it("for casts that end at, pass by or graze a wall's very end or side", function()
    seeds(8, function(random, seed)
      local origin, scale = ({ 0, 0, 1e6, -1e12 })[seed % 4 + 1], 2 ^ random:pick({ 0, 0, -140, 140 })
      local world, loop = geom2d.world(), new_loop()
      local function place()
        return (origin + (seed % 2 == 0 and random:int(-1000, 1000) or random:float(-1000, 1000))) * scale
      end
      local function near(number)
        return number + random:int(-1, 1) * 2 ^ -random:int(15, 53) * math.max(math.abs(number), scale)
      end
      for i = 1, 60 do
        loop[i] = { item = i, shape = geom2d.segment(place(), place(), place(), place()), layers = 1 }
        world:add(i, loop[i].shape)
      end
      for _ = 1, 150 do
        local entry = random:pick(loop)
        local wall = entry.shape
        local x, y = wall:at(random:pick({ 0, 1, random:float() }))
        local from_x, from_y = wall:at(random:pick({ -1, 2, random:float(), 1e4 }))
        local from = random:float() < 0.5 and { place(), place() } or { near(from_x), near(from_y) }
        local cast = geom2d.segment(from, near(x), near(y))
        if cast:length() > 0 and random:float() < 0.4 then
          cast = geom2d.ray(from, cast.x2 - cast.x1, cast.y2 - cast.y1)
        end
        local function is_target(item)
          return item == entry.item
        end
        check.lists(loop:query(cast), (world:query(cast)), cast)
        check.lists(loop:raycast(cast, is_target), { world:raycast(cast, is_target) }, cast, wall)
        world:update(entry.item, wall:set(wall.x1, wall.y2, wall.x2, wall.y1))
      end
      check.lists(loop:pairs(), (world:pairs()))
    end)
  end)
end)
