-- Laws that hold in every frame of play, in any level, with any `up` and any responses.
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local playground = require "spec.support.playground"
local seeds = require "spec.support.scenes_seeds"

local SLACK = 1e-7

local function all_block() return true end
local RESPONSES = { "slide", "slide", "stop", "bounce", "cross", false }
local function mixed(item) return RESPONSES[item % 6 + 1] end

local function blocking(parts, filter)
  local kept = {}
  for item, part in ipairs(parts) do
    kept[#kept + 1] = filter(item) and filter(item) ~= "cross" and part or nil
  end
  return kept
end

-- Checks a law on each frame in some rooms. `prepare(level, world, random)` returns the check.
local function law(name, verbs, filters, prepare)
  it(name, function()
    seeds(16, function(random)
      local level = playground.room(random)
      local world, filter = level:world(), random:pick(filters) or nil
      level:play(random, world, random:pick(verbs), filter, prepare(level, world, random, filter or all_block))
    end)
  end)
end

local BOTH, WALK, PLAIN, ANY = { "move", "walk" }, { "walk" }, { false, all_block }, { false, mixed, mixed }

describe("a player", function()
  law("ends clear of all that blocks it", BOTH, ANY, function(level, _, _, filter)
    local walls = blocking(level.parts, filter)
    return function(frame) check.that(plane.clearance(frame.part, walls) > -SLACK, frame.story) end
  end)

  law("goes the same way however the level is cut up or united", BOTH, PLAIN, function(level, _, random)
    local others = { level:world(playground.cut_up(random, level.parts)), playground.united(level.parts) }
    return function(frame)
      for i, other in ipairs(others) do
        local x, y = frame.again(other)
        check.that(plane.length(x - frame.x, y - frame.y) < 1e-4, frame.story, "differs in world", i)
      end
    end
  end)

  law("is not moved a bit by what it crosses or ignores", BOTH, { mixed }, function(level)
    local bare = level:world()
    for item in ipairs(level.parts) do
      if mixed(item) == "cross" or not mixed(item) then
        bare:remove(item)
      end
    end
    return function(frame)
      local x, y = frame.again(bare)
      check.lists({ x, y }, { frame.x, frame.y }, frame.story)
    end
  end)

  law("meets things in order of time, where it touches them", BOTH, ANY, function(level, world)
    return function(frame)
      local time = 0
      for _, hit in ipairs(frame.hits) do
        local x, y = world:position("hero")
        local gap = plane.gap(plane.placed(frame.part, 0, hit.px - x, hit.py - y), level.parts[hit.item])
        check.that(hit.t >= time and hit.t <= 1, frame.story, "goes from the time", time, "to", hit.t)
        check.that(gap < SLACK and (gap > -SLACK or hit.depth > 0), frame.story, "is", gap, "from", hit.item)
        time = hit.t
      end
    end
  end)

  law("stays where it has ground", WALK, PLAIN, function(level, world)
    return function(frame)
      if frame.ground and frame.dy >= 0 then
        local x, y, ground = world:walk("hero", { level:turned(0, 0.25) }, frame.options)
        check.that(ground and plane.length(x - frame.x, y - frame.y) < SLACK, frame.story)
      end
    end
  end)

  law("falls where it has no ground and there is room", WALK, PLAIN, function(level)
    return function(frame)
      if not (frame.had_ground or frame.ground) and frame.dy > 0 and plane.length(frame.across, frame.down) < SLACK then
        local lower = plane.placed(frame.part, 0, level:turned(0, 0.01))
        check.that(plane.clearance(lower, level.parts) < -1e-9, frame.story)
      end
    end
  end)

  law("gains no speed from steps, and no more than its value from a nudge", WALK, ANY, function()
    return function(frame)
      local most = plane.length(frame.dx, frame.dy) + (frame.dy < 0 and frame.options.nudge or frame.dy)
      check.that(math.abs(frame.across) <= most + SLACK, frame.story, "goes across by", frame.across)
    end
  end)

  it("is held by each one-way ledge that it is over, and has no ground on one as it rises", function()
    seeds(16, function(random)
      local ledges = {}
      for i = 1, 9 do
        local x, y = random:int(0, 6) * 16, random:int(4, 11) * 8
        local width, depth = random:int(2, 4) * 16, random:int(1, 4) * 4
        ledges[i] = { x, y, x + width, y, x + width, y + depth, x, y + depth }
      end
      local level = playground.room(random, ledges)
      local world = level:world()
      for item = 1, 9 do
        world:one_way(item, level.up)
      end
      level:play(random, world, "walk", nil, function(frame)
        local part = plane.part(frame.before)
        local x, y = level:upright(part[1] - level.x, part[2] - level.y)
        x, y = x - level.body[1], y - level.body[2]
        for item = 1, 9 do
          local left, top, right = ledges[item][1], ledges[item][2], ledges[item][3]
          local is_over = y < top + 1e-12 and math.min(x - left, right - x) > math.abs(frame.dx) + 9
          check.that(not is_over or y + frame.down < top + SLACK, frame.story, "falls through", item)
        end
        check.that(not (frame.dy < 0 and frame.ground and frame.ground <= 9), frame.story, "has ground")
      end)
    end)
  end)
end)

describe("a walker on hills", function()
  -- Where a body's way bends as it passes the joint at the origin between two slopes: under a vertex of its own, or
  -- where its round foot leaves one slope, meets the other, or is wedged between them.
  local function bends(body, before, after)
    local a, b, r = math.atan(before), math.atan(after), body.r or 0
    local list = { r * math.sin(a), r * math.sin(b), r * math.sin((a + b) / 2) / math.cos((a - b) / 2) }
    for i = 1, body.r and 0 or #body, 2 do
      list[(i + 1) / 2] = -body[i]
    end
    return list
  end

  it("keeps its speed and its ground at any distance from a joint, after a long fall too", function()
    seeds(24, function(random)
      local slopes = { 0, 1, -1, 0.5, -0.25, random:float(-1.15, 1.15) }
      local before, after, reach = random:pick(slopes), random:pick(slopes), random:pick { 40, 900 }
      local left, right = { -reach, -reach * before, 0, 0 }, { 0, 0, 40, 40 * after }
      if random:float() < 0.5 then
        left, right = { -reach, left[2], 0, 0, 0, 2000, -reach, 2000 }, { 0, 0, 40, right[4], 40, 99, 0, 99 }
      end
      local level = playground.level(random, { left, right })
      local world, options = level:world(), { up = level.up, step = random:pick { 0, 4 } }
      for item = 1, random:pick { 0, 2 } do
        world:one_way(item, level.up)
      end
      world:add("hero", level:player(0, 0))
      local bend, scale = random:pick(bends(level.body, before, after)), random:float(1, 2)
      for case = 4 * 18, 4 * 46 do
        local dx = (case % 4 < 2 and 1 or -1) * random:float(0.1, 2)
        local offset = (case % 2 * 2 - 1) * scale * 2 ^ -math.floor(case / 4)
        world:update("hero", level:player(bend + offset - random:int(0, 1) * dx, -random:pick { 30, 900 }))
        for _, by in ipairs { { 0, 2000 }, { dx, 0.05 }, { dx, 0.05 } } do
          local shape, x, y = world:shape("hero"), world:position("hero")
          local new_x, new_y, ground = world:walk("hero", { level:turned(by[1], by[2]) }, options)
          local gap = plane.clearance(plane.part(world:shape("hero")), level.parts)
          local keeps = ground and math.abs(level:upright(new_x - x, new_y - y) - by[1]) + math.abs(gap) < SLACK
          check.that(keeps, shape, { level:turned(by[1], by[2]) }, level.up, options.step, levels.solids(level.parts))
        end
      end
    end)
  end)
end)
