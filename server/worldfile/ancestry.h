#pragma once

#include "content/reading/document.h"
#include "storage/sql/worlds/file_history.h"
#include "storage/stores.h"

namespace dw {

/// Of others' files, how many are compared with one that comes in. Past these, a clash may be found where there is
/// none.
inline constexpr size_t kMaxComparedFiles = 64;
inline constexpr size_t kMaxComparedBytes = size_t{32} << 20;

/// A world file that has been sent to the server.
struct SentFile {
  Document document;
  FileKeeper keeper;
  /// The ids in the pull mark beside it. Git leaves two there when two pulls conflict.
  std::vector<std::string> marks;
};

/// What a file is based on: where it differs from this, its keeper has edited it.
struct Ancestor {
  /// Canonical.
  std::string document;
  /// The id of the last pull that the file has had. Empty for none.
  std::string pull;
  /// The file has none of what its mark's pull brought, so it was put back or written over since.
  bool has_lost_pull = false;
};

/// An apply goes on from its keeper's last, even in a fresh clone. A pull goes on only from one in the same folder: to
/// take an older clone for an edit would leave it without what it lacks.
enum class Errand { Apply, Pull };

/// Starts from the keeper's last apply since the file's pull, or else from that pull, or else from the site's first
/// file. To that it adds what the file shows of others' files, since it may have had those through git.
Result<Ancestor> find_ancestor(const Stores& stores, const SentFile& file, Errand errand);

}  // namespace dw
