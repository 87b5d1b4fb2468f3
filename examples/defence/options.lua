-- The command line.
--
--   --record FILE       saves the orders that are given, on quitting
--   --replay FILE       plays them again at once, and fails unless they hold the keep
--   --screenshot FILE   saves the last frame of a replay; --frames N ends it sooner

---@class defence.Options
---@field record? string
---@field replay? string
---@field screenshot? string
---@field frames? string
local options = {}

for i, word in ipairs(arg) do
  local name = word:match "^%-%-(%a+)$"
  if name then
    options[name] = arg[i + 1]
  end
end

return options
