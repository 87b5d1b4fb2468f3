-- A part of spec.hosts.fingerprint: circles of many sizes that jostle among walls.
local geom2d = require "geom2d"

return function(transcript, inputs)
  for _ = 1, 3 do
    local world, items, wishes, steps = geom2d.world(), {}, {}, {}
    for item = 1, 3 do
      world:add(-item, inputs:shape(inputs.MOVERS), 1)
    end
    world:one_way(-1, 1, -2)
    for item = 1, 30 do
      local x, y = inputs:xy()
      local dx, dy = inputs:vector()
      local circle = geom2d.circle(x, y, inputs:size() / 8)
      if circle.r > 0 and math.max(math.abs(x), math.abs(y), circle.r, math.abs(dx), math.abs(dy)) < 1e300 then
        world:add(item, circle, 2)
        items[#items + 1] = item
        wishes[2 * #items - 1], wishes[2 * #items] = dx / 32, dy / 32
      end
    end
    for _ = 1, 6 do
      -- Far from the origin a step has few bits. It may then tie at 17 digits, which LuaJIT rounds another way than C.
      local digits = {}
      for i, number in ipairs(world:crowd(items, wishes, steps, { filter = 1 })) do
        digits[i] = ("%.99g"):format(number)
      end
      transcript.note("crowd", digits)
    end
  end
end
