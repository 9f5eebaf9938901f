#pragma once

#include "authoring/world_file.h"
#include "cli/remote/authoring_client.h"
#include "reflect/json.h"

namespace dw {

// What `apply` and `pull` share.

struct SyncOptions {
  Path file;
  RemoteWorld remote;
  /// Empty for this user on this machine.
  std::string author;
  /// "file" or "draft"; empty for neither.
  std::string prefer;
  bool json = false;
};

Path pull_mark_of(const Path& file);

/// The keys of a request that say whose file it is, and what its pull mark holds.
Result<json::object> introduce_file(const SyncOptions& options);
/// The request's body, with the document spliced in as it is.
std::string with_document(const json::object& keys, const Document& document);

/// Fails with a list of the answer's clashes, if it has any. `outcome` says what was done in spite of them.
Result<> refuse_clashes(const json::value& answer, const Path& file, std::string_view outcome);
/// Under a heading, unless there are none.
void print_changes(std::string_view heading, const json::value& changes);

}  // namespace dw
