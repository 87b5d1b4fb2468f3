-- What each constant of src/mover/tolerances.h is for. .ci/steps/tolerances.sh runs these by their tags.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local seeds = require "spec.support.scenes_seeds"

local circle, polygon, rect, segment = geom2d.circle, geom2d.polygon, geom2d.rect, geom2d.segment

local function bounce() return "bounce" end

describe("a mover", function()
  it("is stopped by a wall far from the origin, where it is only a few last bits wide #MAX_ROUNDING_SHARE", function()
    local far = 2 ^ 52
    local world = levels.world({ segment(far + 20, -9, far + 20, 9) }, rect(far, 0, 8, 8))
    check.lists({ far + 12, 0, 1 }, { world:move("mover", 60, 0) })
  end)

  it("fits under a tall wall whose lower side is a rounded sum #MAX_MAGNITUDE_RATIO", function()
    seeds(20, function(random)
      local top = -random:float(2000, 4000)
      local world = levels.world({ rect(-9, 0.1, 18, 1), rect(0.3, top, 0.1, -0.1 - top) }, rect(0, -0.1, 0.2, 0.2))
      check.near({ 0.6 }, world:move("mover", 0.6, 0))
    end)
  end)

  it("stays on an endless floor, level or not #MAX_MAGNITUDE_RATIO", function()
    local world = levels.world({ segment(-1e15, 100, 1e15, 100) }, rect(0, 84, 16, 16))
    local slanted = levels.world({ segment(-4e15, -3e15, 4e15, 3e15) }, circle(3, -4, 5))
    world:place("mover", 0, 83.5)
    check.lists({ 0, 83.75, 0 }, { world:move("mover", 0, 0.25) })
    world:move("mover", 0, 1)
    for frame = 1, 60 do
      check.lists({ frame, 84, 1 }, { world:move("mover", 1, 0.25) })
      check.near({ 3 + 0.8 * frame, -4 + 0.6 * frame }, slanted:move("mover", 0.8 - 0.15, 0.6 + 0.2))
    end
  end)

  it("that is buried with its middle on a seam goes up, and is not squeezed in there #OFF_SURFACE", function()
    local world = levels.world({ rect(0, 0, 100, 99), rect(100 + 2e-12, 0, 99, 99) }, circle(100 + 1e-12, 30, 4))
    check.near({ 100, 26 }, world:move("mover", 0, 0))
  end)

  it("passes the end of a slanted one-way plank whose side has seven digits #SIDE_TOLERANCE", function()
    for _, side in ipairs { { 0.4999999, -0.8660254 }, { 0.5000001, -0.8660254 } } do
      local angle, world = math.pi / 6, geom2d.world()
      world:add("plank", polygon({ 0, 0, 40, 0, 40, 8, 0, 8 }):rotate(angle))
      world:one_way("plank", side)
      for from, by in pairs { [-9] = 20, [49] = -20 } do
        world:add(from, circle(from, 4, 2):rotate(angle))
        assert.equal(0, (select(3, world:check(from, by * math.cos(angle), by * math.sin(angle)))))
      end
    end
  end)

  it("meets as many corners on its way into a gap of its own size, wherever that is #THROAT_ANGLE", function()
    local counts = {}
    for i, x in ipairs { 0, 1000, 1e6 } do
      local world = levels.world({ circle(x - 8, 0, 3), circle(x + 8, 0, 3) }, circle(x + 1, -9, 5))
      counts[i] = select(3, world:move("mover", 0, 30))
    end
    assert.same({ counts[1], counts[1], counts[1] }, counts)
  end)

  it("steps over a thin kerb at the edge of a pit #STEP_PROBE_SHARE", function()
    local world = levels.world({ rect(-99, 0, 120, 9), rect(20, -3, 1, 3) }, rect(4, -16, 16, 16))
    check.near({ 104 }, (world:walk("mover", 100, 1, { step = 4 })))
  end)

  it("ends a bounce of any length at the 1,024th contact #MAX_TURNS", function()
    local world = levels.world({ segment(11, -99, 11, 99), segment(-11, -99, -11, 99) }, circle(0, 0, 10))
    assert.equal(1024, (select(3, world:move("mover", 1e4, 0, bounce))))
  end)

  it("stops bouncing in a sharp corner, where it makes no headway #MAX_IDLE_TURNS", function()
    local world = levels.world({ segment(0, 0, -1000, 1), segment(0, 0, -1000, -1) }, rect(-501, -0.5, 1, 1))
    local x, y, contacts = world:move("mover", 5, 0, bounce)
    check.near({ -501, -0.5 }, x, y)
    assert.equal(13, contacts)
  end)

  it("ends its move where coordinates are too coarse for it to touch what stops it #MAX_IDLE_STOPS", function()
    local far = 2 ^ 54
    local x, y = levels.world({ circle(far + 28, far + 8, 3) }, circle(far, far, 4)):move("mover", 42, 9)
    check.that(x > far and (x - far - 28) ^ 2 + (y - far - 8) ^ 2 >= 7 ^ 2, x - far, y - far)
  end)

  it("ends a walk after 65,536 stretches of ground #MAX_STRETCHES", function()
    local ground = {}
    for i = 0, 70000 do
      ground[2 * i + 1], ground[2 * i + 2] = 8 * i, i % 2
    end
    local world = levels.world({ geom2d.polyline(ground) }, polygon { 0, 0, -1, -4, 1, -4 })
    local x, _, item = world:walk("mover", 8 * 69000, 1)
    check.that(item == 1 and x > 8 * 60000 and x <= 8 * 65536, x, item)
  end)

  it("is told once of a floor that it walks along between coins #RECALLED_HITS", function()
    local shapes, hits = { rect(-99, 0, 198, 9), circle(20, -4, 1), circle(40, -4, 1) }, {}
    levels.world(shapes, rect(0, -8, 8, 8)):walk("mover", 60, 1, {
      filter = function(item) return item == 1 or "cross" end,
    }, hits)
    assert.same({ 1, 2, 3, 3 }, { hits[1].item, hits[2].item, hits[3].item, #hits })
  end)

  it("has its filter told of a floor's surface in up to 16 tiles, and of each tile in more #MAX_JOINED", function()
    for count, is_joined in pairs { [16] = true, [17] = false } do
      local tiles, sideways = {}, 0
      for i = 1, count do
        tiles[i] = rect(4 * i, 0, 4, 20)
      end
      levels.world(tiles, rect(7.5, -18, 4 * count - 7, 20)):check("mover", 0, 0, function(_, nx)
        sideways = sideways + math.abs(nx)
        return true
      end)
      assert.equal(is_joined, sideways == 0)
    end
  end)
end)
