-- The level, drawn as text. Each character is a tile.
--
--   #  rock        =  a wall, which can be blown up or gnawed through        T  a tower

---@class defence.Breed
---@field count integer
---@field radius number
---@field speed number In pixels a second.
---@field health number
---@field bite number What it does to a wall in a second, and to the keep if it gets there.

---@class defence.Level
local level = { TILE = 16, SECONDS = 60, GOLD = 400, LIVES = 100 }

level.keep = { x = 936, y = 288, radius = 26 }

-- The horde starts in the columns of tiles up to this one, and nothing can be built there.
level.camp = 20

-- The largest do not fit a gap of one tile.
---@type defence.Breed[]
level.breeds = {
  { count = 30, radius = 9, speed = 34, health = 14, bite = 10 },
  { count = 320, radius = 4.5, speed = 42, health = 3, bite = 2 },
  { count = 1650, radius = 2.75, speed = 50, health = 1, bite = 1 },
}

level.rows = {
  "################################################################",
  "#                   ##             ##                          #",
  "#                   ##             ##                          #",
  "#                   ##    =====    ##                          #",
  "#                   ##             ##     ##                   #",
  "#                                  ##     ##                   #",
  "#                                  ##                          #",
  "#                                  ##                          #",
  "#                                                              #",
  "#                   ##                           ######====#####",
  "#                   ##                           #             #",
  "#                   ##     ##                    #             #",
  "#                   ##     ##      ##            #             #",
  "#                   ##     ##      ##            #             #",
  "#                   ##             ##            #             #",
  "#                   ##             ##     =      T             #",
  "#                                  ==     =                    #",
  "#                                  ==     =                    #",
  "#                                  ==     =                    #",
  "#                                  ==     =                    #",
  "#                   ##             ##     =      T             #",
  "#                   ##             ##            #             #",
  "#                   ##     ##      ##            #             #",
  "#                   ##     ##      ##            #             #",
  "#                   ##     ##                    #             #",
  "#                   ##                           #             #",
  "#                   ##                           ######====#####",
  "#                                                              #",
  "#                                  ##                          #",
  "#                                  ##                          #",
  "#                                  ##     ##                   #",
  "#                   ##             ##     ##                   #",
  "#                   ##    =====    ##                          #",
  "#                   ##             ##                          #",
  "#                   ##             ##                          #",
  "################################################################",
}

return level
