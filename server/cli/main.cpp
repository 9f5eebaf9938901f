#include <csignal>

#include <CLI/CLI.hpp>

#include "authoring/assets/importer.h"
#include "cli/bots/bots.h"
#include "cli/commands/apply.h"
#include "cli/commands/check.h"
#include "cli/commands/import.h"
#include "cli/commands/inspect.h"
#include "cli/commands/new_game.h"
#include "cli/commands/prune.h"
#include "cli/commands/pull.h"
#include "cli/commands/release.h"
#include "cli/commands/serve.h"
#include "cli/commands/test.h"
#include "cli/commands/upkeep.h"
#include "cli/console.h"

namespace dw {
namespace {

/// The program and its libraries take most of this.
constexpr uint32_t kMinImportMib = 128;
/// Room for the longest hello or line of chat.
constexpr uint32_t kMinMessageBytes = 1536;
/// Above the 21 that a client sends.
constexpr uint32_t kMinMessageRate = 25;

constexpr const char* kFooter =
    "To begin, `darkwind serve --editor` serves the bundled game, and `darkwind new my-game` starts your own.\n\n"
    "`darkwind COMMAND --help` lists a command's flags, each with the variable that stands in for it.";

CLI::Validator between(uint32_t least, uint32_t most = UINT32_MAX) {
  const std::string range = most == UINT32_MAX ? concat("at least ", least) : concat(least, " to ", most);
  return {[=](const std::string& text) {
            const std::optional<uint64_t> number = parse_whole(text);
            return number && *number >= least && *number <= most ? "" : "expected " + range;
          },
          range};
}

/// A flag that has no variable yet gets DW_COMMAND_FLAG.
void name_variables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() || option->get_lnames().empty() || !option->get_envname().empty()) continue;
    std::string name = concat("DW_", command.get_name(), '_', option->get_lnames().front());
    for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    option->envname(name);
  }
}

/// CLI11 silently passes over a variable whose value fails its check.
Result<> check_variables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    const char* given = option->get_envname().empty() ? nullptr : std::getenv(option->get_envname().c_str());
    if (!given || *given == '\0' || option->count() > 0) continue;
    return fail(ErrorCode::Invalid, option->get_envname(), ", for ", option->get_name(), ": ",
                (*option->get_validator(0))(std::string(given)));
  }
  return {};
}

