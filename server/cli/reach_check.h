#pragma once

#include <map>

#include "hosting/cluster/membership.h"

namespace dw {

/// Calls each server of the database at the address that it advertises, until it has answered once, and logs one that
/// does not. Otherwise a wrong address would show only as rooms that some players cannot reach.
class ReachCheck {
 public:
  ReachCheck(EventLoop& loop, const Membership& membership);

 private:
  struct Progress {
    bool is_asking = false;
    bool has_answered = false;
    int failures = 0;
  };

  void make_round();
  void ask(const Server& server);

  EventLoop& loop_;
  const Membership& membership_;
  /// By the server's id.
  std::map<std::string, Progress> servers_;
  Timer timer_;
};

}  // namespace dw
