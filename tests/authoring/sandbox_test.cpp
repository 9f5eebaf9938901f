#include "authoring/assets/sandbox.h"

#include <future>

#include <fcntl.h>
#include <sys/socket.h>

#include "authoring/assets/asset_library.h"
#include "storage/files/data_folder.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "support/triangle_model.h"

namespace dw {
namespace {

Result<Bytes> run_script(const std::string& script, const SandboxLimits& limits = {}) {
  return run_sandboxed("/bin/sh", {"-c", script}, must(seal_input(as_bytes("input\n"))), limits);
}

TEST(Sandbox, AChildGetsItsInputButNeitherOurFilesNorOurEnvironment) {
  const ScratchFolder folder;
  const Descriptor inheritable(::open(folder.write("key", "secret").c_str(), O_RDONLY));
  ::setenv("DW_SANDBOX_TEST", "secret", 1);
  const std::string script = concat("read line; echo $line $DW_SANDBOX_TEST; if [ -e /proc/self/fd/",
                                    inheritable.number(), " ]; then echo inherited; fi");
  EXPECT_EQ(as_text(must(run_script(script))), "input\n");
}

TEST(Sandbox, ACrashAHangAndAFloodAreEachNamed) {
  EXPECT_THAT(run_script("kill -SEGV $$"), FailsWith(ErrorCode::Invalid, "crashed (signal 11)"));
  EXPECT_THAT(run_script("exec sleep 600", {.time = std::chrono::milliseconds(50)}),
              FailsWith(ErrorCode::Limit, "more than 0.05 s"));
  EXPECT_THAT(run_script("exec head -c 9000000 /dev/zero", {.answer_bytes = 1 << 20}),
              FailsWith(ErrorCode::Limit, "more than 1 MiB"));
  EXPECT_THAT(run_sandboxed("/no/such/program", {}, must(seal_input({})), {}),
              FailsWith(ErrorCode::Unavailable, "cannot start"));
}

TEST(SandboxDeathTest, AProgramThatIsStoppingDoesNotWaitForAChild) {
  const auto stop_while_waiting = [] {
    auto waiting = std::async(std::launch::async, [] { return run_script("exec sleep 600"); });
    stop_sandboxes();
    ::_exit(waiting.get().error().code == ErrorCode::Unavailable ? 0 : 1);
  };
  EXPECT_EXIT(stop_while_waiting(), testing::ExitedWithCode(0), "");
}

TEST(SandboxDeathTest, InsideItNoFileSocketOrProcessCanBeHad) {
  if (!can_filter_system_calls()) GTEST_SKIP() << "this kernel, or this sanitizer, allows no seccomp filter";
  const ScratchFolder folder;
  const Path file = folder.write("key", "secret");
  const auto probe = [&] {
    ::dup2(must(seal_input(as_bytes("input"))).number(), STDIN_FILENO);
    const ByteView input = enter_sandbox(std::array<const char*, 2>{"8000000000", "filtered"});
    const auto refused = [](auto result) { return result < 0 && errno == EPERM; };
    const bool confined = refused(::open(file.c_str(), O_RDONLY)) && refused(::access(file.c_str(), F_OK)) &&
                          refused(::socket(AF_INET, SOCK_STREAM, 0)) && refused(::fork());
    ::_exit(confined && as_text(input) == "input" ? 0 : 1);
  };
  EXPECT_EXIT(probe(), testing::ExitedWithCode(0), "");
}

TEST(AssetLibrary, EachIsImportedOnceForAVersionOfTheImporter) {
  const ScratchFolder folder;
  const auto data = must(DataFolder::open(folder / "data"));
  const auto install = [&](std::string_view version) {
    const std::string script = concat("#!/bin/sh\n# ", version, "\necho >> '", (folder / "runs").native(), "'\nexec '",
                                      darkwind_beside_this().native(), "' \"$@\"\n");
    permissions(folder.write("program", script), std::filesystem::perms::owner_all);
  };
  const std::string model = triangle_model();
  ImporterSettings settings{.program = folder / "program"};
  const auto runs_after_restart = [&] {
    const ImportedAsset found = must(AssetLibrary(data->stores(), settings).find(AssetKind::Model, sha256(model)));
    EXPECT_EQ(must(decode_model(*found.cooked.bytes)).nodes.at(0).name, "sail");
    EXPECT_EQ(found.cooked.source_bytes, model.size());
    return folder.read("runs").size();
  };

  install("1");
  must(AssetLibrary(data->stores(), settings).add(AssetKind::Model, sha256(model), as_bytes(model)));
  EXPECT_EQ(runs_after_restart(), 1U);

  const std::string cached = "data/cooked/" + sha256(model).hex();
  folder.write(cached, folder.read(cached).substr(0, 100));
  EXPECT_EQ(runs_after_restart(), 2U);
  install("1.1");
  EXPECT_EQ(runs_after_restart(), 2U);
  settings.version = sha256("the next");
  EXPECT_EQ(runs_after_restart(), 3U);
  EXPECT_EQ(runs_after_restart(), 3U);
}

}  // namespace
}  // namespace dw
