-- The scenes in which crowds jam, pile up or never settle. A tag names a constant of src/crowd/tuning.h without which
-- that scene fails. Lengths are in radii of the smallest unit.
local geom2d = require "geom2d"
local Random = require "spec.support.random"
local Stage = require "spec.crowds.stage"
local check = require "spec.support.world_check"

local STRIDE = 0.3

local function at_most(limit, figure, name)
  check.that(figure <= limit, name, "is", figure, "and not at most", limit)
end

-- Calls `add(x, y)` for each place of a slightly uneven grid.
local function block(columns, rows, spacing, add)
  local random = Random.new(columns + rows)
  for i = 0, columns * rows - 1 do
    add(spacing * math.floor(i / rows) + random:float(-0.08, 0.08), spacing * (i % rows - (rows - 1) / 2))
  end
end

describe("two units", function()
  local function head_on(stride, distance, offset)
    local stage = Stage.new(stride)
    stage:add(-distance, offset, 1, { 12, offset })
    stage:add(distance, -offset, 1, { -12, -offset })
    return stage
  end

  it("pass head on with little delay, at any frame rate #SIGHT #SIDESTEP #RIGHT_OF_WAY", function()
    for _, stride in ipairs { 0.03, STRIDE, 1 } do
      head_on(stride, 10, 0):arrive_within(24 / stride + 3)
    end
  end)

  it("pass on the side that they are already on #SIDE_GAIN", function()
    for _, offset in ipairs { -0.25, 0.25 } do
      local stage = head_on(0.1, 10, offset)
      repeat
        stage:frame()
        check.that(stage.units[1].y / offset >= 1 and stage.frames < 120, stage.units[1].x, stage.units[1].y)
      until stage.units[1].x > 0
    end
  end)

  it("part from nose to nose #NUDGE", function()
    head_on(STRIDE, 1, 0):arrive_within(70)
  end)

  it("pass in a corridor that has just room for both", function()
    local stage = head_on(STRIDE, 5, 0)
    stage:room(-15, -2.05, 30, 4.1)
    stage:arrive_within(80)
  end)

  it("pass by a pillar, though each heads for the other #WALL_SIDE_MASS", function()
    local stage = Stage.new(STRIDE)
    stage:wall(geom2d.circle(0, -3, 2))
    for side = -1, 1, 2 do
      stage:add(side, 0, 1).wish = function(unit)
        local dx, dy = -unit.x, -unit.y
        local share = STRIDE / Stage.length(dx, dy)
        return dx * share, dy * share
      end
    end
    stage:run(25)
    check.that(math.abs(stage.units[1].y - stage.units[2].y) > 0.25, stage.units[1].y, stage.units[2].y)
  end)
end)

describe("a unit that stands", function()
  it("is pushed aside, and stays there", function()
    local stage = Stage.new(STRIDE)
    stage:room(-15, -2.2, 30, 4.4)
    stage:add(-10, 0, 1, { 12, 0 })
    local idler = stage:add(0, 0, 1)
    stage:arrive_within(100)
    stage:run(3)
    check.that(math.abs(idler.y) > 0.5, idler.y)
    at_most(1e-9, stage:unrest(10), "unrest")
  end)

  it("gives way in a packed room, at any frame rate #STANDING_MASS", function()
    for _, stride in ipairs { 0.06, STRIDE } do
      local stage = Stage.new(stride)
      stage:room(-9, -5.5, 40, 11)
      block(8, 5, 2.2, function(x, y) stage:add(x, y, 1) end)
      stage:add(-5, 0.5, 1, { 24, 0 })
      stage:arrive_within(56 / stride)
    end
  end)
end)

