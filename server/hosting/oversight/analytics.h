#pragma once

#include <mutex>

#include "base/work_queue.h"
#include "core/ids.h"
#include "scripting/log.h"
#include "storage/sql/oversight/figures.h"

namespace dw {

inline constexpr Millis kFigureFlushMs = 5000;
/// That have ended, and wait for storage. Later ones are lost.
inline constexpr size_t kMaxWaitingStays = 65'536;
/// Each is a world's errors of one day.
inline constexpr size_t kMaxWaitingErrorBatches = 1024;
/// Of a script's name, and of an error's message.
inline constexpr size_t kMaxErrorTextBytes = 300;

/// Gathers what happens in this server's public rooms, and adds it to the Figures on a thread of its own.
class Analytics {
 public:
  /// Milliseconds since 1970.
  using Calendar = std::function<int64_t()>;

  explicit Analytics(Sql& sql);
  Analytics(Sql& sql, Calendar now, Millis flush_every_ms);
  /// Flushes.
  ~Analytics();

  // From any thread. None waits for storage. `world` is a world's key.

  void note_arrival(std::string_view world, std::string_view room, PlayerId player);
  void note_departure(std::string_view world, std::string_view room, PlayerId player);
  /// All who were in it have left.
  void note_room_closed(std::string_view room);
  /// A line that is no error is ignored.
  void note_script_error(std::string_view world, const ScriptLine& line);

  /// Those who are still playing count as far as they have got. What could not be stored is kept for the next time.
  Result<> flush();

 private:
  /// A Stay, of someone who is known only by their number in the room.
  struct RoomStay {
    std::string world;
    std::string room;
    PlayerId player{};
    int64_t from_ms = 0;
    int64_t to_ms = 0;
  };
  using Present = std::map<std::pair<std::string, PlayerId>, RoomStay>;
  /// By world and day.
  using ErrorBatches = std::map<std::pair<std::string, uint64_t>, ErrorBatch>;

  Present::iterator end_stay(Present::iterator stay);
  void add_errors(const ErrorBatches::key_type& key, const ErrorBatch& more);
  Result<> flush_stays();
  Result<> flush_errors();
  void flush_and_log();

  Sql& sql_;
  Calendar now_;

  std::mutex mutex_;
  Present present_;
  std::vector<RoomStay> ended_;
  ErrorBatches errors_;

  std::mutex flushing_mutex_;
  /// A server that adds figures also deletes the outdated ones, once a day.
  bool has_added_ = false;
  uint64_t pruned_on_day_ = 0;
  bool is_failing_ = false;
  std::optional<Routine> flusher_;
};

}  // namespace dw
