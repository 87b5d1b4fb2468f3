return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 20,
  height = 10,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 1,
  nextobjectid = 1,
  properties = {},
  tilesets = {},
  layers = {
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 1,
      name = "walls",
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
          name = "room",
          type = "",
          shape = "polyline",
          x = 0,
          y = 0,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 100, y = 0 },
            { x = 100, y = 100 },
            { x = 0, y = 100 },
            { x = 0, y = 0.5 }
          },
          properties = {}
        },
        {
          id = 2,
          name = "fence",
          type = "",
          shape = "polyline",
          x = 80,
          y = 50,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 50, y = 0 }
          },
          properties = {}
        },
        {
          id = 3,
          name = "bow",
          type = "",
          shape = "polygon",
          x = 150,
          y = 0,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 40, y = 40 },
            { x = 40, y = 0 },
            { x = 0, y = 40 }
          },
          properties = {}
        },
        {
          id = 4,
          name = "start",
          type = "",
          shape = "point",
          x = 20,
          y = 20,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          properties = {}
        }
      }
    },
    {
      type = "group",
      id = 2,
      name = "props",
      visible = true,
      opacity = 1,
      offsetx = 200,
      offsety = 50,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      layers = {
        {
          type = "objectgroup",
          draworder = "topdown",
          id = 3,
          name = "crates",
          visible = true,
          opacity = 1,
          offsetx = 10,
          offsety = 0,
          parallaxx = 1,
          parallaxy = 1,
          properties = {},
          objects = {
            {
              id = 5,
              name = "crate",
              type = "",
              shape = "rectangle",
              x = 0,
              y = 0,
              width = 40,
              height = 40,
              rotation = 0,
              visible = true,
              properties = {}
            },
            {
              id = 6,
              name = "plank",
              type = "",
              shape = "rectangle",
              x = 50,
              y = 0,
              width = 50,
              height = 6,
              rotation = 135,
              visible = true,
              properties = {}
            },
            {
              id = 7,
              name = "barrel",
              type = "",
              shape = "ellipse",
              x = -20.25,
              y = 10,
              width = 20,
              height = 20,
              rotation = 0,
              visible = true,
              properties = {}
            }
          }
        }
      }
    }
  }
}
