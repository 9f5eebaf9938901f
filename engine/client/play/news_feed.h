#pragma once

#include <deque>

#include "client/status.h"
#include "simulation/story.h"

namespace dw {

/// Turns the room's events and chat into what the page shows or plays, each once.
class NewsFeed {
 public:
  /// If nobody takes them, the oldest are dropped.
  static constexpr size_t kMaxWaiting = 128;

  /// Moves the cursor to the end of the story's events. What happened before the first call is no news.
  void follow(const Story& story, std::string_view place, PlayerId player);
  void add(News news);
  std::vector<News> take();

 private:
  static constexpr size_t kMaxRememberedHints = 256;

  void add_hint(const std::string& text);

  std::optional<uint64_t> cursor_;
  std::deque<News> waiting_;
  std::deque<std::string> hints_;
};

}  // namespace dw
