-- However a level is cut up, movers find the same positions and normals in it.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local same_level = require "spec.support.same_level"
local seeds = require "spec.support.scenes_seeds"

-- Outlines about a point, in cells. Those a cell wide meet corners and seams exactly, and fit the shafts.
local outlines = {
  rect = { -0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5 },
  ["narrow rect"] = { -0.25, -0.75, 0.25, -0.75, 0.25, 0.75, -0.25, 0.75 },
  triangle = { 0, 0.5, -0.375, -0.5, 0.375, -0.5 },
}

local function body(level, kind, x, y)
  if kind == "circle" or kind == "capsule" then
    local x1, y1 = level.place(x, y - 0.25)
    local x2, y2 = level.place(x, y + 0.25)
    return kind == "circle" and geom2d.circle(x1, y1, level.tile / 2) or geom2d.capsule(x1, y1, x2, y2, level.tile / 4)
  end
  local outline, vertices = outlines[kind], {}
  for i = 1, #outline, 2 do
    vertices[i], vertices[i + 1] = level.place(x + outline[i], y + outline[i + 1])
  end
  if level.angle == 0 and #outline == 8 then
    return geom2d.rect(vertices[1], vertices[2], level.turn(2 * outline[5], 2 * outline[6]))
  end
  return geom2d.polygon(vertices)
end

-- Makes one call in each world, and compares the numbers that it gives. Lengths are given in cells.
local function compare(level, call, ...)
  local expected
  for _, cut in ipairs(level.worlds) do
    local before = cut.world:shape("mover")
    local got = call(cut.world)
    expected = expected or got
    local same = #got == #expected
    for i = 1, same and #got or 0 do
      same = same and math.abs(got[i] - expected[i]) < 1e-7
    end
    check.that(same, before, "gives", got, "among", cut.name, "but", expected, "in one polygon, for", ...)
  end
end

