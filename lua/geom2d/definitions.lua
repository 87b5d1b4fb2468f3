---@meta geom2d
-- The interface of the C module, for lua-language-server. Nothing here runs, and a function that is
-- declared more than once has that many forms.
-- luacheck: ignore 241

---A geom2d point, anything with numeric `x` and `y`, or `{x, y}`.
---@alias geom2d.PointLike geom2d.Point|{x: number, y: number}|number[]

---A flat list `{x1, y1, x2, y2, ...}`, or a list of points.
---@alias geom2d.Vertices number[]|geom2d.PointLike[]

---@alias geom2d.Kind "point"|"segment"|"ray"|"line"|"circle"|"capsule"|"rect"|"polyline"|"polygon"
---@alias geom2d.Solid geom2d.Circle|geom2d.Capsule|geom2d.Rect|geom2d.Polygon
---@alias geom2d.Bounded geom2d.Solid|geom2d.Point|geom2d.Segment|geom2d.Polyline
---@alias geom2d.Shape geom2d.Bounded|geom2d.Ray|geom2d.Line

---A circle, capsule, rect or convex polygon with some area.
---@alias geom2d.Mover geom2d.Solid

---Where two outlines meet.
---@alias geom2d.Place geom2d.Point|geom2d.Segment|geom2d.Ray|geom2d.Line|geom2d.Circle

---@alias geom2d.Relation
---| "cross" # They cross inside both.
---| "touch" # They are not parallel, and meet at an end.
---| "apart" # They are not parallel, and only their extensions meet.
---| "parallel" # They lie on distinct parallel lines.
---| "overlap" # They lie on one line and share a stretch.
---| "abut" # They lie on one line and share only an end.
---| "collinear" # They lie on one line, with a gap.

---A mask that an item's layers must share a bit with, a table, or a function that accepts items.
---@alias geom2d.Filter integer|geom2d.FilterTable|(fun(item: any): any)

---An item gets the first of `slide`, `stop`, `bounce` and `cross` that it is on. If any is given, it must be on one.
---@class geom2d.FilterTable
---@field mask? integer Only items on this mask pass.
---@field except? any An item that does not pass. It need not be in the world.
---@field test? false|(fun(item: any, nx: number, ny: number, depth: number): any) Asked about what the rest pass.
---@field slide? integer
---@field stop? integer
---@field bounce? integer
---@field cross? integer

---@alias geom2d.Response
---| "slide" # Follow the surface.
---| "stop" # End the move here.
---| "bounce" # Reflect the rest of the move.
---| "cross" # Report the contact and go on.

---A mask, a table, or a function that answers for each contact. `depth` is the overlap at the start.
---@alias geom2d.MoveFilter integer|geom2d.FilterTable|geom2d.Responder
---@alias geom2d.Responder fun(other: any, nx: number, ny: number, depth: number): geom2d.Response|boolean|nil

---@class geom2d.Contact
---@field item any
---@field x number
---@field y number
---@field nx number
---@field ny number

---@class geom2d.Hit: geom2d.Contact
---@field t number

---@class geom2d
---@field _VERSION string
local geom2d = {}

-- Two shapes

---Whether two shapes share a point. Touching counts.
---@param a geom2d.Shape
---@param b geom2d.Shape
---@return boolean
function geom2d.intersects(a, b) end

---Whether two shapes are at most `d` apart.
---@param a geom2d.Shape
---@param b geom2d.Shape
---@param d number
---@return boolean
function geom2d.within(a, b, d) end

---Whether every point of `b` is in `a`.
---@param a geom2d.Shape
---@param b geom2d.Shape
---@return boolean
---@overload fun(a: geom2d.Shape, x: number, y: number): boolean
function geom2d.contains(a, b) end

---Where two outlines meet, each place once, in order along `a`.
---@param a geom2d.Shape
---@param b geom2d.Shape
---@param out? table A list to refill.
---@return geom2d.Place[]
function geom2d.intersections(a, b, out) end

---The distance, and a closest point on each shape.
---@param a geom2d.Shape
---@param b geom2d.Shape
---@return number d, number ax, number ay, number bx, number by
function geom2d.distance(a, b) end

---The first point of `a` that is in `b`, and the unit normal there; or nil.
---@param a geom2d.Ray|geom2d.Segment
---@param b geom2d.Shape
---@return number? t, number x, number y, number nx, number ny
function geom2d.raycast(a, b) end

---How far to move `a`, and which way, so that it only touches `b`; or nil if they are apart.
---@param a geom2d.Bounded
---@param b geom2d.Bounded
---@return number? depth, number nx, number ny
function geom2d.penetration(a, b) end

