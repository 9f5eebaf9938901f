#pragma once

#include <functional>
#include <map>

#include "base/file_system.h"

namespace dw {

/// One folder in memory, which can fail any step and lose whatever was not synced.
class SimulatedDisk final : public FileSystem {
 public:
  enum class Fault {
    /// The step does nothing, or for a write, half.
    Refused,
    /// The step happens, but reports an error.
    Unacknowledged,
    /// That step and every later one is refused, as if the process had died.
    Dead,
  };

  /// Counting from the next step, which is 0.
  void fail_step(int step, Fault fault) {
    steps_to_fault_ = step;
    fault_ = fault;
  }
  bool has_faulted() const { return faulted_; }
  void garble_writes() { garbles_ = true; }

  /// Ends the fault.
  void recover() { steps_to_fault_.reset(); }

  /// Unsynced bytes are gone. Unsynced names may or may not be.
  void lose_power(bool names_survive) {
    if (!names_survive) names_ = synced_names_;
    for (const auto& [name, file] : names_) file->bytes = file->synced;
    synced_names_ = names_;
  }

  /// Puts a file there, already durable.
  void plant(const std::string& name, ByteView bytes) {
    synced_names_[name] = names_[name] = std::make_shared<File>(to_bytes(bytes), to_bytes(bytes));
  }
  const Bytes& bytes_of(const std::string& name) const { return names_.at(name)->bytes; }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(names_.size());
    for (const auto& [name, file] : names_) names.push_back(name);
    return names;
  }

  /// The names of the steps since this was last called.
  std::vector<std::string> take_steps() { return std::exchange(steps_, {}); }

  Result<> make_folder(const Path&) override {
    return step("make_folder", [] {});
  }

  Result<std::vector<FolderEntry>> list(const Path&) override {
    DW_TRY(step("list", [] {}));
    std::vector<FolderEntry> entries;
    entries.reserve(names_.size());
    for (const auto& [name, file] : names_) entries.push_back({name, true, file->bytes.size()});
    return entries;
  }

  Result<Bytes> read(const Path& file, size_t max_bytes) override {
    DW_TRY(step("read", [] {}));
    if (!names_.contains(file.filename())) return fail(ErrorCode::NotFound, "no such file");
    if (bytes_of(file.filename()).size() > max_bytes) return fail(ErrorCode::Limit, "too large");
    return bytes_of(file.filename());
  }

  Result<> write_new(const Path& file, ByteView bytes) override {
    if (names_.contains(file.filename())) return fail(ErrorCode::Unavailable, "the name is taken");
    const auto created = std::make_shared<File>(to_bytes(bytes.first(bytes.size() / 2)));
    if (!is_dead()) names_[file.filename()] = created;
    return step("write", [&] {
      created->bytes = to_bytes(bytes);
      if (garbles_) created->bytes.back() ^= 1;
    });
  }

  Result<> sync(const Path& path) override {
    const auto file = names_.find(path.filename());
    if (file == names_.end()) return step("sync_folder", [&] { synced_names_ = names_; });
    return step("sync_file", [&] { file->second->synced = file->second->bytes; });
  }

  Result<> rename(const Path& from, const Path& to) override {
    return step("rename", [&] { names_[to.filename()] = names_.extract(from.filename()).mapped(); });
  }

  /// Durable at once, which is the worst case for whatever was to replace the file.
  Result<> remove(const Path& file) override {
    if (!names_.contains(file.filename())) return fail(ErrorCode::NotFound, "no such file");
    return step("remove", [&] {
      names_.erase(file.filename());
      synced_names_.erase(file.filename());
    });
  }

 private:
  struct File {
    Bytes bytes;
    Bytes synced;
  };

  bool is_dead() const { return steps_to_fault_ && faulted_ && fault_ == Fault::Dead; }

  Result<> step(const char* name, const std::function<void()>& effect) {
    steps_.emplace_back(name);
    const bool fails = is_dead() || (steps_to_fault_ && (*steps_to_fault_)-- == 0);
    if (!fails || fault_ == Fault::Unacknowledged) effect();
    if (!fails) return {};
    faulted_ = true;
    return fail(ErrorCode::Unavailable, "the disk failed to ", name);
  }

  std::map<std::string, std::shared_ptr<File>> names_;
  std::map<std::string, std::shared_ptr<File>> synced_names_;
  std::vector<std::string> steps_;
  std::optional<int> steps_to_fault_;
  Fault fault_ = Fault::Refused;
  bool faulted_ = false;
  bool garbles_ = false;
};

}  // namespace dw
