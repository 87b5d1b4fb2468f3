-- Recorded orders, as text. Each is a frame, a tool, and the column and row of a tile, as in `90 wall 24,7`.
local replay = {}

---@param text string
---@return table<integer, defence.Order> orders By frame.
function replay.read(text)
  local orders = {}
  for frame, tool, column, row in text:gmatch "(%d+) (%a+) (%-?%d+),(%-?%d+)" do
    orders[tonumber(frame)] = { tool = tool, column = tonumber(column), row = tonumber(row) }
  end
  return orders
end

---@param orders table<integer, defence.Order>
---@param frames integer
---@return string
function replay.write(orders, frames)
  local lines = {}
  for frame = 1, frames do
    local order = orders[frame]
    if order then
      table.insert(lines, ("%d %s %d,%d\n"):format(frame, order.tool, order.column, order.row))
    end
  end
  return table.concat(lines)
end

return replay
