local geom2d = require "geom2d"
local system = require "spec.tools.system"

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

describe("the rules of the LÖVE game", function()
  local game
  before_each(function()
    game = dofile("examples/love/game.lua")
  end)

  local function play(frames, dx, dy)
    for _ = 1, frames do
      game.update(1 / 60, dx, dy)
    end
    return game.world:position("player")
  end

  it("slide a player who runs to the right up the ramp", function()
    game.lasers = {}
    game.world:update("player", geom2d.circle(100, 310, 11))
    local x, y = play(40, 1, 0)
    assert.is_true(x > 180 and y < 285)
  end)

  it("score a gem that the player runs through", function()
    game.lasers = {}
    game.world:update("player", geom2d.circle(140, 45, 11))
    assert.is_true(play(30, 1, 0) > 230)
    assert.are.equal(1, game.score)
  end)

  it("send a player who is hit by a laser back to the start", function()
    local start = { game.world:position("player") }
    game.world:update("player", geom2d.circle(80, 25, 11))
    assert.are.same(start, { play(1, 0, 0) })
  end)

  it("leave what is behind the ramp in shadow", function()
    play(1, 0, 0)
    local lit = geom2d.polygon(game.light)
    assert.is_true(lit:contains(geom2d.point(60, 100)))
    assert.is_false(lit:contains(geom2d.point(270, 300)))
  end)
end)
