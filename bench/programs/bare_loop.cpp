// The least that any server of a crowd must do: one read and one write for each client, 20 times a second, on plain
// TCP. Both ends run the same loop, and write to a third of their sockets on each tick, as a room and its bots do.
//
//   bare_loop serve CLIENTS          prints its port, and "connected" once they are all in
//   bare_loop connect CLIENTS PORT

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

namespace {

constexpr size_t kSnapshotBytes = 500;
constexpr size_t kInputBytes = 20;
constexpr long kTickNanoseconds = 1'000'000'000 / 60;
constexpr size_t kShifts = 3;
/// Fifteen minutes. It is told when to stop, but would stop by itself.
constexpr size_t kMaxTicks = size_t{60} * 900;

template <class Outcome>
Outcome checked(Outcome outcome, const char* call) {
  if (outcome >= 0) return outcome;
  std::perror(call);
  std::exit(1);
}

void allow_many_sockets() {
  rlimit limit{};
  checked(getrlimit(RLIMIT_NOFILE, &limit), "getrlimit");
  limit.rlim_cur = limit.rlim_max;
  checked(setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");
}

int tcp_socket() { return checked(socket(AF_INET, SOCK_STREAM, 0), "socket"); }

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(static_cast<uint16_t>(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

std::vector<int> accept_all(size_t clients) {
  const int listener = tcp_socket();
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  checked(bind(listener, reinterpret_cast<sockaddr*>(&address), size), "bind");
  checked(listen(listener, SOMAXCONN), "listen");
  checked(getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
  std::printf("port %d\n", ntohs(address.sin_port));

  std::vector<int> sockets(clients);
  for (int& peer : sockets) peer = checked(accept(listener, nullptr, nullptr), "accept");
  std::puts("connected");
  return sockets;
}

std::vector<int> connect_all(size_t clients, int port) {
  const sockaddr_in address = loopback(port);
  std::vector<int> sockets(clients);
  for (int& peer : sockets) {
    peer = tcp_socket();
    checked(connect(peer, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
  }
  return sockets;
}

void watch(int poll, int descriptor) {
  epoll_event event{.events = EPOLLIN, .data = {.fd = descriptor}};
  checked(epoll_ctl(poll, EPOLL_CTL_ADD, descriptor, &event), "epoll_ctl");
}

int start_ticking() {
  const int timer = checked(timerfd_create(CLOCK_MONOTONIC, 0), "timerfd_create");
  const itimerspec each_tick{.it_interval = {0, kTickNanoseconds}, .it_value = {0, kTickNanoseconds}};
  checked(timerfd_settime(timer, 0, &each_tick, nullptr), "timerfd_settime");
  return timer;
}

/// Until the other end closes.
void exchange(const std::vector<int>& sockets, size_t bytes) {
  const int poll = checked(epoll_create1(0), "epoll_create1");
  const int timer = start_ticking();
  watch(poll, timer);
  for (const int peer : sockets) {
    const int on = 1;
    checked(setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "setsockopt");
    watch(poll, peer);
  }

  std::array<char, 4096> buffer{};
  std::array<epoll_event, 1024> events{};
  for (size_t ticks = 0; ticks < kMaxTicks;) {
    const int ready = epoll_wait(poll, events.data(), events.size(), -1);
    if (ready < 0 && errno != EINTR) checked(ready, "epoll_wait");
    for (int event = 0; event < ready; ++event) {
      const int source = events[event].data.fd;
      if (checked(read(source, buffer.data(), buffer.size()), "read") == 0) return;
      if (source != timer) continue;
      for (size_t i = ticks++ % kShifts; i < sockets.size(); i += kShifts) {
        checked(send(sockets[i], buffer.data(), bytes, MSG_NOSIGNAL), "send");
      }
    }
  }
}

}  // namespace

int main(int count, char** arguments) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  allow_many_sockets();
  const std::string_view role = count > 1 ? arguments[1] : "";
  if (role == "serve" && count == 3) {
    exchange(accept_all(std::atoi(arguments[2])), kSnapshotBytes);
  } else if (role == "connect" && count == 4) {
    exchange(connect_all(std::atoi(arguments[2]), std::atoi(arguments[3])), kInputBytes);
  } else {
    std::fputs("Usage: bare_loop serve CLIENTS | connect CLIENTS PORT\n", stderr);
    return 1;
  }
}