local function with_normals(list, hits)
  local last
  for _, hit in ipairs(hits) do -- one surface may be several items
    if not last or math.abs(hit.nx - last.nx) + math.abs(hit.ny - last.ny) > 1e-7 then
      list[#list + 1], list[#list + 2] = hit.nx, hit.ny
    end
    last = hit
  end
  return list
end

for _, kind in ipairs { "rect", "narrow rect", "triangle", "circle", "capsule" } do
  describe("in a level of rects, triangles, segments or one polygon, a " .. kind, function()
    local function trials(frame)
      seeds(6, function(random, seed)
        local level = same_level.for_seed(random, seed)
        local start = body(level, kind, random:int(4, 20) / 2, 4)
        for _, cut in ipairs(level.worlds) do
          cut.world:add("mover", start, 2)
        end
        for _ = 1, 40 do
          local dx, dy = random:int(-8, 8) / 4, random:int(-6, 8) / 4
          if random:float() < 0.2 then
            dx, dy = levels.push(random, -1, 1)
          end
          frame(level, random, level.turn(dx, dy))
          for _, cut in ipairs(level.worlds) do -- or a ball on a corner would magnify the roundings
            cut.world:update("mover", level.worlds[1].world:shape("mover"))
          end
        end
      end)
    end

    it("sweeps and moves the same", function()
      trials(function(level, _, dx, dy)
        compare(level, function(world)
          local item, t, _, _, nx, ny = world:sweep(world:shape("mover"), dx, dy, 1)
          return item and { t, nx, ny } or {}
        end, "sweep", dx, dy)
        compare(level, function(world)
          local hits = {}
          local x, y = world:move("mover", dx, dy, nil, hits)
          return with_normals({ x / level.tile, y / level.tile }, hits)
        end, "move", dx, dy)
      end)
    end)

    it("walks the same", function()
      trials(function(level, random, dx, dy)
        local options = { up = { level.turn(0, -1) }, step = random:pick { 0, level.tile }, nudge = level.tile / 5 }
        compare(level, function(world)
          local x, y, _, nx, ny = world:walk("mover", dx, dy, options)
          return { x / level.tile, y / level.tile, nx, ny }
        end, "walk", dx, dy, options.step)
      end)
    end)

    it("is lifted out the same way", function()
      trials(function(level, random, dx, dy)
        local sink_x, sink_y = level.turn(levels.push(random, -3, -0.8))
        compare(level, function(world)
          world:move("mover", dx, dy)
          world:translate("mover", sink_x, sink_y)
          local x, y = world:move("mover", 0, 0)
          return { x / level.tile, y / level.tile }
        end, "move", dx, dy, "and sink", sink_x, sink_y)
      end)
    end)
  end)
end

describe("a ball that slides into a shaft of just its width", function()
  it("has the same contacts with the rim wherever that is, and at any size", function()
    local expected
    seeds(60, function(random)
      local r, x, y = random:float(0.05, 20), random:float(-999, 999), random:float(-999, 999)
      local rim = { geom2d.rect(x - 9 * r, y, 8 * r, 9 * r), geom2d.rect(x + r, y, 8 * r, 9 * r) }
      local world, hits = levels.world(rim, geom2d.circle(x + r / 4, y - 2 * r, r)), {}
      world:move("mover", 0, 6 * r, nil, hits)
      local normals = with_normals({}, hits)
      expected = expected or normals
      check.that(#normals == #expected and #hits > 2, "it meets", normals, "and not", expected)
      for i = 1, #normals do
        check.that(math.abs(normals[i] - expected[i]) < 1e-6, "it meets", normals, "and not", expected)
      end
    end)
  end)
end)

describe("pieces and their whole", function()
  local polygon, rect, segment = geom2d.polygon, geom2d.rect, geom2d.segment

  local function expect_alike(pieces, whole, mover, verb, ...)
    local one, many = levels.world({ whole }, mover), levels.world(pieces, mover)
    local x, y = one[verb](one, "mover", ...)
    local other_x, other_y = many[verb](many, "mover", ...)
    check.that(math.abs(x - other_x) + math.abs(y - other_y) < 1e-4, whole, "gives", x, y, "and not", other_x, other_y)
    return x, y
  end

  it("make one step of a steep face, wherever it is cut", function()
    for cut = 0.5, 8.5 do
      local pieces = { segment(0, 0, cut / 3, cut), segment(cut / 3, cut, 3, 9) }
      expect_alike(pieces, segment(0, 0, 3, 9), polygon { 9, -11, 17, 3, 1, 3 }, "walk", 1.5, 1, { step = 6 })
    end
  end)

  it("do not let a stair behind an edge lengthen the way down over it", function()
    local pieces = { polygon { 0, 0, 3, 1, 3, 40, 0, 40 }, rect(3, 2.5, 4, 37.5), rect(-30, 12, 30, 28) }
    local ball = geom2d.circle(3 + 7 * math.sin(0.6), 1 - 7 * math.cos(0.6), 7)
    for _, list in ipairs { pieces, { pieces[2], pieces[1], pieces[3] } } do
      local _, y = expect_alike(list, geom2d.union(list), ball, "walk", -15, 0.25, { step = 4 })
      check.that(y < -2, "it goes down to", y)
    end
  end)

  it("make a stair where two of them cross, and none where a riser is cut", function()
    local ball = geom2d.circle(-8 * math.sin(0.77), -8 * math.cos(0.77), 8)
    local crossing = { polygon { 0, 0, 14, 8, 6, 22, -8, 14 }, polygon { -4, 5.5, 14, -15.5, 40, 20 } }
    local cut = { polygon { 0, 0, 30, 0, 30, 2, -0.25, 2 }, polygon { -0.25, 2, 30, 2, 30, 40, -5, 40 } }
    expect_alike(crossing, geom2d.union(crossing), ball, "walk", -2.5, 0.5, { step = 4 })
    expect_alike(cut, polygon { 0, 0, 30, 0, 30, 40, -5, 40 }, ball, "walk", -2.5, 0.5, { step = 4 })
  end)

  it("give a buried mover the shortest way, though another edge is nearer to its middle", function()
    local pieces = { polygon { -16, -8, 0, 0, 0, 24, -16, 24 }, rect(0, -8, 16, 64), rect(-64, 8, 64, 48) }
    check.near({ 4, -6 }, expect_alike(pieces, geom2d.union(pieces), rect(-4, -6, 16, 24), "move", 0, 0))
  end)
end)
