/* Moving, walking and pushing. */
#include "support/make.h"

enum { WALL = 1, BODY = 2 };

static bool is_contact(geom2d_Contact contact, geom2d_Item item, double nx, double ny,
                       geom2d_Response response) {
  return geom2d_same_item(contact.item, item) && is_at(contact.normal, nx, ny) &&
         contact.response == response;
}

static void sliding_into_a_corner(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item floor = add(c, world, segment(-100, 50, 100, 50), WALL);
  geom2d_Item wall = add(c, world, segment(100, 50, 100, -50), WALL);
  geom2d_Item ball = add(c, world, circle(0, 0, 10), BODY);
  geom2d_MoveEnd end;
  geom2d_Contacts met = {0};
  OK(geom2d_world_check(c, world, ball, V(500, 500), NULL, &end, &met));
  EXPECT(is_at(end.position, 90, 40) && end.contact_count == 2);
  EXPECT(met.count == 2 && is_contact(met.at[0], floor, 0, -1, GEOM2D_SLIDE) &&
         is_contact(met.at[1], wall, -1, 0, GEOM2D_SLIDE) && is_at(met.at[0].point, 40, 50) &&
         met.at[0].depth == 0);
  EXPECT(is_at(position_of(c, world, ball), 0, 0));

  OK(geom2d_world_move(c, world, ball, V(500, 500), NULL, NULL, NULL));
  EXPECT(is_at(position_of(c, world, ball), 90, 40));
  OK(geom2d_world_translate(c, world, ball, V(-50, 3)));
  OK(geom2d_world_move(c, world, ball, V(0, 0), NULL, &end, &met));
  EXPECT(is_at(end.position, 40, 40) && met.count == 1 && met.at[0].depth == 3);

  INVALID(2, geom2d_world_move(c, world, wall, V(1, 0), NULL, &end, &met));
  INVALID(2, geom2d_world_check_walk(c, world, wall, V(1, 0), NULL, NULL, &met));
  OK(geom2d_world_place(c, world, ball, V(1e308, 0)));
  STATUS(GEOM2D_INVALID, geom2d_world_move(c, world, ball, V(1e308, 0), NULL, &end, &met));
  EXPECT(is_at(end.position, 40, 40) && met.count == 1);
  GEOM2D_LIST_FREE(&met);
  geom2d_world_free(world);
}

static geom2d_Response by_user(void *data, const geom2d_Candidate *candidate) {
  (void)data;
  return (geom2d_Response)candidate->user.number;
}

static void each_response(geom2d_Context *c) {
  const geom2d_Vec ends[] = {[GEOM2D_IGNORE] = {80, 8},
                             [GEOM2D_SLIDE] = {50, 8},
                             [GEOM2D_STOP] = {50, 5},
                             [GEOM2D_BOUNCE] = {20, 8},
                             [GEOM2D_PASS_THROUGH] = {80, 8}};
  geom2d_World *world = new_world(c);
  geom2d_Item wall = add(c, world, rect(60, -20, 5, 60), WALL);
  geom2d_Item ball = add(c, world, circle(0, 0, 10), BODY);
  geom2d_Contacts met = {0};
  for (size_t response = 0; response < COUNT(ends); response++) {
    geom2d_MoveEnd end;
    CASE("response %zu", response);
    OK(geom2d_world_set_user(c, world, wall, geom2d_user_number(response)));
    OK(geom2d_world_check(c, world, ball, V(80, 8), &(geom2d_Filter){.test = by_user}, &end, &met));
    EXPECT(is_near(end.position.x, ends[response].x) && is_near(end.position.y, ends[response].y));
    if (response == GEOM2D_IGNORE) EXPECT(met.count == 0);
    else EXPECT(met.count == 1 && is_contact(met.at[0], wall, -1, 0, (geom2d_Response)response));
  }
  GEOM2D_LIST_FREE(&met);
  geom2d_world_free(world);
}

static void walking_up_a_hill(geom2d_Context *c) {
  const geom2d_Vec corners[] = {{-99, 0}, {0, 0}, {40, -30}, {80, -30}, {80, 50}, {-99, 50}};
  geom2d_World *world = new_world(c);
  geom2d_Item hill = add(c, world, polygon_of(c, corners, COUNT(corners)), WALL);
  geom2d_Item hero = add(c, world, rect(-30, -24, 12, 24), BODY);
  geom2d_WalkOptions options = GEOM2D_WALK_DEFAULTS;
  geom2d_WalkEnd end;
  geom2d_Contacts met = {0};
  options.slope = 0.5;
  OK(geom2d_world_check_walk(c, world, hero, V(38, 1), &options, &end, NULL));
  EXPECT(is_at(end.position, -12, -24) && is_at(position_of(c, world, hero), -30, -24));

  OK(geom2d_world_walk(c, world, hero, V(38, 1), NULL, &end, &met));
  EXPECT(is_at(end.position, 8, -39) && end.is_on_ground && geom2d_same_item(end.ground, hill));
  EXPECT(is_near(end.normal.x, -0.6) && is_near(end.normal.y, -0.8) && met.count > 0);
  OK(geom2d_world_walk(c, world, hero, V(0, -5), NULL, &end, &met));
  EXPECT(!end.is_on_ground && geom2d_same_item(end.ground, (geom2d_Item){0, 0}) &&
         is_at(end.normal, 0, 0) && met.count == 0);
  OK(geom2d_world_walk(c, world, hero, V(0, -1), NULL, NULL, NULL));
  EXPECT(is_at(position_of(c, world, hero), 8, -45));
  GEOM2D_LIST_FREE(&met);
  geom2d_world_free(world);
}

