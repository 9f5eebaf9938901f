#pragma once

#include "base/file_system.h"

namespace dw {

struct TestOptions {
  Path file;
  /// As CheckOptions'.
  Path data_dir;
  /// Only the tests whose names or files have this in them.
  std::string only;
  bool json = false;
};

/// Runs the *.test.ts files in the world's folder. It fails if a test does, or if there is none.
Result<> run_tests(const TestOptions& options);

}  // namespace dw
