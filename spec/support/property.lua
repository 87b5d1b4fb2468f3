-- Runs seeded trials.
local assert = require("luassert")
local effort = require("spec.support.effort")
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local new_random = require("spec.support.random").new

local property = {}

--- Calls `trial(random, index)` `count` times, and demands that each of the `outcomes` was returned,
--- so that a change to the input cannot leave a spec with nothing to find.
function property.holds(seed, count, outcomes, trial)
  local random, seen = new_random(seed), {}
  for index = 1, count * effort do
    seen[trial(random, index)] = true
  end
  for _, outcome in ipairs(outcomes) do
    assert.is_true(seen[outcome], "no trial had the outcome " .. outcome)
  end
end

-- `share` is the number of trials against that on a grid, where the oracle is quickest.
property.inputs = {
  { name = "on small grids", family = families.grid, share = 1 },
  { name = "on tenths", family = families.tenths, share = 1 / 5 },
  { name = "near one line", family = families.near_collinear, share = 1 / 10 },
  { name = "near tangency", family = families.near_tangent, share = 1 / 10 },
  { name = "on lines through one point", family = families.pencil, share = 1 / 10 },
  { name = "from subnormal to 1e308", family = families.extreme, share = 1 / 5 },
  { name = "on mixed scales in one call", family = families.mixed, share = 1 / 10 },
}

--- Declares a spec for each input, which takes every pair of kinds in turn to `verdict`.
--- The grid has `count` trials, and must show all the `outcomes`.
function property.on_all_inputs(it, plan)
  for seed, input in ipairs(property.inputs) do
    it("agrees with exact arithmetic " .. input.name, function()
      local outcomes = input.share == 1 and plan.outcomes or { plan.outcomes[1] }
      property.holds(plan.count + seed, plan.count * input.share, outcomes, function(random, index)
        local scene, first, second = input.family(random), plan.first, plan.second
        local a = judge.subject(families.shape(random, scene, first[index % #first + 1]))
        local kind = second and second[math.floor(index / #first) % #second + 1]
        return plan.verdict(a, kind and judge.subject(families.shape(random, scene, kind)))
      end)
    end)
  end
end

return property
