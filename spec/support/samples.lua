-- One description of each kind of shape. They all meet each other.
return {
  { "point", 1, 2 },
  { "segment", 1, 2, 4, 6 },
  { "ray", 1, 2, 3, -4 },
  { "line", 1, 2, 4, 2 },
  { "circle", 1, 2, 3 },
  { "rect", 1, 2, 3, 4 },
  { "polyline", { 1, 2, 4, 6, -1, 7 } },
  { "polygon", { 1, 2, 9, 2, 5, 4, 9, 9, 1, 9 }, { 2, 4, 3, 4, 2, 6 } },
  { "capsule", 1, 2, 4, 6, 0.5 },
}
