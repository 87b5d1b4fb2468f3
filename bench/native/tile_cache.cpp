// Times DetourTileCache at the changes of bench/paths.lua, with no Lua in the way.
//
// Standard input holds a level (recast.hpp), and then "x y w h" for each obstacle. Each is added
// and removed, and the mesh is brought up to date after both. The answer is the nanoseconds for one
// such change.
#include "recast.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

namespace {

constexpr int TILE = 32; // voxels

// The tiles are not compressed, which is the quickest.
struct Copier : dtTileCacheCompressor {
  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char *from, int size, unsigned char *to, int /*room*/,
                    int *written) override {
    std::copy_n(from, *written = size, to);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char *from, int size, unsigned char *to, int room,
                      int *written) override {
    return compress(from, size, to, room, written);
  }
};

struct AllWalkable : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams *params, unsigned char * /*areas*/,
               unsigned short *flags) override {
    std::fill_n(flags, params->polyCount, 1);
  }
};

dtTileCacheLayerHeader header_of(const rcHeightfieldLayer &layer, int column, int row, int index) {
  using Byte = unsigned char;
  using Short = unsigned short;
  return {DT_TILECACHE_MAGIC,
          DT_TILECACHE_VERSION,
          column,
          row,
          index,
          {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
          {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
          Short(layer.hmin),
          Short(layer.hmax),
          Byte(layer.width),
          Byte(layer.height),
          Byte(layer.minx),
          Byte(layer.maxx),
          Byte(layer.miny),
          Byte(layer.maxy)};
}

void add_tile(dtTileCache &cache, const Level &level, int column, int row) {
  rcContext context(false);
  const int border = level.radius_in_voxels() + 3;
  rcCompactHeightfield *floor =
      level.floor(context, column * TILE - border, row * TILE - border, TILE + 2 * border);
  rcHeightfieldLayerSet *layers = rcAllocHeightfieldLayerSet();
  require(rcBuildHeightfieldLayers(&context, *floor, border, 3, *layers));
  for (int i = 0; i < layers->nlayers; i++) {
    const rcHeightfieldLayer &layer = layers->layers[i];
    dtTileCacheLayerHeader header = header_of(layer, column, row, i);
    unsigned char *data = nullptr;
    int size = 0;
    require(dtStatusSucceed(dtBuildTileCacheLayer(cache.getCompressor(), &header, layer.heights,
                                                  layer.areas, layer.cons, &data, &size)) &&
            dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)));
  }
  rcFreeHeightfieldLayerSet(layers);
  rcFreeCompactHeightfield(floor);
}

void catch_up(dtTileCache &cache, dtNavMesh &mesh) {
  for (bool is_done = false; !is_done;) require(dtStatusSucceed(cache.update(0, &mesh, &is_done)));
}

struct Obstacle {
  float low[3], high[3];
};

void time_changes() {
  const Level level(std::cin);
  const int across = (level.voxels() + TILE - 1) / TILE, tiles = across * across;
  const dtTileCacheParams cache_params = {{0, 0, 0},     VOXEL, 1, TILE, TILE, 3, level.radius(), 1,
                                          OUTLINE_ERROR, tiles, 4};
  const dtNavMeshParams mesh_params = {{0, 0, 0}, TILE * VOXEL, TILE * VOXEL, tiles, 256};
  dtTileCacheAlloc allocator;
  Copier copier;
  AllWalkable all_walkable;
  dtTileCache cache;
  dtNavMesh mesh;
  require(dtStatusSucceed(cache.init(&cache_params, &allocator, &copier, &all_walkable)) &&
          dtStatusSucceed(mesh.init(&mesh_params)));
  for (int i = 0; i < tiles; i++) {
    add_tile(cache, level, i % across, i / across);
    require(dtStatusSucceed(cache.buildNavMeshTilesAt(i % across, i / across, &mesh)));
  }

  std::vector<Obstacle> obstacles; // the cache does not grow them by the radius
  for (float x = 0, y = 0, w = 0, h = 0, r = level.radius(); std::cin >> x >> y >> w >> h;)
    obstacles.push_back({{x - r, 0, y - r}, {x + w + r, 3, y + h + r}});
  double nanoseconds = best_time([&] {
    for (const Obstacle &obstacle : obstacles) {
      dtObstacleRef added = 0;
      require(dtStatusSucceed(cache.addBoxObstacle(obstacle.low, obstacle.high, &added)));
      catch_up(cache, mesh);
      require(cache.getObstacleByRef(added)->ntouched > 0 &&
              dtStatusSucceed(cache.removeObstacle(added)));
      catch_up(cache, mesh);
    }
  });
  std::cout << nanoseconds / double(2 * obstacles.size()) << '\n';
}

} // namespace

int main() try {
  time_changes();
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
