#pragma once

#include <sched.h>

namespace dw {

/// Those that this process may run on, which in a container can be few of the machine's.
inline unsigned count_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace dw
