// Times DetourCrowd at moments of the crowds of bench/crowds.lua, with no Lua in the way.
//
// Standard input holds half the width and height of the floor, a number of frames, and then
// "x y radius wish_x wish_y step_x step_y" for each unit. The answer is the nanoseconds for a unit
// and a frame. Agents have the settings of Recast's demo, at its lowest quality of avoidance. They
// are given velocities, so no path is sought.
#include "recast.hpp"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

namespace {

constexpr float FRAME = 1.0F / 30;

struct Unit {
  float position[3], radius, wish[3], step[3];
};

dtNavMesh *floor_of(float half_width, float half_height) {
  const auto w = (unsigned short)(2 * half_width), h = (unsigned short)(2 * half_height);
  const unsigned short corners[] = {0, 0, 0, 0, 0, h, w, 0, h, w, 0, 0}, flags = 1;
  const unsigned short quad[] = {0, 1, 2, 3, 0x800f, 0x800f, 0x800f, 0x800f};
  const unsigned char area = 0;
  const float low[] = {-half_width, 0, -half_height}, high[] = {half_width, 1, half_height};
  dtNavMeshCreateParams params = {};
  params.verts = corners;
  params.polys = quad;
  params.polyAreas = &area;
  params.polyFlags = &flags;
  params.vertCount = params.nvp = 4;
  params.polyCount = 1;
  params.cs = params.ch = params.walkableClimb = 1;
  std::copy_n(low, 3, params.bmin);
  std::copy_n(high, 3, params.bmax);
  unsigned char *data = nullptr;
  int size = 0;
  dtNavMesh *mesh = dtAllocNavMesh();
  require(dtCreateNavMeshData(&params, &data, &size) &&
          dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)));
  return mesh;
}

void add_agent(dtCrowd &crowd, const Unit &unit) {
  dtCrowdAgentParams params = {};
  params.radius = unit.radius;
  params.height = 2;
  params.maxAcceleration = 8;
  params.maxSpeed = std::max(std::hypot(unit.wish[0], unit.wish[2]) / FRAME, 0.1F);
  params.collisionQueryRange = 12 * unit.radius;
  params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
  const float velocity[] = {unit.wish[0] / FRAME, 0, unit.wish[2] / FRAME};
  int agent = crowd.addAgent(unit.position, &params);
  require(agent >= 0 && crowd.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING &&
          crowd.requestMoveVelocity(agent, velocity));
}

void time_crowd() {
  float half_width = 0, half_height = 0;
  int frames = 0;
  std::cin >> half_width >> half_height >> frames;
  std::vector<Unit> units;
  for (Unit u = {}; std::cin >> u.position[0] >> u.position[2] >> u.radius >> u.wish[0] >>
                    u.wish[2] >> u.step[0] >> u.step[2];)
    units.push_back(u);
  dtCrowd crowd;
  require(crowd.init(int(units.size()), units.at(0).radius, floor_of(half_width, half_height)));
  dtObstacleAvoidanceParams lowest = *crowd.getObstacleAvoidanceParams(0);
  lowest.velBias = 0.5F;
  lowest.adaptiveDivs = 5;
  lowest.adaptiveRings = 2;
  lowest.adaptiveDepth = 1;
  crowd.setObstacleAvoidanceParams(0, &lowest);
  for (const Unit &unit : units) add_agent(crowd, unit);
  double nanoseconds = best_time([&] {
    for (size_t i = 0; i < units.size(); i++) {
      dtCrowdAgent *agent = crowd.getEditableAgent(int(i));
      rcVcopy(agent->npos, units[i].position);
      for (int k = 0; k < 3; k++) agent->vel[k] = units[i].step[k] / FRAME;
    }
    for (int frame = 0; frame < frames; frame++) crowd.update(FRAME, nullptr);
  });
  std::cout << nanoseconds / frames / double(units.size()) << '\n';
}

} // namespace

int main() try {
  time_crowd();
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
