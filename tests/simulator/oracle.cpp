#include "oracle.h"

#include "core/sorted.h"
#include "protocol/wire.h"

namespace dw {
namespace {

constexpr float kAgreementMetres = 0.02F;

template <class... Parts>
void require(bool holds, const Parts&... otherwise) {
  if (!holds) throw std::runtime_error(concat(otherwise...));
}

std::vector<IntentId> receipts_of(const PlayerRecord* record) {
  return record ? decode_journey(record->journey).value().receipts : std::vector<IntentId>();
}

std::vector<Row> unmigrated_rows(const State& state) {
  const auto migrates = [](const Row& row) {
    const auto is = []<class... Kinds>(const RowValue& value) { return (std::holds_alternative<Kinds>(value) || ...); };
    return is.operator()<ScriptValue, Versioned, Started, Edition>(row.value);
  };
  std::vector<Row> rows = state.list();
  std::erase_if(rows, migrates);
  return rows;
}

}  // namespace

void Oracle::on_written(const Commit& commit) {
  const std::vector<Action> applied = take_applied(commit);
  if (commit.head) {
    require(commit.head->revision > head().revision, "the head went back to revision ", commit.head->revision);
  }
  durable_.write(commit);
  const State before = std::exchange(state_, decode_state(durable_.state).value().state);
  require(!commit.head || unmigrated_rows(before) == unmigrated_rows(state_), "a revision changed a row");
  check_effects(before, applied);
  if (versions_.contains(head().document)) check_scripts(before);
}

void Oracle::check_scripts(const State& before) {
  const uint32_t version = versions_.at(head().document);
  const Versioned* earlier = before.find<Versioned>(of_room("tally"));
  if (earlier && earlier->version != version) {
    require(!Tally::is_broken(version), "a revision whose migrate fails went live");
    ++migrations_;
  }
  const std::optional<std::string> fault = tally_.find_fault(state_, version);
  require(!fault, fault.value_or(""));
}

std::vector<Action> Oracle::take_applied(const Commit& commit) {
  std::vector<Action> applied;
  for (const PlayerRecord& record : commit.players) {
    const std::vector<IntentId> before = receipts_of(find_sorted(durable_.players, record.id));
    const std::vector<IntentId> after = receipts_of(&record);
    require(before.empty() || std::ranges::contains(after, before.back()), "a journey lost its latest receipt");
    for (const IntentId id : std::set(after.begin(), after.end())) {
      const auto count = std::ranges::count(after, id) - std::ranges::count(before, id);
      if (count == 0) continue;
      Sent& sent = intents_.at(id);
      require(count == 1 && !std::exchange(sent.is_applied, true), "an intent took effect twice");
      require(sent.under.contains({commit.epoch, head().revision}), "an intent took effect on revision ",
              head().revision, " in epoch ", commit.epoch, ", which its sender had not seen");
      applied.push_back(sent.action);
      if (std::holds_alternative<Act>(sent.action)) tally_.note_action(record.id);
    }
  }
  applied_ += applied.size();
  return applied;
}

void Oracle::check_effects(const State& before, const std::vector<Action>& applied) const {
  for (const auto& [key, flag] : state_.all<Flag>()) {
    const auto rings = std::ranges::count(applied, Action(Use{key.name, "ring"}));
    require((flag.value.on != is_set(before, key.name)) == (rings % 2 == 1), key.name,
            " does not match the intents that rang it");
  }
  for (const auto& [holder, item] : before.held_items())
    require(holder_of(state_, item) == holder, item, " was lost or changed hands");
  for (const auto& [holder, item] : state_.held_items()) {
    require(std::ranges::count(applied, Action(Take{item})) == (is_free(before, item) ? 1 : 0), item,
            " was not taken exactly once");
  }
}

void Oracle::on_opened(const SimulatedLedger& stored) const {
  require(stored.head == head() && decode_state(stored.state).value() == decode_state(durable_.state).value() &&
              stored.players == durable_.players,
          "the room opened on something other than what was last written");
}

void Oracle::on_sent(const SimulatedPlayer& player, ByteView message) {
  if (kind_of(message) != MessageKind::Control) return;
  const ClientMessage decoded = decode_client_message(message).value();
  const Intent* intent = std::get_if<Intent>(&decoded);
  if (!intent) return;
  intents_.try_emplace(intent->id, intent->action).first->second.under.emplace(intent->epoch, player.status().revision);
  last_intents_[&player] = intent->id;
}

void Oracle::on_heard(ByteView message) {
  std::ignore = unbundle(message, [&](ByteView part) -> Result<> {
    if (kind_of(part) != MessageKind::Control) return {};
    const RoomMessage decoded = decode_room_message(part).value();
    if (const Receipt* receipt = std::get_if<Receipt>(&decoded)) check_receipt(*receipt);
    if (const Load* load = std::get_if<Load>(&decoded)) {
      require(load->offer.revision <= head().revision, "revision ", load->offer.revision,
              " was offered before it was durable");
    }
    return {};
  });
}

void Oracle::check_receipt(const Receipt& receipt) {
  if (receipt.outcome == Receipt::Outcome::Retry) return;
  Sent& sent = intents_.at(receipt.id);
  // The client heeds only the first.
  if (std::exchange(sent.is_settled, true)) return;
  require(sent.is_applied || receipt.outcome != Receipt::Outcome::Done,
          "an intent was acknowledged, and is not durable");
  require(!sent.is_applied || receipt.outcome == Receipt::Outcome::Done,
          "an intent took effect, and was refused: ", receipt.reason);
}

void Oracle::check_view(const SimulatedPlayer& player) const {
  for (const auto& [holder, item] : player.client.state().held_items()) {
    require(holder_of(state_, item) == holder, "a client was told of an owner of ", item, " who is not durable");
  }
}

void Oracle::check_operation(const Operation& operation) const {
  require(operation.state != OperationState::Live || operation.head.revision <= head().revision, "revision ",
          operation.head.revision, " was reported live before it was durable");
}

std::optional<IntentId> Oracle::last_intent_of(const SimulatedPlayer& player) const {
  const auto found = last_intents_.find(&player);
  return found == last_intents_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> Oracle::find_divergence(const SimulatedPlayer& player,
                                                   std::span<const TravelerReport> travelers) const {
  const ClientStatus status = player.status();
  if (status.phase != Phase::Playing) return concat("is not playing: ", status.reason);
  if (status.document != head().document || status.preparing) return concat("is on revision ", status.revision);
  if (const auto intent = last_intent_of(player); intent && !is_settled(*intent)) return "waits for a receipt";
  if (player.client.state().list() != state_.list(nullptr, SIZE_MAX, status.player)) return "has other rows";
  const std::string* held = prop_held_by(state_, status.player);
  if (held && !player.client.live_place()->find_prop(*held)) return "holds a prop that is gone";
  if (status.travelers != travelers.size()) return concat("counts ", status.travelers, " travelers");
  for (const TravelerReport& traveler : travelers) {
    const auto actor = player.actors.find(traveler.player);
    if (traveler.player != status.player && actor == player.actors.end()) return "misses someone";
    const Float3 shown = traveler.player == status.player ? status.position : actor->second.motion.pose.position;
    if (!Vec3(shown).IsClose(Vec3(traveler.position), JPH::Square(kAgreementMetres))) return "shows someone elsewhere";
  }
  return std::nullopt;
}

}  // namespace dw
