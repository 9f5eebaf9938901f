#include "specimens.h"

#include "authoring/assets/pieces.h"
#include "base/file_system.h"
#include "core/limits.h"
#include "import/asset_format.h"
#include "import/models/import.h"
#include "reflect/codec.h"
#include "reflect/json.h"
#include "simulation/saves/solo_save.h"
#include "support/game_shelf.h"
#include "support/rows.h"
#include "support/simulated_site.h"
#include "support/triangle_model.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFileSpecimenBytes = 64 << 10;
constexpr size_t kMessagesInASpecimen = 8;

Path repository() { return fs::canonical("/proc/self/exe").parent_path() / "../.."; }

std::string zoo_text() {
  return std::string(as_text(read_named_file(repository() / "games/engine-zoo/world.json", kMaxDocumentBytes).value()));
}

void add_in_groups(std::vector<Bytes>& specimens, const std::vector<Bytes>& messages) {
  for (const auto& group : messages | std::views::chunk(kMessagesInASpecimen)) {
    specimens.push_back(join_pieces(std::vector<ByteView>(group.begin(), group.end())));
  }
}

/// Whatever can be done to the things of a place, wherever they are.
std::vector<Action> actions_in(const Content& content) {
  std::vector<Action> actions{EndConversation{}, Press{"", "yes"},   InviteToTrade{PlayerId{2}},
                              AcceptTrade{1},    ConfirmTrade{1, 1}, CancelTrade{1}};
  for (const GameAction& action : content.actions) actions.emplace_back(Act{action.id});
  for (const Item& item : content.items)
    actions.insert(actions.end(), {Take{item.id}, Equip{item.id, true}, OfferInTrade{1, item.id, 1}});
  for (const Object& object : content.find_place(content.entry)->objects) {
    actions.insert(actions.end(), {WorkDoor{object.id, true}, HandleProp{object.id, {}}, Use{object.id, "use"}});
  }
  return actions;
}

Recording record() {
  Recording made;
  std::vector<Bytes> said;
  std::vector<Bytes> heard;
  SimulatedSite site(zoo_text(), {.live_revisions = true}, zoo_shelf());
  SimulatedPlayer& ada = site.start_player({.name = "Ada"});
  ada.tap_down = [&](ByteView message) { heard.push_back(to_bytes(message)); };
  site.join("Bo").client.set_input(Input::toward(1, 1));
  ada.tap_up = [&](ByteView message) { said.push_back(to_bytes(message)); };
  ada.client.chat("Hello", ChatId{1});
  for (const float heading : {0.0F, 2.0F, -1.0F}) {
    ada.client.set_input(Input::toward(heading, 1));
    site.run(2100);
    made.saves.insert(made.saves.end(), {encode(site.ledger.state), site.ledger.players.at(0).journey});
  }
  for (const Action& action : actions_in(*zoo()))
    said.push_back(encode_message(Intent{IntentId{said.size()}, 1, 0, action}));
  add_in_groups(made.said, said);
  add_in_groups(made.heard, heard);

  for (const PlaceEntry& place : zoo()->places) {
    Simulation simulation(zoo(), decode_state(site.ledger.state).value());
    const Journey journey{.name = "Ada", .whereabouts = Whereabouts{.place = place.id, .position = {0, 2, 0}}};
    simulation.enter(PlayerId{1}, journey);
    play_on(simulation);
    made.checkpoints.push_back(encode_checkpoint(simulation));
    made.saves.push_back(encode_solo_save({zoo()->document_hash, journey, encode_state(simulation.saved()), {}}));
  }
  return made;
}

}  // namespace

WorldShelf& zoo_shelf() {
  static WorldShelf shelf = shelf_of_game(repository() / "games/engine-zoo");
  return shelf;
}

const std::shared_ptr<const Content>& zoo() {
  static const std::shared_ptr<const Content> content = zoo_shelf().content(zoo_text()).value();
  return content;
}

std::vector<Bytes> world_specimens() {
  const json::object whole = parse_json(zoo_text()).value().get_object();
  std::vector<Bytes> specimens{to_bytes(as_bytes(yard(equipment("lamp") + std::string(kFerryUnderSpawn))))};
  for (const json::value& place : whole.at("places").get_array()) {
    for (const json::value& object : place.at("objects").get_array()) {
      json::object world = whole;
      json::object alone = place.get_object();
      alone["objects"] = json::array(1, object);
      world["entry"] = alone["id"];
      world["places"] = json::array(1, alone);
      specimens.push_back(to_bytes(as_bytes(canonical_json(world))));
    }
  }
  return specimens;
}

std::vector<Bytes> model_specimens() {
  std::vector<Bytes> specimens{to_bytes(as_bytes(triangle_model()))};
  for (const char* folder : {"games", "../shared/gltf"}) {
    std::error_code absent;
    for (const auto& file : fs::recursive_directory_iterator(repository() / folder, absent)) {
      if (!std::ranges::contains(std::array{".glb", ".gltf", ".vrm"}, file.path().extension())) continue;
      const Result<Bytes> packed = pack_file(AssetKind::Model, file);
      if (packed && packed->size() <= kMaxFileSpecimenBytes) specimens.push_back(*packed);
    }
  }
  return specimens;
}

std::vector<Bytes> media_specimens() {
  std::string sky = "#?RADIANCE\n\n-Y 16 +X 32\n";
  for (int row = 0; row < 16; ++row) sky.append("\2\2\0\x20\xA0\x80\xA0\x80\xA0\x80\xA0\x80", 12);
  const std::string_view tga_with_runs("\0\0\x0A\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0\x83rgb", 22);
  std::vector<Bytes> specimens{to_bytes(as_bytes(sky)), to_bytes(as_bytes(tga_with_runs))};
  for (const char* folder :
       {"games/engine-zoo/images", "games/engine-zoo/sounds", "games/engine-zoo/heightmaps", "tests/import/images"}) {
    for (const auto& file : fs::directory_iterator(repository() / folder)) {
      if (Result<Bytes> bytes = read_named_file(file, kMaxFileSpecimenBytes)) specimens.push_back(*std::move(bytes));
    }
  }
  return specimens;
}

const Recording& recording() {
  static const Recording made = record();
  return made;
}

void play_on(Simulation& simulation) {
  for (int tick = 0; tick < 4; ++tick) {
    simulation.advance_tick();
    for (size_t i = 0; i < simulation.players().size(); ++i) {
      simulation.step(simulation.players()[i].id, Input::toward(1, 1), simulation.tick());
    }
    settle_now(simulation);
  }
}

}  // namespace dw
