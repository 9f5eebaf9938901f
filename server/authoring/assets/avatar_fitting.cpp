#include "authoring/assets/avatar_fitting.h"

#include "animation/humanoid/skeleton.h"
#include "import/models/facts.h"

namespace dw {
namespace {

Result<> at_most(uint64_t count, uint64_t limit, std::string_view things) {
  if (count > limit) return fail(ErrorCode::Limit, "it has ", count, " ", things, "; an avatar may have ", limit);
  return {};
}

Result<> check_budget(const Model& model) {
  const Result<Humanoid> body = Humanoid::of(model, model.anatomy.bones);
  if (!body) return fail(ErrorCode::Invalid, "it is not a humanoid: ", body.error().message);
  const ModelTotals totals = add_up(model);
  if (totals.triangles == 0) return fail(ErrorCode::Invalid, "it has nothing to draw");

  size_t draws = 0;
  size_t matrices = 0;
  for (const ModelMesh& mesh : model.meshes) {
    draws += mesh.draws * mesh.copies();
    matrices += mesh.skin == kNone ? mesh.copies() : 0;
  }
  for (const Skin& skin : model.skins) matrices += skin.joints.size();
  DW_TRY(at_most(totals.triangles, kMaxAvatarTriangles, "triangles"));
  DW_TRY(at_most(draws, kMaxAvatarDraws, "draws"));
  DW_TRY(at_most(model.nodes.size(), kMaxAvatarNodes, "nodes"));
  DW_TRY(at_most(matrices, kMaxAvatarMatrices, "joints in its skins"));
  DW_TRY(at_most(totals.texture_bytes >> 20, kMaxAvatarTextureBytes >> 20, "MiB of textures, unpacked"));

  const float height = model.bounds.mMax.GetY() - body->floor();
  const AABox allowed(body->bone_frame(bone(Bone::Hips)).GetTranslation(), kMaxAvatarSpan / 2 * height);
  if (!allowed.Contains(model.bounds) || body->leg_length() > height)
    return fail(ErrorCode::Limit, "it reaches further from its hips than it is tall");
  return {};
}

}  // namespace

Result<FittedAvatar> fit_avatar(const ImporterSettings& settings, ByteView file, Age age) {
  DW_TRY(settings.check_uploads());
  const std::array files{NamedFile{.bytes = file}};
  std::set<size_t> used;
  ImportOutcome outcome =
      DW_TRY(DW_TRY(Importer::open(settings, files))
                 .run(AssetKind::Model, age == Age::New ? ImportJob::SelfContained : ImportJob::Stored, 0, used));
  Model model = DW_TRY(decode_model(*outcome.asset.cooked.bytes));
  if (age == Age::New) DW_TRY(check_budget(model));

  // Nobody collides with it, and it plays no clip of its own.
  model.clips.clear();
  model.collision_indices.clear();
  model.collision_positions.clear();
  for (ModelMesh& mesh : model.meshes) mesh.collision_triangles = 0;
  if (!model.drawn) outcome.derived.push_back(to_bytes(file));
  return FittedAvatar{settings.version, encode_model(model), std::move(outcome.derived)};
}

}  // namespace dw
