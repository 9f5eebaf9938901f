#include "cli/remote/location.h"

#include "storage/files/data_folder.h"

namespace dw {

Result<std::unique_ptr<Storage>> Location::open(StorageLimits limits, Millis lease_ms) const {
  if (is_shared()) return SharedDatabase::open(database, limits, lease_ms);
  return DataFolder::open(data_dir, limits);
}

Result<std::unique_ptr<Storage>> Location::look_at() const {
  if (is_shared()) return SharedDatabase::look_at(database);
  return DataFolder::look_at(data_dir);
}

}  // namespace dw