static geom2d_Vec walk_end(geom2d_Context *c, geom2d_World *world, geom2d_Item item, geom2d_Vec by,
                           geom2d_WalkOptions options) {
  geom2d_WalkEnd end = {0};
  OK(geom2d_world_check_walk(c, world, item, by, &options, &end, NULL));
  return end.position;
}

static void each_walk_option(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item ledge = add(c, world, rect(-50, 0, 100, 4), WALL);
  geom2d_Item hero = add(c, world, rect(0, -10, 10, 10), BODY);
  add(c, world, rect(15, -2, 30, 2), WALL);
  add(c, world, rect(-20, -80, 21, 55), WALL);
  geom2d_Vec side;
  NO(geom2d_world_side(c, world, ledge, &side));
  OK(geom2d_world_one_way(c, world, ledge, V(0, -1)));
  YES(geom2d_world_side(c, world, ledge, &side));
  EXPECT(is_at(side, 0, -1));

  geom2d_WalkOptions plain = GEOM2D_WALK_DEFAULTS, changed = plain;
  EXPECT(is_at(walk_end(c, world, hero, V(10, 1), plain), 5, -10));
  EXPECT(is_at(walk_end(c, world, hero, V(0, -30), plain), 0, -25));
  changed.step = changed.nudge = 3;
  changed.drop = true;
  EXPECT(is_at(walk_end(c, world, hero, V(0, -30), changed), 1, -40));
  EXPECT(is_at(walk_end(c, world, hero, V(0, 2), changed), 0, -8));
  OK(geom2d_world_one_way(c, world, ledge, V(0, 0)));
  EXPECT(is_at(walk_end(c, world, hero, V(0, 2), changed), 0, -10));
  EXPECT(is_at(walk_end(c, world, hero, V(10, 1), changed), 10, -12));
  changed.up = V(0, 1);
  EXPECT(is_at(walk_end(c, world, hero, V(10, 1), changed), 5, -10));
  changed.filter = &(geom2d_Filter){.mask = BODY};
  EXPECT(is_at(walk_end(c, world, hero, V(10, 1), changed), 10, -9));
  geom2d_world_free(world);
}

static void a_lift_carries_and_crushes(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  add(c, world, rect(0, 0, 200, 10), WALL);
  geom2d_Item lift = add(c, world, rect(0, 100, 40, 8), WALL);
  geom2d_Item hero = add(c, world, rect(10, 76, 12, 24), BODY);
  geom2d_PushOptions options = GEOM2D_PUSH_DEFAULTS;
  geom2d_Pushes pushes = {0};
  OK(geom2d_world_check_push(c, world, lift, V(30, 0), BODY, &options, &pushes));
  EXPECT(pushes.count == 1 && geom2d_same_item(pushes.at[0].item, hero) &&
         is_at(pushes.at[0].position, 40, 76) && !pushes.at[0].is_crushed);
  options.carries = false;
  OK(geom2d_world_check_push(c, world, lift, V(30, 0), BODY, &options, &pushes));
  EXPECT(pushes.count == 0);
  EXPECT(is_at(position_of(c, world, lift), 0, 100) && is_at(position_of(c, world, hero), 10, 76));

  OK(geom2d_world_push(c, world, lift, V(30, -50), BODY, NULL, NULL));
  EXPECT(is_at(position_of(c, world, lift), 30, 50) && is_at(position_of(c, world, hero), 40, 26));
  OK(geom2d_world_push(c, world, lift, V(0, -20), BODY, NULL, &pushes));
  EXPECT(pushes.count == 1 && pushes.at[0].is_crushed && is_at(pushes.at[0].position, 40, 10));
  GEOM2D_LIST_FREE(&pushes);
  geom2d_world_free(world);
}

static void a_seesaw_tilts_with_its_rider(geom2d_Context *c) {
  const double angle = 0.6435011087932844; /* whose cosine and sine are 0.8 and 0.6 */
  geom2d_World *world = new_world(c);
  geom2d_Item plank = add(c, world, rect(-100, 0, 200, 8), WALL);
  geom2d_Item ball = add(c, world, circle(50, -5, 5), BODY);
  geom2d_Pushes pushes = {0};
  geom2d_Shape shape;
  OK(geom2d_world_check_turn(c, world, plank, angle, V(0, 0), BODY, NULL, &pushes));
  EXPECT(pushes.count == 1 && geom2d_same_item(pushes.at[0].item, ball) &&
         !pushes.at[0].is_crushed);
  geom2d_Vec end = pushes.at[0].position;
  EXPECT(end.x > 43 - 1e-9 && end.x < 43 + 1e-9 && end.y > 26 - 1e-9 && end.y < 26 + 1e-9);
  OK(geom2d_world_shape(c, world, plank, &shape));
  EXPECT(shape.kind == GEOM2D_RECT && is_at(position_of(c, world, ball), 50, -5));

  OK(geom2d_world_turn(c, world, plank, angle, V(0, 0), BODY, NULL, NULL));
  OK(geom2d_world_shape(c, world, plank, &shape));
  EXPECT(shape.kind == GEOM2D_POLYGON && is_at(position_of(c, world, ball), end.x, end.y));
  GEOM2D_LIST_FREE(&pushes);
  geom2d_world_free(world);
}

int main(void) {
  RUN(sliding_into_a_corner);
  RUN(each_response);
  RUN(walking_up_a_hill);
  RUN(each_walk_option);
  RUN(a_lift_carries_and_crushes);
  RUN(a_seesaw_tilts_with_its_rider);
  return exit_status();
}
