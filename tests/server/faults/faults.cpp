// Stands between the real server and the C library, by LD_PRELOAD.

#include "faults.h"

#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

using dw::Faults;
using enum Faults::Kind;

/// TSan reads the clock inside its own mmap() and guards of statics, so neither can be used on the way to ours.
Faults& faults() {
  static constinit Faults* shared = nullptr;
  if (!shared) {
    const long file = syscall(SYS_openat, AT_FDCWD, std::getenv(dw::kFaultsVariable), O_RDWR);
    const long address = syscall(SYS_mmap, nullptr, sizeof(Faults), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0L);
    shared = std::bit_cast<Faults*>(address);
  }
  return *shared;
}

[[gnu::constructor]] void map_faults_before_any_thread_starts() { faults(); }

std::string path_of(const char* path) { return path; }

std::string path_of(int file) {
  std::array<char, 1024> path{};
  std::ignore = readlink(("/proc/self/fd/" + std::to_string(file)).c_str(), path.data(), path.size() - 1);
  return path.data();
}

/// Counts a step, and says whether it is the one to go wrong.
bool is_struck(const std::string& action, auto file) {
  Faults& plan = faults();
  if (plan.kind == Full) return action == "write" && path_of(file).starts_with(plan.folder.data());
  if (plan.kind == None || plan.struck) return false;
  if ((plan.kind == HangInSync && action != "sync") || (plan.kind == HangInRead && action != "read")) return false;
  const std::string path = path_of(file);
  const std::string folder = plan.folder.data();
  if (!path.starts_with(folder) || plan.countdown-- != 0) return false;
  std::snprintf(plan.step.data(), plan.step.size(), "%s %s", action.c_str(), path.c_str() + folder.size());
  plan.struck = true;
  return true;
}

int go_wrong(int error = EIO) {
  if (faults().kind == Kill) raise(SIGKILL);
  errno = error;
  return -1;
}

ssize_t write_or_not(int file, size_t count, const auto& write_some) {
  if (!is_struck("write", file)) return write_some(count);
  if (faults().kind != Full) write_some(count / 2);
  return go_wrong(ENOSPC);
}

int open_or_not(const char* path, int flags, va_list rest) {
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  if ((flags & O_CREAT) != 0 && is_struck("create", path)) return go_wrong(ENOSPC);
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

}  // namespace

extern "C" {

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int file = open_or_not(path, flags, rest);
  va_end(rest);
  return file;
}

ssize_t read(int file, void* bytes, size_t count) {
  if (is_struck("read", file)) {
    if (faults().kind != HangInRead) return go_wrong();
    while (faults().kind == HangInRead) usleep(1000);
  }
  return syscall(SYS_read, file, bytes, count);
}

ssize_t write(int file, const void* bytes, size_t count) {
  return write_or_not(file, count, [&](size_t some) { return syscall(SYS_write, file, bytes, some); });
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return write_or_not(file, count, [&](size_t some) { return syscall(SYS_pwrite64, file, bytes, some, offset); });
}

// What a process has written outlives it without a sync, so none is made, which saves most of a test's time.
int fsync(int file) {
  if (!is_struck("sync", file)) return 0;
  while (faults().kind == HangInSync) usleep(1000);
  return faults().kind == None ? 0 : go_wrong();
}

int ftruncate(int file, off_t size) noexcept {
  return is_struck("truncate", file) ? go_wrong() : static_cast<int>(syscall(SYS_ftruncate, file, size));
}

int rename(const char* from, const char* to) noexcept {
  return is_struck("rename", to) ? go_wrong() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char* path) noexcept { return is_struck("remove", path) ? go_wrong() : unlinkat(AT_FDCWD, path, 0); }

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const auto outcome = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  time->tv_sec += faults().seconds_ahead;
  return outcome;
}

// The same calls under their other names.
[[gnu::alias("open")]] int open64(const char* path, int flags, ...);
[[gnu::alias("pwrite")]] ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset);
[[gnu::alias("fsync")]] int fdatasync(int file);
[[gnu::alias("ftruncate")]] int ftruncate64(int file, off64_t size) noexcept;
}
