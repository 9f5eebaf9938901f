#include "cli/serve.h"

#include "cli/console.h"
#include "http/router.h"
#include "storage/data_folder.h"
#include "storage/log.h"

namespace dw {
namespace {

/// The program and its libraries take most of this.
constexpr uint32_t kMinImportMib = 128;

/// Not left to CLI11's validators, which silently ignore a bad value that comes from a variable.
Result<> check_ranges(const ServeOptions& options) {
  if (const uint32_t most = RoomSettings{}.capacity; options.room_capacity == 0 || options.room_capacity > most) {
    return fail(ErrorCode::Invalid, "--room-capacity: expected 1 to ", most);
  }
  if (options.unload_seconds == 0) return fail(ErrorCode::Invalid, "--unload-seconds: expected at least 1");
  if (options.history_revisions == 0) return fail(ErrorCode::Invalid, "--history-revisions: expected at least 1");
  if (options.history_mib == 0) return fail(ErrorCode::Invalid, "--history-mib: expected at least 1");
  if (options.draft_history_mib == 0) return fail(ErrorCode::Invalid, "--draft-history-mib: expected at least 1");
  if (options.import_mib < kMinImportMib)
    return fail(ErrorCode::Invalid, "--import-mib: expected at least ", kMinImportMib);
  if (options.import_seconds == 0) return fail(ErrorCode::Invalid, "--import-seconds: expected at least 1");
  return {};
}

ImporterSettings importer_settings(const ServeOptions& options) {
  // This very program, even once an upgrade has replaced its file.
  return {"/proc/self/exe", {size_t{options.import_mib} << 20, std::chrono::seconds(options.import_seconds)}};
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](uint8_t c) { return std::isalnum(c) != 0 || std::string_view("-_./:").contains(char(c)); };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

/// The address to give a browser on this machine.
std::string link_to(const std::string& host, uint16_t port) {
  if (host == "0.0.0.0" || host == "::") return concat("http://localhost:", port);
  return host.contains(':') ? concat("http://[", host, "]:", port) : concat("http://", host, ':', port);
}

Result<std::unique_ptr<Listener>> listen(EventLoop& loop, const ServeOptions& options) {
  auto listener = Listener::bind(loop, options.host, options.port);
  if (listener || listener.error().code != ErrorCode::Conflict) return listener;
  return fail(ErrorCode::Conflict, "port ", options.port, " is already in use on ", options.host,
              "; choose another with --port or DW_HTTP_PORT (--port 0 takes any free one)");
}

Result<WebSettings> web_settings(const ServeOptions& options, const DataFolder& data) {
  WebSettings settings{.pages = options.web_dir, .allowed_origins = options.allowed_origins};
  if (options.editor) settings.editor_key = options.editor_key.empty() ? DW_TRY(data.editor_key()) : options.editor_key;
  if (std::error_code ignored; !std::filesystem::exists(options.web_dir / "index.html", ignored)) {
    log_warning(concat("there are no pages in ", options.web_dir.native(), ", so browsers cannot play"));
  }
  return settings;
}

/// Seeds an empty site. Gives whether the file now holds a world that neither room runs.
Result<bool> seed_or_compare(Site& site, const Path& world_file) {
  const std::optional<Digest> seeded = DW_TRY(site.seed_hash());
  const Result<WorldFile> file = read_world_file(world_file);
  if (!seeded) {
    DW_TRY(within(world_file.native(), site.seed(DW_TRY(file))));
    return false;
  }
  if (!file) {
    log_warning(concat("serving what the data folder holds; the world file cannot be read: ", file.error().message));
    return false;
  }
  const auto applied = DW_TRY(site.stores().ledger.find_head(kDevelopmentRoom));
  return file->document.hash != *seeded && !(applied && applied->document == file->document.hash);
}

void print_links(const ServeOptions& options, const std::string& url, const std::optional<std::string>& key,
                 bool has_development) {
  print_line("Play:   ", url, has_development ? "/?development=1" : "/");
  if (!key) return;
  print_line("Edit:   ", url, "/editor.html#key=", percent_encode(*key));
  std::error_code ignored;
  print_line("Apply:  ", shell_word(program_path().native()), " apply ",
             shell_word(std::filesystem::weakly_canonical(options.world, ignored).native()), " --url ", shell_word(url),
             " --editor-key ", shell_word(*key));
}

void report_changed_world(const ServeOptions& options) {
  print_line(
      options.world.native(), " has changed since it seeded ", options.data_dir.native(),
      ", which keeps its own copy.\nTo bring the change into the development room, ",
      options.editor ? "run the `darkwind apply` command below." : "serve with --editor and use `darkwind apply`.",
      " To start afresh, choose an empty --data-dir.");
}

}  // namespace

Result<> run_serve(const ServeOptions& options) {
  DW_TRY(check_ranges(options));
  allow_many_connections();
  // Each of these uses those above it. Leaving the function stops the rooms, and waits until they are settled.
  EventLoop loop;
  loop.stop_on_signals();
  const auto listener = DW_TRY(listen(loop, options));
  const auto data =
      DW_TRY(DataFolder::open(options.data_dir, {options.history_revisions, uint64_t{options.history_mib} << 20},
                              uint64_t{options.draft_history_mib} << 20));
  // A published world is checked when its room opens, so that many playtests do not slow the start.
  DW_TRY(verify_archive(data->stores().development));
  const WebSettings settings = DW_TRY(web_settings(options, *data));
  Site site(data->stores(), {options.room_capacity, options.unload_seconds * 1000.0}, importer_settings(options));
  Router router(site, settings);

  if (DW_TRY(seed_or_compare(site, options.world))) report_changed_world(options);
  if (options.start_development) {
    if (const Result<> started = site.start_development(); !started) {
      log_error(concat("cannot start the development room: ", started.error().message));
    }
  }
  listener->serve(router, {});
  print_links(options, link_to(options.host, listener->port()), settings.editor_key,
              site.rooms().find(kDevelopmentRoom).has_value());
  loop.run();
  log_info("stopping");
  return {};
}

}  // namespace dw
