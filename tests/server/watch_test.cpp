#include "program.h"

namespace dw {
namespace {

class Watch : public ServerTest {
 protected:
  void watch(std::string_view world) {
    serve_editor();
    Words arguments = apply_arguments(world);
    arguments.emplace_back("--watch");
    watcher.emplace(arguments);
  }

  void await_live(const std::string& hash) const {
    wait_until("it reports the revision", [&] { return watcher->out().contains(hash); });
    EXPECT_EQ(development("/active/hash"), hash);
  }

  void await_fault(std::string_view text) const {
    wait_until(concat("it reports ", text), [&] { return watcher->err().contains(text); });
  }

  std::optional<RealProgram> watcher;
};

TEST_F(Watch, AppliesEachSaveHoweverItIsMadeAndOutlastsFaults) {
  watch(yard_with_crate(1));
  await_live(hash_of(yard_with_crate(1)));
  folder.write("edited.json", yard_with_crate(2));
  await_live(hash_of(yard_with_crate(2)));
  rename(folder.write("edited.json~", yard_with_crate(3)), folder / "edited.json");
  await_live(hash_of(yard_with_crate(3)));

  folder.write("edited.json", yard_with_crate(4).substr(0, 100));
  await_fault("edited.json: line 1");
  remove(folder / "edited.json");
  await_fault("No such file");
  std::string renamed = yard();
  renamed.replace(renamed.find("test"), 4, "else");
  folder.write("edited.json", renamed);
  await_fault("rejected");
  EXPECT_EQ(development("/active/hash"), hash_of(yard_with_crate(3)));

  server->stop(SIGTERM);
  folder.write("edited.json", yard_with_crate(4));
  await_fault("no answer");
  serve_editor();
  folder.write("edited.json", yard_with_crate(5));
  await_live(hash_of(yard_with_crate(5)));
}

TEST_F(Watch, FollowsAModelAndItsBuffersEvenBeforeTheyExist) {
  std::string model = triangle_model();
  const size_t uri = model.find("data:");
  model.replace(uri, model.find('"', uri) - uri, "sail%20cloth.bin");
  const auto save_buffer = [&](float height) {
    const std::array<float, 9> corners = {0, 0, 0, 1, 0, 0, 0, height, 0};
    folder.write("art/sail cloth.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    const std::string hash = json_at(darkwind({"check", folder / "edited.json", "--json"}).out, "/hash");
    await_live(hash);
    return hash;
  };

  watch(yard_with_sail("file", "art/sail.gltf"));
  await_fault("sail.gltf");
  folder.write("art/sail.gltf", model);
  await_fault("sail cloth.bin");
  const std::string first = save_buffer(1);
  EXPECT_NE(save_buffer(0.5F), first);
}

}  // namespace
}  // namespace dw
