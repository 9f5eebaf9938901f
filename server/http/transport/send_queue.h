#pragma once

#include <atomic>
#include <memory>

#include "http/transport/frames.h"

namespace dw {

inline constexpr size_t kSendBudgetBytes = size_t{64} << 20;

/// The memory that all of a server's send queues may take together. Any thread may use it.
struct SendBudget {
  size_t max_bytes = kSendBudgetBytes;
  std::atomic<size_t> bytes = 0;
  /// Those that hold any of it.
  std::atomic<size_t> queues = 0;
};

/// What the kernel has yet to take of one socket's frames.
class SendQueue {
 public:
  /// `budget` may be null.
  explicit SendQueue(std::shared_ptr<SendBudget> budget) : budget_(std::move(budget)) {}
  SendQueue(const SendQueue&) = delete;
  ~SendQueue() { charge(0); }

  ByteView bytes() const { return bytes_; }
  /// The budget is spent, and this has no less of it than the average queue.
  bool is_over_budget() const;

  /// Before any frame.
  void push_handshake(std::string_view text);
  void push(FrameKind kind, ByteView payload, std::optional<uint32_t> mask);
  /// After each attempt to write, with what the kernel took.
  void pop(size_t count);
  /// Forgets all but the rest of a frame that has begun to leave.
  void discard_waiting();

 private:
  void charge(size_t bytes);

  std::shared_ptr<SendBudget> budget_;
  Bytes bytes_;
  /// Where the first frame starts that has not begun to leave.
  size_t next_frame_ = 0;
  size_t charged_ = 0;
};

}  // namespace dw
