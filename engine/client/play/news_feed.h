#pragma once

#include <deque>

#include "client/status.h"

namespace dw {

/// What the page has yet to show or play, each once.
class NewsFeed {
 public:
  /// If nobody takes them, the oldest are dropped.
  static constexpr size_t kMaxWaiting = 4096;
  /// More at once would only be noise, and must not push words out.
  static constexpr size_t kMaxWaitingSounds = 128;

  void add(News news);
  void add(const Event& event);
  std::vector<News> take();

 private:
  static constexpr size_t kMaxRememberedHints = 256;

  std::vector<News> waiting_;
  size_t sounds_ = 0;
  std::deque<std::string> hints_;
};

}  // namespace dw
