-- The rules of the example tower defence, on a small level. CI plays the real one to its end.
local geom2d = require "geom2d"
local system = require "spec.tools.system"

local path = package.path
package.path = "examples/defence/?.lua;" .. path
local Game = dofile "examples/defence/game.lua"
package.path = path
local replay = dofile "examples/defence/replay.lua"

-- A door of two tiles, in column 9, and below it a wall.
local function small_game(seconds)
  return Game.new {
    TILE = 16, SECONDS = seconds or 60, GOLD = 100, LIVES = 1000, camp = 6, keep = { x = 216, y = 40, radius = 12 },
    breeds = {
      { count = 1, radius = 9, speed = 200, health = 14, bite = 100 },
      { count = 6, radius = 3, speed = 200, health = 1, bite = 1 },
    },
    rows = {
      "################",
      "#              #",
      "#              #",
      "#       #      #",
      "#       =      #",
      "#       =      #",
      "################",
    },
  }
end

local function order(game, tool, column, row)
  game:update { tool = tool, column = column, row = row }
end

-- Plays, checks that no unit is ever in a wall, and counts the events by name.
local function play(game, frames)
  local counts = {}
  for _ = 1, frames do
    game:update()
    for _, event in ipairs(game.events) do
      counts[event.name] = (counts[event.name] or 0) + 1
    end
    for _, unit in ipairs(game.horde.units) do
      assert(not game.world:any(geom2d.circle(unit, unit.breed.radius - 1e-6), 3), "a unit is in a wall")
    end
  end
  return counts
end

local function way_from(game, breed, x, y)
  return (select(3, game.walls.ways[breed].open:next(x, y)))
end

describe("the tower defence", function()
  it("has 2,000 units of three sizes, which start apart and all have a way to the keep", function()
    local game = Game.new(dofile "examples/defence/level.lua")
    assert.are.same({ 2000, 3, 0 }, { #game.horde.units, #game.walls.ways, (select(2, game.world:pairs(4, 7))) })
    game:update()
    for _, unit in ipairs(game.horde.units) do
      assert(not unit.is_shut_out)
    end
  end)

  it("is lost when the horde gets through the door, and won when time runs out", function()
    local game = small_game()
    game.lives = 5
    assert.is_true(play(game, 180).breach > 0)
    assert.are.same({ "lost", 0 }, { game.outcome, game.lives })

    game = small_game(0.25)
    play(game, 30)
    assert.are.same({ "won", 15 }, { game.outcome, game.frame })
  end)

  it("lets the small through a gap of one tile, and has the large gnaw a way", function()
    local game = small_game()
    order(game, "wall", 9, 2)
    play(game, 2)
    assert.is_nil(way_from(game, 1, 40, 40))
    assert.are.equal(176, way_from(game, 2, 40, 40))
    assert.is_true(play(game, 180).rubble > 0)
    assert.is_truthy(way_from(game, 1, 40, 40))
  end)

  it("has a bomb open a shorter way for every size, kill what is near, and take time to be ready again", function()
    local game = small_game()
    local before = { way_from(game, 1, 120, 80), way_from(game, 2, 120, 80) }
    order(game, "bomb", 9, 6)
    play(game, 2)
    assert.is_true(way_from(game, 1, 120, 80) < before[1] and way_from(game, 2, 120, 80) < before[2])
    assert.is_false(game:allows { tool = "bomb", column = 3, row = 3 })

    game = small_game()
    order(game, "bomb", 3, 3)
    assert.are.same({ 6, 7 }, { game.kills, #game.horde.units })
  end)

  it("has towers that earn gold, until a bomb takes them", function()
    local game = small_game()
    order(game, "tower", 9, 5)
    local gold = game.gold
    assert.is_true(gold < 61)
    assert.is_true(play(game, 90).kill > 0 and game.gold > gold)
    order(game, "bomb", 9, 5)
    assert.is_nil(play(game, 40).shot)
  end)

  it("builds nothing on rock, the camp, the keep, a wall or outside, nor without gold", function()
    local game = small_game()
    for _, tile in ipairs { { 9, 4 }, { 6, 3 }, { 14, 3 }, { 9, 5 }, { 17, 3 }, { 10, 8 } } do
      order(game, "wall", tile[1], tile[2])
    end
    assert.are.equal(100, game.gold)
    for row = 4, 6 do
      order(game, "tower", 15, row)
    end
    assert.are.equal(2, #game.walls.towers)
  end)

  it("writes a recording as it is read", function()
    local text = system.read "examples/defence/run.txt"
    assert.are.equal(text, replay.write(replay.read(text), 3600))
  end)
end)
