#include "client/showcase.h"

#include "support/results.h"
#include "support/skeletons.h"
#include "support/worlds.h"

namespace dw {
namespace {

/// A showcase of a place with one model, whose requests the test answers.
class Showcases : public testing::Test, private ClientHost, private ClientView {
 protected:
  Showcases() {
    WorldShelf shelf;
    shelf.add_model("column.glb", column_model(2));
    const CompiledWorld world = must(shelf.compile(yard(R"({"id": "a", "model": "column", "position": [9, 0, 0]})",
                                                        R"("models": [{"id": "column", "file": "column.glb"}])")));
    files_ = {{head_manifest_path("hall"), world.manifest},
              {part_path(world.assets[0].cooked.hash), world.assets[0].cooked.bytes}};
    for (const auto& [hash, text] : world.texts) files_[part_path(hash)] = text;
  }

  /// Answers the next request.
  void answer(int status) {
    const auto [id, path] = requested_.at(answered_++);
    showcase.finish_request(id, status, status == 200 ? ByteView(*files_.at(path)) : ByteView(), 0);
  }

  int stagings = 0;

 private:
  void open_socket(std::string_view) override { ADD_FAILURE() << "a showcase joins no room"; }
  void send(ByteView) override {}
  void close_socket() override {}
  void request(RequestId id, HttpMethod, std::string_view path) override { requested_.emplace_back(id, path); }
  void remember_token(std::string_view, std::string_view) override {}

  Result<> stage(Generation, std::shared_ptr<const Content>, std::string_view) override {
    ++stagings;
    return {};
  }
  void discard_staged() override {}
  void activate(Generation) override {}
  void present(const Record&, Millis) override {}

  std::map<std::string, SharedBytes> files_;
  std::vector<std::pair<RequestId, std::string>> requested_;
  size_t answered_ = 0;
  ContentCache cache_;

 protected:
  Showcase showcase{"hall", "", *this, cache_, *this};
};

TEST_F(Showcases, TheTravelerAppearsOnceEveryPartIsStaged) {
  for (const int status : {200, 200, 200, 200}) answer(status);
  EXPECT_EQ(stagings, 1);
  EXPECT_FALSE(showcase.own_traveler());
  showcase.finish_staging(1, {}, 0);
  EXPECT_EQ(showcase.status().place, "yard");
  EXPECT_TRUE(showcase.own_traveler());
}

TEST_F(Showcases, ALostPartIsAFailureThatTheOtherPartsDoNotChange) {
  for (const int status : {200, 200, 404, 200}) answer(status);
  EXPECT_EQ(stagings, 0);
  EXPECT_EQ(showcase.status().phase, Phase::Failed);
  EXPECT_THAT(showcase.status().reason, testing::HasSubstr("404"));
}

}  // namespace
}  // namespace dw
