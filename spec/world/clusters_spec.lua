-- Clusters that are too far apart for floats each get a subtree. Whole numbers move exactly, so each
-- cluster must answer as it does alone at the origin.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local seeds = require "spec.support.scenes_seeds"

local function wall(random, reach)
  local x, y = random:int(0, 200), random:int(0, 200)
  return { x, y, x + random:int(-reach, reach), y + random:int(1, reach) }
end

local function placed(w, at)
  return geom2d.segment(w[1] + at.x, w[2] + at.y, w[3] + at.x, w[4] + at.y)
end

local ORIGIN = { x = 0, y = 0 }

describe("among far clusters", function()
  it("casts and pairs are those of each cluster alone, whatever their number and sizes", function()
    seeds(6, function(random, seed)
      local world, clusters, coords, expected = geom2d.world(), {}, {}, {}
      for c = 1, ({ 2, 7, 20 })[seed % 3 + 1] do
        local cluster = { x = 1e12 * (c % 5), y = 1e12 * math.floor(c / 5), world = geom2d.world() }
        for _ = 1, random:pick({ 30, 112, 113, 113, 129, 257 }) do
          local w, item = wall(random, 20), #coords / 4 + 1
          cluster.world:add(item, placed(w, ORIGIN))
          world:add(item, placed(w, cluster))
          for i = 1, 4 do
            coords[#coords + 1] = w[i] + (i % 2 == 1 and cluster.x or cluster.y)
          end
        end
        for _, item in ipairs((cluster.world:pairs())) do
          expected[#expected + 1] = item
        end
        clusters[c] = cluster
      end
      check.lists(expected, (geom2d.segment_pairs(coords)))
      check.lists(expected, (world:pairs()))
      for _ = 1, 200 do
        local cluster, cast = random:pick(clusters), wall(random, 150)
        check.lists(cluster.world:query(placed(cast, ORIGIN)), (world:query(placed(cast, cluster))))
        local item, t = cluster.world:raycast(placed(cast, ORIGIN))
        check.that(t == select(2, world:raycast(placed(cast, cluster))), "raycast", cast)
        if item then
          local w = wall(random, 20)
          cluster.world:update(item, placed(w, ORIGIN))
          world:update(item, placed(w, cluster))
        end
      end
    end)
  end)
end)