---The fraction of a move after which `a` would enter `b`, a contact point and the normal; or nil.
---@param a geom2d.Mover
---@param dx number
---@param dy number
---@param b geom2d.Shape
---@return number? t, number x, number y, number nx, number ny
---@overload fun(a: geom2d.Mover, by: geom2d.PointLike, b: geom2d.Shape): number?, number, number, number, number
function geom2d.sweep(a, dx, dy, b) end

---How two segments lie. If their lines cross, they do so at `a:at(r)`, which is `b:at(s)`.
---@param a geom2d.Segment
---@param b geom2d.Segment
---@return geom2d.Relation kind, number? r, number? s
function geom2d.relate(a, b) end

-- Plain numbers

---The sign of (q - p) x (r - p).
---@param p geom2d.PointLike
---@param q geom2d.PointLike
---@param r geom2d.PointLike
---@return -1|0|1
---@overload fun(px: number, py: number, qx: number, qy: number, rx: number, ry: number): -1|0|1
function geom2d.orient(p, q, r) end

---Where two segments meet: nil, a point, or the ends of their overlap.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param x3 number
---@param y3 number
---@param x4 number
---@param y4 number
---@return number? x, number? y, number? x2, number? y2
function geom2d.segment_segment(x1, y1, x2, y2, x3, y3, x4, y4) end

---Where a segment meets a circle's outline: nil, one point or two.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param cx number
---@param cy number
---@param r number
---@return number? x, number? y, number? x2, number? y2
function geom2d.segment_circle(x1, y1, x2, y2, cx, cy, r) end

---Where a ray meets a circle's outline: nil, one point or two.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param cx number
---@param cy number
---@param r number
---@return number? x, number? y, number? x2, number? y2
function geom2d.ray_circle(x, y, dx, dy, cx, cy, r) end

---Every pair `i < j` of segments within a tolerance, as `{i1, j1, i2, j2, ...}`.
---@param coords number[] Four numbers for each segment.
---@param tolerance? number 0 by default.
---@param out? table A list to refill.
---@return integer[] indices, integer count
function geom2d.segment_pairs(coords, tolerance, out) end

---A shape's kind, "world", "navmesh", "field", or nil for any other value.
---@param value any
---@return geom2d.Kind|"world"|"navmesh"|"field"|nil
function geom2d.type(value) end

-- Shapes

---What every shape has. Shapes also have `==` and `tostring`.
---@class geom2d.Base
---@field kind geom2d.Kind
local Base = {}

Base.intersects = geom2d.intersects
Base.within = geom2d.within
Base.contains = geom2d.contains
Base.intersections = geom2d.intersections
Base.distance = geom2d.distance
Base.raycast = geom2d.raycast
Base.penetration = geom2d.penetration
Base.sweep = geom2d.sweep
Base.relate = geom2d.relate

---A copy.
---@generic T
---@param self T
---@return T
function Base.clone(self) end

---The constructor's arguments.
---@return any ...
function Base:unpack() end

---The smallest box around the shape. An endless side is an infinity.
---@return number min_x, number min_y, number max_x, number max_y
function Base:bounds() end

---Changes the shape in place to what the constructor would make.
---@generic T
---@param self T
---@param ... number|geom2d.PointLike|geom2d.Vertices|geom2d.Vertices[]|geom2d.Solid
---@return T self
function Base.set(self, ...) end

---Moves the shape in place, by `dx, dy` or by one point.
---@generic T
---@param self T
---@param dx number|geom2d.PointLike
---@param dy? number
---@return T self
function Base.translate(self, dx, dy) end

---Turns the shape in place about a centre, the origin by default. A rect cannot turn, but its `geom2d.polygon` can.
---@generic T
---@param self T
---@param angle number In radians, from +x toward +y.
---@param cx? number|geom2d.PointLike
---@param cy? number
---@return T self
function Base.rotate(self, angle, cx, cy) end

---Scales the shape in place about a centre, the origin by default.
---@generic T
---@param self T
---@param factor number Above 0.
---@param cx? number|geom2d.PointLike
---@param cy? number
---@return T self
function Base.scale(self, factor, cx, cy) end

---Mirrors, stretches, turns and shifts the shape in place: `x, y` becomes `xx * x + xy * y + dx, yx * x + yy * y + dy`.
---It is an error if a circle, capsule or rect would not stay one.
---@generic T
---@param self T
---@param xx number
---@param xy number
---@param yx number
---@param yy number
---@param dx? number|geom2d.PointLike
---@param dy? number
---@return T self
function Base.transform(self, xx, xy, yx, yy, dx, dy) end

---What every shape but a ray and a line has.
---@class geom2d.BoundedBase: geom2d.Base
local Bounded = {}

