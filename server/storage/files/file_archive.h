#pragma once

#include "base/file_system.h"
#include "storage/stores.h"

namespace dw {

/// Keeps each document as `folder`/<sha256>.json.gz. A plain <sha256>.json is read too, and the next put compacts it.
Result<std::unique_ptr<Archive>> open_file_archive(FileSystem& files, const Path& folder, ArchiveLimits limits = {});

// `darkwind prune` removes files from an archive's folder while a server and backups use it. They agree through a lock
// on the folder: the pruner has it alone, and whoever adds to the archive or copies it has a share.

enum class FolderUse { Shared, Alone };

/// Waits for it. The lock lasts as long as the descriptor.
Result<Descriptor> lock_archive(const Path& folder, FolderUse use);

/// open_file_archive() for a server: it adds under a shared lock, and notices what has been pruned.
Result<std::unique_ptr<Archive>> open_prunable_archive(const Path& folder, ArchiveLimits limits);

}  // namespace dw
