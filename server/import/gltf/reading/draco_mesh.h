#pragma once

#include <memory>

#include "import/gltf/reading/accessors.h"

namespace draco {
class Mesh;
}

namespace dw::gltf {

/// The geometry behind a primitive's KHR_draco_mesh_compression. After a fault it is empty.
class DracoMesh {
 public:
  DracoMesh(const Field& extension, Buffers& buffers);
  ~DracoMesh();

  /// Three for each triangle.
  std::vector<uint32_t> indices() const;
  /// `id` is the attribute's entry in the extension, and `format` that of its accessor.
  std::vector<float> attribute(const Field& id, const Format& format);

 private:
  Buffers& buffers_;
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace dw::gltf