---The length of a vector, segment or polyline, or the perimeter of a solid.
---@return number
function Bounded:length() end

---What circles, capsules, rects and polygons have.
---@class geom2d.SolidBase: geom2d.BoundedBase
local Solid = {}

---@return number
function Solid:area() end

---The centre of mass, or with no area the centre of the bounds.
---@return number x, number y
function Solid:centroid() end

---A point, which is also a vector.
---@class geom2d.Point: geom2d.BoundedBase
---@field x number
---@field y number
---@operator add(geom2d.PointLike): geom2d.Point
---@operator sub(geom2d.PointLike): geom2d.Point
---@operator mul(number): geom2d.Point
---@operator div(number): geom2d.Point
---@operator unm: geom2d.Point
local Point = {}

---@param x number
---@param y number
---@return geom2d.Point
---@overload fun(point: geom2d.PointLike): geom2d.Point
function geom2d.point(x, y) end

---The dot product with `x, y` or with one point.
---@param x number|geom2d.PointLike
---@param y? number
---@return number
function Point:dot(x, y) end

---The cross product with `x, y` or with one point.
---@param x number|geom2d.PointLike
---@param y? number
---@return number
function Point:cross(x, y) end

---A new point of length 1 in the same direction. Zero stays zero.
---@return geom2d.Point
function Point:normalized() end

---A new point, turned about a centre, the origin by default.
---@param angle number In radians, from +x toward +y.
---@param cx? number|geom2d.PointLike
---@param cy? number
---@return geom2d.Point
function Point:rotated(angle, cx, cy) end

---A segment, ray or line.
---@class geom2d.Straight: geom2d.Base
local Straight = {}

---The point at `t`: the start at 0, and the second point, or one direction further, at 1.
---@param t number
---@return number x, number y
function Straight:at(t) end

---@class geom2d.Segment: geom2d.Straight, geom2d.BoundedBase
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number
local Segment = {}

---The point that far from the start, and the unit direction. It stops at the ends.
---@param distance number
---@return number x, number y, number dx, number dy
function Segment:along(distance) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return geom2d.Segment
---@overload fun(a: geom2d.PointLike, b: geom2d.PointLike): geom2d.Segment
---@overload fun(a: geom2d.PointLike, x2: number, y2: number): geom2d.Segment
---@overload fun(x1: number, y1: number, b: geom2d.PointLike): geom2d.Segment
function geom2d.segment(x1, y1, x2, y2) end

---@class geom2d.Ray: geom2d.Straight
---@field x number
---@field y number
---@field dx number
---@field dy number

---A ray. Its direction is kept as given.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return geom2d.Ray
---@overload fun(start: geom2d.PointLike, direction: geom2d.PointLike): geom2d.Ray
---@overload fun(start: geom2d.PointLike, dx: number, dy: number): geom2d.Ray
---@overload fun(x: number, y: number, direction: geom2d.PointLike): geom2d.Ray
function geom2d.ray(x, y, dx, dy) end

---@class geom2d.Line: geom2d.Straight
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number

---The endless line through two distinct points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return geom2d.Line
---@overload fun(a: geom2d.PointLike, b: geom2d.PointLike): geom2d.Line
---@overload fun(a: geom2d.PointLike, x2: number, y2: number): geom2d.Line
---@overload fun(x1: number, y1: number, b: geom2d.PointLike): geom2d.Line
function geom2d.line(x1, y1, x2, y2) end

---@class geom2d.Circle: geom2d.SolidBase
---@field x number
---@field y number
---@field r number

---A solid circle.
---@param x number
---@param y number
---@param r number
---@return geom2d.Circle
---@overload fun(centre: geom2d.PointLike, r: number): geom2d.Circle
function geom2d.circle(x, y, r) end

---@class geom2d.Capsule: geom2d.SolidBase
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number
---@field r number

---All points within `r` of a segment.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param r number
---@return geom2d.Capsule
---@overload fun(from: geom2d.PointLike, to: geom2d.PointLike, r: number): geom2d.Capsule
function geom2d.capsule(x1, y1, x2, y2, r) end

---@class geom2d.Rect: geom2d.SolidBase
---@field x number
---@field y number
---@field w number
---@field h number

---A solid box from `x, y` to `x + w, y + h`.
---@param x number
---@param y number
---@param w number
---@param h number
---@return geom2d.Rect
---@overload fun(corner: geom2d.PointLike, w: number, h: number): geom2d.Rect
function geom2d.rect(x, y, w, h) end

---A polyline or polygon.
---@class geom2d.Outline: geom2d.BoundedBase
local Outline = {}

