#include "hosting/rooms/room_board.h"

#include "authoring/drafting.h"

namespace dw {

void RoomBoard::publish(const RoomStatus& status) {
  const std::scoped_lock lock(mutex_);
  status_ = status;
}

RoomStatus RoomBoard::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

bool RoomBoard::is_loaded() const {
  const std::scoped_lock lock(mutex_);
  return status_.is_loaded();
}

bool RoomBoard::note_use() {
  const std::scoped_lock lock(mutex_);
  used_at_ = now_ms();
  return status_.is_loaded();
}

std::optional<Millis> RoomBoard::withdraw_if_unused(Millis duration, Millis now) {
  const std::scoped_lock lock(mutex_);
  if (now < used_at_ + duration) return used_at_ + duration;
  status_.world = nullptr;
  return std::nullopt;
}

TravelerList RoomBoard::travelers(const std::function<void()>& ask) {
  std::unique_lock lock(mutex_);
  if (now_ms() - travelers_listed_at_ < kTravelerListFreshMs) return travelers_;
  if (!std::exchange(wants_travelers_, true)) ask();
  travelers_listed_.wait_for(lock, std::chrono::duration<Millis, std::milli>(kMaxTravelerListWaitMs),
                             [this] { return !wants_travelers_; });
  return travelers_;
}

void RoomBoard::post_travelers(std::vector<TravelerReport> travelers) {
  TravelerList list = std::make_shared<const std::vector<TravelerReport>>(std::move(travelers));
  const std::scoped_lock lock(mutex_);
  travelers_.swap(list);
  travelers_listed_at_ = now_ms();
  wants_travelers_ = false;
  travelers_listed_.notify_all();
}

void RoomBoard::note_departure(PlayerId player, std::string_view name) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(departures_, [&](const Departure& earlier) { return earlier.player == player; });
  if (departures_.size() == kMaxDepartures) departures_.pop_front();
  departures_.push_back({player, std::string(name)});
}

std::deque<Departure> RoomBoard::departures() const {
  const std::scoped_lock lock(mutex_);
  return departures_;
}

void RoomBoard::note_script_line(const ScriptLine& line) {
  const std::scoped_lock lock(mutex_);
  script_lines_.push_back({line, script_lines_.empty() ? 1 : script_lines_.back().number + 1, unix_time_ms()});
  if (script_lines_.size() > kMaxScriptLines) script_lines_.pop_front();
}

std::vector<LoggedLine> RoomBoard::script_lines(uint64_t after) const {
  const std::scoped_lock lock(mutex_);
  return {std::ranges::upper_bound(script_lines_, after, {}, &LoggedLine::number), script_lines_.end()};
}

}  // namespace dw
