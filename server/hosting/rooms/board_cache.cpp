#include "hosting/rooms/board_cache.h"

namespace dw {

Result<std::shared_ptr<const WorldBoards>> BoardCache::read(const WorldKey& world) {
  const std::scoped_lock lock(mutex_);
  Copy& copy = copies_[world];
  std::map<std::string, uint64_t> versions = DW_TRY(store_.versions(world));
  if (versions == copy.versions) return copy.boards;
  WorldBoards boards;
  for (const auto& [board, version] : versions) {
    const auto had = copy.versions.find(board);
    const bool is_current = had != copy.versions.end() && had->second == version;
    std::vector<Best> entries = is_current ? copy.boards->at(board) : DW_TRY(store_.read(world, board));
    boards[board] = std::move(entries);
  }
  copy = {std::move(versions), std::make_shared<const WorldBoards>(std::move(boards))};
  return copy.boards;
}

}  // namespace dw