describe("crowds that meet", function()
  local function corridor(stride)
    local stage = Stage.new(stride)
    stage:room(-60, -12, 120, 24)
    block(14, 8, 3, function(x, y)
      stage:add(3 + x, y, 1, { x - 55, y })
      stage:add(-3 - x, y, 1, { 55 - x, y })
    end)
    return stage
  end

  it("get through each other in a corridor, and hardly shake #INERTIA #OUTNUMBERED_MASS", function()
    local stage = corridor(STRIDE)
    stage:arrive_within(560)
    at_most(0.028, stage.zigzags / stage.frames / #stage.units, "the share of zigzags")
  end)

  it("do so at two radii a frame #LONGEST_SUBSTEP", function()
    corridor(2):arrive_within(115)
  end)

  it("wheel round the middle if they come from all sides #BEAR_RIGHT", function()
    local stage = Stage.new(STRIDE)
    for i = 1, 120 do
      local reach, angle = 20 + 3 * (i % 3), 2 * math.pi * i / 120
      local x, y = reach * math.cos(angle), reach * math.sin(angle)
      stage:add(x, y, 1, { -x, -y })
    end
    stage:arrive_within(300)
  end)

  it("soon wheel at a third of their speed if many press inward #GO_WITH_DRIFT", function()
    local world, items, wishes, steps, sideways = geom2d.world(), {}, {}, {}, 0
    for i = 1, 400 do
      local reach, x, y = 2.4 * math.sqrt(i + 30), math.cos(2.39996 * i), math.sin(2.39996 * i)
      items[i], wishes[2 * i - 1], wishes[2 * i] = i, -STRIDE * x, -STRIDE * y
      world:add(i, geom2d.circle(reach * x, reach * y, 1))
    end
    for _ = 1, 120 do
      world:crowd(items, wishes, steps)
    end
    for i = 2, #steps, 2 do
      sideways = sideways + (wishes[i] * steps[i - 1] - wishes[i - 1] * steps[i]) / STRIDE ^ 2 / #items
    end
    check.that(sideways > 0.32, "they go sideways at only", sideways)
  end)
end)

describe("a doorway", function()
  -- Each makes a wall from x = -1 to 1, and from one y to another.
  local WALLS = {
    rects = function(stage, top, bottom) stage:wall(geom2d.rect(-1, top, 2, bottom - top)) end,
    capsules = function(stage, top, bottom) stage:wall(geom2d.capsule(0, top + 1, 0, bottom - 1, 1)) end,
    segments = function(stage, top, bottom) stage:wall(geom2d.segment(0, top, 0, bottom)) end,
    ["concave polygons"] = function(stage, top, bottom)
      stage:wall(geom2d.polygon { -1, top, 1, top, 0.5, (top + bottom) / 2, 1, bottom, -1, bottom })
    end,
    ["tiles with seams"] = function(stage, top, bottom)
      for i = 0, 29 do
        local height = (bottom - top) / 30
        stage:wall(geom2d.rect(-1, top + i * height, 2, height))
      end
    end,
  }

  -- A square block of units on each of some sides. They follow the shortest way to the other.
  local function doorway(wall, width, sides, rows, radius_of)
    local stage, fields = Stage.new(STRIDE), {}
    wall(stage, -40, -width / 2)
    wall(stage, width / 2, 40)
    block(rows, rows, 3.2, function(x, y)
      for _, side in ipairs(sides) do
        local radius = radius_of(#stage.units)
        local field = fields[side * radius]
          or stage.world:navmesh(geom2d.rect(-99, -39, 198, 78), radius, Stage.WALL):field(-90 * side, 0)
        local unit = stage:add(side * (6 + x), y, radius)
        fields[side * radius], unit.side = field, side
        function unit.wish()
          local bend_x, bend_y = field:next(unit.x, unit.y)
          local share = STRIDE / Stage.length(bend_x - unit.x, bend_y - unit.y)
          return (bend_x - unit.x) * share, (bend_y - unit.y) * share
        end
      end
    end)
    return stage
  end

  local function pass_within(frames, stage)
    for i, unit in ipairs(stage.units) do
      while unit.side * unit.x > -6 do
        check.that(stage.frames < frames, "after", frames, "frames, unit", i, "is still at", unit.x, unit.y)
        stage:frame()
      end
    end
  end

  local function same() return 1 end
  local function mixed(i) return 1 + i % 3 / 4 end

  for name, wall in pairs(WALLS) do
    it("of " .. name .. ", three of the largest wide, lets units through both ways", function()
      pass_within(400, doorway(wall, 9, { -1, 1 }, 4, mixed))
    end)
  end

  it("that is only two wide lets units through both ways", function()
    pass_within(1000, doorway(WALLS.rects, 4, { -1, 1 }, 5, same))
  end)

  it("that is little wider than one lets a crush through #WALL_SIDE_MASS #MAX_CUTS #PROJECTION_PASSES", function()
    pass_within(1400, doorway(WALLS.rects, 3, { -1 }, 10, same))
  end)
end)

describe("a crowd that is pressed as tight as it may be", function()
  it("does not set solid #CUT_MARGIN", function()
    local stage = Stage.new(STRIDE)
    stage:wall(geom2d.polyline { -99, -9, 0, -9, 9, -3 })
    stage:wall(geom2d.polyline { -99, 9, 0, 9, 9, 3 })
    block(20, 8, 2.1, function(x, y) stage:add(-x, y, 1).wish = function() return STRIDE, 0 end end)
    stage:run(400)
    local through = 0
    for _, unit in ipairs(stage.units) do
      through = through + (unit.x > 9 and 1 or 0)
    end
    check.that(through > 110, "only", through, "of 160 are through the funnel")
  end)
end)

describe("units that keep wishing for one point", function()
  for _, count in ipairs { 1, 2, 3, 7 } do
    it(("come to rest round it, if they are %d"):format(count * count + 1), function()
      local stage = Stage.new(STRIDE)
      stage:add(-9, 1, 1, { 0, 0 }).insists = true
      block(count, count, 3, function(x, y) stage:add(5 + x, y, 1, { 0, 0 }).insists = true end)
      stage:run(420)
      at_most(0.05, stage:unrest(30), "unrest")
    end)
  end
end)

describe("a heap", function()
  local function heap(stage)
    for _ = 1, 40 do
      stage:add(0, 0, 1)
    end
    return stage
  end

  it("spreads out, and then is still", function()
    local stage = heap(Stage.new(STRIDE))
    stage:run(35)
    at_most(0.1, stage:deepest_overlap(), "overlap")
    stage:run(30)
    at_most(0.001, stage:unrest(10), "unrest")
  end)

  it("spreads out of a corner #MAX_HALF_PLANES", function()
    local stage = heap(Stage.new(STRIDE))
    stage:room(-1, -1, 60, 60)
    stage:run(90)
    at_most(0.1, stage:deepest_overlap(), "overlap")
  end)
end)

describe("among walls", function()
  it("a file slides along tiles as along one slab", function()
    local ends = {}
    for pass, tiles in ipairs { 1, 200 } do
      local stage = Stage.new(STRIDE)
      for i = 0, tiles - 1 do
        stage:wall(geom2d.rect(-10 + i * (70 / tiles), 1, 70 / tiles, 1))
      end
      for i = 1, 4 do
        stage:add(2.5 * i, 0, 1).wish = function() return 0.25, 0.125 end
      end
      stage:run(100)
      ends[pass] = { stage.units[1].x, stage.units[1].y, stage.units[4].x }
    end
    check.that(ends[1][1] > 20, ends[1])
    check.near(ends[1], ends[2][1], ends[2][2], ends[2][3])
  end)

  it("units that a wall is built on come out, and shove those in their way", function()
    for _, wall in ipairs { geom2d.rect(3, -4, 8, 8), geom2d.circle(7, 0, 5), geom2d.tiles({ 1, 1, 1, 0 }, 2, 4, 4) } do
      local stage = Stage.new(STRIDE)
      block(7, 7, 2.2, function(x, y) stage:add(x, y, 1) end)
      stage:wall(wall)
      stage:run(120)
      for _, unit in ipairs(stage.units) do
        at_most(1e-9, 1 - wall:distance(geom2d.point(unit.x, unit.y)), "the depth in the wall")
      end
    end
  end)

  it("units that stand well apart come out of a wall too", function()
    local stage, wall = Stage.new(STRIDE), geom2d.rect(-4, -50, 8, 100)
    for i = 1, 4 do
      stage:add(1, 5 * i, 1)
    end
    stage:wall(wall)
    stage:run(60)
    for _, unit in ipairs(stage.units) do
      at_most(1e-9, 5 - unit.x, "the depth in the wall")
    end
  end)

  it("units that march together from rest go straight #DISCORD_GAIN", function()
    local stage = Stage.new(STRIDE)
    block(4, 4, 2.5, function(x, y)
      local unit = stage:add(x, y, 1)
      unit.line, unit.wish = y, function() return STRIDE, (0.5 - y / 100) * 1e-3 * STRIDE end
    end)
    stage:run(100)
    for _, unit in ipairs(stage.units) do
      at_most(0.1, math.abs(unit.y - unit.line), "the way off its line")
    end
  end)

  it("a one-way gate lets a crowd in, and not out", function()
    local stage = Stage.new(STRIDE)
    stage.world:one_way(stage:wall(geom2d.segment(0, -99, 0, 99)), 1, 0)
    block(3, 3, 2.2, function(x, y)
      stage:add(x - 8, y, 1).wish = function() return stage.frames < 50 and STRIDE or -STRIDE, 0 end
    end)
    stage:run(120)
    for _, unit in ipairs(stage.units) do
      check.that(unit.x >= 1 - 1e-9 and unit.x < 7, unit.x)
    end
  end)
end)
