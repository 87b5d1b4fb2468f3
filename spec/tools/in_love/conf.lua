-- LÖVE's own handlers wait for a key.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

function love.conf(config)
  config.modules.audio, config.modules.sound = false, false
end
