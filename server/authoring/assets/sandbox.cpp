#include "authoring/assets/sandbox.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <future>

#include <fcntl.h>
#include <poll.h>
#include <seccomp.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dw {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kExitOutOfMemory = 3;
constexpr int kExitBroken = 4;
constexpr size_t kReadBytes = size_t{64} << 10;
constexpr int64_t kStopPollMs = 100;

std::atomic<bool> is_stopping = false;

constexpr std::string_view kFiltered = "filtered";
constexpr int kAllowedCalls[] = {SCMP_SYS(brk),    SCMP_SYS(mmap),     SCMP_SYS(mremap),
                                 SCMP_SYS(munmap), SCMP_SYS(mprotect), SCMP_SYS(madvise),
                                 SCMP_SYS(futex),  SCMP_SYS(write),    SCMP_SYS(exit_group)};

std::unexpected<Error> cannot_start(int cause) {
  return fail(ErrorCode::Unavailable, "cannot start a process to read it: ", std::generic_category().message(cause));
}

bool write_all(int file, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes = bytes.subspan(count);
  }
  return true;
}

std::vector<char*> to_pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

Result<pid_t> spawn(std::vector<std::string> command, const Descriptor& input, const Descriptor& output) {
  // Our own environment may hold the editor key.
  std::vector<std::string> environment;
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH"))
    environment.push_back(concat("LD_LIBRARY_PATH=", libraries));

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO);
  pid_t child = 0;
  const int cause = posix_spawn(&child, command.front().c_str(), &files, nullptr, to_pointers(command).data(),
                                to_pointers(environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (cause != 0) return cannot_start(cause);
  return child;
}

Result<Bytes> read_answer(const Descriptor& pipe, const SandboxLimits& limits) {
  const Clock::time_point deadline = Clock::now() + limits.time;
  Bytes answer;
  Bytes block(kReadBytes);
  while (answer.size() <= limits.answer_bytes) {
    if (is_stopping) return fail(ErrorCode::Unavailable, "the server is stopping");
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) {
      return fail(ErrorCode::Limit, "reading it took more than ", std::chrono::duration<double>(limits.time).count(),
                  " s");
    }
    pollfd readable{.fd = pipe.number(), .events = POLLIN};
    if (::poll(&readable, 1, static_cast<int>(std::min<int64_t>(left, kStopPollMs))) <= 0) continue;
    const ssize_t count = ::read(pipe.number(), block.data(), block.size());
    if (count == 0) return answer;
    if (count > 0) answer.insert(answer.end(), block.begin(), block.begin() + count);
  }
  return fail(ErrorCode::Limit, "reading it gave more than ", limits.answer_bytes >> 20, " MiB");
}

Result<> judge_exit(int status, const SandboxLimits& limits) {
  if (WIFSIGNALED(status)) {
    return fail(ErrorCode::Invalid, "the process that read it crashed (signal ", WTERMSIG(status),
                "); the file is probably damaged");
  }
  if (WEXITSTATUS(status) == 0) return {};
  if (WEXITSTATUS(status) == kExitOutOfMemory) {
    return fail(ErrorCode::Limit, "reading it needs more than ", limits.memory_bytes >> 20, " MiB of memory");
  }
  return fail(ErrorCode::Unavailable, "the process that reads it failed with status ", WEXITSTATUS(status));
}

/// For this thread, and for good. `otherwise` befalls each call that is not `allowed`.
bool load_filter(uint32_t otherwise, std::span<const int> allowed) {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(otherwise), seccomp_release);
  const auto allow = [&](int call) { return seccomp_rule_add(filter.get(), SCMP_ACT_ALLOW, call, 0) == 0; };
  return filter && std::ranges::all_of(allowed, allow) && seccomp_load(filter.get()) == 0;
}

void set_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  // EPERM means that the limit is lower already.
  if (::setrlimit(resource, &limit) != 0 && errno != EPERM) ::_exit(kExitBroken);
}

}  // namespace

Result<Descriptor> seal_input(ByteView bytes) {
  Descriptor input(::memfd_create("darkwind-input", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (input.number() < 0 || !write_all(input.number(), bytes) || ::lseek(input.number(), 0, SEEK_SET) != 0 ||
      ::fcntl(input.number(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    return cannot_start(errno);
  }
  return input;
}

Result<Bytes> run_sandboxed(const Path& program, std::vector<std::string> arguments, const Descriptor& input,
                            const SandboxLimits& limits) {
  arguments.insert(arguments.begin(), program);
  arguments.push_back(concat(limits.memory_bytes));
  arguments.emplace_back(limits.filters_system_calls ? kFiltered : "unfiltered");
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) return cannot_start(errno);
  const Descriptor reading_end(ends[0]);
  const Result<pid_t> child = spawn(std::move(arguments), input, Descriptor(ends[1]));
  if (!child) return std::unexpected(child.error());

  Result<Bytes> answer = read_answer(reading_end, limits);
  // One that has closed its end is exiting, and keeps its status.
  ::kill(*child, SIGKILL);
  int status = 0;
  while (::waitpid(*child, &status, 0) < 0 && errno == EINTR) continue;
  if (answer) DW_TRY(judge_exit(status, limits));
  return answer;
}

void stop_sandboxes() { is_stopping = true; }

ByteView enter_sandbox(std::span<const char* const, 2> arguments) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  set_limit(RLIMIT_CORE, 0);
  if (kCanConfine) set_limit(RLIMIT_AS, std::strtoull(arguments[0], nullptr, 10));
  std::set_new_handler([] { ::_exit(kExitOutOfMemory); });

  const off_t size = ::lseek(STDIN_FILENO, 0, SEEK_END);
  const void* input = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
  if (input == MAP_FAILED) ::_exit(errno == ENOMEM ? kExitOutOfMemory : kExitBroken);
  ::close(STDIN_FILENO);
  if (arguments[1] == kFiltered && !load_filter(SCMP_ACT_ERRNO(EPERM), kAllowedCalls)) ::_exit(kExitBroken);
  return {static_cast<const uint8_t*>(input), static_cast<size_t>(size)};
}

void answer_and_exit(ByteView answer) { ::_exit(write_all(STDOUT_FILENO, answer) ? 0 : kExitBroken); }

bool can_filter_system_calls() {
  // A filter stays with its thread, so one that forbids nothing is tried on a thread that then ends.
  static const bool can =
      kCanConfine && std::async(std::launch::async, [] { return load_filter(SCMP_ACT_ALLOW, {}); }).get();
  return can;
}

}  // namespace dw
