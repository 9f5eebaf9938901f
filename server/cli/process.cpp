#include "cli/process.h"

#include <malloc.h>
#include <sys/resource.h>

namespace dw {

Path program_path() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

Path bundled_path(std::string_view name) {
  return program_path().parent_path().parent_path() / "share/darkwind" / name;
}

void allow_many_connections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void release_free_memory() { malloc_trim(0); }

}  // namespace dw
