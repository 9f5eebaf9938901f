#include "import/upload.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "import/gltf/uri.h"
#include "import/import.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

fs::path path_of(std::string_view name) {
  std::string path(name);
  std::ranges::replace(path, '\\', '/');
  return fs::path(path).relative_path().lexically_normal();
}

bool is_within(const fs::path& folder, const fs::path& ancestor) {
  return std::ranges::mismatch(ancestor, folder).in1 == ancestor.end();
}

/// How well a file's path fits the one that is wanted. A greater one fits better.
struct Fit {
  bool is_exact = false;
  /// Counted from the file's name toward the root.
  size_t equal_parts = 0;
  bool has_same_case = false;

  auto operator<=>(const Fit&) const = default;
};

Fit measure_fit(const fs::path& file, const fs::path& wanted) {
  Fit fit{.is_exact = file == wanted, .has_same_case = file.filename() == wanted.filename()};
  for (auto one = file.end(), other = wanted.end(); one != file.begin() && other != wanted.begin(); ++fit.equal_parts) {
    if (to_lower((--one)->native()) != to_lower((--other)->native())) break;
  }
  return fit;
}

class FileFinder {
 public:
  FileFinder(std::span<const NamedFile> files, size_t model)
      : files_(files), folder_(path_of(files[model].name).parent_path()) {
    for (const NamedFile& file : files) paths_.push_back(path_of(file.name));
  }

  Result<Bytes> read(std::string_view uri) {
    Result<size_t> found = find(percent_decode(uri));
    if (!found && found.error().code == ErrorCode::NotFound) {
      // Some exporters escape nothing, so "100%25.png" may be the file's very name.
      if (const Result<size_t> literal = find(std::string(uri))) found = literal;
    }
    return to_bytes(files_[DW_TRY(found)].bytes);
  }

  std::set<size_t> used() const {
    std::set<size_t> indices;
    for (const auto& [index, wanted] : standing_for_) indices.insert(index);
    return indices;
  }

 private:
  Result<size_t> find(const std::string& name) {
    const fs::path wanted = (folder_ / DW_TRY(gltf::to_relative_path(name))).lexically_normal();
    const std::vector<size_t> best = best_fits(wanted);
    if (best.empty()) return fail(ErrorCode::NotFound, quote(name), " is missing; add it to the files that you import");

    const auto is_alike = [&](size_t other) { return std::ranges::equal(files_[other].bytes, files_[best[0]].bytes); };
    if (!std::ranges::all_of(best, is_alike)) {
      return fail(ErrorCode::Invalid, best.size(), " of the files could be ", quote(name),
                  "; import them with their folders");
    }
    // Drawing one image in place of another would be worse than asking.
    const std::string& earlier = standing_for_.try_emplace(best[0], wanted).first->second;
    if (to_lower(earlier) != to_lower(wanted.native())) {
      return fail(ErrorCode::Invalid, "the model needs both ", quote(earlier), " and ", quote(wanted.native()),
                  ", and only one file has that name; import them with their folders");
    }
    return best[0];
  }

  std::vector<size_t> best_fits(const fs::path& wanted) const {
    std::vector<size_t> best;
    Fit best_fit{.equal_parts = 1};
    for (size_t index = 0; index < paths_.size(); ++index) {
      const Fit fit = measure_fit(paths_[index], wanted);
      // A folder beside the model's may be another model's, with a "scene.bin" of its own.
      const fs::path folder = paths_[index].parent_path();
      const bool is_near = is_within(folder, folder_) || is_within(folder_, folder);
      if (fit < best_fit || !(is_near || to_lower(paths_[index].native()) == to_lower(wanted.native()))) continue;
      if (fit > best_fit) best.clear();
      best_fit = fit;
      best.push_back(index);
    }
    return best;
  }

  std::span<const NamedFile> files_;
  std::vector<fs::path> paths_;
  fs::path folder_;
  /// By a file's index: the path that it was taken for.
  std::map<size_t, std::string> standing_for_;
};

}  // namespace

Result<PackedUpload> pack_upload(std::span<const NamedFile> files, size_t model) {
  FileFinder finder(files, model);
  Bytes packed = DW_TRY(pack_model(files[model].bytes, std::bind_front(&FileFinder::read, &finder)));
  return PackedUpload{std::move(packed), finder.used()};
}

}  // namespace dw
