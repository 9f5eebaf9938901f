#include "import/files/file_finder.h"

#include <algorithm>

#include "base/decode_text.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& folder, const fs::path& ancestor) {
  return std::ranges::mismatch(ancestor, folder).in1 == ancestor.end();
}

/// How well a file's path fits the one that is wanted. A greater one fits better.
struct Fit {
  /// Counted from the file's name toward the root.
  size_t equal_parts = 0;
  bool is_near = false;
  bool has_same_case = false;

  auto operator<=>(const Fit&) const = default;
};

size_t count_equal_parts(const fs::path& file, const fs::path& wanted) {
  size_t count = 0;
  for (auto one = file.end(), other = wanted.end(); one != file.begin() && other != wanted.begin(); ++count) {
    if (fold_name((--one)->native()) != fold_name((--other)->native())) break;
  }
  return count;
}

}  // namespace

Result<Bytes> FileFinder::read(const fs::path& path, std::string_view name, Search search) {
  const fs::path wanted = (folder_ / path).lexically_normal();
  Result<Bytes> exact = files_.read(wanted, name);
  if (exact) return take(wanted, wanted, search).transform([&] { return *std::move(exact); });
  if (exact.error().code != ErrorCode::NotFound && !wanted.native().starts_with("../")) return exact;

  const std::vector<fs::path> best = best_fits(wanted, search);
  if (best.empty()) return exact;
  Bytes bytes = DW_TRY(files_.read(best[0], name));
  for (const fs::path& other : std::span(best).subspan(1)) {
    if (DW_TRY(files_.read(other, name)) == bytes) continue;
    return fail(ErrorCode::Invalid, best.size(), " of the files could be ", quote(name), ", such as ",
                quote(best[0].native()), " and ", quote(other.native()), "; put it where the model says");
  }
  return take(best[0], wanted, search).transform([&] { return std::move(bytes); });
}

std::vector<fs::path> FileFinder::best_fits(const fs::path& wanted, Search search) {
  std::vector<fs::path> best;
  Fit best_fit{.equal_parts = 1};
  for (const fs::path& file : files_.list()) {
    const size_t equal_parts = count_equal_parts(file, wanted);
    if (equal_parts == 0) continue;
    const fs::path folder = file.parent_path();
    const bool is_near = is_within(folder, folder_) || is_within(folder_, folder) ||
                         fold_name(file.native()) == fold_name(wanted.native());
    const Fit fit{equal_parts, is_near, file.filename() == wanted.filename()};
    if (fit < best_fit || (!is_near && search == Search::Near)) continue;
    if (fit > best_fit) best.clear();
    best_fit = fit;
    best.push_back(file);
  }
  return best;
}

Result<> FileFinder::take(const fs::path& file, const fs::path& wanted, Search search) {
  files_.use(file);
  // Drawing one image in place of another would be worse than asking.
  const std::string& earlier = standing_for_.try_emplace(file, wanted).first->second;
  if (search == Search::Anywhere || fold_name(earlier) == fold_name(wanted.native())) return {};
  return fail(ErrorCode::Invalid, "the model needs both ", quote(earlier), " and ", quote(wanted.native()),
              ", and only one file has that name; import them with their folders");
}

}  // namespace dw
