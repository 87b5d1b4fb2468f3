-- The promises that hold on any scene, in random ones.
local geom2d = require "geom2d"
local Stage = require "spec.crowds.stage"
local check = require "spec.support.world_check"
local seeds = require "spec.support.scenes_seeds"

local WALL, MIST = Stage.WALL, 4

-- Each takes functions that give a random position and a random length.
local WALLS = {
  function(at, size) local x, y = at() return geom2d.rect(x, y, size(), size()) end,
  function(at, size) local x, y = at() return geom2d.circle(x, y, size() / 2) end,
  function(at, size) local x, y = at() return geom2d.capsule(x, y, x + size(), y - size(), size() / 4) end,
  function(at) return geom2d.point(at()) end,
  function(at) local x, y = at() return geom2d.segment(x, y, at()) end,
  function(at) return geom2d.polyline { { at() }, { at() }, { at() } } end,
  function(at) return geom2d.polygon { { at() }, { at() }, { at() }, { at() } } end,
  function(at, size)
    local x, y = at()
    local cells, tile = {}, size() / 5
    for i = 1, 64 do
      cells[i] = i * i % 7 < 2
    end
    return geom2d.tiles(cells, 8, tile, tile):translate(x, y)
  end,
}

-- Lengths are in units of `scale`. A unit's radius is from 1 / `mix` to 1, and its wish up to `haste`.
local FLAVOURS = {
  { name = "an ordinary crowd" },
  { name = "a crush", spread = 3 },
  { name = "a heap", spread = 0.2, walls = 2 },
  { name = "a crowd on one spot", spread = 0, walls = 2 },
  { name = "a thin crowd", spread = 40, haste = 2 },
  { name = "very mixed sizes", mix = 1e4, spread = 2 },
  { name = "absurdly mixed sizes", mix = 1e30, spread = 2 },
  { name = "long wishes", haste = 30, spread = 20 },
  { name = "absurdly long wishes", haste = 1e12 },
  { name = "a crowd far from the origin", origin = 1e11 },
  { name = "a crowd where coordinates are coarse", origin = 2e15, walls = 0 },
  { name = "a tiny crowd", scale = 1e-290 },
  { name = "a subnormal crowd", scale = 2 ^ -1050, walls = 0 },
  { name = "a huge crowd", scale = 1e290 },
}

local function random_stage(random, flavour)
  local scale, origin, stage = flavour.scale or 1, flavour.origin or 0, Stage.new(1)
  local function within(spread)
    return origin + random:float(-spread, spread) * scale, origin + random:float(-spread, spread) * scale
  end
  local spread = flavour.spread or 7
  for _ = 1, flavour.walls or 6 do
    local wall = stage:wall(random:pick(WALLS)(function() return within(spread + 4) end, function()
      return random:float(1, 6) * scale
    end))
    if random:float() < 0.25 then
      stage.world:one_way(wall, random:float(-1, 1), random:float(-1, 1))
    end
  end
  for _ = 1, 16 do
    local x, y = within(spread)
    local unit = stage:add(x, y, scale / (flavour.mix or 3) ^ random:float())
    local goal_x, goal_y = within(spread / 2)
    local pace = random:pick { 0, 0.1, 1, 1 } * (flavour.haste or 0.5) * scale
    function unit.wish()
      local dx, dy = goal_x - unit.x, goal_y - unit.y
      local distance = Stage.length(dx, dy)
      if distance == 0 or random:float() < 0.1 then
        return random:float(-pace, pace), random:float(-pace, pace)
      end
      return dx / distance * pace, dy / distance * pace
    end
  end
  return stage
end

describe("no overlap deepens, no wall is entered, and no step is too long, in", function()
  for _, flavour in ipairs(FLAVOURS) do
    it(flavour.name .. " #MAX_OVERLAP #MAX_SUBSTEPS", function()
      seeds(2, function(random)
        local stage = random_stage(random, flavour)
        stage.is_judged = true
        stage.options.filter = random:pick { WALL, WALL, { stop = WALL }, { bounce = WALL } }
        stage:run(flavour.haste and 4 or 10)
      end)
    end)
  end
end)

describe("a crowd goes the same way, to the bit,", function()
  -- Plays a stage, and beside it a twin of its world by another filter.
  local function play_twins(stage, twin, filter, scale)
    local steps, wishes = {}, {}
    for i, number in ipairs(stage.steps) do
      steps[i] = number * scale
    end
    for frame = 1, 12 do
      stage:frame()
      for i, number in ipairs(stage.wishes) do
        wishes[i] = number * scale
      end
      twin:crowd(stage.items, wishes, steps, { filter = filter })
      for i, unit in ipairs(stage.units) do
        check.lists({ unit.x * scale, unit.y * scale }, { twin:position(i) }, "unit", i, "in frame", frame, filter)
      end
    end
  end

  it("in a clone with a copy of its steps", function()
    seeds(3, function(random)
      local stage = random_stage(random, {})
      stage:run(5)
      play_twins(stage, stage.world:clone(), WALL, 1)
    end)
  end)

  it("by a mask, a table or a function, among items that those leave out", function()
    seeds(3, function(random)
      for kind = 1, 3 do
        local stage = random_stage(random, {})
        local twin = stage.world:clone()
        for _ = 1, 9 do
          twin:add({}, geom2d.rect(random:float(-9, 5), random:float(-9, 5), 4, 4), MIST)
        end
        local function is_wall(item)
          check.that(type(item) == "table", "the filter is asked about unit", item)
          return twin:layers(item) == WALL
        end
        play_twins(stage, twin, ({ WALL + Stage.UNIT, { slide = WALL, cross = MIST }, is_wall })[kind], 1)
      end
    end)
  end)

  it("at any scale that is a power of two", function()
    seeds(3, function(random)
      local stage, twin, scale = random_stage(random, { walls = 0 }), geom2d.world(), 2 ^ random:int(-99, 99)
      for i, unit in ipairs(stage.units) do
        twin:add(i, geom2d.circle(unit.x * scale, unit.y * scale, unit.radius * scale))
      end
      play_twins(stage, twin, nil, scale)
    end)
  end)
end)
