/* A game with no Lua. It loads a tile map, moves a hero, looks around, blows up a wall, and finds a
 * path through the hole.
 *
 *   cc -O2 -DGEOM2D_NO_LUA -Isrc examples/dungeon.c src/geom2d.c -lm -o dungeon
 */
#include <stdio.h>
#include <stdlib.h>

#include "geom2d.h"

enum { COLUMNS = 12, ROWS = 7, CELLS = COLUMNS * ROWS, TILE = 10 };
static const char map[CELLS + 1] = "############"
                                   "#....#....$#"
                                   "#....#..####"
                                   "#....#.....#"
                                   "#....#.....#"
                                   "#@...#.....#"
                                   "############";

enum { WALL = 1, BODY = 2 }; /* layers */
static const geom2d_Filter only_walls = {.mask = WALL};
static const double hero_radius = 4;

/* All that holds memory is in here, so any step may return early. All zeros is safe to free. */
typedef struct Game {
  geom2d_World *world;
  geom2d_Item walls, hero;
  geom2d_Vec gold;
  geom2d_Shape draft; /* a polygon on its way into the world */
  geom2d_Navmesh *mesh;
  geom2d_Vecs path;
} Game;

static void free_game(Game *game) {
  GEOM2D_LIST_FREE(&game->path);
  geom2d_navmesh_free(game->mesh);
  geom2d_shape_free(&game->draft);
  geom2d_world_free(game->world);
}

/* A failure is a negative status. The context says why. */
#define TRY(call)                                                                                  \
  if ((call) < 0) return false

static bool load(geom2d_Context *c, Game *game) {
  bool is_solid[CELLS];
  geom2d_Shape body = geom2d_circle(geom2d_vec(0, 0), hero_radius);
  for (int i = 0; i < CELLS; i++) {
    int column = i % COLUMNS, row = i / COLUMNS;
    geom2d_Vec middle = {(column + 0.5) * TILE, (row + 0.5) * TILE};
    is_solid[i] = map[i] == '#';
    if (map[i] == '@') body.circle.centre = middle;
    if (map[i] == '$') game->gold = middle;
  }
  geom2d_World **world = &game->world;
  TRY(geom2d_world(c, world));
  TRY(geom2d_tiles(c, is_solid, CELLS, COLUMNS, TILE, TILE, &game->draft));
  TRY(geom2d_world_add(c, *world, &game->draft, WALL, geom2d_user_number(0), &game->walls));
  TRY(geom2d_world_add(c, *world, &body, BODY, geom2d_user_number(0), &game->hero));
  geom2d_shape_free(&game->draft); /* the world has a copy */
  return true;
}

/* The hero runs into a wall, and slides along it. */
static bool run(geom2d_Context *c, Game *game) {
  geom2d_MoveEnd end;
  TRY(geom2d_world_move(c, game->world, game->hero, geom2d_vec(60, -10), NULL, &end, NULL));
  printf("the hero stops at %g, %g\n", end.position.x, end.position.y);
  return true;
}

static bool look(geom2d_Context *c, Game *game, const char *name, geom2d_Vec direction) {
  geom2d_Vec eye;
  TRY(geom2d_world_position(c, game->world, game->hero, &eye));
  geom2d_Shape gaze = geom2d_ray(eye, direction);
  geom2d_ItemHit hit;
  geom2d_Status status = geom2d_world_raycast(c, game->world, &gaze, &only_walls, &hit);
  if (status == GEOM2D_YES) printf("a wall is %g to the %s\n", hit.t, name);
  return status >= 0;
}

static bool blow_up(geom2d_Context *c, Game *game, geom2d_Shape blast) {
  geom2d_Shape walls; /* lent by the world, so not ours to free */
  TRY(geom2d_world_shape(c, game->world, game->walls, &walls));
  geom2d_Status status = geom2d_difference(c, &walls, &blast, &game->draft);
  if (status == GEOM2D_YES)
    status = geom2d_world_update(c, game->world, game->walls, &game->draft, NULL);
  else if (status == GEOM2D_NO) status = geom2d_world_remove(c, game->world, game->walls);
  geom2d_shape_free(&game->draft);
  if (status >= 0) printf("boom\n");
  return status >= 0;
}

static bool seek_gold(geom2d_Context *c, Game *game) {
  /* A mesh is a snapshot, so it is made again after the walls change. */
  geom2d_navmesh_free(game->mesh);
  game->mesh = NULL;
  geom2d_Shape area = geom2d_rect(geom2d_vec(0, 0), geom2d_vec(COLUMNS * TILE, ROWS * TILE));
  geom2d_Shape body = geom2d_circle(geom2d_vec(0, 0), hero_radius);
  TRY(geom2d_world_navmesh(c, game->world, &area, &body, &only_walls, &game->mesh));

  geom2d_Vec start;
  double length;
  TRY(geom2d_world_position(c, game->world, game->hero, &start));
  geom2d_Status status =
      geom2d_navmesh_path(c, game->mesh, start, game->gold, &game->path, &length);
  if (status == GEOM2D_YES) printf("the gold is %.0f away\n", length);
  if (status == GEOM2D_NO) printf("there is no way to the gold\n");
  return status >= 0;
}

static bool play(geom2d_Context *c, Game *game) {
  geom2d_Vec east = {1, 0}, north = {0, -1};
  return load(c, game) && run(c, game) && look(c, game, "north", north) &&
         look(c, game, "east", east) && seek_gold(c, game) &&
         blow_up(c, game, geom2d_circle(geom2d_vec(55, 45), 9)) && look(c, game, "east", east) &&
         seek_gold(c, game);
}

int main(void) {
  geom2d_Context c;
  Game game = {0};
  bool is_ok = geom2d_context(&c, geom2d_system_allocate, NULL) == GEOM2D_OK && play(&c, &game);
  if (!is_ok) (void)fprintf(stderr, "geom2d: %s\n", c.message);
  free_game(&game);
  return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
