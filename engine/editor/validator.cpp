#include "editor/validator.h"

#include <functional>

#include "presentation/scene/budgets.h"

namespace dw::editor {
namespace {

bool is_of_script(const Error& error) {
  return error.fault && std::ranges::starts_with(error.fault->path, JsonPath{"scripts"});
}

}  // namespace

std::vector<AssetRef> Validator::read(std::string_view text, KeptCells kept_cells) {
  kept_ = std::move(kept_cells);
  draft_ = read_document(text);
  if (!draft_) return {};

  Supplied kept;
  std::set<Supplied::key_type> seen;
  std::vector<AssetRef> missing;
  for (const AssetRef& asset : draft_->assets) {
    if (!seen.insert({asset.kind, asset.hash}).second) continue;
    auto known = assets_.extract({asset.kind, asset.hash});
    known&& known.mapped() ? void(kept.insert(std::move(known))) : missing.push_back(asset);
  }
  assets_ = std::move(kept);
  return missing;
}

void Validator::supply(AssetKind kind, const Digest& source, const Result<ByteView>& cooked, uint64_t source_bytes) {
  assets_.insert_or_assign({kind, source},
                           cooked.transform([&](ByteView bytes) { return CookedAsset::of(bytes, source_bytes); }));
}

Result<CompiledWorld> Validator::judge(CellPlans& plans) {
  Result<CompiledWorld> verdict = compile_world(DW_TRY(draft_), std::bind_front(&Validator::find, this), cache_);
  if (verdict) {
    program_ = verdict->content->program;
  } else if (!is_of_script(verdict.error())) {
    // A wrong prop is mended with the controls that its script declares.
    program_ = link().value_or(program_);
  }
  CompiledWorld world = DW_TRY(std::move(verdict));
  DW_TRY(std::exchange(kept_, {}).rejoin(world));
  return check_budgets(*world.content, plans).transform([&] { return std::move(world); });
}

Result<CookedAsset> Validator::find(const AssetRef& asset) const {
  const auto found = assets_.find({asset.kind, asset.hash});
  return found == assets_.end() ? fail(ErrorCode::NotFound, "its file was not supplied") : found->second;
}

Result<std::shared_ptr<const Program>> Validator::link() {
  std::vector<ScriptModule> modules;
  for (const AssetRef& asset : draft_->assets) {
    if (asset.kind != AssetKind::Script) continue;
    const std::shared_ptr<Asset> loaded = DW_TRY(load_script(*DW_TRY(find(asset)).bytes, cache_));
    modules.push_back({asset.id, asset.path, static_cast<const ScriptAsset&>(*loaded).script});
  }
  if (modules.empty()) return nullptr;
  return link_program(std::move(modules));
}

}  // namespace dw::editor
