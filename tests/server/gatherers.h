#pragma once

#include <atomic>
#include <ranges>
#include <set>

#include "cli/bots/bot.h"
#include "support/real_program.h"
#include "support/worlds.h"

namespace dw {

/// A pen full of items, each of which can be reached from anywhere in it. `edit` moves a beam high above.
inline std::string hoard(int edit) {
  constexpr int kTorches = 40;
  constexpr int kCoins = 600;
  std::string objects = box("beam", concat('[', edit % 50, ", 20, ", edit / 50, ']'), "1");
  for (const int side : {-2, 2}) {
    objects += box(concat("x", side), concat('[', side, ", 1, 0]"), "[1, 4, 5]");
    objects += box(concat("z", side), concat("[0, 1, ", side, ']'), "[5, 4, 1]");
  }
  for (int i = 0; i < kTorches + kCoins; ++i) {
    const std::string worn =
        concat(R"(, "equipment": {"slot": "hand", "name": "torch", "attachment": "torch-)", i, "\"}");
    objects +=
        concat(R"({"id": "item-)", 1000 + i, R"(", "position": [0, 1, 0], "pickup": {"name": "thing", "reach": 5)",
               i < kTorches ? worn : "", "}},");
  }
  return yard(objects);
}

/// Real clients in the development room of hoard(), on a thread of their own. They all reach for the same next item,
/// again and again, and carry a torch once they have one.
class Gatherers {
 public:
  /// What the room has told them.
  struct Record {
    /// Each item that has ever been in a satchel, and whose that was.
    std::map<std::string, PlayerId> owners;
    std::set<PlayerId> carriers;
    /// Items that left a satchel or turned up in a second, torches that were dropped, and heads that went back.
    std::set<std::string> faults;
    size_t playing = 0;
    uint64_t lowest_revision = 0;
    /// Why any has been out of the room.
    std::set<std::string> reasons;
  };

  static constexpr size_t kCount = 6;

  Gatherers(const ServerAddress& server, std::string invitation) : commons_(loop_, server, std::move(invitation)) {
    for (uint64_t i = 0; i < kCount; ++i) {
      bots_.push_back(std::make_unique<Bot>(commons_, ClientSettings{.room = "development", .seed = i + 1}, [] {}));
    }
    timer_.set(now_ms());
    thread_ = std::jthread([this] { loop_.run(); });
  }
  ~Gatherers() { loop_.stop(); }

  Record record() const {
    const std::scoped_lock lock(mutex_);
    return record_;
  }

  /// Until all are in the room, and have been given some more items.
  void await_progress() const {
    const size_t before = record().owners.size();
    wait_until("all gather", [&] {
      const Record now = record();
      return now.playing == kCount && now.owners.size() >= before + 3;
    });
  }

 private:
  static constexpr Millis kPaceMs = 25;
  static constexpr size_t kTicksBetweenReaches = 8;

  void tick() {
    const Millis now = now_ms();
    const std::scoped_lock lock(mutex_);
    const bool is_time = ++ticks_ % kTicksBetweenReaches == 0;
    record_.playing = 0;
    for (size_t i = 0; i < kCount; ++i) {
      // Each in turn gets there first.
      Bot& bot = *bots_[(i + ticks_ / kTicksBetweenReaches) % kCount];
      bot.advance(now);
      const ClientStatus status = bot.client().status();
      if (!status.reason.empty()) record_.reasons.insert(status.reason);
      if (status.phase != Phase::Playing) continue;
      ++record_.playing;
      observe(status);
      if (is_time) reach(bot.client(), status);
    }
    timer_.set(now + kPaceMs);
  }

  void observe(const ClientStatus& status) {
    const auto who = std::to_underlying(status.player);
    for (const SatchelItem& item : status.satchel) {
      if (record_.owners.try_emplace(item.id, status.player).first->second != status.player) {
        record_.faults.insert(concat(item.id, " was duplicated"));
      }
    }
    if (std::cmp_less(status.satchel.size(), std::ranges::count(record_.owners | std::views::values, status.player))) {
      record_.faults.insert(concat("player ", who, " lost an item"));
    }
    if (std::ranges::any_of(status.satchel, &SatchelItem::carried)) {
      record_.carriers.insert(status.player);
    } else if (record_.carriers.contains(status.player)) {
      record_.faults.insert(concat("player ", who, " no longer carries a torch"));
    }
    if (status.revision < std::exchange(revisions_[status.player], status.revision)) {
      record_.faults.insert(concat("player ", who, " went back to revision ", status.revision));
    }
    record_.lowest_revision = std::ranges::min(revisions_ | std::views::values);
  }

  void reach(Client& client, const ClientStatus& status) const {
    const bool has_torch = !status.satchel.empty() && status.satchel.front().equipment_name;
    if (has_torch && !record_.carriers.contains(status.player)) client.act(Equip{status.satchel.front().id, true});
    int next = 1000;
    while (!is_free(client.state(), concat("item-", next))) ++next;
    client.act(Take{concat("item-", next)});
  }

  EventLoop loop_;
  BotCommons commons_;
  std::vector<std::unique_ptr<Bot>> bots_;
  Timer timer_{loop_, [this] { tick(); }};
  size_t ticks_ = 0;
  std::map<PlayerId, uint64_t> revisions_;
  mutable std::mutex mutex_;
  Record record_;
  std::jthread thread_;
};

/// Applies one edit of hoard() after another with `darkwind apply`, on a thread of its own, whether or not they
/// succeed.
class Reviser {
 public:
  Reviser(std::string url, std::string key)
      : thread_([this, url = std::move(url), key = std::move(key)](const std::stop_token& stop) {
          for (int edit = 1; !stop.stop_requested(); ++edit) apply(edit, url, key, stop);
        }) {}

  /// The latest that it was told is live.
  uint64_t revision() const { return revision_; }

  void await_progress() const {
    const uint64_t before = revision_;
    wait_until("a revision goes live", [&] { return revision_ > before; });
  }

 private:
  /// A server that is paused answers nobody, so this is how long a creator would stare at it.
  static constexpr Millis kPatienceMs = 8000;

  void apply(int edit, const std::string& url, const std::string& key, const std::stop_token& stop) {
    RealProgram applying({"apply", folder_.write("world.json", hoard(edit)), "--url", url, "--editor-key", key,
                          "--stragglers", "catch-up", "--json"});
    const Millis began = now_ms();
    wait_until("it ends",
               [&] { return applying.has_exited() || stop.stop_requested() || now_ms() > began + kPatienceMs; });
    if (const Exit exit = applying.stop(SIGKILL); exit.code == 0)
      revision_ = std::stoull(json_at(exit.out, "/revision"));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }

  ScratchFolder folder_;
  std::atomic<uint64_t> revision_ = 0;
  std::jthread thread_;
};

}  // namespace dw
