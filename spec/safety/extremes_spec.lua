local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local scenes = require "spec.support.scenes"
local seeds = require "spec.support.scenes_seeds"

local function is_finite(numbers)
  for _, number in ipairs(numbers) do
    if number - number ~= 0 or 1 / number == -math.huge and number == 0 then
      return false
    end
  end
  return true
end

-- A call's first result is a list of finite numbers, unless it says that they would be too large.
local function check_finite(context, ok, result)
  check.that(ok and is_finite(result) or not ok and result:find("too large"), result, "from", context)
end

local function move(world, dx, dy, answer)
  local hits, numbers = {}, {}
  local function filter(_, nx, ny, depth)
    check.that(math.abs(nx * nx + ny * ny - 1) < 1e-9 and depth >= 0, "the filter is told", nx, ny, depth)
    return answer
  end
  numbers[1], numbers[2] = world:move("mover", dx, dy, answer and filter, hits)
  for i, hit in ipairs(hits) do
    numbers[2 * i + 1], numbers[2 * i + 2] = hit.x, hit.y
  end
  return numbers
end

describe("moves, beams and light in a heap of overlapping shapes stay finite,", function()
  for _, layout in ipairs(scenes.layouts) do
    it("with " .. layout.name, function()
      seeds(2, function(random)
        local scene, shapes = scenes.new(layout, random), {}
        for i = 1, 20 do
          shapes[i] = scene:bounded()
        end
        local world = levels.world(shapes, scene:mover())
        for _ = 1, 4 do
          local mover, dx, dy = scene:mover(), scene:step()
          world:update("mover", mover)
          local answer = ({ "slide", "bounce", "cross" })[random:int(1, 4)]
          check_finite({ mover, dx, dy, shapes }, pcall(move, world, dx, dy, answer))
          local eye = scene:vertices(1)
          local beam = geom2d.segment(eye, scene:vertices(1))
          check_finite({ beam, shapes }, pcall(world.bounce, world, beam, nil, 20))
          local reach = math.min(beam:length(), 4e307)
          local view = geom2d.rect(eye[1] - reach, eye[2] - reach, 2 * reach, 2 * reach)
          check_finite({ eye, view, shapes }, pcall(world.visibility, world, eye, view))
        end
      end)
    end)
  end
end)

describe("meshes and fields in a heap of overlapping shapes stay sound as it changes,", function()
  local function check_ways(scene, mesh, context)
    local x, y = mesh:nearest(scene:vertices(1))
    if x then
      local goal = { mesh:nearest(scene:vertices(1), x, y) }
      local path, next_x, next_y = mesh:path(x, y, goal), mesh:field(goal):next(x, y)
      check.that(path and next_x and is_finite(path) and is_finite { next_x, next_y }, x, y, goal, "in", context)
    end
  end

  for _, layout in ipairs(scenes.layouts) do
    it("with " .. layout.name, function()
      seeds(3, function(random, seed)
        local scene, world, shapes = scenes.new(layout, random), geom2d.world(), {}
        local area = geom2d.hull(scene:vertices(12)) or scene:mover()
        local body = ({ 0, scene:mover():scale(1 / 16, 0, 0) })[seed % 2 + 1]
        local ok, mesh = pcall(world.navmesh, world, area, body)
        for i = 1, ok and 8 or 0 do
          shapes[i] = i <= 5 and scene:bounded() or shapes[i - 5]
          world[i <= 5 and "add" or "remove"](world, shapes[i], shapes[i])
          local updated, message = pcall(mesh.update, mesh, world, shapes[i])
          check.that(updated or message:find("too large"), message)
          check_ways(scene, mesh, { area, body, shapes })
        end
        check.that(ok or mesh:find("too large") or mesh:find("mover"), mesh)
      end)
    end)
  end
end)
