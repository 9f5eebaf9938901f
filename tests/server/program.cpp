#include "program.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "cli/process.h"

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
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

std::string json_at(std::string_view text, std::string_view pointer) {
  const json::value found = must(within(text, parse_json(text))).at_pointer(pointer);
  return found.is_string() ? std::string(found.get_string()) : canonical_json(found);
}

Program::Program(Words arguments, Words environment) {
  arguments.insert(arguments.begin(), program_path().parent_path() / "darkwind");
  const std::vector<char*> argv = to_pointers(arguments);
  const std::vector<char*> envp = to_pointers(environment);
  const Descriptor out_file = must(Descriptor::open(output_ / "out", O_WRONLY | O_CREAT));
  const Descriptor err_file = must(Descriptor::open(output_ / "err", O_WRONLY | O_CREAT));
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

Program::~Program() {
  if (has_exited()) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Program::has_exited() {
  if (int status = 0; !code_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    code_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }
  return code_.has_value();
}

Exit Program::wait() {
  wait_until("the program exits", [this] { return has_exited(); });
  return {*code_, out(), err()};
}

Exit Program::stop(int signal) {
  if (!has_exited()) kill(pid_, signal);
  return wait();
}

ServerTest::ServerTest() {
  folder.write("world.json", yard());
  folder.write("web/index.html", "<h1>Play</h1>");
}

Words ServerTest::serve_arguments(const Words& flags) const {
  Words arguments = {"serve",         "--world", folder / "world.json", "--web-dir", folder / "web", "--data-dir",
                     folder / "data", "--port",  concat(address.port)};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return arguments;
}

void ServerTest::serve(const Words& flags, Words environment) {
  server.emplace(serve_arguments(flags), std::move(environment));
  const bool editor = std::ranges::contains(flags, "--editor");
  wait_until("it listens", [&] { return server->out().contains(editor ? "Apply:" : "Play:") || server->has_exited(); });
  if (server->has_exited()) throw std::runtime_error(server->err());
  const std::string out = server->out();
  address = must(resolve_server(split(out.substr(out.find("http://")), '\n').front()));
  url = "http://" + address.authority;
}

HttpResponse ServerTest::get(std::string target, Headers headers) const {
  return send({.target = std::move(target), .headers = std::move(headers)});
}

HttpResponse ServerTest::post(std::string target, Headers headers) const {
  return send({.method = "POST", .target = std::move(target), .headers = std::move(headers)});
}

HttpResponse ServerTest::author(std::string method, std::string_view route, std::string body) const {
  return send({std::move(method),
               concat("/api/authoring/", route),
               {{"authorization", concat("Bearer ", kKey)}},
               std::move(body)});
}

std::string ServerTest::read(std::string target, std::string_view pointer) const {
  return json_at(get(std::move(target)).text(), pointer);
}

std::string ServerTest::development(std::string_view pointer) const {
  return json_at(author("GET", "development").text(), pointer);
}

std::string ServerTest::open_session(std::string_view room) const {
  return json_at(post(concat("/api/rooms/", room, "/session")).text(), "/token");
}

std::string ServerTest::save(std::string_view world) const {
  const std::string base = json_at(author("GET", "draft").text(), "/revision");
  const HttpResponse saved =
      author("PUT", "draft", concat(R"({"baseRevision": )", base, R"(, "document": )", world, "}"));
  return concat(R"({"baseRevision": )", json_at(saved.text(), "/revision"), R"(, "baseHash": ")",
                json_at(saved.text(), "/hash"), "\"}");
}

Words ServerTest::apply_arguments(std::string_view world) const {
  return {"apply", folder.write("edited.json", world), "--url", url, "--editor-key", kKey, "--json"};
}

Exit ServerTest::apply(std::string_view world) const { return darkwind(apply_arguments(world)); }

}  // namespace dw
