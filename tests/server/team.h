#pragma once

#include "program.h"

namespace dw {

/// Creators who keep a world in clones of one folder, and who also save in the atelier.
class TeamTest : public ServerTest {
 protected:
  /// A box that stands `height` up, well clear of the spawn.
  static std::string thing(std::string_view id, int height = 1) {
    return box(id, concat('[', 10 + id.front() % 26, ", ", height, ", 20]"), "[1, 2, 1]");
  }

  Exit run(const char* command, const std::string& clone, Words flags = {}) const {
    flags.insert(flags.begin(), {command, folder / clone / "world.json", "--url", url});
    return RealProgram(flags, {concat("DW_EDITOR_KEY=", kKey)}).wait();
  }

  /// Writes a yard with these objects in a clone, and applies it.
  Exit apply_in(const std::string& clone, std::string_view objects, Words flags = {}) const {
    folder.write(clone + "/world.json", yard(objects));
    return run("apply", clone, std::move(flags));
  }

  std::string file_of(const std::string& clone) const { return folder.read(clone + "/world.json"); }

  void edit_file(const std::string& clone, const std::function<void(json::array& objects)>& edit) const {
    json::value world = must(parse_json(file_of(clone)));
    edit(world.at_pointer("/places/0/objects").get_array());
    folder.write(clone + "/world.json", canonical_json(world));
  }

  void copy_clone(const std::string& from, const std::string& to) const {
    using enum std::filesystem::copy_options;
    std::filesystem::copy(folder / from, folder / to, recursive | overwrite_existing);
  }

  /// As Ada does in the atelier.
  void edit_draft(const std::function<void(json::value& world)>& edit) const {
    json::value draft = must(parse_json(author("GET", "draft").text()));
    edit(draft.at("document"));
    const json::object body{
        {"baseRevision", draft.at("revision")}, {"document", draft.at("document")}, {"author", "Ada"}};
    ASSERT_EQ(author("PUT", "draft", canonical_json(body)).status, 200);
  }

  /// Adds the thing, or puts it at this height.
  void put_in_draft(std::string_view id, int height = 1) const {
    edit_draft([&](json::value& world) {
      json::array& objects = world.at_pointer("/places/0/objects").get_array();
      const auto found =
          std::ranges::find_if(objects, [&](const json::value& object) { return object.at("id").get_string() == id; });
      (found == objects.end() ? objects.emplace_back(nullptr) : *found) =
          must(parse_json('[' + thing(id, height) + ']')).at(0);
    });
  }

  /// Such as "a1 b2": the id and height of each thing, in order.
  static std::string things_in(std::string_view world) {
    std::set<std::string> things;
    const json::value parsed = must(parse_json(world));
    for (const json::value& object : parsed.at_pointer("/places/0/objects").get_array()) {
      if (object.at("id") != "floor")
        things.insert(
            concat(std::string_view(object.at("id").get_string()), canonical_json(object.at_pointer("/position/1"))));
    }
    std::string listed;
    for (const std::string& each : things) listed += concat(listed.empty() ? "" : " ", each);
    return listed;
  }

  std::string draft() const { return things_in(at("draft", "/document")); }
};

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER(Succeeds, "") {
  *result_listener << "it exited " << arg.code << " with " << arg.out << arg.err;
  return arg.code == 0;
}

}  // namespace dw
