#pragma once

#include <csignal>

#include "cli/remote/network.h"
#include "support/repository.h"
#include "support/scratch_folder.h"

namespace dw {

using Words = std::vector<std::string>;

inline constexpr int kPatienceSeconds = 90;

/// Throws, naming `what`, if it takes too long.
void wait_until(std::string_view what, const std::function<bool()>& is_so);

/// A string or number in a JSON text, by JSON pointer.
std::string json_at(std::string_view text, std::string_view pointer);

/// One on loopback that nothing listens on. No other test is given it while this one runs, even between two servers.
uint16_t reserve_port();

struct Exit {
  /// Minus the signal, if one ended it.
  int code = 0;
  std::string out;
  std::string err;
};

/// The real `darkwind`, or another program, with no other environment than is given. It is killed with this.
class RealProgram {
 public:
  explicit RealProgram(Words arguments, Words environment = {});
  RealProgram(const std::filesystem::path& file, Words arguments, Words environment);
  ~RealProgram();

  bool has_exited();
  Exit wait();
  void signal(int number);
  pid_t pid() const { return pid_; }
  Exit stop(int number) { return signal(number), wait(); }
  std::string out() const { return output_.read("out"); }
  std::string err() const { return output_.read("err"); }
  /// Throws if it exits first.
  void await_output(std::string_view cue);
  /// For `darkwind serve`: the same, and gives where it listens.
  ServerAddress await_address(std::string_view cue);

 private:
  ScratchFolder output_;
  pid_t pid_;
  std::optional<int> code_;
};

inline Exit darkwind(Words arguments) { return RealProgram(std::move(arguments)).wait(); }

}  // namespace dw
