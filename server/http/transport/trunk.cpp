#include "http/transport/trunk.h"

namespace dw {
namespace {

/// A batch is any number of records, each of which is this and its payload.
struct [[gnu::packed]] RecordHead {
  uint8_t kind = 0;
  ConnectionId channel{};
  uint32_t size = 0;
};

/// A batch leaves at once when it has passed this.
constexpr size_t kMaxBatchBytes = 256 << 10;

SocketLimits trunk_limits() {
  return {.max_message_bytes = kMaxBatchBytes + sizeof(RecordHead) + kMaxRoomMessageBytes,
          // The relay holds each client to its own rate.
          .messages = {.per_second = 1e6, .burst = 1e6},
          // A revision tells each of a full room where everything is, all at once.
          .max_queued_bytes = size_t{256} << 20,
          .kernel_send_bytes = std::nullopt};
}

}  // namespace

Trunk::Trunk(EventLoop& loop, Socket socket, End end)
    : FramedSocket(loop, std::move(socket), end, trunk_limits()), home_(loop) {}

void Trunk::put(Kind kind, ConnectionId channel, ByteView payload) {
  if (batch_.empty()) home_.post([self = std::static_pointer_cast<Trunk>(shared_from_this())] { self->send_batch(); });
  const RecordHead head{std::to_underlying(kind), channel, static_cast<uint32_t>(payload.size())};
  batch_.append_range(std::bit_cast<std::array<uint8_t, sizeof head>>(head));
  batch_.append_range(payload);
  if (batch_.size() > kMaxBatchBytes) send_batch();
}

void Trunk::send_batch() {
  if (!batch_.empty()) send_message(batch_);
  batch_.clear();
}

void Trunk::on_message(ByteView message) {
  for (RecordHead head; !message.empty(); message = message.subspan(sizeof head + head.size)) {
    if (message.size() < sizeof head) return hang_up();
    std::memcpy(&head, message.data(), sizeof head);
    if (message.size() - sizeof head < head.size) return hang_up();
    on_record(Kind{head.kind}, head.channel, message.subspan(sizeof head, head.size));
  }
}

}  // namespace dw
