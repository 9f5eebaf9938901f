#include "protocol/framing.h"
#include "protocol/messages.h"

namespace dw {
namespace {

constexpr char kIdentifier[] = "DWC5";

auto write(Builder& out, const Hello& hello) {
  return wire::CreateHello(out, hello.protocol, out.CreateString(hello.build), out.CreateString(hello.token),
                           out.CreateString(hello.name), hello.coat, hello.live_revisions);
}

auto write(Builder& out, const Loaded& loaded) {
  const wire::Hash content = to_wire(loaded.content);
  return wire::CreateLoaded(out, loaded.epoch, &content, loaded.sent, loaded.crossing);
}

auto write(Builder& out, const Prepared& prepared) {
  return wire::CreatePrepared(out, prepared.operation, prepared.refusal ? out.CreateString(*prepared.refusal) : 0);
}

auto write(Builder& out, const Take& take) { return wire::CreateTake(out, out.CreateString(take.item)); }
auto write(Builder& out, const Equip& equip) {
  return wire::CreateEquip(out, out.CreateString(equip.item), equip.carried);
}

auto write(Builder& out, const Use& use) {
  return wire::CreateUseDirect(out, use.object.c_str(), use.interaction.c_str());
}

auto write(Builder& out, const EndConversation&) { return wire::CreateEndConversation(out); }
auto write(Builder& out, const WorkDoor& work) {
  return wire::CreateWorkDoor(out, out.CreateString(work.door), work.open);
}

auto write(Builder& out, const HandleProp& handle) {
  return wire::CreateHandleProp(out, out.CreateString(handle.prop), static_cast<wire::Move>(handle.move));
}

auto write(Builder& out, const Intent& intent) {
  return std::visit(
      [&](const auto& action) {
        const auto body = write(out, action);
        return wire::CreateIntent(out, std::to_underlying(intent.id), intent.epoch, intent.expected_revision,
                                  wire::ActionTraits<TableOf<decltype(body)>>::enum_value, body.Union());
      },
      intent.action);
}

auto write(Builder& out, const Ping& ping) { return wire::CreatePing(out, ping.sent); }
auto write(Builder& out, const Visibility& visibility) { return wire::CreateVisibility(out, visibility.hidden); }
auto write(Builder& out, const KeyframeRequest&) { return wire::CreateKeyframeRequest(out); }
auto write(Builder& out, const Chat& chat) {
  return wire::CreateChat(out, out.CreateString(chat.text), std::to_underlying(chat.id));
}

Result<ClientMessage> read(const wire::Chat& chat) {
  if (is_chat_text(chat.text()->string_view())) return Chat{chat.text()->str(), ChatId{chat.id()}};
  return fail(ErrorCode::Invalid, "a chat line has from 1 to ", kMaxChatCharacters, " printable characters");
}

Result<ClientMessage> read(const wire::Hello& hello) {
  Hello read{hello.protocol(), to_string(hello.build()), to_string(hello.token()), to_string(hello.name()),
             hello.coat(),     hello.live_revisions()};
  if (!read.name.empty() && !is_player_name(read.name)) {
    return fail(ErrorCode::Invalid, "a name has at most ", kMaxPlayerNameCharacters, " printable characters");
  }
  if (!read.name.empty() && !is_visible(read.name)) return fail(ErrorCode::Invalid, "a name must be visible");
  return read;
}

Result<ClientMessage> read(const wire::Intent& intent) {
  const auto with = [&](Action action) {
    return Intent{IntentId{intent.id()}, intent.epoch(), intent.expected_revision(), std::move(action)};
  };
  if (const auto* take = intent.action_as_Take()) return with(Take{take->item()->str()});
  if (const auto* equip = intent.action_as_Equip()) return with(Equip{equip->item()->str(), equip->carried()});
  if (const auto* use = intent.action_as_Use()) return with(Use{use->object()->str(), use->interaction()->str()});
  if (const auto* work = intent.action_as_WorkDoor()) return with(WorkDoor{work->door()->str(), work->open()});
  if (const auto* handle = intent.action_as_HandleProp(); handle && handle->move() <= wire::Move::MAX) {
    return with(HandleProp{handle->prop()->str(), static_cast<HandleProp::Move>(handle->move())});
  }
  if (intent.action_as_EndConversation()) return with(EndConversation{});
  return fail(ErrorCode::Invalid, "an intent of an unknown kind");
}

}  // namespace

bool is_player_name(std::string_view name) {
  return !name.empty() && is_printable(name) && count_code_points(name) <= kMaxPlayerNameCharacters;
}

bool is_chat_text(std::string_view text) {
  return !text.empty() && is_printable(text) && count_code_points(text) <= kMaxChatCharacters;
}

Bytes encode_message(const ClientMessage& message) {
  Builder out;
  const auto root = std::visit(
      [&](const auto& value) {
        const auto body = write(out, value);
        return wire::CreateClientMessage(out, wire::ClientBodyTraits<TableOf<decltype(body)>>::enum_value,
                                         body.Union());
      },
      message);
  return frame(out, root, kIdentifier);
}

Result<ClientMessage> decode_client_message(ByteView bytes) {
  const Bytes aligned = unframe(bytes);
  const auto* message = verified_root<wire::ClientMessage>(aligned, kIdentifier);
  if (!message) return fail(ErrorCode::Invalid, "not a message of protocol ", kProtocolVersion);

  if (const auto* hello = message->body_as_Hello()) return read(*hello);
  if (const auto* intent = message->body_as_Intent()) return read(*intent);
  if (const auto* chat = message->body_as_Chat()) return read(*chat);
  if (const auto* loaded = message->body_as_Loaded()) {
    return Loaded{loaded->epoch(), from_wire(*loaded->content()), loaded->sent_ms(), loaded->crossing()};
  }
  if (const auto* prepared = message->body_as_Prepared()) {
    const auto* refusal = prepared->refusal();
    return Prepared{prepared->operation(), refusal ? std::optional(refusal->str()) : std::nullopt};
  }
  if (const auto* ping = message->body_as_Ping()) return Ping{ping->sent_ms()};
  if (const auto* visibility = message->body_as_Visibility()) return Visibility{visibility->hidden()};
  if (message->body_as_KeyframeRequest()) return KeyframeRequest{};
  return fail(ErrorCode::Invalid, "a message of an unknown kind");
}

}  // namespace dw
