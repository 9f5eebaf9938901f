#include "presentation/scene/planning/levels.h"

namespace dw {

Levels Levels::of(Shape shape) {
  switch (shape) {
    case Shape::Sphere:
      return {3, {288, 64, 16}, {0, 0.07F, 0.25F}};
    case Shape::Cylinder:
      return {3, {64, 32, 16}, {0, 0.045F, 0.17F}};
    case Shape::Cone:
      return {3, {32, 16, 8}, {0, 0.045F, 0.17F}};
    default:
      return {1, {shape == Shape::Box ? 12U : 2U}};
  }
}

void Levels::add(const ModelMesh& mesh, float radius) {
  count = std::max(count, 1 + static_cast<uint32_t>(mesh.levels.size()));
  MeshLevel own{mesh.triangles};
  for (size_t level = 0; level < kMaxLevels; ++level) {
    triangles[level] += own.triangles;
    errors[level] = std::max(errors[level], radius > 0 ? own.error / radius : 0);
    if (level < mesh.levels.size()) own = mesh.levels[level];
  }
}

}  // namespace dw
