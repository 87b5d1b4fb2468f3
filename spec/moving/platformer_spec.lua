local Game = dofile "examples/platformer/game.lua"
local level = dofile "examples/platformer/level.lua"
local replay = dofile "examples/platformer/replay.lua"

describe("the platformer's recorded run", function()
  local file = assert(io.open "examples/platformer/run.txt")
  local text = file:read "*a"
  file:close()

  it("stands on every sort of ground, shoves the crate, is crushed once and reaches the flag", function()
    local game, seen = Game.new(level), {}
    local crate_x = game.world:position(game.crates[1])
    for _, input in ipairs(replay.read(text)) do
      game:update(input)
      seen[game.player.ground and game.player.ground.kind or "air"] = true
      for _, event in ipairs(game.events) do
        seen[event.name] = true
      end
    end
    assert.is_true(seen.rock and seen.ledge and seen.lift and seen.crushed and game.won)
    assert.is_true(game.world:position(game.crates[1]) > crate_x + level.TILE)
    assert.same({ 19, 1 }, { game.coins, game.deaths })
  end)

  it("is written as it is read", function()
    assert.equal((text:gsub("\n(.)", " %1")), (replay.write(replay.read(text))))
  end)
end)
