-- The main.lua of a LÖVE game whose threads all require geom2d at the same moment.
local THREADS = 6

local WORKER = [[
  love.thread.getChannel("ready"):push(true)
  love.thread.getChannel("start"):demand()
  local geom2d = require "lib.geom2d"
  assert(geom2d.circle(0, 0, 2):intersects(geom2d.point(1, 1)))
]]

local threads = {}
for i = 1, THREADS do
  threads[i] = love.thread.newThread(WORKER)
  threads[i]:start()
  love.thread.getChannel("ready"):demand()
end
for _ = 1, THREADS do
  love.thread.getChannel("start"):push(true)
end

local status = 0
for _, thread in ipairs(threads) do
  thread:wait()
  if thread:getError() then
    print(thread:getError())
    status = 1
  end
end
os.exit(status)
