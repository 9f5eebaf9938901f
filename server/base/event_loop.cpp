#include "base/event_loop.h"

#include <optional>
#include <thread>

#include <boost/asio/config.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace dw {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using Duration = std::chrono::duration<Millis, std::milli>;

}  // namespace

Millis now_ms() { return Duration(Clock::now().time_since_epoch()).count(); }

struct EventLoop::State {
  explicit State(bool is_crowd)
      : context(asio::config_from_string(std::string("scheduler.concurrency_hint=1\n") +
                                         (is_crowd ? "reactor.reset_edge_on_partial_read=1" : ""))),
        wake_interval_ms(is_crowd ? kCrowdWakeIntervalMs : 0) {}

  asio::io_context context;
  Millis wake_interval_ms;
  std::optional<asio::signal_set> signals;
};

EventLoop::EventLoop(Traffic traffic) : state_(std::make_unique<State>(traffic == Traffic::Crowd)) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() {
  const auto even_when_idle = asio::make_work_guard(context());
  while (context().run_one() > 0) {
    const Millis woke_at = now_ms();
    context().poll();
    if (!context().stopped()) std::this_thread::sleep_for(Duration(woke_at + state_->wake_interval_ms - now_ms()));
  }
  context().restart();
}

void EventLoop::post(std::function<void()> job) { asio::post(context(), std::move(job)); }

void EventLoop::stop() { context().stop(); }

void EventLoop::on_signal(std::function<void()> respond) {
  state_->signals.emplace(context(), SIGINT, SIGTERM)
      .async_wait([respond = std::move(respond)](boost::system::error_code error, int) {
        if (!error) respond();
      });
}

asio::io_context& EventLoop::context() { return state_->context; }

struct Timer::State {
  asio::steady_timer timer;
  std::function<void()> on_due;
  std::optional<Millis> due;
};

Timer::Timer(EventLoop& loop, std::function<void()> on_due)
    : state_(std::make_shared<State>(asio::steady_timer(loop.context()), std::move(on_due))) {}
Timer::~Timer() = default;

void Timer::set(Millis due) {
  if (state_->due == due) return;
  state_->due = due;
  state_->timer.expires_at(Clock::time_point(std::chrono::ceil<Clock::duration>(Duration(due))));
  // A wait that has just ended can no longer be cancelled, so it checks that it is still wanted.
  state_->timer.async_wait([weak = std::weak_ptr(state_), due](boost::system::error_code error) {
    const auto state = weak.lock();
    if (error || !state || state->due != due) return;
    state->due.reset();
    state->on_due();
  });
}

}  // namespace dw
