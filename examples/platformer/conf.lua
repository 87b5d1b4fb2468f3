local options = require "options"

if options.replay then
  ---LÖVE's own handler waits for a key.
  ---@param message any
  function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message), 2), "\n")
    os.exit(1)
  end
end

---@param config table
function love.conf(config)
  config.window.title = "geom2d platformer"
  config.window.width, config.window.height = 960, 576
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end
