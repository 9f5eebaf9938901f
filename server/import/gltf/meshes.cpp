#include "import/gltf/meshes.h"

#include <algorithm>

#include <meshoptimizer.h>

#include "import/gltf/primitive.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

/// A glTF mesh, read once however many nodes draw it with the same morph weights.
struct Geometry {
  std::vector<Primitive> primitives;
  /// In the file, of the first node that draws it.
  uint32_t first_node = 0;
  size_t triangles = 0;
  size_t corners = 0;
  AABox bounds;
  /// By a joint's place in a skin. Empty when no vertex has joints.
  std::vector<AABox> joint_bounds;
};

void measure(Geometry& geometry, const Primitive& primitive) {
  geometry.corners += primitive.corners.size();
  if (primitive.has_triangles) geometry.triangles += primitive.corners.size() / 3;
  for (const uint32_t vertex : primitive.corners) {
    const Vec3 position = primitive.position(vertex);
    geometry.bounds.Encapsulate(position);
    primitive.for_each_influence(vertex, [&](size_t joint, float) {
      if (joint >= geometry.joint_bounds.size()) geometry.joint_bounds.resize(joint + 1);
      geometry.joint_bounds[joint].Encapsulate(position);
    });
  }
}

/// The blend of the joints' matrices at a vertex.
Mat44 skin_matrix(const Primitive& primitive, size_t vertex, std::span<const Mat44> palette) {
  Mat44 sum = Mat44::sZero();
  float total = 0;
  primitive.for_each_influence(vertex, [&](size_t joint, float weight) {
    sum += palette[joint] * weight;
    total += weight;
  });
  return sum * (1 / total);
}

class MeshReader {
 public:
  MeshReader(const Field& root, Accessors& accessors, Morphs morphs, Model& model)
      : meshes_(objects(root["meshes"], kMaxGltfEntries, "meshes")),
        accessors_(accessors),
        morphs_(morphs),
        model_(model) {}

  void read(const Hierarchy& hierarchy) {
    for (const ModelNode& node : hierarchy.nodes) {
      world_.push_back(node.parent == kNone ? node.rest.matrix() : world_[node.parent] * node.rest.matrix());
    }
    for (uint32_t node = 0; node < hierarchy.nodes_in_scene; ++node) {
      const Field& field = hierarchy.sources[hierarchy.nodes[node].source_index];
      if (field["mesh"] && field.ok()) add_mesh(field, node);
    }
    weld();
  }

 private:
  void add_mesh(const Field& field, uint32_t node) {
    const std::optional index = index_below(field["mesh"], meshes_.size());
    if (!index) return;
    const Geometry& geometry =
        geometry_of(*index, read_weights(field, meshes_[*index]), model_.nodes[node].source_index);

    ModelMesh mesh{.node = node,
                   .triangles = static_cast<uint32_t>(geometry.triangles),
                   .draws = static_cast<uint32_t>(geometry.primitives.size()),
                   .bounds = geometry.bounds,
                   .instances = read_instances(field, accessors_),
                   .geometry = geometry.first_node};
    if (!count(field, mesh, geometry)) return;
    const size_t corners_before = corners_.size();
    // three.js skins neither instances nor vertices that have no joints.
    if (field["skin"] && mesh.instances.empty() && !geometry.joint_bounds.empty()) {
      mesh.skin = place_skinned(field["skin"], geometry);
    } else {
      for (size_t i = 0; i < mesh.copies(); ++i) {
        const Mat44 matrix = mesh.instances.empty() ? world_[node] : world_[node] * mesh.instances[i];
        place(field, geometry, [&](const Primitive&, size_t) { return matrix; });
      }
    }
    mesh.collision_triangles = static_cast<uint32_t>((corners_.size() - corners_before) / 3);
    model_.meshes.push_back(std::move(mesh));
  }

  /// A node's own weights take the place of its mesh's.
  std::vector<float> read_weights(const Field& node, const Field& mesh) {
    if (morphs_ == Morphs::Ignored) return {};
    const Field list = node["weights"] ? node["weights"] : mesh["weights"];
    std::vector<float> weights(list.elements(kMaxMorphTargets).size());
    read_numbers(list, weights);
    return weights;
  }

  const Geometry& geometry_of(size_t mesh, const std::vector<float>& weights, uint32_t source_node) {
    const auto [entry, is_new] = geometries_.try_emplace({mesh, weights});
    if (is_new) {
      entry->second = read_geometry(meshes_[mesh], weights);
      entry->second.first_node = source_node;
    }
    return entry->second;
  }

  Geometry read_geometry(const Field& mesh, Floats weights) {
    Geometry geometry;
    for (const Field& field : objects(mesh["primitives"].required(), kMaxModelDraws, "draws")) {
      if (field["material"]) index_below(field["material"], model_.materials.size());
      measure(geometry, geometry.primitives.emplace_back(read_primitive(field, weights, accessors_)));
      model_.geometry_bytes += bytes_held(field, geometry.primitives.back());
    }
    accessors_.buffers().reserve(mesh, geometry.joint_bounds.size() * sizeof(AABox));
    return geometry;
  }

