// The real server, with each storage step of an apply going wrong in turn.

#include <set>

#include "faulty_server.h"

namespace dw {
namespace {

using testing::ContainsRegex;

/// What the creator was told of an apply.
enum class Told { Live, Refused, Nothing };

class FaultyDisk : public FaultyServerTest {
 protected:
  FaultyDisk() { seed(kOld); }

  /// Gives whether it went live. It throws if the server dies, or the room closes.
  bool run_apply(const ScriptedPlayer& participant) {
    const std::string selection = concat(R"({"baseRevision": 2, "baseHash": ")", hash_of(kNew), "\"}");
    if (author("PUT", "assets/" + kModelHash, triangle_model()).status != 200 ||
        author("PUT", "draft", concat(R"({"baseRevision": 1, "document": )", kNew, '}')).status != 200 ||
        author("POST", "development", selection).status != 200) {
      return false;
    }
    participant.prepare();
    wait_until("it is decided", [&] { return development("/operation/state") != "preparing"; });
    return development("/operation/state") == "live";
  }

  Told apply_with(const ScriptedPlayer& participant) {
    try {
      if (run_apply(participant)) return Told::Live;
      if (development("/problem") == "null") {
        EXPECT_EQ(read("/api/development/health", "/hash"), hash_of(kOld));
        return Told::Refused;
      }
    } catch (const std::runtime_error&) {
      // Which of the two it was is checked below.
    }
    if (faults->kind == Kind::Kill) {
      EXPECT_EQ(server->wait().code, -SIGKILL);
    } else {
      wait_until("health shows it", [&] { return get("/api/development/health").status == 503; });
    }
    return Told::Nothing;
  }

  /// Gives whether the room runs the new revision.
  bool expect_whole_room() {
    const ScriptedPlayer ada(address.port, token);
    const bool is_new = ada.load.offer.document.hex() == hash_of(kNew);
    EXPECT_EQ(ada.load.offer.revision, is_new ? 2U : 1U);
    EXPECT_EQ(sha256(get("/api/development/world").text()).hex(), hash_of(is_new ? kNew : kOld));
    EXPECT_TRUE(ada.owns("key") && ada.owns("map"));
    EXPECT_EQ(ada.movement.props.size(), is_new ? 0U : 1U) << "the movement belongs to the other revision";

    const std::string manifest(get("/api/development/content/manifest").text());
    EXPECT_EQ(sha256(manifest), ada.load.offer.content);
    Words parts = {json_at(manifest, "/places/0/sha256")};
    if (is_new) parts.insert(parts.end(), {kModelHash, in_catalog(manifest, "/models/0/cooked")});
    for (const std::string& part : parts) EXPECT_EQ(sha256(get("/api/content/" + part).text()).hex(), part);
    return is_new;
  }

  /// Gives false once `step` is past the last one.
  bool survives(Kind kind, int step) {
    start_afresh();
    std::optional<ScriptedPlayer> ada(std::in_place, address.port, token);
    for (const char* item : {"key", "map"}) ada->act(Take{item});
    for (const auto move : {HandleProp::Move::Lift, HandleProp::Move::SetDown}) ada->act(HandleProp{"crate", move});

    arm(kind, step);
    const Told told = apply_with(*ada);
    const bool struck = faults->struck;
    SCOPED_TRACE(concat("step ", step, ": ", struck ? faults->step.data() : "none"));
    if (struck) steps.insert(faults->step.data());
    if (!struck) EXPECT_EQ(told, Told::Live);

    start();
    const bool is_new = expect_whole_room();
    if (told != Told::Nothing) EXPECT_EQ(is_new, told == Told::Live);
    outcomes.emplace(told, is_new);
    return struck;
  }

  void try_every_step(Kind kind) {
    int step = 0;
    while (survives(kind, step) && !HasFailure()) ++step;
    RecordProperty("steps", step);
    // The steps are counted, not listed. This only shows that the count sees every store.
    for (const char* expected :
         {"create assets/", "write assets/", "sync assets/.", "read assets/", "rename assets/", "sync assets$",
          "write draft/revisions/", "write development/revisions/", "sync development/revisions/.",
          "read development/revisions/", "rename development/revisions/", "sync development/revisions$",
          "write ledger.sqlite-wal", "sync ledger.sqlite-wal"}) {
      EXPECT_THAT(steps, testing::Contains(ContainsRegex(expected)));
    }
  }

  const std::string kModelHash = sha256(triangle_model()).hex();
  const std::string kOld = yard(pickup("key") + pickup("map") + kCrateAtSpawn);
  const std::string kNew =
      yard(pickup("key") + pickup("map") + R"({"id": "boat", "model": "sail", "position": [45, 0, 45]})",
           concat(R"("models": [{"id": "sail", "sha256": ")", kModelHash, "\"}]"));
  std::set<std::string> steps;
  /// What the creator was told, and whether the room then came back new.
  std::set<std::pair<Told, bool>> outcomes;
};

TEST_F(FaultyDisk, KilledAtAnyStepOfAnApplyTheRoomComesBackWhollyOldOrWhollyNew) {
  try_every_step(Kind::Kill);
  EXPECT_TRUE(outcomes.contains({Told::Nothing, false}));
  EXPECT_TRUE(outcomes.contains({Told::Nothing, true})) << "a revision that nobody heard of is still the head";
}

TEST_F(FaultyDisk, WhicheverStepOfAnApplyFailsTheRoomComesBackAsTheCreatorWasTold) {
  try_every_step(Kind::Fail);
  EXPECT_TRUE(outcomes.contains({Told::Refused, false}));
  EXPECT_TRUE(outcomes.contains({Told::Nothing, false}) || outcomes.contains({Told::Nothing, true}));
}

}  // namespace
}  // namespace dw
