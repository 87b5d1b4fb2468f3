-- Cases on which users of other libraries have met wrong answers.
local cases = require("spec.support.cases")

local S, C, P = cases.segment, cases.circle, cases.point

describe("where other libraries go wrong, geom2d", function()
  it("finds a contact at an end in every order of the ends and arguments", function()
    cases.intersections(S(585, 95, 581, 98), S(585, 105, 585, 45), { P(585, 95) })
    cases.intersections(S(0, 96, 224, 0), S(224, 0, 128, 224), { P(224, 0) })
  end)

  it("keeps a rounded point on a vertical segment", function()
    cases.intersections(
      S(214.0449379248163, 576.5354271366175, 214.0449379248163, 976.5354271366175),
      S(0, 928.0000019073486, 256.00000381469727, 831.9999980926514),
      { P(214.0449379248163, 847.7331481920937) }
    )
  end)

  it("reports an overlap", function()
    cases.intersections(S(0, 0, 5, 0), S(1, 0, 6, 0), { S(1, 0, 5, 0) })
  end)

  it("leaves to `within` a point that is on a segment only on paper", function()
    cases.intersects(S(0.5, 1, 1, 3.5), P(0.9, 3), false)
    cases.within(S(0.5, 1, 1, 3.5), P(0.9, 3), 1e-9, true)
  end)

  it("hits at once from inside a solid", function()
    cases.raycast({ "ray", 0, 0.5, 0, 1 }, C(0, 0, 1), { 0, 0, 0.5, 0, 0 })
  end)

  it("holds a point on a polygon's edge", function()
    cases.contains({ "polygon", { -42, -42, 42, -42, 42, 42, -42, 42 } }, P(-42, 0), true)
  end)

  it("reports a vertex once when a segment runs through it", function()
    cases.intersections(S(25, 50, 75, 50), { "polygon", { 0, 0, 50, 50, 0, 100 } }, { P(50, 50) })
  end)

  it("sees a segment leave a polygon through a notch", function()
    cases.contains({ "polygon", { 0, 0, 10, 0, 10, 4, 4, 4, 3, 1, 2, 4, 0, 4 } }, S(1, 3, 9, 3), false)
  end)

  it("lets a mover slide along a floor, and slip away from a corner", function()
    cases.sweep(C(0, 1, 1), 5, 0, { "rect", -10, -2, 20, 2 }, {})
    cases.sweep({ "rect", 0, 32, 16, 16 }, -4, -4, { "rect", 16, 0, 32, 32 }, {})
  end)

  it("stops a circle at a corner that only its radius reaches", function()
    cases.sweep(C(0, 0, 5), 20, 0, { "rect", 10, 3, 4, 4 }, { 0.3, 10, 3, -0.8, -0.6 })
  end)
end)