  /// As though every number were a float.
  size_t bytes_held(const Field& field, const Primitive& primitive) const {
    if (!field.ok()) return 0;
    size_t numbers = 0;
    for (const auto& attribute : field["attributes"].value().get_object())
      numbers += accessors_.format(field["attributes"][attribute.key()]).width;
    return sizeof(float) * (numbers * primitive.positions.size() / 3 + primitive.corners.size());
  }

  bool count(const Field& node, const ModelMesh& mesh, const Geometry& geometry) {
    triangles_ += geometry.triangles * mesh.copies();
    // A primitive takes time to place even when it is empty.
    vertices_ += (geometry.corners + geometry.primitives.size()) * mesh.copies();
    draws_ += mesh.draws;
    instances_ += mesh.instances.size();
    return within_limit(node, triangles_, kMaxModelTriangles, "triangles") &&
           within_limit(node, vertices_, kMaxPlacedVertices, "vertices") &&
           within_limit(node, draws_, kMaxModelDraws, "draws") &&
           within_limit(node, instances_, kMaxModelInstances, "instances");
  }

  /// Gives the skin's index. The joints alone place a skinned mesh; its own node does not.
  int32_t place_skinned(const Field& field, const Geometry& geometry) {
    const std::optional index = index_below(field, model_.skins.size());
    if (!index) return kNone;
    std::vector<Joint>& joints = model_.skins[*index].joints;
    if (geometry.joint_bounds.size() > joints.size()) field.reject("the mesh uses more joints than this skin has");
    const auto is_rigid = [](const Primitive& part) { return !part.corners.empty() && part.influences.empty(); };
    if (std::ranges::any_of(geometry.primitives, is_rigid)) field.reject("a primitive of the mesh has no JOINTS_0");
    if (!accessors_.buffers().reserve(field, geometry.joint_bounds.size() * sizeof(Mat44))) return kNone;

    std::vector<Mat44> palette;
    for (size_t i = 0; i < geometry.joint_bounds.size(); ++i) {
      joints[i].bounds.Encapsulate(geometry.joint_bounds[i]);
      palette.push_back(world_[joints[i].node] * joints[i].inverse_bind);
    }
    place(field, geometry, [&](const Primitive& part, size_t vertex) { return skin_matrix(part, vertex, palette); });
    return static_cast<int32_t>(*index);
  }

  template <class MatrixAt>
  void place(const Field& where, const Geometry& geometry, MatrixAt matrix_at) {
    for (const Primitive& primitive : geometry.primitives) {
      std::array<Float3, 3> triangle{};
      for (size_t i = 0; i < primitive.corners.size(); ++i) {
        const uint32_t vertex = primitive.corners[i];
        const Mat44 matrix = matrix_at(primitive, vertex);
        const Vec3 point = matrix * primitive.position(vertex) + Vec3::sZero();  // The sum turns -0 into 0.
        if (!Vec3::sLessOrEqual(point.Abs(), Vec3::sReplicate(kMaxModelExtent)).TestAllXYZTrue()) {
          return where.reject(concat("a vertex lies more than ", kMaxModelExtent, " from the origin"),
                              ErrorCode::Limit);
        }
        model_.bounds.Encapsulate(point);
        triangle[i % 3] = to_float3(point);
        if (primitive.has_triangles && i % 3 == 2) add_triangle(triangle, matrix.GetDeterminant3x3() < 0);
      }
    }
  }

  void add_triangle(const std::array<Float3, 3>& triangle, bool mirrored) {
    const auto& [a, b, c] = triangle;
    if (a == b || b == c || c == a) return;
    corners_.insert(corners_.end(), {a, mirrored ? c : b, mirrored ? b : c});
  }

  void weld() {
    if (corners_.empty()) return;
    std::vector<uint32_t>& indices = model_.collision_indices;
    indices.resize(corners_.size());
    model_.collision_positions.resize(meshopt_generateVertexRemap(indices.data(), nullptr, corners_.size(),
                                                                  corners_.data(), corners_.size(), sizeof(Float3)));
    for (size_t i = 0; i < corners_.size(); ++i) model_.collision_positions[indices[i]] = corners_[i];
  }

  std::vector<Field> meshes_;
  Accessors& accessors_;
  Morphs morphs_;
  Model& model_;

  std::map<std::pair<size_t, std::vector<float>>, Geometry> geometries_;
  std::vector<Mat44> world_;
  std::vector<Float3> corners_;
  size_t triangles_ = 0;
  size_t vertices_ = 0;
  size_t draws_ = 0;
  size_t instances_ = 0;
};

}  // namespace

void read_meshes(const Field& root, const Hierarchy& hierarchy, Accessors& accessors, Morphs morphs, Model& model) {
  MeshReader(root, accessors, morphs, model).read(hierarchy);
}

}  // namespace dw::gltf
