#include "http/transport/send_queue.h"

namespace dw {
namespace {

/// A larger buffer is given back once it is empty.
constexpr size_t kMaxIdleBytes = 16 << 10;

}  // namespace

bool SendQueue::is_over_budget() const {
  if (!budget_ || charged_ == 0) return false;
  const size_t total = budget_->bytes;
  return total > budget_->max_bytes && charged_ * budget_->queues >= total;
}

void SendQueue::push_handshake(std::string_view text) {
  bytes_.append_range(as_bytes(text));
  next_frame_ = bytes_.size();
}

void SendQueue::push(FrameKind kind, ByteView payload, std::optional<uint32_t> mask) {
  append_frame(bytes_, kind, payload, mask);
  // One that is not backed up is about to be written, and so stays off the counters that all threads share.
  if (charged_ > 0) charge(bytes_.capacity());
}

void SendQueue::pop(size_t count) {
  if (count == bytes_.size()) next_frame_ = count;
  while (next_frame_ < count) next_frame_ += size_of_frame(bytes().subspan(next_frame_));
  next_frame_ -= count;
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<ptrdiff_t>(count));
  if (bytes_.empty() && bytes_.capacity() > kMaxIdleBytes) bytes_.shrink_to_fit();
  charge(bytes_.empty() ? 0 : bytes_.capacity());
}

void SendQueue::discard_waiting() {
  bytes_.resize(next_frame_);
  bytes_.shrink_to_fit();
  charge(bytes_.capacity());
}

void SendQueue::charge(size_t bytes) {
  if (!budget_ || bytes == charged_) return;
  if (charged_ == 0) ++budget_->queues;
  if (bytes == 0) --budget_->queues;
  // The difference wraps around when it is less than nothing, and so does the sum.
  budget_->bytes += bytes - std::exchange(charged_, bytes);
}

}  // namespace dw
