#include <algorithm>

#include "scripting/api/scope.h"

namespace dw {
namespace {

struct Board {
  std::string id;
  bool lowest_wins = false;
  bool spans_world = false;

  bool beats(double score, double other) const { return lowest_wins ? score < other : score > other; }
};

struct Standing {
  /// Zero for one who is in no row of this room.
  PlayerId player{};
  std::string_view name;
  double score = 0;
  /// Of equal scores, the lower stands higher.
  uint64_t order = 0;
};

Board read_board(const Field& request) {
  constexpr std::string_view kBest[] = {"highest", "lowest"};
  constexpr std::string_view kScopes[] = {"room", "world"};
  const Field options = read_options(request["options"], {"best", "scope"});
  return {request["board"].id(), options["best"] && options["best"].choice("order", kBest) == 1,
          options["scope"] && options["scope"].choice("scope", kScopes) == 1};
}

std::string key_of(PlayerId player) { return sortable(std::to_underlying(player)); }

/// The rows of those who are here are newer than the world's list.
std::vector<Standing> gather_from_world(Scope& scope, const Board& board) {
  std::vector<Standing> all;
  std::map<uint64_t, size_t> by_tag;
  if (scope.world_boards && scope.world_boards->contains(board.id)) {
    for (const Best& best : scope.world_boards->at(board.id)) {
      by_tag[best.tag] = all.size();
      all.push_back({{}, best.name, best.score, all.size()});
    }
  }
  const size_t listed = all.size();
  for (const auto& [key, row] : scope.state().all<Best>()) {
    ++scope.used.fuel;
    if (key.name != board.id) continue;
    const auto known = by_tag.find(row.value.tag);
    Standing& standing = known == by_tag.end() ? all.emplace_back() : all[known->second];
    const bool is_new = known == by_tag.end() || standing.score != row.value.score;
    standing = {key.player, row.value.name, row.value.score, is_new ? listed + row.revision : standing.order};
  }
  return all;
}

/// Best first.
std::vector<Standing> rank(Scope& scope, const Board& board) {
  std::vector<Standing> all;
  if (board.spans_world) {
    all = gather_from_world(scope, board);
  } else {
    for (const auto& [key, row] : scope.state().owned_by<Score>(of_object(board.id)))
      all.push_back({row.value.player, row.value.name, row.value.score, row.value.order});
  }
  std::ranges::sort(
      all, {}, [&](const Standing& one) { return std::pair(board.lowest_wins ? one.score : -one.score, one.order); });
  scope.used.fuel += kFuelPerEntry * std::ssize(all);
  all.resize(std::min(all.size(), kMaxLeaderboardEntries));
  return all;
}

bool submit_to_world(Scope& scope, const Field& request, const Board& board, const Standing& entry) {
  const RowId id = of_player(entry.player, board.id);
  const Best* own = scope.state().find<Best>(id);
  if (own && !board.beats(entry.score, own->score)) return false;
  if (!own &&
      std::cmp_greater_equal(std::ranges::distance(scope.state().owned_by<Best>(entry.player)), kMaxBoardsPerPlayer))
    return request.reject(concat("a player is on at most ", kMaxBoardsPerPlayer, " of the world's leaderboards")),
           false;
  scope.change.put(id,
                   Best{own ? own->tag : scope.random.next(), std::string(entry.name), entry.score, board.lowest_wins});
  return true;
}

bool submit_to_room(Scope& scope, const Board& board, const Standing& entry) {
  const std::vector<Standing> all = rank(scope, board);
  if (const Score* own = scope.state().find<Score>(of_object(board.id, key_of(entry.player)))) {
    if (!board.beats(entry.score, own->score)) return false;
  } else if (all.size() >= kMaxLeaderboardEntries) {
    if (!board.beats(entry.score, all.back().score)) return false;
    scope.change.erase<Score>(of_object(board.id, key_of(all.back().player)));
  }
  scope.change.put(of_object(board.id, key_of(entry.player)),
                   Score{entry.player, std::string(entry.name), entry.score, scope.change.next_revision()});
  return true;
}

std::string submit(Scope& scope, const Field& request) {
  const Board board = read_board(request);
  const PlayerId player = scope.player(request["player"].required());
  const double score = read_number(request["score"]);
  if (!request.ok()) return {};
  const Standing entry{player, scope.state().find<Presence>(of_player(player))->name, score};
  return to_text(board.spans_world ? submit_to_world(scope, request, board, entry)
                                   : submit_to_room(scope, board, entry));
}

std::string standings(Scope& scope, const Field& request) {
  const PlayerId player = scope.player(request["player"]);
  const size_t count = request["count"].whole_number({0, 100}, 10);
  json::array listed;
  for (size_t place = 0; const Standing& one : rank(scope, read_board(request))) {
    ++place;
    if (player == PlayerId{} ? place > count : one.player != player) continue;
    listed.push_back(json::object{
        {"rank", place}, {"player", std::to_underlying(one.player)}, {"name", one.name}, {"score", one.score}});
  }
  return canonical_json(listed);
}

std::string clear_board(Scope& scope, const Field& request) {
  const Board board = read_board(request);
  if (board.spans_world)
    request.reject("a leaderboard of the world cannot be cleared; use a new name for a new season");
  if (!request.ok()) return {};
  for (const Standing& one : rank(scope, board)) scope.change.erase<Score>(of_object(board.id, key_of(one.player)));
  return {};
}

}  // namespace

std::span<const ScriptOperation> leaderboard_operations() {
  static constexpr ScriptOperation kAll[] = {{"submit", submit}, {"standings", standings}, {"clearBoard", clear_board}};
  return kAll;
}

}  // namespace dw
