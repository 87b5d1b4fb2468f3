-- Runs a trial on each of some seeds, and names the seed if it fails.
local effort = require "spec.support.effort"
local Random = require "spec.support.random"

return function(count, trial)
  for seed = 1, count * effort do
    local ok, message = pcall(trial, Random.new(seed), seed)
    if not ok then
      error(("seed %d: %s"):format(seed, tostring(message)), 0)
    end
  end
end