---The vertices as a flat list. For a polygon, those of the outer ring.
---@param out? table A list to refill.
---@return number[]
function Outline:vertices(out) end

---The point that far along, and the unit direction there. It stops at the ends of a polyline, and goes round a
---polygon's first ring.
---@param distance number
---@return number x, number y, number dx, number dy
function Outline:along(distance) end

---@class geom2d.Polyline: geom2d.Outline
local Polyline = {}

---An open chain of two or more vertices.
---@param vertices geom2d.Vertices
---@return geom2d.Polyline
function geom2d.polyline(vertices) end

---@class geom2d.Polygon: geom2d.Outline, geom2d.SolidBase
local Polygon = {}

---A solid polygon of either winding, filled by the even-odd rule. Or the polygon of another solid, whose chords stray
---from its arcs by at most `tolerance`.
---@param vertices geom2d.Vertices|geom2d.Vertices[] A ring, or a list of rings.
---@param ... geom2d.Vertices Holes.
---@return geom2d.Polygon
---@overload fun(solid: geom2d.Solid, tolerance?: number): geom2d.Polygon
function geom2d.polygon(vertices, ...) end

---The slice of a disc that is `spread` radians wide and centred on `angle`.
---@param x number
---@param y number
---@param r number
---@param angle number
---@param spread number
---@return geom2d.Polygon
---@overload fun(centre: geom2d.PointLike, r: number, angle: number, spread: number): geom2d.Polygon
function geom2d.sector(x, y, r, angle, spread) end

---A flat list for each ring.
---@return number[][]
function Polygon:rings() end

---@return boolean
function Polygon:is_convex() end

---Whether the outline neither crosses nor touches itself.
---@return boolean
function Polygon:is_simple() end

-- Worlds

---A spatial index. An item is any value but nil, false and NaN.
---@class geom2d.World
---@operator len: integer
local World = {}

---@return geom2d.World
function geom2d.world() end

---Adds an item with a copy of a shape.
---@param item any
---@param shape geom2d.Bounded
---@param layers? integer A 32-bit mask, 1 by default.
function World:add(item, shape, layers) end

---Gives an item another shape, and other layers if any are given.
---@param item any
---@param shape geom2d.Bounded
---@param layers? integer
function World:update(item, shape, layers) end

---Shifts an item, whatever is in the way.
---@param item any
---@param dx number
---@param dy number
---@overload fun(self: geom2d.World, item: any, by: geom2d.PointLike)
function World:translate(item, dx, dy) end

---@param item any
function World:remove(item) end

---@param item any
---@return boolean
function World:has(item) end

---Sets an item's position, whatever is in the way.
---@param item any
---@param x number
---@param y number
---@overload fun(self: geom2d.World, item: any, position: geom2d.PointLike)
function World:place(item, x, y) end

---Gives an item a shape that is turned about the origin, then shifted. A rect becomes a polygon.
---@param item any
---@param shape geom2d.Bounded
---@param x number
---@param y number
---@param angle? number
---@overload fun(self: geom2d.World, item: any, shape: geom2d.Bounded, position: geom2d.PointLike, angle?: number)
function World:pose(item, shape, x, y, angle) end

---An item's layers, after setting them if any are given.
---@param item any
---@param layers? integer
---@return integer
function World:layers(item, layers) end

---A copy of the world.
---@return geom2d.World
function World:clone() end

---Makes the world a copy of another.
---@param other geom2d.World
---@return geom2d.World self
function World:set(other) end

---A copy of an item's shape. Its kind is whatever was added, which no annotation can know.
---@param item any
---@param out? geom2d.Bounded A shape of the same kind to refill.
---@return any
function World:shape(item, out) end

---A circle's centre, a rect's corner, or else the first vertex.
---@param item any
---@return number x, number y
function World:position(item) end

---All items, in order of adding.
---@param out? table A list to refill.
---@return any[]
function World:items(out) end

---The items that intersect a shape, in order of adding.
---@param shape geom2d.Shape
---@param filter? geom2d.Filter
---@param out? table A list to refill.
---@return any[] items, integer count
---@overload fun(self: geom2d.World, x: number, y: number, filter?: geom2d.Filter, out?: table): any[], integer
function World:query(shape, filter, out) end

---One item that intersects a shape, or nil.
---@param shape geom2d.Shape
---@param filter? geom2d.Filter
---@return any item
---@overload fun(self: geom2d.World, x: number, y: number, filter?: geom2d.Filter): any
function World:any(shape, filter) end

---The nearest item, its distance and its closest point; or nil.
---@param shape geom2d.Shape
---@param filter? geom2d.Filter
---@return any item, number d, number x, number y
---@overload fun(self: geom2d.World, x: number, y: number, filter?: geom2d.Filter): any, number, number, number
function World:nearest(shape, filter) end

