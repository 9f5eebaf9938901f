#include "cli/commands/inspect.h"

#include <format>
#include <set>

#include "animation/clips/clip_sampler.h"
#include "animation/humanoid/retargeting.h"
#include "authoring/assets/importer.h"
#include "import/models/facts.h"
#include "reflect/json.h"

namespace dw {
namespace {

constexpr size_t kLabelColumns = 11;

struct PosedNode {
  std::string_view name;
  Vec3 position;
};

Result<ImportedModel> import_file(const std::filesystem::path& file) {
  FolderFiles folder(file);
  return import_whole_model(DW_TRY(pack_file(AssetKind::Model, folder, convert_in_sandbox)), Age::New, Morphs::Ignored);
}

Result<Clip> find_clip(const Model& model, size_t index) {
  if (model.clips.empty()) return fail(ErrorCode::NotFound, "--clip: the model has no clips");
  if (index >= model.clips.size()) {
    return fail(ErrorCode::NotFound, "--clip: expected an index from 0 to ", model.clips.size() - 1, ", not ", index);
  }
  return model.clips[index];
}

Result<Clip> borrow_clip(const Model& model, const std::filesystem::path& lender, size_t index) {
  AssetCache cache;
  const auto skeleton_of = [&](Model body, std::string_view whose) -> Result<std::shared_ptr<const Skeleton>> {
    const auto asset = std::make_shared<ModelAsset>();
    asset->model = std::move(body);
    const std::shared_ptr<const Skeleton> skeleton = Skeleton::obtain(asset, cache);
    if (skeleton->humanoid) return skeleton;
    return fail(ErrorCode::Invalid, "--clips-from: ", whose,
                " is not a humanoid: ", skeleton->humanoid.error().message);
  };
  const auto source = DW_TRY(skeleton_of(DW_TRY(import_file(lender)).model, "that file"));
  return retarget_clip(*source, DW_TRY(find_clip(source->model(), index)), *DW_TRY(skeleton_of(model, "the model")));
}

/// The joints of a skinned model; otherwise the nodes that the clip moves.
Result<std::vector<PosedNode>> pose_nodes(const Model& model, const ModelTotals& totals, const Clip& clip,
                                          double fraction) {
  if (!(fraction >= 0 && fraction <= 1)) return fail(ErrorCode::Invalid, "--at: expected 0 to 1, not ", fraction);

  const std::vector<Mat44> world = clip_pose(model, clip, static_cast<float>(fraction * clip.duration));

  std::set<uint32_t> animated;
  for (const Channel& channel : clip.channels) animated.insert(channel.node);
  std::vector<PosedNode> posed;
  for (const uint32_t node : totals.skinned ? totals.joints : animated) {
    posed.push_back({model.nodes[node].name, world[node].GetTranslation()});
    if (!is_finite(to_float3(posed.back().position))) {
      return fail(ErrorCode::Limit, "the clip moves ", quote(posed.back().name), " out of range");
    }
  }
  return posed;
}

/// Of two nodes with one name, the first is given: the one that a world file would mean.
json::object to_json(std::span<const PosedNode> posed) {
  json::object joints;
  for (const PosedNode& node : posed) joints.emplace(node.name, point_to_json(node.position));
  return joints;
}

/// A name is shown bare unless it could upset the terminal.
std::string show(std::string_view name) { return is_printable(name) ? std::string(name) : quote(name); }

std::string show(Vec3 point, std::string_view separator) {
  const auto rounded = [](float number) { return std::round(number * 1e3) / 1e3 + 0.0; };
  return concat(rounded(point.GetX()), separator, rounded(point.GetY()), separator, rounded(point.GetZ()));
}

/// The label, and beside it a column of lines.
std::string section(std::string_view label, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines)
    text += std::format("{:{}}{}\n", text.empty() ? label : "", kLabelColumns, line);
  return text;
}

std::vector<std::string> describe_bounds(const AABox& bounds, bool skinned) {
  if (!bounds.IsValid()) return {"none"};
  return {concat(show(bounds.GetSize(), " × "), skinned ? " at rest" : ""),
          concat("from (", show(bounds.mMin, ", "), ") to (", show(bounds.mMax, ", "), ")")};
}

std::vector<std::string> describe_clips(const Model& model) {
  std::vector<std::string> lines;
  lines.reserve(model.clips.size());
  for (const Clip& clip : model.clips) {
    lines.push_back(
        std::format("{:<3} {:6.2f} s  {}", lines.size(), clip.duration, show(clip.name.value_or("(unnamed)"))));
  }
  return lines;
}

std::vector<std::string> describe_nodes(const Model& model) {
  constexpr size_t kMaxIndentLevels = 24;
  std::vector<size_t> depths;
  std::vector<std::string> lines;
  for (const ModelNode& node : model.nodes) {
    depths.push_back(node.parent == kNone ? 0 : depths[node.parent] + 1);
    lines.push_back(std::string(2 * std::min(depths.back(), kMaxIndentLevels), ' ') + show(node.name));
  }
  for (const ModelMesh& mesh : model.meshes) {
    lines[mesh.node] +=
        concat("  (", mesh.triangles, mesh.triangles == 1 ? " triangle" : " triangles",
               mesh.instances.empty() ? "" : concat(" × ", mesh.copies()), mesh.skin == kNone ? ")" : ", skinned)");
  }
  return lines;
}

std::vector<std::string> describe_bones(const Model& model) {
  if (model.anatomy.bones.empty()) return {};
  const Result<Humanoid> humanoid = Humanoid::of(model, model.anatomy.bones);
  std::vector<std::string> lines{humanoid ? "yes" : "no: " + humanoid.error().message};
  for (const auto& [name, node] : std::views::zip(bone_names(), model.anatomy.bones)) {
    if (node != kNone) lines.push_back(std::format("{:24} {}", name, show(model.nodes[node].name)));
  }
  return lines;
}

std::string describe(const Model& model, const ModelTotals& totals) {
  std::vector<std::string> materials;
  materials.reserve(model.materials.size());
  for (const std::string& name : model.materials) materials.push_back(show(name));
  return concat(section("Triangles", {concat(totals.triangles)}), section("Draws", {concat(totals.draws)}),
                section("Joints", {concat(totals.joints.size())}),
                section("Size", describe_bounds(model.bounds, totals.skinned)), section("Materials", materials),
                section("Clips", describe_clips(model)), section("Nodes", describe_nodes(model)),
                section("Humanoid", describe_bones(model)));
}

std::string describe(std::span<const PosedNode> posed) {
  std::vector<std::string> lines;
  for (const PosedNode& node : posed) lines.push_back(concat(show(node.name), "  (", show(node.position, ", "), ")"));
  return section("Pose", lines);
}

}  // namespace

Result<std::string> inspect_model(const std::filesystem::path& file, const InspectOptions& options) {
  const auto [model, made, warnings] = DW_TRY(import_file(file));
  const ModelTotals totals = add_up(model);
  std::vector<PosedNode> posed;
  if (const std::optional<size_t> index = options.clip) {
    const Clip clip =
        DW_TRY(options.clips_from ? borrow_clip(model, *options.clips_from, *index) : find_clip(model, *index));
    posed = DW_TRY(pose_nodes(model, totals, clip, options.at));
  }
  if (!options.json) return describe(model, totals) + describe(posed) + section("Warnings", warnings);

  json::object report = list_facts(model, warnings);
  if (totals.skinned) report["bounds"] = nullptr;
  if (options.clip) report["joints"] = to_json(posed);
  return canonical_json(report) + "\n";
}

}  // namespace dw
