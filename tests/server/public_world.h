#pragma once

#include "scripted_player.h"
#include "support/real_services.h"
#include "team.h"

namespace dw {

/// A game in which "earn" gives a coin, and counts it in the player's state and on the world's leaderboard.
struct GameEdition {
  std::string name = "1";
  /// With it, "earn" gives a gem too.
  bool has_gems = false;
  /// More keys of the script.
  std::string script{};
  std::string objects{};
};

/// The real server with that game, once on a data folder and once on PostgreSQL.
class PublicWorldTest : public TeamTest, public testing::WithParamInterface<bool> {
 protected:
  PublicWorldTest() { write_game("", {}); }

  void write_game(const std::string& clone, const GameEdition& edition) const {
    const std::string gem = edition.has_gems ? R"({"id": "gem", "name": "gem", "stackable": true},)" : "";
    std::string world =
        yard(R"({"id": "game", "script": {"id": "game"}},)" + edition.objects,
             concat(R"("actions": [{"id": "earn"}, {"id": "look"}], "scripts": [{"id": "game", "file": "game.js"}],)",
                    R"("trading": true, "items": [{"id": "coin", "name": "coin", "stackable": true},)", gem, "]"));
    constexpr std::string_view kRelease = R"("release": "1")";
    folder.write(clone + "world.json",
                 world.replace(world.find(kRelease), kRelease.size(), concat(R"("release": ")", edition.name, '"')));
    folder.write(clone + "game.js",
                 concat("import { script } from 'darkwind';\nconst gems = ", edition.has_gems ? "true" : "false", R"(;
      const board = (room) => room.leaderboard('rich', { scope: 'world' });
      export default script({
        playerState: { earned: 0, ...(gems ? { shine: 0 } : {}) }, roomState: { top: '' },)",
                        edition.script, R"(
        on: {
          action({ room, player, name }) {
            if (name === 'earn') {
              player.give('coin', 1);
              board(room).submit(player, (player.state.earned += 1));
              if (gems) player.give('gem', 1), (player.state.shine += 1);
            }
            room.state.top = board(room).top().map(({ score }) => score).join();
          },
        },
      });)"));
  }

  Words site_flags() const { return GetParam() ? Words{"--database", database} : Words{"--data-dir", folder / "data"}; }

  /// Kills the server if it runs.
  void start(Words flags = {}) {
    server.reset();
    flags.append_range(Words{"--editor", "--editor-key", kKey, "--lease-seconds", "2"});
    if (GetParam()) flags.append_range(site_flags());
    serve(flags);
    wait_until("the room is open", [&] { return get("/api/rooms/default/health").status == 200; });
  }

  /// Makes it the draft.
  void save_edition(const GameEdition& edition, Words flags = {}) const {
    write_game("next/", edition);
    flags.append_range(Words{"--replace", "--restart"});
    ASSERT_THAT(run("apply", "next", flags), Succeeds());
  }

  Exit release(Words flags = {}) const {
    flags.insert(flags.begin(), {"release", "--url", url, "--editor-key", kKey});
    return darkwind(flags);
  }

  std::string make_room(std::string body = {}) const {
    return json_at(author("POST", "rooms", std::move(body)).text(), "/id");
  }
  std::string revision_in(std::string_view room) const {
    return read(concat("/api/rooms/", room, "/health"), "/revision");
  }

  HttpResponse resume(std::string_view room, const std::string& tokens, std::string_view more = "") const {
    return post(concat("/api/rooms/", room, "/session?resume=1", more), {{std::string(kTokenHeader), tokens}});
  }

  /// With a token of any room.
  ScriptedPlayer enter(const std::string& room, const std::string& token) const {
    if (json_at(resume(room, token).text(), "/token") != token) throw std::runtime_error("the token was not taken");
    return {address.port, token, room};
  }

  static uint32_t count(const ScriptedPlayer& who, std::string_view item) {
    const Stack* stack = who.state.find<Stack>(of_player(who.player, item));
    return stack ? stack->count : 0;
  }

  std::string state_of(const ScriptedPlayer& who, std::string_view room) const {
    return at(concat("rooms/", room, "/state"), concat("/players/", std::to_underlying(who.player)));
  }

  /// The reason that its socket is closed with.
  static std::string await_close(const ScriptedPlayer& who) {
    try {
      while (true) who.hear();
    } catch (const std::runtime_error& closed) {
      return closed.what();
    }
  }

  std::string database = GetParam() ? RealPostgres::shared().create_database() : "";
};

inline std::string storage_name(const testing::TestParamInfo<bool>& info) { return info.param ? "Postgres" : "Folder"; }

}  // namespace dw