/// Adds commands to the program, and keeps their options and the outcome of the one that runs.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version",
                          concat("darkwind " DW_VERSION " (protocol ", kProtocolVersion, ", build ", build_id(), ')'));
    app_.require_subcommand(0, 1);
    app_.footer(kFooter);
    add_serve();
    add_new();
    add_check();
    add_test();
    add_apply();
    add_pull();
    add_release();
    add_import();
    add_inspect();
    add_bots();
    add_upkeep();
    add_prune();
    for (CLI::App* command : app_.get_subcommands({})) name_variables(*command);
  }

  Result<> run(int argc, char** argv) {
    // A folder that is typed must not lose to a database that only the environment names.
    const auto names_folder = [](std::string_view word) { return word.starts_with("--data-dir"); };
    if (std::ranges::any_of(std::span(argv, argc), names_folder)) ::unsetenv("DW_DATABASE");
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
      app_.exit(help_or_version);
      return {};
    } catch (const CLI::ParseError& error) {
      return fail(ErrorCode::Invalid, error.what(), "\nRun with --help for the commands and their flags.");
    }
    if (app_.get_subcommands().empty()) return fail(ErrorCode::Invalid, "expected a command\n\n", app_.help());
    return outcome_;
  }

 private:
  CLI::App& add_command(const char* name, const char* summary, std::function<Result<>()> run) {
    CLI::App& command = *app_.add_subcommand(name, summary)->footer("");
    return *command.callback(
        [this, &command, run = std::move(run)] { outcome_ = check_variables(command).and_then(run); });
  }

  void add_serve() {
    CLI::App& command = add_command("serve", "Serve the game and its rooms", [this] { return run_serve(serve_); });
    const auto option = [&](const char* flag, auto& value, const char* variable, const char* help) {
      return command.add_option(flag, value, help)->envname(variable)->capture_default_str();
    };
    option("--world", serve_.world, "DW_WORLD", "The world that seeds an empty data folder");
    option("--port", serve_.port, "DW_HTTP_PORT", "The port to listen on; 0 takes any free one");
    option("--host", serve_.host, "DW_HTTP_HOST", "The address to listen on; 0.0.0.0 lets other machines in");
    option("--public-url", serve_.public_url, "DW_PUBLIC_URL", "Where people reach it through a proxy, with any path");
    add_location(command, serve_.site);
    command.add_flag("--editor", serve_.editor, "Turn on the atelier and `darkwind apply`")->envname("DW_EDITOR");
    option("--editor-key", serve_.editor_key, "DW_EDITOR_KEY", "Use this key, not the one in the data folder");
    option("--metrics-key", serve_.metrics_key, "DW_METRICS_KEY",
           "A key that reads /metrics from elsewhere, and nothing more");
    command
        .add_flag("--unconfined-imports", serve_.unconfined_imports,
                  "Take uploads even if the kernel cannot confine their importer")
        ->envname("DW_UNCONFINED_IMPORTS");
    command.add_flag("--start-development", serve_.start_development, "Start the development room if there is none")
        ->envname("DW_START_DEVELOPMENT");
    option("--allowed-origins", serve_.allowed_origins, "DW_ALLOWED_ORIGINS",
           "Other origins whose pages may play and edit, separated by commas");
    option("--embed-origins", serve_.embed_origins, "DW_EMBED_ORIGINS",
           "Origins whose pages may have the game in a frame, separated by commas");
    option("--oidc-issuer", serve_.oidc_issuer, "DW_OIDC_ISSUER",
           "An OpenID Connect provider that players may sign in with");
    option("--oidc-client-id", serve_.oidc_client_id, "DW_OIDC_CLIENT_ID", "What that provider calls this site");
    option("--oidc-client-secret", serve_.oidc_client_secret, "DW_OIDC_CLIENT_SECRET", "This site's secret there");
    option("--oidc-name", serve_.oidc_name, "DW_OIDC_NAME", "What players are to call that provider");
    option("--web-dir", serve_.web_dir, "DW_WEB_DIR", "The built pages");
    option("--trusted-proxies", serve_.trusted_proxies, "DW_TRUSTED_PROXIES",
           "Addresses and networks whose X-Forwarded-For is believed");
    option("--log-format", serve_.log_format, "DW_LOG_FORMAT", "auto is text on a terminal, and JSON otherwise")
        ->check(CLI::IsMember({"auto", "text", "json"}));
    option("--advertise", serve_.advertise, "DW_ADVERTISE",
           "HOST:PORT at which the database's other servers reach this one");
    option("--lease-seconds", serve_.lease_seconds, "DW_LEASE_SECONDS", "How long a silent server keeps its rooms")
        ->check(between(2, 600));
    add_limits(command);
  }

  void add_limits(CLI::App& command) {
    const auto limit = [&](const char* flag, uint32_t& value, const char* variable, const char* help,
                           const CLI::Validator& range = between(1)) {
      command.add_option(flag, value, help)->envname(variable)->capture_default_str()->check(range)->group("LIMITS");
    };
    limit("--room-capacity", serve_.room_capacity, "DW_ROOM_CAPACITY", "Travelers in each room at once",
          between(1, RoomSettings{}.capacity));
    limit("--unload-seconds", serve_.unload_seconds, "DW_UNLOAD_SECONDS", "How long an unused room stays loaded");
    limit("--connections", serve_.connections, "DW_CONNECTIONS", "HTTP connections at once");
    limit("--address-connections", serve_.address_connections, "DW_ADDRESS_CONNECTIONS",
          "Connections and WebSockets from one address");
    limit("--address-sessions", serve_.address_sessions, "DW_ADDRESS_SESSIONS",
          "New players a minute from one address");
    limit("--avatar-megabytes", serve_.avatar_megabytes, "DW_AVATAR_MEGABYTES",
          "For all the avatars that players upload");
    limit("--message-bytes", serve_.message_bytes, "DW_MESSAGE_BYTES", "The largest message from a player",
          between(kMinMessageBytes, kMaxClientMessageBytes));
    limit("--message-rate", serve_.message_rate, "DW_MESSAGE_RATE", "Messages a second from a player",
          between(kMinMessageRate));
    limit("--send-mib", serve_.send_mib, "DW_SEND_MIB", "MiB of messages that may wait for all slow players together");
    limit("--body-mib", serve_.body_mib, "DW_BODY_MIB", "The largest request body",
          between(1, whole_mib(kMaxUploadBytes)));
    limit("--body-seconds", serve_.body_seconds, "DW_BODY_SECONDS", "Time for a body to arrive or leave");
    limit("--idle-seconds", serve_.idle_seconds, "DW_IDLE_SECONDS",
          "How long a silent or half-open connection is kept");
    limit("--drain-seconds", serve_.drain_seconds, "DW_DRAIN_SECONDS", "Time for requests to end after SIGTERM",
          between(0));
    limit("--database-seconds", serve_.database_seconds, "DW_DATABASE_SECONDS",
          "How long the start waits for a database that is down", between(0));
    limit("--history-revisions", serve_.history_revisions, "DW_HISTORY_REVISIONS",
          "Revisions that the development archive may hold");
    limit("--history-mib", serve_.history_mib, "DW_HISTORY_MIB", "MiB that the development archive may take");
    limit("--draft-history-mib", serve_.draft_history_mib, "DW_DRAFT_HISTORY_MIB",
          "MiB that the draft's saves may take");
    limit("--import-mib", serve_.import_mib, "DW_IMPORT_MIB", "MiB of memory for reading one model",
          between(kMinImportMib));
    limit("--import-seconds", serve_.import_seconds, "DW_IMPORT_SECONDS", "Time for reading one model");
  }

  void add_new() {
    CLI::App& command = add_command("new", "Start a game of your own", [this] { return run_new_game(new_game_); });
    command.add_option("folder", new_game_.folder, "A new or empty folder")->required();
    command.add_option("--title", new_game_.title, "The game's title, if not the folder's name");
    command.add_option("--template", new_game_.source, "Start from a whole game, with its scripts and tests")
        ->check(CLI::IsMember({"dungeon", "race", "hangout"}));
  }

  void add_check() {
    CLI::App& command = add_command("check", "Validate a world file", [this] { return run_check(check_); });
    command.add_option("file", check_.file, "The world")->required();
    command.add_option("--data-dir", check_.data_dir, "A data folder that holds the models named by sha256 alone");
    add_json(command, check_.json);
  }

  void add_test() {
    CLI::App& command =
        add_command("test", "Run a game's own tests, in a simulated room", [this] { return run_tests(test_); });
    command.add_option("file", test_.file, "The world. Its tests are the *.test.ts files in its folder")->required();
    command.add_option("--only", test_.only, "Only the tests with this in their name or file");
    command.add_option("--data-dir", test_.data_dir, "A data folder that holds the files named by sha256 alone");
    add_json(command, test_.json);
  }

  void add_apply() {
    CLI::App& command = add_command("apply", "Merge a world file into the draft, and make that live",
                                    [this] { return run_apply(apply_); });
    add_sync(command, apply_);
    command.add_flag("--replace", apply_.replace, "Make the draft exactly the file, whatever others have saved")
        ->excludes("--prefer");
    command.add_option("--stragglers", apply_.stragglers, "Whether slow players hold it up, or follow on their own")
        ->check(CLI::IsMember({"wait", "catch-up"}));
    command.add_option("--overlap", apply_.overlap, "What happens if something new would stand where a player does")
        ->check(CLI::IsMember({"reject", "move-aside"}));
    command.add_flag("--restart", apply_.restart, "Start the story over on this revision, whatever it changes");
    command.add_flag("--watch", apply_.watch, "Apply again whenever the file or one of its models is saved");
  }

  void add_pull() {
    add_sync(
        add_command("pull", "Write the draft into a world file, with its models", [this] { return run_pull(pull_); }),
        pull_);
  }

  static void add_sync(CLI::App& command, SyncOptions& options) {
    command.add_option("file", options.file, "The world")->required();
    add_remote(command, options.remote);
    command.add_option("--prefer", options.prefer, "The side to keep where the file and the draft clash")
        ->check(CLI::IsMember({"file", "draft"}));
    command.add_option("--author", options.author, "Who you are, among those who share the owner's key")
        ->envname("DW_AUTHOR");
    add_json(command, options.json);
  }

  void add_release() {
    CLI::App& command =
        add_command("release", "Put a saved revision into every public room", [this] { return run_release(release_); });
    add_remote(command, release_.remote);
    command.add_option("--revision", release_.revision, "The save to release, if not the latest")->check(between(1));
    command.add_option("--room", release_.room, "Only into this public room, to try it there first");
    command.add_flag("--dry-run", release_.dry_run,
                     "Only try it on the stored state, and say what would go dormant or fail");
    command.add_flag("--force", release_.force, "Release it even if a script's migration would fail")
        ->excludes("--dry-run");
    command.add_flag("--rollback", release_.roll_back, "Go back to the release before")
        ->excludes("--revision", "--room", "--dry-run", "--force");
    add_json(command, release_.json);
  }

  void add_import() {
    CLI::App& command = add_command("import", "Add models, images and sounds to a server's draft",
                                    [this] { return run_import(import_); });
    command
        .add_option("files", import_.files, "Models, images, sounds or heightmaps; or kits, as folders or ZIP files")
        ->required();
    add_remote(command, import_.remote);
    command.add_option("--id", import_.id, "The model to add or replace, if not the one named like the file");
    command.add_option("--kind", import_.kind, "What single files are, if not what their extensions say")
        ->check(CLI::IsMember({"model", "image", "sound", "heightmap"}));
    CLI::Option* place =
        command.add_option("--place", import_.place, "Put it in this place, unless it is there already");
    command.add_option("--position", import_.position, "Where in that place")->needs(place);
    command.add_option("--collision", import_.collision, "How solid it is there")
        ->check(CLI::IsMember({"none", "box", "mesh"}))
        ->needs(place);
    add_json(command, import_.json);
  }

  void add_inspect() {
    CLI::App& command = add_command("inspect", "Describe a glTF, VRM, FBX or OBJ model", [this] {
      return inspect_model(model_, inspect_).transform([](const std::string& report) { print(report); });
    });
    command.add_option("model", model_, "A glTF, VRM, FBX or OBJ file")->required();
    CLI::Option* clip = command.add_option("--clip", inspect_.clip, "Report the joints in the clip with this index");
    command.add_option("--at", inspect_.at, "How far through that clip, from 0 to 1")->needs(clip);
    command.add_option("--clips-from", inspect_.clips_from, "Retarget that clip from this humanoid or .vrma")
        ->needs(clip);
    add_json(command, inspect_.json);
  }

  void add_bots() {
    CLI::App& command = add_command("bots", "Walk real clients around a room", [this] { return run_bots(bots_); });
    add_url(command, bots_.url);
    command.add_option("--count", bots_.crowd.count, "How many")
        ->capture_default_str()
        ->check(CLI::Range(1U, kMaxBots));
    command.add_option("--seconds", bots_.seconds, "How long, joining included")
        ->capture_default_str()
        ->check(CLI::Range(0.0, kMaxBotSeconds));
    command.add_flag("--development", bots_.development, "Join the development room, not the default one");
    command.add_option("--room", bots_.crowd.rooms, "A room's id; the bots are dealt among several");
    command.add_option("--avatar", bots_.crowd.avatars, "An avatar's id; several are dealt among the bots");
    add_world_id(command, bots_.world_id);
    command.add_option("--invite", bots_.crowd.invitation, "An invitation's code, unless the URL has one");
    command.add_option("--arrivals", bots_.crowd.arrivals_per_second, "How many arrive a second")
        ->capture_default_str()
        ->check(CLI::Range(0.01, 1e6));
    command.add_option("--chat", bots_.crowd.chat_lines_per_second, "Lines of chat a second, from all together")
        ->check(CLI::Range(0.0, 1e4));
    command.add_option("--talk", bots_.crowd.talking, "How many speak, without a pause")
        ->check(CLI::Range(0U, kMaxBots));
    command.add_flag("--busy", bots_.crowd.is_busy, "Each also uses what it is offered, about once in 5 s");
    command.add_option("--threads", bots_.threads, "By default one for each 250 bots, up to one for each core")
        ->check(CLI::Range(1U, kMaxBotThreads));
    command.add_option("--stall", bots_.crowd.stalling, "How many stop reading for 20 s, once all have arrived");
    add_json(command, bots_.json);
  }

  void add_upkeep() {
    const auto add = [this](const char* name, const char* summary, auto run, const char* folder_help) {
      CLI::App& command = add_command(name, summary, [this, run] { return run(upkeep_); });
      add_location(command, upkeep_.site);
      add_json(command, upkeep_.json);
      return command.add_option("folder", upkeep_.backup, folder_help);
    };
    add("backup", "Copy a site, even while it is served", run_backup, "A new folder for the copy")->required();
    add("restore", "Fill an empty data folder or database from a backup", run_restore, "The backup")->required();
    add("verify", "Check that a site or a backup is whole", run_verify,
        "A backup or data folder, instead of the flags");
  }

  void add_prune() {
    CLI::App& command = add_command("prune", "Remove the archived revisions that nothing refers to",
                                    [this] { return run_prune(prune_); });
    add_location(command, prune_.site);
    command.add_flag("--dry-run", prune_.dry_run, "Only say what would be removed");
    add_json(command, prune_.json);
  }

  static void add_location(CLI::App& command, Location& site) {
    command.add_option("--data-dir", site.data_dir, "Where rooms, drafts and models are kept")
        ->envname("DW_DATA_DIR")
        ->capture_default_str();
    command.add_option("--database", site.database, "A postgresql:// URL, which is then used instead")
        ->envname("DW_DATABASE");
  }

  static void add_url(CLI::App& command, std::string& url) {
    command.add_option("--url", url, "The server, such as http://127.0.0.1:8080")->envname("DW_URL")->required();
  }

  static CLI::Option* add_world_id(CLI::App& command, std::string& id) {
    return command.add_option("--world-id", id, "One of the site's worlds, if not its first")->envname("DW_WORLD_ID");
  }

  static void add_remote(CLI::App& command, RemoteWorld& remote) {
    add_url(command, remote.url);
    command.add_option("--editor-key", remote.editor_key, "The server's key")->envname("DW_EDITOR_KEY")->required();
    add_world_id(command, remote.world_id);
  }

  static void add_json(CLI::App& command, bool& json) { command.add_flag("--json", json, "Print one JSON value"); }

  CLI::App app_{"Shared 3D worlds that are edited while people are in them.", "darkwind"};
  ServeOptions serve_;
  NewGameOptions new_game_;
  CheckOptions check_;
  TestOptions test_;
  ApplyOptions apply_;
  SyncOptions pull_;
  ReleaseOptions release_;
  ImportOptions import_;
  Path model_;
  InspectOptions inspect_;
  BotsOptions bots_;
  UpkeepOptions upkeep_;
  PruneOptions prune_;
  Result<> outcome_;
};

}  // namespace
}  // namespace dw

int main(int argc, char** argv) {
  if (argc == 7 && argv[1] == dw::kImportWorkerCommand) dw::run_import_worker(std::span<char* const, 5>(argv + 2, 5));
  // A reader that goes away, or a file that reaches its size limit, is then an error to report and not the end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const dw::Result<> outcome = dw::CommandLine().run(argc, argv);
  if (!outcome) dw::complain(outcome.error().message);
  return outcome ? 0 : 1;
}
