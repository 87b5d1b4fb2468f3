local screenshot = require "screenshot"

-- LÖVE reads this file first, so even an error in loading the game ends a screenshot run.
screenshot.read_arguments(arg)

---@param config table
function love.conf(config)
  config.window.title = "geom2d"
  config.window.width, config.window.height = 720, 400
  config.window.vsync = screenshot.path and 0 or 1
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end
