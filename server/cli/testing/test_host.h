#pragma once

#include "cli/testing/test_room.h"

namespace dw {

/// Answers the requests of sandbox/guest/tester.ts during one test.
class TestHost {
 public:
  TestHost(std::shared_ptr<const Content> content, ScriptLog log)
      : log_(std::move(log)), room_(std::move(content), log_) {}

  Result<> begin() { return room_.wait(0); }
  Result<std::string> answer(std::string_view text);
  /// The room's, so far.
  double seconds() const { return static_cast<double>(room_.simulation().tick()) / kTicksPerSecond; }

 private:
  /// Nothing for a request that scripts can make too.
  std::optional<Result<std::string>> answer_for_game(std::string_view op, const Field& request);
  std::optional<Result<std::string>> answer_for_player(std::string_view op, const Field& request, PlayerId player);
  Result<std::string> answer_as_for_scripts(std::string_view text);
  Result<> walk(const Field& request, PlayerId player);
  Result<> use(const Field& request, PlayerId player);
  Result<> press(const Field& request, PlayerId player);
  std::string describe_hud(PlayerId player) const;
  std::string describe_state(const Field& request) const;

  ScriptLog log_;
  TestRoom room_;
  Random random_{0};
};

}  // namespace dw
