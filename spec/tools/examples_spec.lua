local geom2d = require "geom2d"
local maps = require "spec.levels.maps"
local system = require "spec.tools.system"
local tiled = require "geom2d.tiled"

describe("the demo", function()
  it("prints what the shot meets, and where", function()
    local output, status = system.run { system.LUA, "examples/demo.lua" }
    assert.are.equal(
      [[
segment(-4, 0, 12, 0)
  meets circle(0, 0, 2) at point(-2, 0) and point(2, 0)
  meets segment(3, -1, 4, 1) at point(3.5, 0)
  meets circle(6, 1, 1) at point(6, 0)
  meets rect(8, 0, 2, 3) at segment(8, 0, 10, 0)
  misses polygon({0, 3, 4, 3, 2, 6}) by 3
]],
      output
    )
    assert.are.equal(0, status)
  end)
end)

describe("the LÖVE game", function()
  local Game, level, game
  setup(function()
    local path = package.path
    package.path = "examples/love/?.lua;examples/?.lua;" .. path
    Game, level = require "game", require "level"
    require "lint.formats"
    package.path = path
  end)

  -- A game with the player at `x, y`, no laser, and only the guard that has the given round.
  local function start(x, y, round)
    game = Game.new(level)
    game.player:set(x, y, game.player.r)
    game.world:update("player", game.player)
    game.lasers, game.guards = {}, { round and require("guard").new(game.terrain, round) }
    return game.guards[1]
  end

  local function play(frames, dx, dy)
    for _ = 1, frames do
      game:update(1 / 60, dx or 0, dy or 0)
    end
    return game.player.x, game.player.y
  end

  local it_with_libraries = maps.has_libraries() and it or pending
  it_with_libraries("has a level.lua that is the export of its level.tmx", function()
    assert.are.same(tiled.read(require("lint.formats").open("examples/love/level.tmx")), tiled.read(level))
  end)

  it("slides a player round a cut corner", function()
    start(40, 86)
    local x, y = play(60, 1, 0)
    assert.is_true(x > 150 and y <= 71)
  end)

  it("scores a gem that the player runs through", function()
    start(100, 50)
    assert.is_true(play(30, 1, 0) > 180)
    assert.are.same({ 1, 4 }, { game.score, #game:gems() })
  end)

  it("sends a player who is hit by the laser back to the start", function()
    start(665, 154)
    game.lasers = Game.new(level).lasers
    assert.are.same({ game.start.x, game.start.y }, { play(1) })
  end)

  it("lets a bomb open bricks to the player, to light and to paths, but not steel", function()
    start(100, 290)
    local function way_north()
      return select(2, game.terrain.mesh:path(100, 290, 100, 190))
    end
    assert.are.equal(269, (select(2, play(20, 0, -1))))
    assert.is_true(way_north() > 400)
    assert.is_false(geom2d.polygon(game.light):contains(geom2d.point(100, 190)))
    for _ = 1, 2 do
      game:throw()
      play(30)
    end
    assert.are.equal(100, way_north())
    assert.is_true(geom2d.polygon(game.light):contains(geom2d.point(100, 190)))
    assert.is_true(select(2, play(30, 0, -1)) < 200)

    start(40, 330)
    play(10, -1, 0)
    game:throw()
    assert.are.equal(29, (play(30, -1, 0)))
  end)

  it("keeps one mesh through many blasts, which ends as a fresh one would", function()
    start(40, 40)
    local terrain = game.terrain
    local mesh, area = terrain.mesh, terrain:floor():area()
    for i = 1, 20 do
      terrain:blast(geom2d.circle(i * 173 % 720, i * 97 % 400, 30))
    end
    assert.are.equal(mesh, terrain.mesh)
    assert.is_true(terrain:floor():area() > area + 1000)
    assert.is_near(game.world:navmesh(terrain.room, 9, 1):shape():area(), terrain:floor():area(), 1e-6)
  end)

  it("hides the player from a guard who looks away, or who is behind a wall", function()
    for _, round in ipairs { { 140, 300, 200, 300 }, { 100, 150, 100, 205 } } do
      local guard = start(100, 300, round)
      play(50)
      assert.is_nil(guard.alarm)
    end
  end)

  it("has a guard who sees the player run to catch them", function()
    local guard = start(200, 300, { 100, 300, 110, 300 })
    play(1)
    assert.are.equal(geom2d.point(200, 300), guard.alarm)
    assert.are.same({ game.start.x, game.start.y }, { play(40) })
  end)

  it("has a guard who hears a bomb come round the walls, and enter none", function()
    local guard = start(40, 40, { 200, 300, 200, 310 })
    game.player:set(100, 180, game.player.r)
    game:throw()
    local goal, frames = guard.alarm, 0
    while guard.alarm and frames < 600 do
      play(1)
      frames = frames + 1
      assert.is_true(select(2, game.world:nearest(geom2d.point(guard.body), 1)) > guard.body.r - 1e-9)
    end
    assert.is_true(frames > 120 and guard.body:contains(goal))
  end)
end)
