#include <gtest/gtest.h>

#include "cli/process.h"
#include "targets.h"

namespace dw {
namespace {

/// findings/TARGET holds each input that once made that target crash.
TEST(FuzzTargetsDeathTest, EachSurvivesItsSeedsAndItsFindings) {
  const Path findings = program_path().parent_path() / "../../tests/fuzz/findings";
  for (const FuzzTarget& target : fuzz_targets()) {
    std::vector<Bytes> inputs = target.seeds();
    EXPECT_FALSE(inputs.empty()) << target.name;
    std::error_code none;
    for (const auto& file : std::filesystem::directory_iterator(findings / target.name, none)) {
      inputs.push_back(read_named_file(file, SIZE_MAX).value());
    }
    const auto run_all = [&] {
      for (const Bytes& input : inputs) target.run(input);
      _exit(0);
    };
    EXPECT_EXIT(run_all(), testing::ExitedWithCode(0), "") << target.name;
  }
}

}  // namespace
}  // namespace dw
