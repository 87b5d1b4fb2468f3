-- Scenes in which the item "machine" is pushed or turned among walls and movers. Each keeps its own record of where the
-- machine is, as parts for spec.support.world_plane to judge.
local geom2d = require "geom2d"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"

local machines = { WALL = 1, BODY = 2 }
local Scene = {}
Scene.__index = Scene

local function box(left, top, right, bottom) return { left, top, right, top, right, bottom, left, bottom } end

-- Each is about the origin and within 64 of it. One that is not convex has an `outline`.
machines.convex = {
  { box(-60, -3, 60, 3) },
  { { 0, 0, 60, 0 } },
  { { -20, 0, 55, 0, r = 4 } },
  { { 0, -6, 60, -1, 60, 1, 0, 6 } },
  { { 0, 0, r = 30 } },
  { { 12, 5, r = 20 } },
  { { -40, -20, 45, -5, 0, 30 } },
}
machines.concave = {
  { box(-50, -3, 50, 3), box(-3, -50, 3, 50),
    outline = { -50, -3, -3, -3, -3, -50, 3, -50, 3, -3, 50, -3, 50, 3, 3, 3, 3, 50, -3, 50, -3, 3, -50, 3 } },
  { box(-40, 20, 40, 25), box(-40, -30, -35, 25), box(35, -30, 40, 25),
    outline = { -40, -30, -35, -30, -35, 20, 35, 20, 35, -30, 40, -30, 40, 25, -40, 25 } },
  { { -45, -30, 0, 20 }, { 0, 20, 30, -40 }, outline = { -45, -30, 0, 20, 30, -40 }, is_open = true },
}

function machines.any(random) return random:pick(random:int(1, 3) > 1 and machines.convex or machines.concave) end

--- A scene about a random place, with a random `up`, and a machine at a random angle.
function machines.scene(random, machine)
  local x, y, angle, tilt = random:float(-500, 500), random:float(-500, 500), random:float(0, 7), random:float(0, 7)
  local scene = { world = geom2d.world(), random = random, x = x, y = y, machine = {}, walls = {}, movers = {} }
  scene.up = random:pick { { 0, -1 }, { math.sin(tilt), -math.cos(tilt) } }
  angle = random:pick { 0, angle }
  for i, part in ipairs(machine) do
    scene.machine[i] = plane.placed(part, angle, x, y)
  end
  local outline = machine.outline and plane.placed(machine.outline, angle, x, y)
  local make = machine.is_open and geom2d.polyline or geom2d.polygon
  scene.world:add("machine", outline and make(outline) or levels.solid(scene.machine[1]), machines.WALL)
  return setmetatable(scene, Scene)
end

function Scene:add_wall(part)
  table.insert(self.walls, part)
  self.world:add("wall " .. #self.walls, levels.solid(part), machines.WALL)
end

--- A shape of any kind, somewhere within `spread` of the scene's middle.
function Scene:any_shape(spread, least, most)
  local random = self.random
  local x, y = self.x + random:float(-spread, spread), self.y + random:float(-spread, spread)
  return levels.mover(random, random:pick(levels.mover_kinds), x, y, random:float(least, most))
end

function Scene:scatter_walls(count)
  for _ = 1, count do
    self:add_wall(plane.part(self:any_shape(110, 5, 30)))
  end
end

function Scene:part(mover) return plane.part(self.world:shape(mover)) end

function Scene:mover_parts(except)
  local parts = {}
  for _, mover in ipairs(self.movers) do
    parts[#parts + 1] = mover ~= except and self:part(mover) or nil
  end
  return parts
end

--- Adds movers where they are clear, and lets each fall a little.
function Scene:scatter_movers(count)
  while #self.movers < count do
    local shape = self:any_shape(70, 4, 12)
    local part, name = plane.part(shape), "mover " .. #self.movers + 1
    if plane.clearance(part, self.walls) > 0 and plane.clearance(part, self.machine) > 0
      and plane.clearance(part, self:mover_parts()) > 0 then
      table.insert(self.movers, name)
      self.world:add(name, shape, machines.BODY)
      self:fall(name, 40)
    end
  end
end

function Scene:fall(mover, distance)
  return self.world:walk(mover, -distance * self.up[1], -distance * self.up[2], { up = self.up })
end

--- A stroke for "push" or "turn", at any speed: the method's name and its arguments. No point of the machine goes
--- further than its `length`.
function Scene:any_stroke(verb)
  local random = self.random
  if verb == "push" then
    local dx, dy = levels.push(random, -0.5, 1.8)
    return { verb, dx, dy, length = plane.length(dx, dy) }
  end
  local angle = random:pick { -1, 1 } * 10 ^ random:float(-2, 0.3)
  return { verb, angle, self.x, self.y, length = 64 * math.abs(angle) }
end

--- The machine's parts after some share of a stroke.
function Scene:machine_after(stroke, share)
  local parts = {}
  for i, part in ipairs(self.machine) do
    parts[i] = stroke[1] == "push" and plane.placed(part, 0, share * stroke[2], share * stroke[3])
      or plane.placed(plane.placed(part, 0, -stroke[3], -stroke[4]), share * stroke[2], stroke[3], stroke[4])
  end
  return parts
end

--- The least gap between a part and the machine during a stroke. It may be too large by `error`.
function Scene:least_gap(stroke, part, error)
  local least, share = math.huge, 0
  repeat
    local gap = plane.clearance(part, self:machine_after(stroke, math.min(share, 1)))
    local was_last = share >= 1
    least, share = math.min(least, gap), share + (math.max(0, gap - math.min(least, 1)) + error) / stroke.length
  until was_last
  return least
end

--- Makes a stroke in a world, which is by default the scene's. Returns, by mover, whether each that was touched was
--- crushed, and how many were.
function Scene:run(stroke, options, world)
  local hits, crushed = {}, {}
  local count
  world = world or self.world
  if stroke[1] == "push" then
    count = select(2, world:push("machine", stroke[2], stroke[3], machines.BODY, options, hits))
  else
    count = select(2, world:turn("machine", stroke[2], stroke[3], stroke[4], machines.BODY, options, hits))
  end
  for _, hit in ipairs(hits) do
    crushed[hit.item] = hit.crushed
  end
  if world == self.world then
    self.machine = self:machine_after(stroke, 1)
  end
  return crushed, count
end

return machines
