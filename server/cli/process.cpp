#include "cli/process.h"

#include <ifaddrs.h>
#include <malloc.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/resource.h>

namespace dw {

Path program_path() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

Path bundled_path(std::string_view name) {
  return program_path().parent_path().parent_path() / "share/darkwind" / name;
}

size_t allow_many_connections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return SIZE_MAX;
  const rlimit raised{files.rlim_max, files.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? files.rlim_max : files.rlim_cur;
}

std::string machine_address(bool allows_ipv6) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, freeifaddrs);
  for (const ifaddrs* each = first; each; each = each->ifa_next) {
    if (!each->ifa_addr || (each->ifa_flags & IFF_LOOPBACK) != 0 || (each->ifa_flags & IFF_RUNNING) == 0) continue;
    const int family = each->ifa_addr->sa_family;
    if (family != AF_INET && !(family == AF_INET6 && allows_ipv6)) continue;
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(each->ifa_addr, sizeof(sockaddr_in6), text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    // One with a zone is only for its own link.
    if (!std::string_view(text.data()).contains('%')) return text.data();
  }
  return {};
}

void return_large_blocks() { mallopt(M_MMAP_THRESHOLD, 1 << 20); }

void release_free_memory() { malloc_trim(0); }

}  // namespace dw
