-- Every row of the catalogue.
local lists = require "bench.support.lists"
local pair_cases = require "bench.support.pair_cases"
local shape_cases = require "bench.support.shape_cases"
local world_cases = require "bench.support.world_cases"

return lists.joined { shape_cases, pair_cases, world_cases }
