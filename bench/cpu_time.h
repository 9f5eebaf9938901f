#pragma once

#include <ctime>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace dw {

inline double cpu_microseconds() {
#ifdef __EMSCRIPTEN__
  // Emscripten's clock() is the time of day.
  return emscripten_run_script_int("Object.values(process.cpuUsage()).reduce((user, system) => user + system)");
#else
  return static_cast<double>(std::clock()) * 1e6 / CLOCKS_PER_SEC;
#endif
}

}  // namespace dw
