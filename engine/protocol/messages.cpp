#include "protocol/messages.h"

#include "core/overloaded.h"
#include "protocol/wire.h"
#include "reflect/compact.h"

namespace dw {
namespace {

// A page of any build must be able to say hello, and be told to reload.
constexpr char kFromClient[] = "DWC5";

template <class Message>
struct Envelope {
  Message body;
};

/// All that can be read of another build's hello.
struct ForeignHello {
  uint16_t protocol = 0;
  std::string build;
};

template <class Message>
std::optional<Envelope<Message>> unframe(ByteView bytes) {
  if (kind_of(bytes) != MessageKind::Control) return std::nullopt;
  return decode<Envelope<Message>>(bytes.subspan(1), kFromClient);
}

}  // namespace

bool is_player_name(std::string_view name) {
  return !name.empty() && is_printable(name) && count_code_points(name) <= kMaxPlayerNameCharacters;
}

bool is_chat_text(std::string_view text) {
  return !text.empty() && is_printable(text) && count_code_points(text) <= kMaxChatCharacters;
}

Bytes encode_message(const ClientMessage& message) {
  Bytes bytes = encode(Envelope<ClientMessage>{message}, kFromClient);
  bytes.insert(bytes.begin(), std::to_underlying(MessageKind::Control));
  return bytes;
}

Bytes encode_message(const RoomMessage& message) {
  BitWriter writer;
  writer.bits(std::to_underlying(MessageKind::Control), 8);
  compact::write(writer, message);
  return to_bytes(writer.bytes());
}

Result<ClientMessage> decode_client_message(ByteView bytes) {
  std::optional<Envelope<ClientMessage>> read = unframe<ClientMessage>(bytes);
  if (!read) {
    const auto foreign = unframe<std::variant<ForeignHello>>(bytes);
    if (const ForeignHello* hello = foreign ? &std::get<0>(foreign->body) : nullptr;
        hello && hello->build != build_id())
      return Hello{.protocol = hello->protocol, .build = hello->build};
    return fail(ErrorCode::Invalid, "not a message of protocol ", kProtocolVersion);
  }
  if (const Hello* hello = std::get_if<Hello>(&read->body); hello && !hello->name.empty()) {
    if (!is_player_name(hello->name))
      return fail(ErrorCode::Invalid, "a name has at most ", kMaxPlayerNameCharacters, " printable characters");
    if (!is_visible(hello->name)) return fail(ErrorCode::Invalid, "a name must be visible");
  }
  if (const Chat* chat = std::get_if<Chat>(&read->body); chat && !is_chat_text(chat->text)) {
    return fail(ErrorCode::Invalid, "a chat line has from 1 to ", kMaxChatCharacters, " printable characters");
  }
  return std::move(read->body);
}

Result<RoomMessage> decode_room_message(ByteView bytes) {
  Result<RoomMessage> message;
  if (kind_of(bytes) != MessageKind::Control || !compact::Reader(bytes.subspan(1)).read_whole(*message))
    message = fail(ErrorCode::Invalid, "the room sent something outside protocol ", kProtocolVersion);
  return message;
}

}  // namespace dw
