#include "import/models/convert.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "import/limits.h"
#include "import/models/gltf_writer.h"

namespace dw {
namespace {

constexpr char kFbxName[] = "model.fbx";
constexpr char kObjName[] = "model.obj";
/// Degrees. In a file without normals, sharper edges stay sharp.
constexpr float kSmoothingAngle = 45;

constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                            aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices | aiProcess_LimitBoneWeights |
                            aiProcess_FlipUVs | aiProcess_TransformUVCoords | aiProcess_GlobalScale;

/// Any other file that the library asks for is an OBJ's materials.
class ModelInMemory final : public Assimp::IOSystem {
 public:
  ModelInMemory(std::string_view name, ByteView model, ByteView materials)
      : name_(name), model_(model), materials_(materials) {}

  bool Exists(const char* file) const override { return !bytes_of(file).empty(); }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* file, const char*) override {
    const ByteView bytes = bytes_of(file);
    return bytes.empty() ? nullptr : new Assimp::MemoryIOStream(bytes.data(), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  ByteView bytes_of(std::string_view file) const { return file.ends_with(name_) ? model_ : materials_; }

  std::string_view name_;
  ByteView model_;
  ByteView materials_;
};

}  // namespace

Result<Bytes> convert_model(ByteView model, ByteView materials) {
  const std::string_view start = as_text(model).substr(0, 1024);
  const bool is_fbx =
      start.starts_with("Kaydara FBX") || start.contains("; FBX") || start.contains("FBXHeaderExtension");
  const char* name = is_fbx ? kFbxName : kObjName;

  Assimp::Importer importer;
  importer.SetIOHandler(new ModelInMemory(name, model, materials));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyInteger(AI_CONFIG_PP_LBW_MAX_WEIGHTS, 4 * kMaxInfluenceSets);
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, kSmoothingAngle);
  const aiScene* scene = importer.ReadFile(name, kSteps);
  if (!scene || !scene->mRootNode) {
    return fail(ErrorCode::Invalid, "the ", is_fbx ? "FBX" : "OBJ", " file is cut short, damaged or too old (",
                quote(importer.GetErrorString()), ')');
  }
  if (!scene->HasMeshes()) return fail(ErrorCode::Invalid, "the ", is_fbx ? "FBX" : "OBJ", " file has no mesh");
  return write_gltf(*scene);
}

}  // namespace dw
