#include "cli/commands/test.h"

#include "cli/commands/check.h"
#include "cli/console.h"
#include "cli/testing/test_host.h"
#include "import/script_format.h"
#include "reflect/codec.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

/// For a test's own code. The game's scripts have their own.
constexpr Budget kTestBudget{.fuel = 1'000'000'000, .memory_bytes = 64 << 20};

struct Outcome {
  std::string file;
  std::string name;
  std::optional<ScriptFailure> failure{};
  double seconds = 0;
};

/// Relative to the folder, and in order.
std::set<std::string> find_test_files(const Path& folder) {
  std::set<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
       entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "node_modules") {
      entry.disable_recursion_pending();
    } else if (name.ends_with(".test.ts") || name.ends_with(".test.js")) {
      files.insert(entry->path().lexically_relative(folder));
    }
  }
  return files;
}

/// The file and all that it imports, by their paths.
Result<std::map<std::string, CookedScript>> read_modules(const Path& folder, const std::string& file) {
  const AssetFormat& format = format_of(AssetKind::Script);
  std::map<std::string, CookedScript> modules;
  for (std::vector<std::string> waiting{file}; !waiting.empty();) {
    const std::string path = waiting.back();
    waiting.pop_back();
    if (modules.contains(path)) continue;
    const Bytes source = DW_TRY(pack_file(AssetKind::Script, folder / path));
    const CookedScript& cooked = modules[path] = *decode<CookedScript>(DW_TRY(format.import(source, Age::New)).cooked);
    if (!cooked.problem.empty())
      return fail(ErrorCode::Invalid, ScriptFailure{cooked.problem, path, cooked.line}.describe());
    waiting.append_range(find_imports(path, as_text(source), is_file_in(folder)));
  }
  return modules;
}

class TestFile {
 public:
  TestFile(const TestOptions& options, std::string path) : options_(options), path_(std::move(path)) {}

  /// Appends an outcome for each test, or one for the file if that cannot be read.
  void run(const Path& folder, const std::shared_ptr<const Content>& content, std::vector<Outcome>& outcomes) {
    if (const Machine::Outcome loaded = load(folder); !loaded)
      return report(outcomes.emplace_back(path_, "the file loads", loaded.error()));
    const MachineImage image = machine_.save();
    for (size_t index = 0; index < names_.size(); ++index) {
      if (!names_[index].contains(options_.only) && !path_.contains(options_.only)) continue;
      Outcome& outcome = outcomes.emplace_back(path_, names_[index]);
      TestHost host(content, [&](const ScriptLine& line) { note(line); });
      machine_.load(image);
      if (const Result<> begun = host.begin(); !begun) {
        outcome.failure = {begun.error().message};
      } else if (auto ran = machine_.run(concat(R"({"test":)", index, '}'), kTestBudget,
                                         std::bind_front(&TestHost::answer, &host));
                 !ran) {
        outcome.failure = std::move(ran).error();
      }
      outcome.seconds = host.seconds();
      report(outcome);
    }
  }

 private:
  Machine::Outcome load(const Path& folder) {
    const auto modules = read_modules(folder, path_);
    if (!modules) return std::unexpected(ScriptFailure{modules.error().message});
    const Machine::Host host = [&](std::string_view text) -> Result<std::string> {
      const json::value request = DW_TRY(parse_json(text));
      if (request.at("op") == "module") return modules->at(std::string(request.at("path").as_string())).code;
      if (request.at("op") != "tests") return "";
      for (const json::value& name : request.at("names").as_array()) names_.emplace_back(name.as_string());
      return "";
    };
    const auto paths = *modules | std::views::keys;
    machine_.load(booted_image<Guest::Tester>());
    return machine_.run(
        canonical_json(json::object{{"file", path_}, {"modules", json::array(paths.begin(), paths.end())}}),
        kTestBudget, host);
  }

  void note(const ScriptLine& line) const {
    const std::string text = ScriptFailure{line.message, line.file, line.line}.describe();
    options_.json ? complain(text) : print_line("     ", text);
  }

  void report(const Outcome& outcome) const {
    if (options_.json) return;
    print_line(outcome.failure ? "FAIL " : "ok   ", outcome.file, ": ", outcome.name);
    if (outcome.failure) print_line("     ", outcome.failure->describe());
  }

  const TestOptions& options_;
  std::string path_;
  Machine machine_;
  std::vector<std::string> names_;
};

json::object describe(const Outcome& outcome) {
  json::object described{
      {"file", outcome.file}, {"name", outcome.name}, {"passed", !outcome.failure}, {"roomSeconds", outcome.seconds}};
  if (const auto& failure = outcome.failure)
    described["error"] = json::object{{"message", failure->message}, {"file", failure->file}, {"line", failure->line}};
  return described;
}

}  // namespace

Result<> run_tests(const TestOptions& options) {
  const CompiledWorld world = DW_TRY(compile_world_file(options.file, options.data_dir));
  const Path folder = fs::absolute(options.file).parent_path();
  const auto began = std::chrono::steady_clock::now();
  std::vector<Outcome> outcomes;
  for (const std::string& path : find_test_files(folder)) TestFile(options, path).run(folder, world.content, outcomes);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();

  const auto failed =
      static_cast<size_t>(std::ranges::count_if(outcomes, [](const Outcome& one) { return one.failure.has_value(); }));
  double room_seconds = 0;
  json::array listed;
  for (const Outcome& outcome : outcomes) {
    room_seconds += outcome.seconds;
    listed.push_back(describe(outcome));
  }
  if (options.json) {
    print_line(canonical_json(json::object{{"passed", outcomes.size() - failed},
                                           {"failed", failed},
                                           {"tests", listed},
                                           {"roomSeconds", room_seconds},
                                           {"seconds", seconds}}));
  } else {
    print_line(outcomes.size() - failed, " passed, ", failed, " failed; ", std::round(room_seconds), " s of play in ",
               std::round(seconds * 100) / 100, " s");
  }
  if (outcomes.empty()) {
    return fail(ErrorCode::NotFound, "there is no test ",
                options.only.empty() ? "" : concat("like ", quote(options.only), ' '), "in a *.test.ts file beside ",
                options.file.native());
  }
  return failed == 0 ? Result<>() : fail(ErrorCode::Invalid, failed, failed == 1 ? " test" : " tests", " failed");
}

}  // namespace dw
