#include "cli/commands/serve.h"

#include <unistd.h>

#include "base/log.h"
#include "base/work_queue.h"
#include "cli/commands/serve_settings.h"
#include "cli/console.h"
#include "cli/reach_check.h"
#include "cli/remote/network.h"
#include "http/router.h"

namespace dw {
namespace {

constexpr Millis kDrainPollMs = 10;
constexpr std::chrono::milliseconds kDatabasePoll{250};
/// Releasing locks each arena in turn, which can hold a room up, so it is done seldom.
constexpr Millis kReleaseMemoryPauseMs = 30'000;

/// The address to give a browser.
std::string link_to(const ServeOptions& options, uint16_t port) {
  if (!options.public_url.empty()) return options.public_url.substr(0, options.public_url.find_last_not_of('/') + 1);
  return "http://" + authority_of(options.listens_everywhere() ? "localhost" : options.host, port);
}

Result<std::unique_ptr<Listener>> listen(EventLoop& loop, const ServeOptions& options) {
  auto listener = Listener::bind(loop, options.host, options.port);
  if (listener || listener.error().code != ErrorCode::Conflict) return listener;
  return fail(ErrorCode::Conflict, "port ", options.port, " is already in use on ", options.host,
              "; choose another with --port or DW_HTTP_PORT (--port 0 takes any free one)");
}

/// A database often starts together with its servers. Opening it names the cause if it never comes.
void wait_for_database(const ServeOptions& options) {
  if (!options.site.is_shared() || !Postgres::is_down(options.site.database)) return;
  log_warning(concat("the database cannot be reached; waiting up to ", options.database_seconds, " s for it"));
  const Millis deadline = now_ms() + options.database_seconds * 1000.0;
  while (now_ms() < deadline && Postgres::is_down(options.site.database)) std::this_thread::sleep_for(kDatabasePoll);
}

void report_system_limits(const ServeOptions& options, const FileShares& files, size_t max_open_files) {
  if (files.web_sockets() < options.room_capacity) {
    log_warning(concat("the limit of ", max_open_files, " open files allows ", files.web_sockets(),
                       " players at once, and more are refused. Raise it with ulimit -n, or LimitNOFILE in systemd"));
  }
  const ImporterSettings importer = importer_settings(options);
  if (const Result<> uploads = importer.check_uploads(); !uploads) {
    log_warning(uploads.error().message);
  } else if (!importer.limits.filters_system_calls) {
    log_warning("this kernel cannot filter the importer's system calls (seccomp), so uploads are read unconfined");
  }
}

/// Whether the file holds a world that the first world's rooms have not been given.
Result<bool> has_changed(Site& site, const Path& world_file) {
  const Result<WorldFile> file = read_world_file(world_file);
  if (!file) {
    log_warning(concat("serving what the data folder holds; the world file cannot be read: ", file.error().message));
    return false;
  }
  const auto applied = DW_TRY(site.stores().ledger.find_head(kDevelopmentRoom));
  // The room may run it merged with others' saves.
  const std::optional<FileEvent> last = DW_TRY(site.stores().file_history.latest());
  const Digest& hash = file->document.hash;
  return !DW_TRY(site.worlds().first().releasing().store().has_document(hash)) &&
         !(applied && applied->document == hash) && !(last && last->document == hash);
}

void print_links(const ServeOptions& options, const std::string& url, const std::optional<std::string>& key,
                 std::string_view page) {
  print_line("Play:   ", url, page);
  if (!key) return;
  print_line("Edit:   ", url, "/editor.html#key=", percent_encode(*key));
  std::error_code ignored;
  print_line("Apply:  ", shell_word(program_path().native()), " apply ",
             shell_word(std::filesystem::weakly_canonical(options.world, ignored).native()), " --url ", shell_word(url),
             " --editor-key ", shell_word(*key));
}

void report_changed_world(const ServeOptions& options) {
  print_line(
      options.world.native(), " has changed since it seeded ", options.site.name(),
      ", which keeps its own copy.\nTo bring the change into the development room, ",
      options.editor ? "run the `darkwind apply` command below." : "serve with --editor and use `darkwind apply`.",
      " To start afresh, choose an empty --data-dir.");
}

/// The development room's, once there is one. It has an invitation if the server is meant to be reached from elsewhere.
Result<std::string> page_to_play(Site& site, Storage& storage, const WebSettings& settings, bool is_reachable) {
  if (!DW_TRY(site.stores().ledger.find_head(kDevelopmentRoom))) return "/";
  const std::string page = "/?development=1";
  if (!is_reachable) return page;
  const auto invite = [&](const std::string& key) { return site.room_access().development_invitation({}, key); };
  const Result<std::string> code =
      settings.editor_key ? invite(*settings.editor_key) : storage.editor_key().and_then(invite);
  if (!code) log_error(concat("the link has no invitation: ", code.error().message));
  return code ? concat(page, "&invite=", *code) : page;
}

Result<> found_site(Site& site, Storage& storage, const ServeOptions& options) {
  const bool was_seeded = DW_TRY(site.is_seeded());
  if (!was_seeded) {
    DW_TRY(within(options.site.name(), storage.check_unused()));
    DW_TRY(within(options.world.native(), site.worlds().seed_first(DW_TRY(read_world_file(options.world)))));
  }
  DW_TRY(site.open());
  if (was_seeded && DW_TRY(has_changed(site, options.world))) report_changed_world(options);
  if (const Result<> started = options.start_development ? site.worlds().first().start_development() : Result<>();
      !started) {
    log_error(concat("cannot start the development room: ", started.error().message));
  }
  return {};
}

/// After a signal, requests that have begun are given time to end.
void run_until_drained(EventLoop& loop, Listener& listener, Router& router, Site& site, Millis patience_ms) {
  Millis deadline = 0;
  Timer poll(loop, [&] {
    for (HostedWorld* world : site.worlds().opened()) world->drafting().watch().answer_all();
    if (listener.requests_in_progress() == 0 || now_ms() >= deadline) return loop.stop();
    poll.set(now_ms() + kDrainPollMs);
  });
  loop.on_signal([&] {
    log_info("stopping");
    router.begin_stopping();
    if (Membership* membership = site.membership()) membership->begin_leaving();
    deadline = now_ms() + patience_ms;
    poll.set(now_ms());
  });
  loop.run();
}

}  // namespace

Result<> run_serve(const ServeOptions& options) {
  const bool is_watched = options.log_format == "auto" && isatty(STDERR_FILENO) != 0;
  set_log_format(options.log_format == "text" || is_watched ? LogFormat::Text : LogFormat::Json);
  const size_t max_open_files = allow_many_connections();
  const ListenerSettings listening = DW_TRY(listener_settings(options, max_open_files));
  report_system_limits(options, listening.files, max_open_files);
  wait_for_database(options);
  return_large_blocks();
  const Routine releasing(kReleaseMemoryPauseMs, release_free_memory);

  // Each of these uses those above it. Leaving the function stops the rooms, and waits until they are settled.
  EventLoop loop;
  const auto listener = DW_TRY(listen(loop, options));
  const auto storage = DW_TRY(options.site.open(storage_limits(options), options.lease_seconds * 1000.0));
  WebSettings settings;
  std::string page;
  std::unique_ptr<Membership> membership;
  std::optional<Site> site;
  DW_TRY(storage->exclusively([&]() -> Result<> {
    if (Leases* leases = storage->leases()) {
      membership = DW_TRY(Membership::join(*leases, DW_TRY(membership_settings(options, listener->port(), *leases))));
    }
    site.emplace(storage->stores(), RoomLimits{options.room_capacity, options.unload_seconds * 1000.0},
                 importer_settings(options), membership.get());
    DW_TRY(found_site(*site, *storage, options));
    settings = DW_TRY(web_settings(options, *listener, *storage));
    page = DW_TRY(page_to_play(*site, *storage, settings, listening.is_proxied || !listener->is_on_loopback()));
    return {};
  }));
  site->open_standing_rooms();
  std::optional<ReachCheck> reach_check;
  if (membership) reach_check.emplace(loop, *membership);
  Router router(*site, settings);

  listener->serve(router, listening);
  // By the time that anyone has read these, a signal is answered.
  loop.post([&] {
    log_info("listening", {{"host", options.host}, {"port", concat(listener->port())}});
    print_links(options, link_to(options, listener->port()), settings.editor_key, page);
  });
  run_until_drained(loop, *listener, router, *site, options.drain_seconds * 1000.0);
  // The rooms are saved only after the workers have ended, and an import could keep one for minutes.
  stop_sandboxes();
  site->begin_stopping();
  return {};
}

}  // namespace dw
