-- Runs the examples of the docs that need LÖVE, and tries what they define. From the project's root:
-- `love spec/tools/in_love [FILE]`. FILE gets the guide's picture, docs/figures/first_game.png.
local docs = require "spec.tools.docs"
local geom2d = require "geom2d"
local system = require "spec.tools.system"

local function expect(expected, actual, what)
  assert(expected == actual, ("%s: expected %s, got %s"):format(what, tostring(expected), tostring(actual)))
end

-- The pixels that a function draws on a black screen.
local function picture_of(draw, ...)
  local canvas = love.graphics.newCanvas()
  love.graphics.push("all")
  love.graphics.setCanvas(canvas)
  love.graphics.clear(0, 0, 0)
  draw(...)
  love.graphics.pop()
  return canvas:newImageData()
end

local function is_lit(picture, x, y)
  return picture:getPixel(x, y) > 0.1
end

-- By heading: the locals of the example that are wanted, and what to do with them.
local trials = {}

trials["A first game"] = { "world, function() return score end", function(world, score)
  -- luacheck: globals love (the trial stands in for the keyboard and the mouse)
  local function hold(key, frames)
    love.keyboard.isDown = function(asked) return asked == key end
    for _ = 1, frames do love.update(1 / 60) end
  end
  love.mouse.getPosition = function() return 250, 150 end

  hold(nil, 5)
  hold("right", 52)
  expect(3, score(), "coins")
  local picture = picture_of(love.draw)
  for _, item in ipairs { "player", "crate", "pillar", "rock", "coin 5" } do
    assert(is_lit(picture, world:shape(item):centroid()), item .. " is not drawn")
  end
  assert(not is_lit(picture, 180, 300), "a coin that was taken is drawn")
  if arg[2] then system.write(arg[2], picture:encode("png"):getString()) end

  hold("right", 600)
  local x, y = world:position("player")
  expect(764, x, "x at the fence")
  assert(y < 180, "the player did not slide over the rock")
  expect(5, score(), "coins")
end }

trials["Draw a world"] = { "draw_world", function(draw_world)
  local world = geom2d.world()
  for i, shape in ipairs {
    geom2d.point(50, 100),
    geom2d.segment(100, 100, 140, 100),
    geom2d.polyline { 200, 100, 240, 100, 240, 140 },
    geom2d.circle(310, 130, 30),
    geom2d.capsule(400, 120, 440, 120, 20),
    geom2d.rect(500, 100, 40, 40),
    geom2d.rect(580, 50, 80, 150):difference(geom2d.rect(600, 100, 40, 40)),
    geom2d.rect(700, 100, 40, 0),
    geom2d.circle(0, 0, 0),
  } do
    world:add(i, shape)
  end
  local picture = picture_of(draw_world, world)
  for _, x in ipairs { 50, 110, 210, 310, 410, 510, 610, 710 } do
    assert(is_lit(picture, x, 100) and not is_lit(picture, x, 120), "the outline at " .. x)
  end
end }

trials["Use a thread"] = { "worker, floor, questions, answers", function(worker, floor, questions, answers)
  expect(nil, worker:getError(), "the worker's error")
  worker:start(floor:rings(), questions, answers)
  questions:push { from = { 20, 20 }, to = { 180, 20 } }
  questions:push { from = { 20, 20 }, to = { 100, 20 } }
  questions:push("stop")
  worker:wait()
  local path = geom2d.navmesh(floor, 8):path(20, 20, 180, 20)
  expect(geom2d.polyline(path), geom2d.polyline(answers:pop().path), "the path round the wall")
  expect(nil, answers:pop().path, "the path into the wall")
end }

trials["Draw a polygon with holes"] = { "to_mesh, mesh", function(to_mesh, mesh)
  local picture = picture_of(love.graphics.draw, mesh)
  assert(is_lit(picture, 15, 45) and is_lit(picture, 75, 45) and not is_lit(picture, 45, 45), "the frame")
  expect(nil, to_mesh(geom2d.polygon { 0, 0, 1, 1, 2, 2 }), "a mesh with no area")
end }

-- Away from the outline, which `simplify` moves, a pixel must be in a fixture just if it is opaque.
local function try_sprite(add_fixtures, sprite)
  local width, height = sprite:getDimensions()
  local physics = love.physics.newWorld()
  local body = love.physics.newBody(physics, width / 2, height / 2, "dynamic")
  add_fixtures(body, sprite)
  local fixtures = body:getFixtures()
  for y = 1, height - 2 do
    for x = 1, width - 2 do
      local opaque, is_solid = 0, false
      for k = 0, 8 do
        opaque = opaque + (select(4, sprite:getPixel(x + k % 3 - 1, y + math.floor(k / 3) - 1)) > 0.5 and 1 or 0)
      end
      for _, fixture in ipairs(fixtures) do
        is_solid = is_solid or fixture:testPoint(x + 0.5137, y + 0.5291) -- off the edges that fixtures share
      end
      assert(opaque % 9 > 0 or is_solid == (opaque == 9), ("the pixel at %d, %d"):format(x, y))
    end
  end
  physics:destroy()
end

trials["Turn a sprite into physics fixtures"] = { "add_fixtures", function(add_fixtures)
  try_sprite(add_fixtures, love.image.newImageData(8, 8))
  local font = love.font.newRasterizer(64) -- LÖVE's own letters have holes, islands and soft edges
  for letter in ("@&%8Bgi#."):gmatch(".") do
    local glyph = font:getGlyphData(letter)
    local sprite, bytes = love.image.newImageData(glyph:getDimensions()), glyph:getString()
    sprite:mapPixel(function(x, y) return 1, 1, 1, bytes:byte(2 * (y * glyph:getWidth() + x) + 2) / 255 end)
    try_sprite(add_fixtures, sprite)
  end
end }

for page in pairs(docs.LOVE_PAGES) do
  for _, example in ipairs(docs.examples(page)) do
    if example.needs_love then
      local trial = assert(trials[example.heading], "no trial for " .. example.name)
      local results = { docs.run(example, trial[1]) }
      expect(table.concat(example.expected, "\n"), table.concat(results[1], "\n"), example.name)
      trial[2](unpack(results, 2))
      trials[example.heading] = nil
      print("ok", example.name, example.heading)
    end
  end
end
expect(nil, next(trials), "a trial with no example")
love.event.quit()
