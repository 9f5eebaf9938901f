#include "content/program.h"

#include "core/profile.h"
#include "core/sorted.h"
#include "reflect/field.h"

namespace dw {
namespace {

std::string_view kind_of(const json::value& value) {
  if (value.is_number()) return "a number";
  if (value.is_bool()) return "true or false";
  if (value.is_string()) return "text in quotes";
  return value.is_array() ? "a list: […]" : value.is_object() ? "an object: {…}" : "null";
}

Defaults read_defaults(const Field& field) {
  Defaults defaults;
  if (!field || !field.value().is_object()) return defaults;
  for (const auto& [key, text] : field.value().get_object()) {
    if (key.empty() || key.size() > kMaxIdBytes || !is_printable(key))
      field.reject(concat(quote(key), " cannot be a key"));
    if (!text.is_string() || text.get_string().size() > kMaxStateBytes || !parse_json(text.get_string())) {
      field[key].reject(concat("expected a JSON value of at most ", kMaxStateBytes, " bytes"));
    } else {
      defaults.emplace(key, text.get_string());
    }
  }
  if (defaults.size() > kMaxStateKeys) field.reject(concat("has more than ", kMaxStateKeys, " keys"));
  return defaults;
}

class Linker {
 public:
  explicit Linker(std::vector<ScriptModule> modules) : program_{.modules = std::move(modules)} {}

  Result<std::shared_ptr<const Program>> link() && {
    json::array listed;
    for (const ScriptModule& module : program_.modules) {
      if (!module.cooked.problem.empty()) return refuse({module.cooked.problem, module.path, module.cooked.line});
      listed.push_back(json::object{{"id", module.id}, {"path", module.path}});
    }
    const json::object job{{"link", std::move(listed)},
                           {"handlers", json::array(std::begin(kHandlerNames), std::end(kHandlerNames))}};
    const Budget budget{kLinkFuel, kScriptMemoryBytes};
    Machine machine;
    machine.load(booted_image<Guest::Game>());
    Machine::Outcome outcome = machine.run(canonical_json(job), budget, std::bind_front(&Linker::answer, this));
    if (!outcome) return refuse(std::move(outcome).error());
    program_.image = machine.save();
    return std::make_shared<const Program>(std::move(program_));
  }

 private:
  std::unexpected<Error> refuse(ScriptFailure failure) const {
    if (failure.file.empty()) failure.file = last_path_;
    const JsonPath path{"scripts", std::string(program_.id_at(failure.file))};
    return std::unexpected(
        Error{ErrorCode::Invalid, failure.describe(), std::make_shared<const Fault>(path, failure.describe())});
  }

  const ScriptModule* find_module(std::string_view path) const {
    const auto found = std::ranges::find(program_.modules, path, &ScriptModule::path);
    return found == program_.modules.end() ? nullptr : &*found;
  }

  Result<std::string> answer(std::string_view text) {
    const json::value request = parse_json(text).value_or(json::object{{"op", "other"}});
    Reading reading(request);
    const Field root = reading.root();
    const std::string op = root["op"].name();
    if (op == "log") return "";
    if (op == "declare") return declare(root), reading.result().transform([] { return std::string(); });
    const ScriptModule* module = op == "module" ? find_module(root["path"].name()) : nullptr;
    if (!module) return fail(ErrorCode::Invalid, "that can only be done inside a handler");
    last_path_ = module->path;
    return module->cooked.code;
  }

  void declare(const Field& said) {
    const auto module = std::ranges::find(program_.modules, said["id"].id(), &ScriptModule::id);
    if (module == program_.modules.end()) return said["id"].reject("there is no such script");
    last_path_ = module->path;
    Script script{.id = module->id,
                  .path = module->path,
                  .version = said["version"].whole_number({1, 1e6}, 1),
                  .migrates = said["migrates"].flag(false),
                  .prompt = said["prompt"].name("Use"),
                  .props = read_defaults(said["props"]),
                  .state = read_defaults(said["state"]),
                  .room_state = read_defaults(said["roomState"]),
                  .player_state = read_defaults(said["playerState"])};
    for (const Field& name : said["handlers"].elements(std::size(kHandlerNames))) {
      script.handlers.set(name.choice("handler", kHandlerNames).value_or(0));
    }
    for (const Field& path : said["uses"].elements(kMaxScripts)) {
      const ScriptModule* used = find_module(path.name());
      if (used) script.edition = sha256(script.edition.hex() + used->cooked.code);
      if (used && used->id != script.id) script.imports.push_back(used->id);
    }
    share(said["roomState"], script, &Script::room_state, program_.room_state);
    share(said["playerState"], script, &Script::player_state, program_.player_state);
    put_sorted(program_.scripts, std::move(script));
  }

  /// With two defaults for one key, the order of a list would decide which counts.
  void share(const Field& field, const Script& script, Defaults Script::* member, Defaults& all) const {
    for (const auto& [key, text] : script.*member) {
      const std::string& first = all.try_emplace(key, text).first->second;
      if (first == text) continue;
      const auto other =
          std::ranges::find_if(program_.scripts, [&](const Script& one) { return (one.*member).contains(key); });
      field[key].reject(concat("starts as ", text, " here, but as ", first, " in ", other->path));
    }
  }

  Program program_;
  /// For a failure that has no line.
  std::string last_path_;
};

}  // namespace

void Script::check_props(const Field& given) const {
  const auto keys = props | std::views::keys | std::ranges::to<std::vector<std::string_view>>();
  if (!given.with_keys(keys) || !given.ok()) return;
  for (const auto& [key, value] : given.value().get_object()) {
    const json::value usual = *parse_json(props.find(key)->second);
    if (usual.is_null() || kind_of(usual) == kind_of(value)) continue;
    given[key].reject(concat("expected ", kind_of(usual), ", as ", path, " declares it"));
  }
}

std::string_view Program::id_at(std::string_view path) const {
  const auto found = std::ranges::find(modules, path, &ScriptModule::path);
  return found == modules.end() ? path : found->id;
}

Result<std::shared_ptr<const Program>> link_program(std::vector<ScriptModule> modules) {
  DW_ZONE();
  return Linker(std::move(modules)).link();
}

}  // namespace dw
