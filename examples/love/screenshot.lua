-- Runs without a player: `--screenshot FILE` saves a PNG and quits, and any error fails the run.

---@class example.Screenshot
---@field path? string
local screenshot = {}

---@param message any
local function fail(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

---@param args string[]
function screenshot.read_arguments(args)
  for i, word in ipairs(args) do
    if word == "--screenshot" then
      screenshot.path = args[i + 1] or fail("--screenshot takes a file name")
      love.errorhandler = fail -- LÖVE's own waits for a key
    end
  end
end

---Saves the frame that is being drawn, and quits.
function screenshot.save()
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(screenshot.path, "wb"))
    assert(file:write(image:encode("png"):getString()))
    assert(file:close())
    love.event.quit()
  end)
end

return screenshot
