-- Runs a trial on each of some seeds, and names the seed if it fails.
-- For a longer hunt, GEOM2D_EFFORT=50 runs fifty times as many.
local Random = require "spec.support.random"

local effort = tonumber(os.getenv("GEOM2D_EFFORT")) or 1

return function(count, trial)
  for seed = 1, count * effort do
    local ok, message = pcall(trial, Random.new(seed), seed)
    if not ok then
      error(("seed %d: %s"):format(seed, tostring(message)), 0)
    end
  end
end
