#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include "faults/faults.h"
#include "program.h"
#include "scripted_player.h"

namespace dw {

/// The real server, on a disk and a clock that the test can make go wrong.
class FaultyServerTest : public ServerTest {
 protected:
  using Kind = Faults::Kind;

  FaultyServerTest() {
    const Descriptor file = must(Descriptor::open(folder.write("faults", std::string(sizeof(Faults), '\0')), O_RDWR));
    faults = static_cast<Faults*>(mmap(nullptr, sizeof(Faults), PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0));
    aim_at("data/");
  }
  ~FaultyServerTest() override { munmap(faults, sizeof(Faults)); }

  /// Makes the data folder that start_afresh() begins from: this world, and a session with `token`.
  void seed(std::string_view world) {
    folder.write("world.json", world);
    start();
    token = open_session("development");
    server->stop(SIGTERM);
    rename(folder / "data", folder / "seeded");
  }

  /// Only steps under this path count.
  void aim_at(std::string_view path) {
    faults->folder = {};
    (canonical(folder.path()) / path).native().copy(faults->folder.data(), faults->folder.size() - 1);
  }

  Words faulty_environment() const {
    return {"LD_PRELOAD=" DARKWIND_FAULTS_LIBRARY, concat(kFaultsVariable, '=', (folder / "faults").native())};
  }

  /// Kills the server if it runs.
  void start(Kind kind = Kind::None, int step = 0) {
    server.reset();
    arm(kind, step);
    serve({"--editor", "--editor-key", kKey, "--start-development"}, faulty_environment());
    // Opening them takes steps too.
    if (kind == Kind::None) std::ignore = std::pair(get("/readyz"), get("/api/development/health"));
  }

  /// From the same files each time, so that a step's number always means the same.
  void start_afresh() {
    server.reset();
    remove_all(folder / "data");
    copy(folder / "seeded", folder / "data", std::filesystem::copy_options::recursive);
    start();
  }

  void arm(Kind kind, int step) {
    faults->struck = false;
    faults->countdown = step;
    faults->kind = kind;
  }

  Faults* faults = nullptr;
  std::string token;
};

}  // namespace dw
