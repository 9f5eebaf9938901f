#include "market.h"

#include "storage/sql/notices.h"

namespace dw {
namespace {

constexpr Millis kMomentMs = 40;
constexpr size_t kStormMoments = 300;
constexpr size_t kMaxCalmMoments = 1500;

std::string token_of(size_t person) { return concat("token-", person); }

}  // namespace

Market::Market(uint64_t seed) : random_(seed), database_(random_.next()) {
  std::vector<Digest> people(kPeople);
  for (size_t person = 0; person < kPeople; ++person) people[person] = sha256(token_of(person));
  for (size_t room = 0; room < kRooms; ++room) {
    // So that a person has another number in each.
    std::ranges::rotate(people, people.begin() + 1);
    rooms_
        .emplace_back(Mint::room_id(room), database_, people,
                      [this, room](const Commit& commit) { mint_.check(room, commit); })
        .site.set_seed(seed * kRooms + room);
  }
  for (size_t person = 0; person < kPeople; ++person) open_tab(person, person / 2);
}

void Market::run(MarketCounts& counts) {
  const uint32_t moments_between_faults = 10 + random_.below(60);
  database_.odds = 10 + random_.below(100);
  for (size_t moment = 0; moment < kStormMoments; ++moment) {
    for (size_t person = 0; person < kPeople; ++person) {
      if (random_.one_in(3)) play(person);
    }
    if (random_.one_in(50)) release();
    if (random_.one_in(moments_between_faults)) strike();
    pass_time();
  }
  await_convergence();
  counts.trades += mint_.trades();
  counts.handovers += counts_.handovers;
  counts.releases += counts_.releases;
  counts.restarts += counts_.restarts;
}

void Market::open_tab(size_t person, size_t room) {
  SimulatedPlayer& page =
      rooms_[room].site.start_player({.token = token_of(person)}, {.least = up_to(40), .jitter = up_to(30)});
  page.staging_ms = up_to(200);
  tabs_[person].push_back({room, &page});
}

void Market::play(size_t person) {
  std::vector<Tab>& tabs = tabs_[person];
  const Tab tab = tabs[random_.one_in(4) ? random_.below(static_cast<uint32_t>(tabs.size())) : tabs.size() - 1];
  Client& client = tab.page->client;
  const ClientStatus status = client.status();
  if (random_.one_in(40) || (status.phase == Phase::Failed && tab.page == tabs.back().page)) {
    // Half of the time, the tab before stays open.
    if (random_.one_in(2)) tabs.back().page->quit();
    return open_tab(person, random_.below(kRooms));
  }
  if (status.phase != Phase::Playing || tab.page->frozen) return;
  if (status.trade || random_.one_in(3)) return trade(client, status);
  if (random_.one_in(8)) return client.act(Use{"well", "wish"});
  client.perform(random_.one_in(3) ? "stake" : "mine", Vec3::sAxisX(), tab.page->clock());
}

void Market::trade(Client& client, const ClientStatus& status) {
  if (!status.trade) {
    if (!status.neighbors.empty())
      client.act(InviteToTrade{status.neighbors[random_.below(static_cast<uint32_t>(status.neighbors.size()))].id});
    return;
  }
  const ShownTrade& shown = *status.trade;
  if (shown.stage == Trade::Stage::Asked) return client.act(AcceptTrade{shown.id});
  if (random_.one_in(30)) return client.act(CancelTrade{shown.id});
  if (shown.stage != Trade::Stage::Open || shown.is_waiting) return;
  if (status.satchel.empty() || (!shown.own.lines.empty() && !random_.one_in(8)))
    return client.act(ConfirmTrade{shown.id, shown.terms, true});
  const SatchelItem& item = status.satchel[random_.below(static_cast<uint32_t>(status.satchel.size()))];
  client.act(OfferInTrade{shown.id, item.id, 1 + random_.below(item.count.value_or(1))});
}

void Market::release() {
  ++counts_.releases;
  released_ = random_.one_in(3) ? random_.below(editions_ + 1) : ++editions_;
}

void Market::strike() {
  PublicRoom& room = rooms_[random_.below(kRooms)];
  SimulatedPlayer& page = *tabs_[random_.below(kPeople)].back().page;
  switch (random_.below(7)) {
    case 0:
      return page.cut();
    case 1:
      return page.stall(up_to(2000));
    case 2:
      room.site.commit_ms = random_.one_in(2) ? up_to(10) : up_to(600);
      room.site.recall_ms = random_.one_in(2) ? up_to(10) : up_to(600);
      return;
    case 3:
      room.paused_for = random_.below(50);
      return;
    case 4:
      return room.usurp(random_.below(40));
    default:
      ++counts_.restarts;
      room.restart();
  }
}

void Market::follow_release(PublicRoom& room) {
  if (room.is_proposing && room.site.operation.state == OperationState::Preparing) return;
  const Document due = Mint::world(released_, room.site.shelf);
  room.is_proposing =
      room.site.room().health().head.document != due.hash && room.site.propose(due.text, ApplyPolicy::release());
}

void Market::pass_time() {
  if (random_.one_in(2)) {
    for (const RoomNotice& notice : Notices(database_).take({}).value()) {
      ++counts_.handovers;
      std::ranges::find(rooms_, notice.room, &PublicRoom::id)->has_notice = true;
    }
  }
  for (PublicRoom& room : rooms_) {
    if (room.pass(kMomentMs) && random_.one_in(4)) follow_release(room);
  }
}

std::optional<std::string> Market::find_divergence() {
  size_t travelers = 0;
  for (PublicRoom& room : rooms_) {
    if (!room.is_well()) return "a room is not itself";
    if (room.site.room().health().head.document != Mint::world(released_, room.site.shelf).hash)
      return "a room is not on the release";
    travelers += room.site.room().travelers().size();
  }
  for (size_t person = 0; person < kPeople; ++person) {
    const auto is_alive = [](const Tab& tab) { return !tab.page->frozen && tab.page->status().phase != Phase::Failed; };
    if (std::ranges::none_of(tabs_[person], is_alive)) open_tab(person, random_.below(kRooms));
    if (std::ranges::count_if(tabs_[person], is_alive) > 1) return "someone is in two tabs";
    const SimulatedPlayer& page = *std::ranges::find_if(tabs_[person], is_alive)->page;
    if (!page.is_playing()) return "someone is not playing: " + page.status().reason;
    const Stack* coins = page.client.state().find<Stack>(of_player(page.status().player, "coin"));
    if ((coins ? coins->count : 0) != mint_.coins_of(sha256(token_of(person))))
      return "someone sees other coins than are stored";
  }
  if (travelers != kPeople || mint_.held() != kPeople) return "a room keeps someone who has gone";
  return std::nullopt;
}

void Market::await_convergence() {
  database_.odds = 0;
  for (PublicRoom& room : rooms_) room.site.commit_ms = room.site.recall_ms = 4;
  std::optional<std::string> divergence;
  for (size_t moment = 0; moment < kMaxCalmMoments; ++moment, pass_time()) {
    if (moment % 10 == 0 && !(divergence = find_divergence())) return;
  }
  throw std::runtime_error("long after the faults have stopped, " + *divergence);
}

}  // namespace dw
