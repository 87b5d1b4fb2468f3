-- A crowd that is played frame by frame, and judged in each by the promises of docs/crowds.md.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

local Stage = { WALL = 1, UNIT = 2 }
Stage.__index = Stage

-- Its squares neither overflow nor underflow.
local function length(x, y)
  local larger = max(abs(x), abs(y))
  return larger == 0 and 0 or larger * sqrt((x / larger) ^ 2 + (y / larger) ^ 2)
end
Stage.length = length

--- Units go `stride` in a frame, unless they are given a stride of their own.
function Stage.new(stride)
  return setmetatable({
    world = geom2d.world(), stride = stride, options = { filter = Stage.WALL },
    units = {}, items = {}, wishes = {}, steps = {}, frames = 0, zigzags = 0,
  }, Stage)
end

function Stage:wall(shape)
  local item = {}
  self.world:add(item, shape, Stage.WALL)
  return item
end

function Stage:room(x, y, w, h)
  self:wall(geom2d.polyline { x, y, x + w, y, x + w, y + h, x, y + h, x, y })
end

--- `route` is a flat list of points to pass within a diameter of. At the last the unit stands, unless it `insists`.
function Stage:add(x, y, radius, route)
  local item = #self.units + 1
  local unit = { x = x, y = y, radius = radius, route = route or {}, next = 1, dx = 0, dy = 0, ax = 0, ay = 0 }
  self.units[item], self.items[item] = unit, item
  self.world:add(item, geom2d.circle(x, y, radius), Stage.UNIT)
  return unit
end

function Stage:wish(unit)
  local route, stride = unit.route, unit.stride or self.stride
  if unit.wish then
    return unit.wish(unit)
  end
  while route[unit.next] do
    local dx, dy = route[unit.next] - unit.x, route[unit.next + 1] - unit.y
    local distance = length(dx, dy)
    if distance > 2 * unit.radius or unit.insists then
      local share = min(1, stride / distance)
      return dx * share, dy * share
    end
    unit.next = unit.next + 2
  end
  return 0, 0
end

local function gap(a, b)
  return length(a.x - b.x, a.y - b.y) - a.radius - b.radius
end

local function rounding(unit, reach)
  return 2 ^ -40 * (abs(unit.x) + abs(unit.y) + unit.radius + reach) + 2 ^ -1068
end

-- A filter for the walls that are solid from every side.
function Stage:solid_walls()
  return { mask = Stage.WALL, test = function(item) return not self.world:side(item) end }
end

local function is_clear(stage, unit, slack)
  local item, distance = stage.world:nearest(unit.x, unit.y, stage:solid_walls())
  return not item or distance >= unit.radius - slack
end

local function judge_step(stage, i, before, longest)
  local unit, was = stage.units[i], before[i]
  local wish_x, wish_y = stage.wishes[2 * i - 1], stage.wishes[2 * i]
  local wish, step = length(wish_x, wish_y), length(unit.dx, unit.dy)
  check.lists({ unit.dx + 0, unit.dy + 0 }, { stage.steps[2 * i - 1], stage.steps[2 * i] }, "the step of", i)
  local has_company, is_alone = false, true
  for j, other in ipairs(before) do
    if j ~= i then
      local apart, slack = gap(was, other), rounding(was, longest) + rounding(other, longest)
      has_company = has_company or apart < 2 * was.radius + slack
      is_alone = is_alone and apart > 3 * (was.radius + other.radius + was.wish + other.wish) + slack
      local allowed = min(apart, -min(unit.radius, other.radius) / 5)
      check.that(gap(unit, stage.units[j]) >= allowed - slack / 64, "units", i, j, "overlap in frame", stage.frames)
    end
  end
  local is_as_move = unit.x == was.moved_x and unit.y == was.moved_y
  check.that(is_as_move or not is_alone, "unit", i, "is alone, but does not go as move would")
  local limit = (has_company or not was.is_clear) and max(longest, unit.radius / 4) or wish
  check.that(step <= limit + rounding(was, wish) or is_as_move and not has_company, "unit", i, "goes too far")
  check.that(not was.is_clear or is_clear(stage, unit, rounding(unit, wish) * 8), "unit", i, "enters a wall")
end

-- What the promises go by, before a frame.
local function snapshot(stage)
  local before, longest = {}, 0
  for i, unit in ipairs(stage.units) do
    local dx, dy = stage.wishes[2 * i - 1], stage.wishes[2 * i]
    local x, y = stage.world:check(i, dx, dy, stage.options.filter)
    before[i] = { x = unit.x, y = unit.y, radius = unit.radius, wish = length(dx, dy), moved_x = x, moved_y = y }
    before[i].is_clear = is_clear(stage, unit, rounding(unit, 0) / 256)
    longest = max(longest, before[i].wish)
  end
  return before, longest
end

--- Plays one frame. To judge it takes time for each pair of units, so that is done only if the stage `is_judged`.
function Stage:frame()
  for i, unit in ipairs(self.units) do
    self.wishes[2 * i - 1], self.wishes[2 * i] = self:wish(unit)
  end
  local before, longest
  if self.is_judged then
    before, longest = snapshot(self)
  end
  self.world:crowd(self.items, self.wishes, self.steps, self.options)
  self.frames = self.frames + 1
  for i, unit in ipairs(self.units) do
    local x, y = self.world:position(i)
    local ax, ay = x - unit.x - unit.dx, y - unit.y - unit.dy
    self.zigzags = self.zigzags + (ax * unit.ax + ay * unit.ay < -self.stride ^ 2 / 16 and 1 or 0)
    unit.x, unit.y, unit.dx, unit.dy, unit.ax, unit.ay = x, y, x - unit.x, y - unit.y, ax, ay
  end
  for i = 1, before and #before or 0 do
    judge_step(self, i, before, longest)
  end
end

function Stage:run(frames)
  for _ = 1, frames do
    self:frame()
  end
end

--- Plays until all have come to the ends of their routes, and fails if that takes more than some frames.
function Stage:arrive_within(frames)
  for i, unit in ipairs(self.units) do
    while unit.route[unit.next] do
      check.that(self.frames < frames, "after", frames, "frames, unit", i, "is still at", unit.x, unit.y)
      self:frame()
    end
  end
end

--- The mean step over some more frames, in strides.
function Stage:unrest(frames)
  local way = 0
  for _ = 1, frames do
    self:frame()
    for _, unit in ipairs(self.units) do
      way = way + length(unit.dx, unit.dy)
    end
  end
  return way / (frames * #self.units * self.stride)
end

--- As a share of the smaller diameter.
function Stage:deepest_overlap()
  local deepest = 0
  for i, a in ipairs(self.units) do
    for j = 1, i - 1 do
      local b = self.units[j]
      deepest = max(deepest, -gap(a, b) / (2 * min(a.radius, b.radius)))
    end
  end
  return deepest
end

return Stage
