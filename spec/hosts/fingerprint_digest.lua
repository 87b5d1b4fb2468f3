-- Prints a line for each call in each flavour of input: how many results the fingerprint has of it, and their hash.
-- fingerprint.txt is this output, so a change of any answer shows in a diff. `make fingerprint` writes it.
local Inputs = require "spec.hosts.inputs"
local transcript = require "spec.hosts.fingerprint"

-- A polynomial hash modulo the largest prime below 2^44, so that every Lua computes it exactly in doubles.
local BASE, MODULUS = 257.0, 17592186044399.0

local is_flavour = {}
for _, flavour in ipairs(Inputs.FLAVOURS) do
  is_flavour[flavour.name .. " \n"] = flavour.name
end

local digests, names, flavour = {}, {}, nil
for line in transcript:gmatch("[^\n]*\n") do
  if is_flavour[line] then
    flavour = is_flavour[line]
  else
    local name = line:match("^%S+") .. ", " .. flavour
    local digest = digests[name] or { count = 0, hash = 0.0 }
    names[#names + 1] = not digests[name] and name or nil
    for i = 1, #line do
      digest.hash = math.fmod(digest.hash * BASE + line:byte(i), MODULUS)
    end
    digests[name], digest.count = digest, digest.count + 1
  end
end

table.sort(names)
for _, name in ipairs(names) do
  print(("%-36s %5d %014.0f"):format(name, digests[name].count, digests[name].hash))
end
