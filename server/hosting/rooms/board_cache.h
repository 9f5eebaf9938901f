#pragma once

#include <mutex>

#include "storage/sql/players/board_store.h"

namespace dw {

/// This server's copy of each world's leaderboards, which its rooms share. Any thread may use it except a room's.
class BoardCache {
 public:
  explicit BoardCache(Sql& sql) : store_(sql) {}

  /// Reads again only the boards that have changed.
  Result<std::shared_ptr<const WorldBoards>> read(const WorldKey& world);

 private:
  struct Copy {
    std::map<std::string, uint64_t> versions;
    std::shared_ptr<const WorldBoards> boards;
  };

  BoardStore store_;
  std::mutex mutex_;
  std::map<WorldKey, Copy> copies_;
};

}  // namespace dw