---The first hit along a cast, or nil.
---@param cast geom2d.Ray|geom2d.Segment
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:raycast(cast, filter) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:raycast(x1, y1, x2, y2, filter) end

---@param a geom2d.PointLike
---@param b geom2d.PointLike
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:raycast(a, b, filter) end

---@param a geom2d.PointLike
---@param x2 number
---@param y2 number
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:raycast(a, x2, y2, filter) end

---@param x1 number
---@param y1 number
---@param b geom2d.PointLike
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:raycast(x1, y1, b, filter) end

---The first hit on each item along a cast, by `t`.
---@param cast geom2d.Ray|geom2d.Segment
---@param filter? geom2d.Filter
---@param out? table A list to refill.
---@return geom2d.Hit[] hits, integer count
function World:raycast_all(cast, filter, out) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? geom2d.Filter
---@param out? table
---@return geom2d.Hit[] hits, integer count
function World:raycast_all(x1, y1, x2, y2, filter, out) end

---@param a geom2d.PointLike
---@param b geom2d.PointLike
---@param filter? geom2d.Filter
---@param out? table
---@return geom2d.Hit[] hits, integer count
function World:raycast_all(a, b, filter, out) end

---@param a geom2d.PointLike
---@param x2 number
---@param y2 number
---@param filter? geom2d.Filter
---@param out? table
---@return geom2d.Hit[] hits, integer count
function World:raycast_all(a, x2, y2, filter, out) end

---@param x1 number
---@param y1 number
---@param b geom2d.PointLike
---@param filter? geom2d.Filter
---@param out? table
---@return geom2d.Hit[] hits, integer count
function World:raycast_all(x1, y1, b, filter, out) end

---Each intersecting pair once, as `{a1, b1, a2, b2, ...}`.
---@param filter_a? geom2d.Filter
---@param filter_b? geom2d.Filter
---@param out? table A list to refill.
---@return any[] items, integer count
function World:pairs(filter_a, filter_b, out) end

---The first item that a moving shape would enter, or nil. Nothing is moved.
---@param shape geom2d.Mover
---@param dx number
---@param dy number
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:sweep(shape, dx, dy, filter) end

---@param shape geom2d.Mover
---@param by geom2d.PointLike
---@param filter? geom2d.Filter
---@return any item, number t, number x, number y, number nx, number ny
function World:sweep(shape, by, filter) end

---Moves an item by `dx, dy`, sliding along what blocks it.
---@param item any
---@param dx number
---@param dy number
---@param filter? geom2d.MoveFilter
---@param hits? geom2d.MoveHit[] A list to refill with the contacts.
---@return number x, number y, integer contacts
function World:move(item, dx, dy, filter, hits) end

---@param item any
---@param by geom2d.PointLike
---@param filter? geom2d.MoveFilter
---@param hits? geom2d.MoveHit[]
---@return number x, number y, integer contacts
function World:move(item, by, filter, hits) end

---The path of a beam that reflects off outlines, and what it met.
---@param segment geom2d.Segment The beam's start, direction and length.
---@param filter? geom2d.Filter A function may also answer "stop", "bounce" or "cross".
---@param limit? integer The most reflections, 100 by default.
---@return number[] vertices, any[] items
function World:bounce(segment, filter, limit) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? geom2d.Filter
---@param limit? integer
---@return number[] vertices, any[] items
function World:bounce(x1, y1, x2, y2, filter, limit) end

---@param a geom2d.PointLike
---@param b geom2d.PointLike
---@param filter? geom2d.Filter
---@param limit? integer
---@return number[] vertices, any[] items
function World:bounce(a, b, filter, limit) end

---@param a geom2d.PointLike
---@param x2 number
---@param y2 number
---@param filter? geom2d.Filter
---@param limit? integer
---@return number[] vertices, any[] items
function World:bounce(a, x2, y2, filter, limit) end

---@param x1 number
---@param y1 number
---@param b geom2d.PointLike
---@param filter? geom2d.Filter
---@param limit? integer
---@return number[] vertices, any[] items
function World:bounce(x1, y1, b, filter, limit) end

---The part of a solid that is seen from a point in it, as a flat list of vertices in order of angle.
---@param x number
---@param y number
---@param view geom2d.Solid
---@param filter? geom2d.Filter
---@param out? table A list to refill.
---@return number[]
function World:visibility(x, y, view, filter, out) end

---@param eye geom2d.PointLike
---@param view geom2d.Solid
---@param filter? geom2d.Filter
---@param out? table
---@return number[]
function World:visibility(eye, view, filter, out) end

