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
  config.window.title = "geom2d defence"
  config.window.width, config.window.height = 1024, 640
  config.window.msaa = 4
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end
