// Judges many worlds in one run, for schema.test.ts. Each line of input is a world, and each line of output is "valid"
// or the fault. The arguments are the assets that the worlds may name, as paths from the current folder.

#include <fstream>
#include <iostream>
#include <iterator>
#include <map>

#include "authoring/assets/cooking.h"
#include "import/asset_format.h"

namespace dw {
namespace {

class Judge {
 public:
  Result<> add_asset(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    files_[path] = sha256(bytes);
    const AssetKind kind = std::ranges::find(asset_types(), path.substr(0, path.find('/')), &AssetType::list)->kind;
    const Import made = DW_TRY(within(path, format_of(kind).import(as_bytes(bytes), Age::New)));
    assets_[files_[path]] = CookedAsset::of(made.cooked, bytes.size());
    return {};
  }

  Result<> judge(std::string_view text) {
    const auto resolve = [&](const AssetFile& file) { return find(files_, file.path); };
    const auto cook = [&](const AssetRef& asset) { return find(assets_, asset.hash); };
    last_valid_ = DW_TRY(compile_world(DW_TRY(read_document(text, resolve)), cook, cache_)).content;
    return {};
  }

 private:
  template <class Key, class Value>
  static Result<Value> find(const std::map<Key, Value>& known, const Key& key) {
    if (!known.contains(key)) return fail(ErrorCode::NotFound, "unknown file");
    return known.at(key);
  }

  std::map<std::string, Digest> files_;
  std::map<Digest, CookedAsset> assets_;
  ContentCache cache_;
  /// Keeps the cache warm, so that verdicts on places from the cache are tested too.
  std::shared_ptr<const Content> last_valid_;
};

}  // namespace
}  // namespace dw

int main(int count, char** arguments) {
  std::ios::sync_with_stdio(false);
  dw::Judge judge;
  for (int i = 1; i < count; ++i) {
    if (const auto added = judge.add_asset(arguments[i]); !added) return std::cerr << added.error().message << '\n', 1;
  }
  for (std::string line; std::getline(std::cin, line);) {
    const dw::Result<> verdict = judge.judge(line);
    std::cout << (verdict ? "valid" : verdict.error().message) << '\n';
  }
}
