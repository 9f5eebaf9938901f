// Built for any x86-64, and run before the constructors of the program and its libraries, which are not.

// The header below is C, and glibc 2.34 forgot that C++ has no such type.
#define _Bool bool

#include <sys/platform/x86.h>
#include <unistd.h>

namespace {

void check_processor() {
  if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(F16C) && CPU_FEATURE_ACTIVE(BMI1) &&
      CPU_FEATURE_ACTIVE(LZCNT) && CPU_FEATURE_ACTIVE(POPCNT)) {
    return;
  }
  constexpr char kMessage[] =
      "darkwind: this processor lacks AVX2, FMA, F16C, BMI1, LZCNT or POPCNT, which the physics library needs. Most "
      "made since 2015 have them all; a virtual machine may have to be told to pass them through.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage, sizeof kMessage - 1);
  _exit(1);
}

[[gnu::section(".preinit_array"), gnu::used]] void (*const kAtStart)() = check_processor;

}  // namespace
