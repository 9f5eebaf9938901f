#include "support/real_program.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "cli/process.h"
#include "reflect/json.h"

namespace dw {
namespace {

std::vector<char*> to_pointers(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

void wait_until(std::string_view what, const std::function<bool()>& is_so) {
  const Millis deadline = now_ms() + kPatienceSeconds * 1000;
  while (!is_so()) {
    if (now_ms() > deadline) throw std::runtime_error(concat("gave up waiting until ", what));
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::string json_at(std::string_view text, std::string_view pointer) {
  const Result<json::value> parsed = within(text, parse_json(text));
  if (!parsed) throw std::runtime_error(parsed.error().message);
  const json::value& found = parsed->at_pointer(pointer);
  return found.is_string() ? std::string(found.get_string()) : canonical_json(found);
}

uint16_t reserve_port() {
  // Bound but not listening, it keeps the kernel from handing the port out, and lets a server bind it too.
  const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int reuse = 1;
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(holder, generic, size) != 0 || getsockname(holder, generic, &size) != 0 ||
      setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) != 0) {
    throw std::runtime_error("there is no free port");
  }
  return ntohs(address.sin_port);
}

RealProgram::RealProgram(Words arguments, Words environment)
    : RealProgram(program_path().parent_path() / "darkwind", std::move(arguments), std::move(environment)) {}

RealProgram::RealProgram(const Path& file, Words arguments, Words environment) {
  arguments.insert(arguments.begin(), file);
  const std::vector<char*> argv = to_pointers(arguments);
  const std::vector<char*> envp = to_pointers(environment);
  const Descriptor out_file = Descriptor::open(output_ / "out", O_WRONLY | O_CREAT).value();
  const Descriptor err_file = Descriptor::open(output_ / "err", O_WRONLY | O_CREAT).value();
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ > 0) return;
  // A test that crashes leaves no server behind.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(out_file.number(), STDOUT_FILENO);
  dup2(err_file.number(), STDERR_FILENO);
  execve(argv[0], argv.data(), envp.data());
  _exit(127);
}

RealProgram::~RealProgram() {
  if (!has_exited()) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  // Most tests would not notice that a server which they meant to kill had already died of this.
  if (const std::string log = err(); log.contains("Sanitizer:")) {
    std::fputs(log.c_str(), stderr);
    std::abort();
  }
}

bool RealProgram::has_exited() {
  if (int status = 0; !code_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    code_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }
  return code_.has_value();
}

Exit RealProgram::wait() {
  wait_until("the program exits", [this] { return has_exited(); });
  return {*code_, out(), err()};
}

void RealProgram::signal(int number) {
  if (has_exited()) return;
  kill(pid_, number);
  // Its threads run on for a moment after kill() has returned.
  if (siginfo_t change{}; number == SIGSTOP) waitid(P_PID, pid_, &change, WSTOPPED | WEXITED | WNOWAIT);
}

void RealProgram::await_output(std::string_view cue) {
  wait_until("it listens", [&] { return out().contains(cue) || has_exited(); });
  if (has_exited()) throw std::runtime_error(err());
}

ServerAddress RealProgram::await_address(std::string_view cue) {
  await_output(cue);
  const std::string printed = out();
  return resolve_server(split(printed.substr(printed.find("http://")), '\n').front()).value();
}

}  // namespace dw