--- Moving

---What `move` would return. Nothing is moved.
---@param item any
---@param dx number
---@param dy number
---@param filter? geom2d.MoveFilter
---@param hits? geom2d.MoveHit[] A list to refill with the contacts.
---@return number x, number y, integer contacts
function World:check(item, dx, dy, filter, hits) end

---@param item any
---@param by geom2d.PointLike
---@param filter? geom2d.MoveFilter
---@param hits? geom2d.MoveHit[]
---@return number x, number y, integer contacts
function World:check(item, by, filter, hits) end

---@class geom2d.MoveHit: geom2d.Contact
---@field response "slide"|"stop"|"bounce"|"cross"
---@field depth number Of an overlap that the item started in, or else 0.
---@field t number The share of the call's time that had passed.
---@field px number With `py`, the mover's position then.
---@field py number

---Makes an item block movers only on the side that `nx, ny` faces. With no direction it is solid again.
---@param item any
---@param nx? number
---@param ny? number
function World:one_way(item, nx, ny) end

---@param item any
---@param facing geom2d.PointLike
function World:one_way(item, facing) end

---The side on which a one-way item blocks, as a unit vector; nil for a solid item.
---@param item any
---@return number? nx, number ny
function World:side(item) end

---@class geom2d.WalkOptions
---@field filter? geom2d.MoveFilter
---@field up? geom2d.PointLike `{0, -1}` by default.
---@field slope? number The steepest ground, in radians; 50 degrees by default.
---@field step? number The highest step that it goes up or down without leaving the ground.
---@field nudge? number Rising into a corner by no more than this, it is shifted round it.
---@field drop? boolean It falls through one-way items.

---`move` for a character under gravity. It also returns what the item stands on and the normal there, or nil.
---@param item any
---@param dx number
---@param dy number
---@param options? geom2d.WalkOptions
---@param hits? geom2d.MoveHit[] A list to refill with the contacts.
---@return number x, number y, any ground, number nx, number ny
function World:walk(item, dx, dy, options, hits) end

---@param item any
---@param by geom2d.PointLike
---@param options? geom2d.WalkOptions
---@param hits? geom2d.MoveHit[]
---@return number x, number y, any ground, number nx, number ny
function World:walk(item, by, options, hits) end

---@class geom2d.PushOptions
---@field filter? geom2d.MoveFilter What blocks the movers.
---@field up? geom2d.PointLike|false `{0, -1}` by default; false if nothing is to be carried.
---@field slope? number The steepest side on which a mover is carried, in radians; 50 degrees by default.

---@class geom2d.PushHit
---@field item any
---@field crushed boolean

---Moves an item the whole way, pushing and carrying the movers on a mask.
---@param item any
---@param dx number
---@param dy number
---@param movers integer
---@param options? geom2d.PushOptions
---@param hits? geom2d.PushHit[] A list to refill with the movers that were touched.
---@return integer touched, integer crushed
function World:push(item, dx, dy, movers, options, hits) end

---@param item any
---@param by geom2d.PointLike
---@param movers integer
---@param options? geom2d.PushOptions
---@param hits? geom2d.PushHit[]
---@return integer touched, integer crushed
function World:push(item, by, movers, options, hits) end

---Turns an item the whole way about a centre, pushing and carrying the movers on a mask. A rect becomes a polygon.
---@param item any
---@param angle number In radians.
---@param cx number
---@param cy number
---@param movers integer
---@param options? geom2d.PushOptions
---@param hits? geom2d.PushHit[] A list to refill with the movers that were touched.
---@return integer touched, integer crushed
function World:turn(item, angle, cx, cy, movers, options, hits) end

---@param item any
---@param angle number
---@param centre geom2d.PointLike
---@param movers integer
---@param options? geom2d.PushOptions
---@param hits? geom2d.PushHit[]
---@return integer touched, integer crushed
function World:turn(item, angle, centre, movers, options, hits) end

---@class geom2d.CrowdOptions
---@field filter? geom2d.MoveFilter Which other items are walls.

---Moves many circles for one frame, so that they get past each other.
---@param items any[] Items that are circles.
---@param wishes number[] The `dx, dy` that each wants to go.
---@param steps number[] The `dx, dy` that each went in the frame before; missing numbers are 0. It is refilled.
---@param options? geom2d.CrowdOptions
---@return number[] steps
function World:crowd(items, wishes, steps, options) end

-- Boolean operations

---All that is in either solid. It is nil if that has no area.
---@param a geom2d.Solid
---@param b geom2d.Solid
---@return geom2d.Polygon?
---@overload fun(solids: geom2d.Solid[]): geom2d.Polygon?
function geom2d.union(a, b) end

