-- Jobs that more than one benchmark times. Each gives a function that does the job and returns what it
-- counted, and how many units of work that is. The timers in bench/native have the same constants.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local scenes = require "bench.support.scenes"

local WIDTH, HEIGHT, FRAMES, FRAMES_EACH_WAY = 20, 28, 50, 40

local jobs = { WALKER_WIDTH = WIDTH, WALKER_HEIGHT = HEIGHT, WALK_FRAMES = FRAMES }

--- A rect makes each walk, and counts the moves that meet a wall.
---@param walls number[][]
---@param walks number[][]
---@return fun(): integer job
---@return integer moves
function jobs.walks(walls, walks)
  local world, body = scenes.world(walls), geom2d.rect(0, 0, WIDTH, HEIGHT)
  world:add("walker", body)
  return function()
    local blocked = 0
    for i = 1, #walks do
      local x, y, dx, dy = lists.unpack(walks[i])
      world:update("walker", body:set(x, y, WIDTH, HEIGHT))
      for _ = 1, FRAMES do
        local _, _, contacts = world:move("walker", dx, dy)
        if contacts > 0 then blocked = blocked + 1 end
      end
    end
    return blocked
  end, #walks * FRAMES
end

--- A crowd walks out and back, and counts the pairs that touch in each frame.
---@param crowd number[][]
---@return fun(): integer job
---@return integer steps
function jobs.crowd(crowd)
  local count, world, found = #crowd, geom2d.world(), {}
  local ways = { { {}, {} }, { {}, {} } }
  for i, circle in ipairs(crowd) do
    world:add(i, geom2d.circle(circle[1], circle[2], circle[3]))
    ways[1][1][i], ways[1][2][i], ways[2][1][i], ways[2][2][i] = circle[4], circle[5], -circle[4], -circle[5]
  end
  return function()
    local total = 0
    for way = 1, 2 do
      local dx, dy = ways[way][1], ways[way][2]
      for _ = 1, FRAMES_EACH_WAY do
        for i = 1, count do world:translate(i, dx[i], dy[i]) end
        local _, touching = world:pairs(nil, nil, found)
        total = total + touching
      end
    end
    return total
  end, 2 * FRAMES_EACH_WAY * count
end

return jobs
