#include "import/gltf/levels.h"

#include <algorithm>
#include <map>

#include <meshoptimizer.h>

#include "import/gltf/primitive.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

/// How far each level may stray, as a share of the mesh's radius. It is drawn once that is about a pixel.
constexpr float kErrors[kMaxMeshLevels] = {0.008F, 0.03F, 0.1F, 0.3F};
/// From this error on, a mesh is some ten pixels across, and its texture's seams no longer show.
constexpr float kSeamlessError = 0.1F;
/// A level must leave at most this share of the triangles before it, or it is not worth a draw and its download.
constexpr float kMaxKeptShare = 0.6F;
constexpr size_t kMinTriangles = 32;

struct Attribute {
  std::string_view name;
  /// How much a change of 1 in it counts, beside moving a vertex across the whole mesh.
  float weight = 0;
};
constexpr Attribute kAttributes[] = {{"NORMAL", 0.05F}, {"COLOR_0", 0.25F}, {"TEXCOORD_0", 0.05F}};
constexpr size_t kTexCoords = 2;

/// One primitive, on its way down the levels.
class Simplifier {
 public:
  Simplifier(Primitive primitive, bool has_morphs)
      : primitive_(std::move(primitive)), can_simplify_(primitive_.has_triangles && !has_morphs) {
    if (!can_simplify_) return;
    gather_attributes();
    mark_seams();
  }

  bool can_simplify() const { return can_simplify_; }
  size_t triangles() const { return primitive_.has_triangles ? primitive_.corners.size() / 3 : 0; }
  const std::vector<uint32_t>& corners() const { return primitive_.corners; }

  /// Goes on from the last call. Gives how far that moved the surface.
  float simplify(float error, bool keeps_seams) {
    std::vector<uint32_t>& corners = primitive_.corners;
    if (!can_simplify_ || corners.empty()) return 0;
    uint32_t options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive | meshopt_SimplifyPrune;
    // Long, thin triangles bend badly.
    if (!primitive_.influences.empty()) options |= meshopt_SimplifyRegularize;
    std::vector<uint32_t> coarser(corners.size());
    float moved = 0;
    coarser.resize(meshopt_simplifyWithAttributes(
        coarser.data(), corners.data(), corners.size(), primitive_.positions.data(), vertex_count(), sizeof(Float3),
        attributes_.data(), weights_.size() * sizeof(float), weights_.data(), weights_.size(),
        keeps_seams ? seams_.data() : nullptr, 0, error, options, &moved));
    meshopt_optimizeVertexCache(coarser.data(), coarser.data(), coarser.size(), vertex_count());
    corners = std::move(coarser);
    return moved;
  }

 private:
  size_t vertex_count() const { return primitive_.positions.size() / 3; }
  Floats numbers_of(size_t attribute, size_t vertex) const {
    const size_t width = primitive_.attributes[attribute].size() / vertex_count();
    return primitive_.attributes[attribute].subspan(vertex * width, std::min<size_t>(width, 4));
  }

  void gather_attributes() {
    for (size_t vertex = 0; vertex < vertex_count(); ++vertex) {
      for (size_t attribute = 0; attribute < std::size(kAttributes); ++attribute) {
        const Floats numbers = numbers_of(attribute, vertex);
        attributes_.append_range(numbers);
        if (vertex == 0) weights_.insert(weights_.end(), numbers.size(), kAttributes[attribute].weight);
      }
    }
  }

  void mark_seams() {
    std::vector<uint32_t> first(vertex_count());
    meshopt_generatePositionRemap(first.data(), primitive_.positions.data(), vertex_count(), sizeof(Float3));
    seams_.resize(vertex_count());
    for (size_t vertex = 0; vertex < vertex_count(); ++vertex) {
      if (!std::ranges::equal(numbers_of(kTexCoords, vertex), numbers_of(kTexCoords, first[vertex])))
        seams_[vertex] = meshopt_SimplifyVertex_Protect;
    }
  }

  Primitive primitive_;
  bool can_simplify_;
  std::vector<float> attributes_;
  std::vector<float> weights_;
  std::vector<uint8_t> seams_;
};

std::vector<Simplifier> read_primitives(const Field& mesh, Accessors& accessors, bool is_body) {
  const std::vector<std::string_view> names(std::from_range, kAttributes | std::views::transform(&Attribute::name));
  std::vector<Simplifier> primitives;
  for (const Field& field : mesh["primitives"].elements(kMaxModelDraws)) {
    Primitive primitive = read_primitive(field, {}, accessors, names);
    if (!field.ok()) return {};
    // What is flat at rest may not stay so. A body's morphs are its face's, which is not seen from afar.
    primitives.emplace_back(std::move(primitive), field["targets"] && !is_body);
  }
  return primitives;
}

std::vector<MeshLevel> simplify_mesh(size_t index, std::span<Simplifier> primitives, const ModelMesh& mesh,
                                     std::vector<PrimitiveLevels>& made) {
  std::vector<PrimitiveLevels> own(primitives.size());
  std::vector<MeshLevel> levels;
  const float radius = mesh.bounds.GetExtent().Length();
  float error = 0;
  for (const float share : kErrors) {
    size_t triangles = 0;
    float moved = 0;
    for (Simplifier& primitive : primitives) {
      moved = std::max(moved, primitive.simplify(std::max(share * radius - error, 0.0F), share < kSeamlessError));
      triangles += primitive.triangles();
    }
    error += moved;
    const uint32_t before = levels.empty() ? mesh.triangles : levels.back().triangles;
    if (triangles == 0 || !std::isfinite(error)) break;
    if (static_cast<float>(triangles) > kMaxKeptShare * static_cast<float>(before)) continue;
    levels.push_back({static_cast<uint32_t>(triangles), error});
    for (size_t at = 0; at < primitives.size(); ++at) {
      if (!primitives[at].can_simplify()) continue;
      own[at].indices.append_range(primitives[at].corners());
      own[at].counts.push_back(static_cast<uint32_t>(primitives[at].corners().size()));
    }
  }
  for (size_t at = 0; at < own.size(); ++at) {
    if (!own[at].counts.empty()) made.push_back({index, at, std::move(own[at].indices), std::move(own[at].counts)});
  }
  return levels;
}

}  // namespace

std::vector<PrimitiveLevels> make_levels(const Field& root, Buffers& buffers, Model& model) {
  Accessors accessors(root, buffers);
  const std::vector<Field> nodes = root["nodes"].elements(kMaxGltfEntries);
  const std::vector<Field> meshes = root["meshes"].elements(kMaxGltfEntries);
  std::vector<PrimitiveLevels> made;
  std::map<size_t, std::vector<MeshLevel>> by_mesh;
  for (ModelMesh& mesh : model.meshes) {
    if (mesh.triangles < kMinTriangles || !root.ok()) continue;
    const size_t index = whole(nodes[mesh.geometry]["mesh"]);
    const auto [entry, is_new] = by_mesh.try_emplace(index);
    if (is_new) {
      std::vector<Simplifier> primitives = read_primitives(meshes[index], accessors, !model.anatomy.bones.empty());
      entry->second = simplify_mesh(index, primitives, mesh, made);
    }
    mesh.levels = entry->second;
  }
  for (const PrimitiveLevels& levels : made) model.geometry_bytes += levels.indices.size() * sizeof(uint32_t);
  return made;
}

}  // namespace dw::gltf
