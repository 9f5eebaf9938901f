#include <csignal>

#include <CLI/CLI.hpp>

#include "authoring/importer.h"
#include "cli/apply.h"
#include "cli/bots.h"
#include "cli/check.h"
#include "cli/console.h"
#include "cli/import.h"
#include "cli/inspect.h"
#include "cli/prune.h"
#include "cli/serve.h"

namespace dw {
namespace {

/// Adds commands to the program, and keeps their options and the outcome of the one that runs.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version",
                          concat("darkwind " DW_VERSION " (protocol ", kProtocolVersion, ", build ", build_id(), ')'));
    app_.require_subcommand(0, 1);
    add_serve();
    add_check();
    add_apply();
    add_import();
    add_inspect();
    add_bots();
    add_prune();
  }

  Result<> run(int argc, char** argv) {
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
    return *app_.add_subcommand(name, summary)->callback([this, run = std::move(run)] { outcome_ = run(); });
  }

  void add_serve() {
    CLI::App& command = add_command("serve", "Serve the game and its rooms", [this] { return run_serve(serve_); });
    const auto option = [&](const char* flag, auto& value, const char* variable, const char* help) {
      return command.add_option(flag, value, help)->envname(variable)->capture_default_str();
    };
    option("--world", serve_.world, "DW_WORLD", "The world that seeds an empty data folder");
    option("--port", serve_.port, "DW_HTTP_PORT", "The port to listen on; 0 takes any free one");
    option("--host", serve_.host, "DW_HTTP_HOST", "The address to listen on; 0.0.0.0 lets other machines in");
    option("--data-dir", serve_.data_dir, "DW_DATA_DIR", "Where rooms, drafts and models are kept");
    command.add_flag("--editor", serve_.editor, "Turn on the atelier and `darkwind apply`")->envname("DW_EDITOR");
    option("--editor-key", serve_.editor_key, "DW_EDITOR_KEY", "Use this key, not the one in the data folder");
    command.add_flag("--start-development", serve_.start_development, "Start the development room if there is none")
        ->envname("DW_START_DEVELOPMENT");
    option("--allowed-origins", serve_.allowed_origins, "DW_ALLOWED_ORIGINS",
           "Other origins whose pages may play and edit, separated by commas");
    option("--web-dir", serve_.web_dir, "DW_WEB_DIR", "The built pages");
    option("--room-capacity", serve_.room_capacity, "DW_ROOM_CAPACITY", "Travelers in each room at once");
    option("--unload-seconds", serve_.unload_seconds, "DW_UNLOAD_SECONDS",
           "How long an unused playtest's room stays loaded");
    option("--history-revisions", serve_.history_revisions, "DW_HISTORY_REVISIONS",
           "Revisions that the development archive may hold");
    option("--history-mib", serve_.history_mib, "DW_HISTORY_MIB", "MiB that the development archive may take");
    option("--draft-history-mib", serve_.draft_history_mib, "DW_DRAFT_HISTORY_MIB",
           "MiB that the draft's saves may take");
    option("--import-mib", serve_.import_mib, "DW_IMPORT_MIB", "MiB of memory for reading one model");
    option("--import-seconds", serve_.import_seconds, "DW_IMPORT_SECONDS", "Time for reading one model");
  }

  void add_check() {
    CLI::App& command = add_command("check", "Validate a world file", [this] { return run_check(check_); });
    command.add_option("file", check_.file, "The world")->required();
    command.add_option("--data-dir", check_.data_dir, "A data folder that holds the models named by sha256 alone");
    add_json(command, check_.json);
  }

  void add_apply() {
    CLI::App& command =
        add_command("apply", "Make a world file live in the development room", [this] { return run_apply(apply_); });
    command.add_option("file", apply_.file, "The world")->required();
    add_url(command, apply_.url);
    add_editor_key(command, apply_.editor_key);
    command.add_option("--stragglers", apply_.stragglers, "Whether slow players hold it up, or follow on their own")
        ->check(CLI::IsMember({"wait", "catch-up"}));
    command.add_option("--overlap", apply_.overlap, "What happens if something new would stand where a player does")
        ->check(CLI::IsMember({"reject", "move-aside"}));
    command.add_flag("--restart", apply_.restart, "Start the story over on this revision, whatever it changes");
    command.add_flag("--watch", apply_.watch, "Apply again whenever the file or one of its models is saved");
    add_json(command, apply_.json);
  }

  void add_import() {
    CLI::App& command =
        add_command("import", "Add glTF models to a server's draft", [this] { return run_import(import_); });
    command.add_option("models", import_.files, ".glb or .gltf files")->required();
    add_url(command, import_.url);
    add_editor_key(command, import_.editor_key);
    command.add_option("--id", import_.id, "The model to add or replace, if not the one named like the file");
    CLI::Option* place =
        command.add_option("--place", import_.place, "Put it in this place, unless it is there already");
    command.add_option("--position", import_.position, "Where in that place")->needs(place);
    command.add_option("--collision", import_.collision, "How solid it is there")
        ->check(CLI::IsMember({"none", "box", "mesh"}))
        ->needs(place);
    add_json(command, import_.json);
  }

  void add_inspect() {
    CLI::App& command = add_command("inspect", "Describe a glTF model", [this] {
      return inspect_model(model_, inspect_).transform([](const std::string& report) { print(report); });
    });
    command.add_option("model", model_, "A .glb or .gltf file")->required();
    CLI::Option* clip = command.add_option("--clip", inspect_.clip, "Report the joints in the clip with this index");
    command.add_option("--at", inspect_.at, "How far through that clip, from 0 to 1")->needs(clip);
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
    command.add_option("--arrivals", bots_.crowd.arrivals_per_second, "How many arrive a second")
        ->capture_default_str()
        ->check(CLI::Range(0.01, 1e6));
    command.add_option("--chat", bots_.crowd.chat_lines_per_second, "Lines of chat a second, from all together")
        ->check(CLI::Range(0.0, 1e4));
    command.add_option("--stall", bots_.crowd.stalling, "How many stop reading for 20 s, once all have arrived");
    add_json(command, bots_.json);
  }

  void add_prune() {
    CLI::App& command = add_command("prune", "Remove the archived revisions that nothing refers to",
                                    [this] { return run_prune(prune_); });
    command.add_option("--data-dir", prune_.data_dir, "The data folder of a server that is stopped")
        ->envname("DW_DATA_DIR")
        ->capture_default_str();
    command.add_flag("--dry-run", prune_.dry_run, "Only say what would be removed");
    add_json(command, prune_.json);
  }

  static void add_url(CLI::App& command, std::string& url) {
    command.add_option("--url", url, "The server, such as http://127.0.0.1:8080")->envname("DW_URL")->required();
  }

  static void add_editor_key(CLI::App& command, std::string& key) {
    command.add_option("--editor-key", key, "The server's key")->envname("DW_EDITOR_KEY")->required();
  }

  static void add_json(CLI::App& command, bool& json) { command.add_flag("--json", json, "Print one JSON value"); }

  CLI::App app_{"Shared 3D worlds that are edited while people are in them.", "darkwind"};
  ServeOptions serve_;
  CheckOptions check_;
  ApplyOptions apply_;
  ImportOptions import_;
  Path model_;
  InspectOptions inspect_;
  BotsOptions bots_;
  PruneOptions prune_;
  Result<> outcome_;
};

}  // namespace
}  // namespace dw

int main(int argc, char** argv) {
  if (argc == 5 && argv[1] == dw::kImportWorkerCommand) dw::run_import_worker(std::span<char* const, 3>(argv + 2, 3));
  // A reader that goes away, or a file that reaches its size limit, is then an error to report and not the end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const dw::Result<> outcome = dw::CommandLine().run(argc, argv);
  if (!outcome) dw::complain(outcome.error().message);
  return outcome ? 0 : 1;
}
