return {
  version = "1.10",
  luaversion = "5.1",
  tiledversion = "1.12.2",
  class = "",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 6,
  height = 3,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 3,
  nextobjectid = 4,
  properties = {},
  tilesets = {
    {
      name = "stone",
      firstgid = 1,
      filename = "parts/stone.tsx"
    }
  },
  layers = {
    {
      type = "tilelayer",
      x = 0,
      y = 0,
      width = 6,
      height = 3,
      id = 1,
      name = "floor",
      class = "",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      encoding = "base64",
      compression = "zlib",
      data = "eJxjYMANmCC4AcRmhoox4sAAFCQAjg=="
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 2,
      name = "things",
      class = "",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      objects = {
        {
          id = 1,
          name = "crate",
          type = "",
          shape = "rectangle",
          x = 82,
          y = 34,
          width = 12,
          height = 12,
          rotation = 0,
          opacity = 1,
          gid = 4,
          visible = true,
          properties = {
            ["breaks"] = true,
            ["health"] = 5
          }
        },
        {
          id = 2,
          name = "pipe",
          type = "",
          shape = "capsule",
          x = 8,
          y = 0,
          width = 40,
          height = 6,
          rotation = 0,
          opacity = 1,
          visible = true,
          properties = {
            ["feeds"] = { id = 1 },
            ["loot"] = {
              "key",
              2
            }
          }
        },
        {
          id = 3,
          name = "rope",
          type = "",
          shape = "polyline",
          x = 28,
          y = -4,
          width = 0,
          height = 0,
          rotation = 0,
          opacity = 1,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 0, y = 6 }
          },
          properties = {}
        }
      }
    }
  }
}
