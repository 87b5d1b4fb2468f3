local Game = dofile "examples/platformer/game.lua"
local level = dofile "examples/platformer/level.lua"
local replay = dofile "examples/platformer/replay.lua"

describe("the platformer's recorded run", function()
  local file = assert(io.open "examples/platformer/run.txt")
  local text = file:read "*a"
  file:close()

  it("stands on every sort of ground, shoves the crate, is crushed once and reaches the flag", function()
    local game, seen, most_tilt = Game.new(level), {}, 0
    local crate_x = game.world:position(game.crates[1])
    for _, input in ipairs(replay.read(text)) do
      game:update(input)
      seen[game.player.ground and game.player.ground.kind or "air"] = true
      if game.player.ground and game.player.ground.kind == "seesaw" then
        most_tilt = math.max(most_tilt, math.abs(game.player.ground.travelled))
      end
      for _, event in ipairs(game.events) do
        seen[event.name] = true
      end
    end
    assert.is_true(seen.rock and seen.ledge and seen.lift and seen.crushed and game.won)
    assert.equal(1, most_tilt)
    assert.is_true(game.world:position(game.crates[1]) > crate_x + level.TILE)
    assert.same({ 19, 1 }, { game.coins, game.deaths })
  end)

  it("is written as it is read", function()
    assert.equal((text:gsub("\n(.)", " %1")), (replay.write(replay.read(text))))
  end)
end)

describe("the platformer's player, who stands still,", function()
  -- Plays for some seconds from a place, in tiles, and calls `watch` after each frame.
  local function stand(game, x, y, seconds, watch)
    game.world:place(game.player, x * level.TILE, y * level.TILE - 14)
    for _ = 1, seconds / Game.STEP do
      game:update {}
      watch()
    end
    return game.world:position(game.player) / level.TILE
  end

  it("keeps its footing on the seesaw", function()
    local game = Game.new(level)
    stand(game, 111, 7, 3, function() assert.equal("seesaw", game.player.ground.kind) end)
    assert.equal(-1, game.player.ground.travelled)
  end)

  it("is swept aside by the door", function()
    local game = Game.new(level)
    assert.is_true(stand(game, 127.25, 7, 6, function() assert.equal(0, game.deaths) end) > 128)
  end)

  it("is not killed on a lift that sinks past the corner of a rock", function()
    local lift = { x = 1, y = 4, w = 3, h = 0.5, dx = 6, dy = 1.5, period = 2 }
    local rows = { "P", "", "", "      ###", "", "############" }
    local game = Game.new { TILE = level.TILE, rows = rows, lifts = { lift } }
    stand(game, 3, 4, 1, function() assert.equal(0, game.deaths) end)
  end)
end)
