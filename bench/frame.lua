-- A whole frame of a top-down shooter: enemies that chase a player and push each other apart,
-- bullets, and lights. It makes only calls that every release has, so LUA_CPATH can name any.
local geom2d = require "geom2d"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"

local ENEMIES, BULLETS, LIGHTS = 300, 2000, 4
local TILE, TILES, RADIUS, SPEED, BULLET_SPEED, LIGHT_RANGE = 32, 48, 10, 1.5, 12, 300
local WALL, ENEMY = 1, 2
local WARM_UP, FRAMES, ROUNDS = 200, 60, 7

local world = geom2d.world()
local enemies, bullets, lights, free_tiles = {}, {}, {}, {}

-- A walled yard in which one tile in ten is a pillar.
for row = 0, TILES - 1 do
  for column = 0, TILES - 1 do
    local x, y = column * TILE, row * TILE
    if row % (TILES - 1) == 0 or column % (TILES - 1) == 0 or random.between(0, 1) < 0.1 then
      world:add({ wall = true }, geom2d.rect(x, y, TILE, TILE), WALL)
    else
      free_tiles[#free_tiles + 1] = { x = x + TILE / 2, y = y + TILE / 2 }
    end
  end
end

---@return { x: number, y: number }
local function free_place()
  return table.remove(free_tiles, random.whole(1, #free_tiles))
end

for i = 1, ENEMIES do
  local at = free_place()
  enemies[i] = { body = geom2d.circle(at.x, at.y, RADIUS), push_x = 0, push_y = 0, wounds = 0 }
  world:add(enemies[i], enemies[i].body, ENEMY)
end
for i = 1, LIGHTS do
  local at = free_place()
  local view = geom2d.rect(at.x - LIGHT_RANGE, at.y - LIGHT_RANGE, 2 * LIGHT_RANGE, 2 * LIGHT_RANGE)
  lights[i] = { x = at.x, y = at.y, view = view, lit = {} }
end
for i = 1, BULLETS do
  local gun, angle = free_tiles[random.whole(1, #free_tiles)], random.between(0, 2 * math.pi)
  bullets[i] = { gun = gun, x = gun.x, y = gun.y, dx = BULLET_SPEED * math.cos(angle) }
  bullets[i].dy = BULLET_SPEED * math.sin(angle)
end

local touching, time = {}, 0

local function separate()
  local _, count = world:pairs(ENEMY, ENEMY, touching)
  for i = 1, count do
    local a, b = touching[2 * i - 1], touching[2 * i]
    local depth, nx, ny = a.body:penetration(b.body)
    if depth then
      a.push_x, a.push_y = a.push_x + nx * depth / 2, a.push_y + ny * depth / 2
      b.push_x, b.push_y = b.push_x - nx * depth / 2, b.push_y - ny * depth / 2
    end
  end
end

local function chase()
  time = time + 1
  local middle = TILE * TILES / 2
  local player_x, player_y = middle + 200 * math.cos(time / 200), middle + 200 * math.sin(time / 200)
  for i = 1, #enemies do
    local enemy = enemies[i]
    local body = enemy.body
    local dx, dy = player_x - body.x, player_y - body.y
    local pace = SPEED / (1 + math.sqrt(dx * dx + dy * dy))
    local x, y = world:move(enemy, pace * dx + enemy.push_x, pace * dy + enemy.push_y, WALL)
    body:set(x, y, RADIUS)
    enemy.push_x, enemy.push_y = 0, 0
  end
end

local function shoot()
  for i = 1, #bullets do
    local bullet = bullets[i]
    local x, y = bullet.x + bullet.dx, bullet.y + bullet.dy
    local target = world:raycast(bullet.x, bullet.y, x, y, WALL + ENEMY)
    if target then
      target.wounds = (target.wounds or 0) + 1
      x, y = bullet.gun.x, bullet.gun.y
    end
    bullet.x, bullet.y = x, y
  end
end

local function shine()
  for i = 1, #lights do
    local light = lights[i]
    world:visibility(light.x, light.y, light.view, WALL, light.lit)
  end
end

local PARTS = {
  { "pairs and penetration", separate },
  { ENEMIES .. " enemies move", chase },
  { BULLETS .. " bullets", shoot },
  { LIGHTS .. " lights", shine },
}

---@param frames integer
---@return number[] nanoseconds for each part of a frame
local function play(frames)
  local spent = {}
  for _ = 1, frames do
    for i, part in ipairs(PARTS) do
      local start = os.clock()
      part[2]()
      spent[i] = (spent[i] or 0) + (os.clock() - start) * 1e9 / frames
    end
  end
  return spent
end

play(WARM_UP) -- until the enemies have crowded together
local rounds = {}
for i = 1, ROUNDS do rounds[i] = play(FRAMES) end

report.begin()
report.heading(("A frame among %d walls, the median of %d rounds"):format(#world - ENEMIES, ROUNDS))
local total = 0
for i, part in ipairs(PARTS) do
  table.sort(rounds, function(a, b) return a[i] < b[i] end)
  local median = rounds[(ROUNDS + 1) / 2][i]
  total = total + median
  report.amount(part[1], median / 1e3, "us")
end
report.amount("the whole frame", total / 1e3, "us")

local least = math.huge
for _ = 1, ROUNDS do -- LuaJIT counts its traces as memory
  least = math.min(least, measure.allocated(function()
    for _, part in ipairs(PARTS) do part[2]() end
  end))
end
report.amount("garbage", least, "bytes", 0)
