#include "authoring/sandbox.h"

#include <algorithm>
#include <atomic>
#include <csignal>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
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

constexpr uint32_t kAllowedCalls[] = {SYS_brk,     SYS_mmap,  SYS_mremap, SYS_munmap,    SYS_mprotect,
                                      SYS_madvise, SYS_futex, SYS_write,  SYS_exit_group};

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

void filter_system_calls() {
  constexpr sock_filter kRefuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM);
  std::vector<sock_filter> steps = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
      kRefuse,
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
  };
  for (const uint32_t call : kAllowedCalls) {
    steps.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
    steps.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  }
  steps.push_back(kRefuse);
  const sock_fprog filter{static_cast<uint16_t>(steps.size()), steps.data()};
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
    ::_exit(kExitBroken);
  }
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

ByteView enter_sandbox(const char* argument) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  set_limit(RLIMIT_CORE, 0);
  if (kCanConfine) set_limit(RLIMIT_AS, std::strtoull(argument, nullptr, 10));
  std::set_new_handler([] { ::_exit(kExitOutOfMemory); });

  const off_t size = ::lseek(STDIN_FILENO, 0, SEEK_END);
  const void* input = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
  if (input == MAP_FAILED) ::_exit(errno == ENOMEM ? kExitOutOfMemory : kExitBroken);
  ::close(STDIN_FILENO);
  if (can_filter_system_calls()) filter_system_calls();
  return {static_cast<const uint8_t*>(input), static_cast<size_t>(size)};
}

void answer_and_exit(ByteView answer) { ::_exit(write_all(STDOUT_FILENO, answer) ? 0 : kExitBroken); }

bool can_filter_system_calls() {
  // A kernel that has filters gets as far as the missing one.
  return kCanConfine && ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != 0 && errno == EFAULT;
}

}  // namespace dw
