#include "hosting/oversight/analytics.h"

#include <algorithm>

#include "base/log.h"
#include "base/wall_clock.h"
#include "storage/sql/players/room_players.h"

namespace dw {
namespace {

/// A script chooses these words, and PostgreSQL refuses a text with a zero byte.
std::string as_error_text(std::string_view text) {
  std::string line(truncate_utf8(text, kMaxErrorTextBytes));
  const bool is_sound = is_utf8(line);
  std::ranges::replace_if(line, [&](uint8_t byte) { return byte < ' ' || (byte > '~' && !is_sound); }, ' ');
  return line;
}

}  // namespace

Analytics::Analytics(Sql& sql) : Analytics(sql, unix_time_ms, kFigureFlushMs) {}

Analytics::Analytics(Sql& sql, Calendar now, Millis flush_every_ms) : sql_(sql), now_(std::move(now)) {
  flusher_.emplace(flush_every_ms, [this] { flush_and_log(); });
}

Analytics::~Analytics() {
  flusher_.reset();
  flush_and_log();
}

void Analytics::note_arrival(std::string_view world, std::string_view room, PlayerId player) {
  const RoomStay stay{std::string(world), std::string(room), player, now_()};
  const std::scoped_lock lock(mutex_);
  present_.try_emplace({stay.room, player}, stay);
}

void Analytics::note_departure(std::string_view /*world*/, std::string_view room, PlayerId player) {
  const std::scoped_lock lock(mutex_);
  if (const auto stay = present_.find({std::string(room), player}); stay != present_.end()) end_stay(stay);
}

void Analytics::note_room_closed(std::string_view room) {
  const std::scoped_lock lock(mutex_);
  auto stay = present_.lower_bound({std::string(room), PlayerId{}});
  while (stay != present_.end() && stay->second.room == room) stay = end_stay(stay);
}

Analytics::Present::iterator Analytics::end_stay(Present::iterator stay) {
  if (ended_.size() < kMaxWaitingStays) ended_.emplace_back(std::move(stay->second)).to_ms = now_();
  return present_.erase(stay);
}

void Analytics::note_script_error(std::string_view world, const ScriptLine& line) {
  if (line.level != ScriptLine::Level::Error) return;
  const int64_t now = now_();
  const ErrorKind kind{as_error_text(line.file.empty() ? line.script : line.file), line.line,
                       as_error_text(line.message)};
  add_errors({std::string(world), day_number(now)}, {1, {{kind, {1, now}}}});
}

void Analytics::add_errors(const ErrorBatches::key_type& key, const ErrorBatch& more) {
  const std::scoped_lock lock(mutex_);
  if (errors_.size() >= kMaxWaitingErrorBatches && !errors_.contains(key)) return;
  ErrorBatch& batch = errors_[key];
  batch.total += more.total;
  for (const auto& [kind, seen] : more.kinds) {
    if (batch.kinds.size() >= kMaxErrorKindsADay && !batch.kinds.contains(kind)) continue;
    ErrorCount& sum = batch.kinds[kind];
    sum = {sum.count + seen.count, std::max(sum.last_at_ms, seen.last_at_ms)};
  }
}

Result<> Analytics::flush() {
  const std::scoped_lock lock(flushing_mutex_);
  DW_TRY(flush_stays());
  DW_TRY(flush_errors());
  if (const int64_t now = now_(); has_added_ && day_number(now) != pruned_on_day_) {
    std::ignore = DW_TRY(prune_oversight(sql_, now, /*dry_run=*/false));
    pruned_on_day_ = day_number(now);
  }
  return {};
}

Result<> Analytics::flush_stays() {
  std::unique_lock lock(mutex_);
  // They stay in the queue until they are stored.
  const auto ended_count = std::ssize(ended_);
  std::vector<RoomStay> all = ended_;
  const int64_t now = now_();
  for (const auto& [key, stay] : present_) all.emplace_back(stay).to_ms = now;
  lock.unlock();

  std::map<std::string, std::vector<PlayerId>> asked;
  for (const RoomStay& stay : all) asked[stay.room].push_back(stay.player);
  std::map<std::string, std::map<PlayerId, Identity>> known;
  for (const auto& [room, players] : asked) known[room] = DW_TRY(identify_players(sql_, room, players));

  std::map<std::string, std::vector<Stay>> by_world;
  for (const RoomStay& stay : all) {
    const auto identity = known[stay.room].find(stay.player);
    // Nothing more is kept of one who has deleted their data.
    if (identity == known[stay.room].end()) continue;
    // The clock may have been set back.
    by_world[stay.world].push_back({identity->second, std::min(stay.from_ms, stay.to_ms), stay.to_ms});
  }
  for (auto& [world, stays] : by_world) DW_TRY(Figures(sql_, world).add_stays(std::move(stays)));
  has_added_ = has_added_ || !by_world.empty();

  lock.lock();
  ended_.erase(ended_.begin(), ended_.begin() + ended_count);
  return {};
}

Result<> Analytics::flush_errors() {
  ErrorBatches taken;
  {
    const std::scoped_lock lock(mutex_);
    taken.swap(errors_);
  }
  Result<> outcome;
  for (const auto& [key, batch] : taken) {
    if (outcome) {
      outcome = Figures(sql_, key.first).add_errors(key.second, batch);
      // One that may have been stored is not sent again.
      if (outcome || outcome.error().code == ErrorCode::Ambiguous) continue;
    }
    add_errors(key, batch);
  }
  has_added_ = has_added_ || !taken.empty();
  return outcome;
}

void Analytics::flush_and_log() {
  const Result<> flushed = flush();
  if (!flushed && !is_failing_) log_warning(concat("the players' figures wait for storage: ", flushed.error().message));
  is_failing_ = !flushed;
}

}  // namespace dw