---All that is in either solid. It is nil if that has no area.
---@param other geom2d.Solid
---@return geom2d.Polygon?
function Solid:union(other) end

---All that is in both solids. It is nil if that has no area.
---@param a geom2d.Solid
---@param b geom2d.Solid
---@return geom2d.Polygon?
function geom2d.intersection(a, b) end

---All that is in both solids. It is nil if that has no area.
---@param other geom2d.Solid
---@return geom2d.Polygon?
function Solid:intersection(other) end

---All of `a` that is not in `b`. It is nil if that has no area.
---@param a geom2d.Solid
---@param b geom2d.Solid
---@return geom2d.Polygon?
function geom2d.difference(a, b) end

---All of `self` that is not in `other`. It is nil if that has no area.
---@param other geom2d.Solid
---@return geom2d.Polygon?
function Solid:difference(other) end

---All that is in one solid and not in the other. It is nil if that has no area.
---@param a geom2d.Solid
---@param b geom2d.Solid
---@return geom2d.Polygon?
function geom2d.xor(a, b) end

---All that is in one solid and not in the other. It is nil if that has no area.
---@param other geom2d.Solid
---@return geom2d.Polygon?
function Solid:xor(other) end

---The connected parts, each an outer ring and then its holes. It is nil if there is no area.
---@param solid geom2d.Solid
---@return geom2d.Polygon[]?
function geom2d.parts(solid) end

---The connected parts, each an outer ring and then its holes. It is nil if there is no area.
---@return geom2d.Polygon[]?
function Solid:parts() end

-- Offsets, simplifying, hulls and tiles

---@class geom2d.OffsetOptions
---@field join? "round"|"miter"|"bevel" How corners are joined. "round" by default.
---@field limit? number How far a miter may reach, as a multiple of the distance. 2 by default.
---@field tolerance? number How far chords may stray from an arc, and a bevel's least cut. Default: 0.5% of the radius.

---A shape grown by `d`, or shrunk if `d` is negative; nil if nothing is left.
---@param shape geom2d.Bounded
---@param d number
---@param options? geom2d.OffsetOptions
---@return geom2d.Polygon?
function geom2d.offset(shape, d, options) end

---A polyline on fewer of its vertices, with no new crossings.
---@param shape geom2d.Polyline
---@param tolerance number
---@return geom2d.Polyline
function geom2d.simplify(shape, tolerance) end

---A solid on fewer of its vertices, without the rings that are smaller than the tolerance in every direction.
---@param shape geom2d.Solid
---@param tolerance number
---@return geom2d.Polygon?
function geom2d.simplify(shape, tolerance) end

---The convex hull, or nil if it has no area.
---@param vertices geom2d.Vertices|geom2d.Bounded
---@return geom2d.Polygon?
function geom2d.hull(vertices) end

---What some rings cover by the non-zero rule, as in fonts and SVG, or nil if that has no area.
---@param rings geom2d.Vertices[]|geom2d.Vertices
---@param ... geom2d.Vertices More rings.
---@return geom2d.Polygon?
function geom2d.fill(rings, ...) end

---The parts of a line that are in a solid or on its boundary, and the rest, in order along the line.
---@param line geom2d.Segment|geom2d.Polyline
---@param solid geom2d.Solid
---@return geom2d.Polyline[] inside, geom2d.Polyline[] outside
function geom2d.clip(line, solid) end

Segment.clip = geom2d.clip
Polyline.clip = geom2d.clip

---The polygon that a grid's solid cells cover, or nil if there are none.
---@param cells any[] Row by row; 0 and false are empty.
---@param columns integer
---@param w number
---@param h number
---@return geom2d.Polygon?
function geom2d.tiles(cells, columns, w, h) end

---The shape grown by `d`, or shrunk if `d` is negative; nil if nothing is left.
---@param d number
---@param options? geom2d.OffsetOptions
---@return geom2d.Polygon?
function Bounded:offset(d, options) end

---The solid on fewer of its vertices, without the rings that are smaller than the tolerance in every direction.
---@param tolerance number
---@return geom2d.Polygon?
function Solid:simplify(tolerance) end

---The polyline on fewer of its vertices, with no new crossings.
---@param tolerance number
---@return geom2d.Polyline
function Polyline:simplify(tolerance) end

-- Triangles and convex pieces

---The constrained Delaunay triangulation of a solid, or nil if it has no area.
---@param solid geom2d.Solid
---@return number[]? vertices A flat list.
---@return integer[] indices Three vertex numbers for each triangle.
function geom2d.triangulate(solid) end

