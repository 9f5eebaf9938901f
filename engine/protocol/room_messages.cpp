#include "protocol/framing.h"
#include "protocol/messages.h"

namespace dw {
namespace {

constexpr char kIdentifier[] = "DWR5";

auto write_bytes(Builder& out, ByteView bytes) { return out.CreateVector(bytes.data(), bytes.size()); }

auto write(Builder& out, const ContentOffer& offer) {
  const wire::Hash document = to_wire(offer.document);
  const wire::Hash content = to_wire(offer.content);
  return wire::CreateHead(out, offer.revision, &document, &content, out.CreateString(offer.place));
}

auto write(Builder& out, const Load& load) {
  return wire::CreateLoad(out, load.epoch, write(out, load.offer), load.arrival, load.crossing);
}
auto write(Builder& out, const Pong& pong) { return wire::CreatePong(out, pong.sent, pong.room_time); }
auto write(Builder& out, const Abort& abort) { return wire::CreateAbort(out, abort.operation); }

auto write(Builder& out, const Prepare& prepare) {
  return wire::CreatePrepare(out, prepare.operation, write(out, prepare.offer));
}

auto write(Builder& out, const Welcome& welcome) {
  BitWriter traveler;
  write_traveler(traveler, welcome.traveler);
  return wire::CreateWelcome(out, std::to_underlying(welcome.player), write_bytes(out, traveler.bytes()),
                             write(out, welcome.clock), welcome.props_tumble);
}

auto write(Builder& out, const Roster& roster) {
  const auto joined = write_vector(out, roster.joined, [&](const Member& member) {
    return wire::CreateMember(out, member.slot, std::to_underlying(member.player), member.stream,
                              out.CreateString(member.name), member.coat);
  });
  return wire::CreateRoster(out, roster.complete, out.CreateVector(roster.left), joined);
}

auto write(Builder& out, const Shared& shared) {
  return wire::CreateShared(out, write_bytes(out, encode_shared_state(shared.state)), shared.epoch, shared.complete);
}

auto write(Builder& out, const Moved& moved) {
  return wire::CreateMoved(out, write_bytes(out, encode_shared_state({.movement = moved.movement})));
}

auto write(Builder& out, const ChatLine& line) {
  return wire::CreateChatLine(out, std::to_underlying(line.player), out.CreateString(line.text),
                              std::to_underlying(line.id));
}

auto write(Builder& out, const ChatRefused& refusal) {
  return wire::CreateChatRefused(out, std::to_underlying(refusal.id), out.CreateString(refusal.reason));
}

auto write(Builder& out, const Receipt& receipt) {
  return wire::CreateReceipt(out, std::to_underlying(receipt.id), static_cast<wire::Outcome>(receipt.outcome),
                             out.CreateString(receipt.reason));
}

ContentOffer read(const wire::Head& head) {
  return {head.revision(), from_wire(*head.document()), from_wire(*head.content()), head.place()->str()};
}

Result<Pong> read(const wire::Pong& pong) {
  constexpr Millis kLatest = 0x1p53;
  if (!(std::abs(pong.sent_ms()) < kLatest && pong.room_ms() >= 0 && pong.room_ms() < kLatest)) {
    return fail(ErrorCode::Invalid, "the room sent an impossible time");
  }
  return Pong{pong.sent_ms(), pong.room_ms()};
}

Result<RoomMessage> read(const wire::Welcome& welcome) {
  BitReader bits({welcome.traveler()->data(), welcome.traveler()->size()});
  const std::optional<Traveler> traveler = read_traveler(bits);
  if (!traveler || !bits.finished()) return fail(ErrorCode::Invalid, "the room sent a malformed traveler");
  return Welcome{PlayerId{welcome.player()}, *traveler, DW_TRY(read(*welcome.clock())), welcome.props_tumble()};
}

Result<RoomMessage> read(const wire::Roster& roster) {
  Roster read{.complete = roster.complete(), .left = read_vector(roster.left(), [](Slot slot) { return slot; })};
  read.joined = read_vector(roster.joined(), [](const wire::Member* member) {
    return Member{member->slot(), PlayerId{member->player()}, member->stream(), member->name()->str(), member->coat()};
  });
  for (const Member& member : read.joined) {
    if (member.player == PlayerId{} || member.stream == 0 || !is_player_name(member.name)) {
      return fail(ErrorCode::Invalid, "the room listed an invalid traveler");
    }
  }
  return read;
}

Result<RoomMessage> read(const wire::Receipt& receipt) {
  if (receipt.outcome() > wire::Outcome::MAX) return fail(ErrorCode::Invalid, "the room sent an unknown receipt");
  return Receipt{IntentId{receipt.id()}, static_cast<Receipt::Outcome>(receipt.outcome()), to_string(receipt.reason())};
}

Result<RoomMessage> read(const wire::ChatLine& line) {
  if (!is_chat_text(line.text()->string_view())) return fail(ErrorCode::Invalid, "the room sent an invalid chat line");
  return ChatLine{PlayerId{line.player()}, line.text()->str(), ChatId{line.id()}};
}

}  // namespace

Bytes encode_message(const RoomMessage& message) {
  Builder out;
  const auto root = std::visit(
      [&](const auto& value) {
        const auto body = write(out, value);
        return wire::CreateRoomMessage(out, wire::RoomBodyTraits<TableOf<decltype(body)>>::enum_value, body.Union());
      },
      message);
  return frame(out, root, kIdentifier);
}

Result<RoomMessage> decode_room_message(ByteView bytes) {
  const Bytes aligned = unframe(bytes);
  const auto* message = verified_root<wire::RoomMessage>(aligned, kIdentifier);
  if (!message) return fail(ErrorCode::Invalid, "the room sent something outside protocol ", kProtocolVersion);

  if (const auto* load = message->body_as_Load()) {
    return Load{load->epoch(), read(*load->head()), load->arrival(), load->crossing()};
  }
  if (const auto* welcome = message->body_as_Welcome()) return read(*welcome);
  if (const auto* roster = message->body_as_Roster()) return read(*roster);
  if (const auto* receipt = message->body_as_Receipt()) return read(*receipt);
  if (const auto* prepare = message->body_as_Prepare()) return Prepare{prepare->operation(), read(*prepare->head())};
  if (const auto* abort = message->body_as_Abort()) return Abort{abort->operation()};
  if (const auto* pong = message->body_as_Pong()) return DW_TRY(read(*pong));
  if (const auto* shared = message->body_as_Shared()) {
    return Shared{DW_TRY(decode_shared_state(copy_of(shared->state()))), shared->epoch(), shared->complete()};
  }
  if (const auto* moved = message->body_as_Moved())
    return Moved{DW_TRY(decode_shared_state(copy_of(moved->state()))).movement};
  if (const auto* line = message->body_as_ChatLine()) return read(*line);
  if (const auto* refusal = message->body_as_ChatRefused())
    return ChatRefused{ChatId{refusal->id()}, refusal->reason()->str()};
  return fail(ErrorCode::Invalid, "the room sent a message of an unknown kind");
}

}  // namespace dw
