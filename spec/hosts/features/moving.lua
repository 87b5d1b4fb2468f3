-- Cases for spec.hosts.features.
local geom2d = require "geom2d"

local WALL, BODY = 1, 2

-- A long sled on many planks, under a lid, with a row of crates on it.
local function yard()
  local world = geom2d.world()
  for i = 1, 60 do
    world:add(i, geom2d.rect(i, 0, 1, 1), WALL)
    world:add(-i, geom2d.rect(i, -3, 1, 1), BODY)
  end
  world:add("sled", geom2d.rect(1, -2, 60, 2), BODY)
  world:add("kerb", geom2d.rect(63, -0.5, 9, 1.5), WALL)
  world:add("lid", geom2d.rect(20, -9, 9, 4), WALL)
  world:add("lift", geom2d.rect(0, 3, 70, 1), WALL)
  return { world }
end

local function walls(item) return type(item) ~= "number" or item > 0 end

return function(case)
  case("check from an overlap", yard, function(_, world)
    local copy = world:clone()
    copy:translate("sled", 0, 0.25)
    return copy:check("sled", 1, 1, walls, {})
  end)
  case("walk", yard, function(_, world) return world:walk("sled", 5, 1, { step = 1, filter = walls }, {}) end)
  case("side", yard, function(_, world) return world:side("lift") end)
  case("pairs with filter tables", yard, function(_, world)
    return world:pairs({ mask = WALL, except = "kerb" }, { slide = WALL + BODY, test = walls })
  end)
  case("push", yard, function(_, world) return world:push("lift", 1, -6, BODY, nil, {}) end)
  case("push with a filter", yard, function(_, world) return world:push("lift", 1, -6, BODY, { filter = walls }) end)
  case("turn", yard, function(_, world) return world:turn("lift", -0.3, 0, 3, BODY, nil, {}) end)
  case("filtered turn", yard, function(_, world) return world:turn("lift", -0.1, 0, 3, BODY, { filter = walls }) end)
end
