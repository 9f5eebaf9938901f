#include "worldfile/script_merge.h"

#include "core/limits.h"
#include "merge/text_merge.h"

namespace dw {
namespace {

std::optional<Digest> hash_of(const json::value* entry) {
  const json::value* hash = entry ? entry->get_object().if_contains("sha256") : nullptr;
  return hash && hash->is_string() ? Digest::from_hex(hash->get_string()) : std::nullopt;
}

}  // namespace

Result<> merge_scripts(AssetStore& assets, const Outline& base, Outline& mine, Outline& theirs) {
  for (const auto& [id, entry] : base.entities) {
    if (id.kind != entity_kind_of(AssetKind::Script)) continue;
    const std::optional<Digest> hashes[] = {hash_of(&entry), hash_of(mine.find(id)), hash_of(theirs.find(id))};
    if (std::ranges::contains(hashes, std::optional<Digest>()) ||
        std::set(std::begin(hashes), std::end(hashes)).size() < 3)
      continue;
    std::vector<Bytes> texts;
    for (const std::optional<Digest>& hash : hashes) {
      Result<Bytes> text = assets.read(*hash);
      if (!text && text.error().may_pass()) return std::unexpected(text.error());
      if (text && text->size() <= kMaxScriptBytes) texts.push_back(*std::move(text));
    }
    if (texts.size() < 3) continue;
    for (const auto& [side, outline] : {std::pair(MergeSide::Mine, &mine), {MergeSide::Theirs, &theirs}}) {
      const std::string merged = merge_text(as_text(texts[0]), as_text(texts[1]), as_text(texts[2]), side);
      DW_TRY(assets.put(as_bytes(merged)));
      outline->entities.at(id).get_object()["sha256"] = sha256(merged).hex();
    }
  }
  return {};
}

}  // namespace dw