---@class geom2d.DecomposeOptions
---@field max_vertices? integer The most that a piece may have: at least 3. Any number by default.
---@field min_width? number No piece is thinner. What cannot be made so wide is left out. 0 by default.

---Convex polygons that tile a solid, or nil if there are none.
---@param solid geom2d.Solid
---@param options? geom2d.DecomposeOptions
---@return geom2d.Polygon[]?
function geom2d.decompose(solid, options) end

---The Delaunay triangulation of some points, or nil if they are on one line.
---@param points geom2d.Vertices
---@return number[]? vertices The points, as a flat list.
---@return integer[] indices Three vertex numbers for each triangle.
function geom2d.delaunay(points) end

---For each point, the part of an area that is nearest to it; or false if that is empty or the point is a repeat.
---@param points geom2d.Vertices
---@param area geom2d.Solid
---@return (geom2d.Polygon|false)[]
function geom2d.voronoi(points, area) end

---The solid's constrained Delaunay triangulation, or nil if it has no area.
---@return number[]? vertices A flat list.
---@return integer[] indices Three vertex numbers for each triangle.
function Solid:triangulate() end

---Convex polygons that tile the solid, or nil if there are none.
---@param options? geom2d.DecomposeOptions
---@return geom2d.Polygon[]?
function Solid:decompose(options) end

-- Paths

---Where a body can travel, prepared for finding paths.
---@class geom2d.Navmesh
local Navmesh = {}

---Prepares a solid for a body to travel in.
---@param area geom2d.Solid
---@param body? number|geom2d.Mover A disc's radius, which is 0 by default, or a mover drawn about the origin.
---@return geom2d.Navmesh
function geom2d.navmesh(area, body) end

---Prepares the part of a solid that the world's items leave free, for a body to travel in.
---@param area geom2d.Solid
---@param body? number|geom2d.Mover A disc's radius, which is 0 by default, or a mover drawn about the origin.
---@param filter? geom2d.Filter Which items are in the way. The mesh keeps a copy, for its updates.
---@return geom2d.Navmesh
function World:navmesh(area, body, filter) end

---Brings a mesh from `world:navmesh` up to date, after items changed within the bounds of a region.
---@param world geom2d.World
---@param region geom2d.Bounded
---@param filter? geom2d.Filter The mesh's own by default.
function Navmesh:update(world, region, filter) end

---A copy, which an update of either leaves alone.
---@return geom2d.Navmesh
function Navmesh:clone() end

---The shortest path, or nil if there is none or an end is off the mesh.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param out? number[] A list to refill.
---@return number[]? vertices A flat list: the start, each bend, and the goal.
---@return number length
---@overload fun(self: geom2d.Navmesh, start: geom2d.PointLike, to: geom2d.PointLike, out?: number[]): number[]?, number
---@overload fun(self: geom2d.Navmesh, a: geom2d.PointLike, x: number, y: number, out?: number[]): number[]?, number
---@overload fun(self: geom2d.Navmesh, x: number, y: number, b: geom2d.PointLike, out?: number[]): number[]?, number
function Navmesh:path(x1, y1, x2, y2, out) end

---The closest point that is on the mesh, or nil if the mesh is empty.
---Given a start, which is first put on the mesh, it is the closest point that a path from there reaches.
---@param x number
---@param y number
---@param from_x? number
---@param from_y? number
---@return number x
---@return number y
---@overload fun(self: geom2d.Navmesh, point: geom2d.PointLike, from?: geom2d.PointLike): number, number
---@overload fun(self: geom2d.Navmesh, point: geom2d.PointLike, from_x: number, from_y: number): number, number
---@overload fun(self: geom2d.Navmesh, x: number, y: number, from: geom2d.PointLike): number, number
function Navmesh:nearest(x, y, from_x, from_y) end

---The polygon where the body's origin may be, or nil if there is no room.
---@return geom2d.Polygon?
function Navmesh:shape() end

---The shortest ways from everywhere to one goal. It is a snapshot, which later updates of its mesh leave alone.
---@class geom2d.Field
local Field = {}

---The shortest ways to a goal, or nil if that is off the mesh.
---@param x number
---@param y number
---@param out? geom2d.Field A field to refill.
---@return geom2d.Field?
---@overload fun(self: geom2d.Navmesh, to: geom2d.PointLike, out?: geom2d.Field): geom2d.Field?
function Navmesh:field(x, y, out) end

---The next bend to head for, or the goal; or nil if there is no path. A point off the mesh is first put on it.
---@param x number
---@param y number
---@return number? x
---@return number y
---@return number distance The length of the whole way.
---@overload fun(self: geom2d.Field, point: geom2d.PointLike): number?, number, number
function Field:next(x, y) end

return geom2d
