#include "import/script_format.h"

#include <regex>

#include "assets/script_asset.h"
#include "base/decode_text.h"
#include "base/file_system.h"
#include "core/limits.h"
#include "reflect/codec.h"
#include "reflect/field.h"
#include "sandbox/machine.h"

namespace dw {
namespace {

/// Ample for the largest script.
constexpr Budget kCompilerBudget{.fuel = 1'000'000'000, .memory_bytes = 96 << 20};

/// UTF-8 with plain line ends, so that a checkout on Windows is the same script.
Result<Bytes> pack(ByteView bytes) {
  std::string text = DW_TRY(decode_text(bytes));
  if (text.contains('\0')) return fail(ErrorCode::Invalid, "this is no text; save it as UTF-8");
  std::string packed;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.compare(at, 2, "\r\n") != 0) packed += text[at] == '\r' ? '\n' : text[at];
  }
  if (packed.size() > kMaxScriptBytes) {
    return fail(ErrorCode::Limit, "it has ", packed.size(), " bytes; a script is limited to ", kMaxScriptBytes >> 10,
                " KiB, so split it");
  }
  return to_bytes(as_bytes(packed));
}

bool is_packed(ByteView bytes) { return pack(bytes) == to_bytes(bytes); }

Result<CookedScript> compile(std::string_view source) {
  CookedScript cooked;
  const Machine::Host take = [&](std::string_view request) -> Result<std::string> {
    const json::value said = DW_TRY(parse_json(request));
    if (const auto code = said.try_at("code")) cooked.code = code->as_string();
    if (const auto problem = said.try_at("problem"))
      cooked = {"", std::string(problem->as_string()), said.at("line").to_number<uint32_t>()};
    return "";
  };
  Machine machine;
  machine.load(booted_image<Guest::Compiler>());
  const Machine::Outcome outcome = machine.run(source, kCompilerBudget, take);
  if (!outcome) cooked = {.problem = "it cannot be read: " + outcome.error().message};
  return cooked;
}

Result<Import> import(ByteView bytes, Age) {
  const Bytes packed = DW_TRY(pack(bytes));
  const CookedScript cooked = DW_TRY(compile(as_text(packed)));
  json::object facts{{"lines", std::ranges::count(packed, '\n')}, {"warnings", json::array()}};
  if (!cooked.problem.empty()) facts.insert({{"problem", cooked.problem}, {"line", cooked.line}});
  return Import{encode(cooked), canonical_json(facts)};
}

}  // namespace

AssetFormat script_format() {
  return {.pack = [](const NamedFile& file, FileFinder&, const ModelConverter&) { return pack(file.bytes); },
          .import = import,
          .extension_of = [](ByteView bytes) -> std::string_view { return is_packed(bytes) ? ".ts" : ".js"; },
          .survives_packing = is_packed,
          .is_confined = true};
}

std::vector<std::string> find_imports(std::string_view path, std::string_view source,
                                      const std::function<bool(const std::string&)>& exists) {
  static const std::regex import(R"(\b(?:from|import)\s{0,8}['"](\.\.?/[^'"]{1,200})['"])");
  const Path folder = Path(path).parent_path();
  std::vector<std::string> found;
  for (const auto range : std::views::split(source, '\n')) {
    const std::string_view line(range);
    const std::string_view code = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
    if (code.starts_with("//") || code.starts_with('*') || code.starts_with("/*")) continue;
    for (std::cregex_iterator match(code.data(), code.data() + code.size(), import); match != std::cregex_iterator();
         ++match) {
      const std::string name = (folder / match->str(1)).lexically_normal();
      // As guest/modules.ts tries them.
      const std::string spellings[] = {name, name + ".ts", name + ".js",
                                       name.ends_with(".js") ? Path(name).replace_extension(".ts").native() : name,
                                       name + "/index.ts"};
      const auto file = std::ranges::find_if(spellings, [&](const std::string& each) {
        return (each.ends_with(".ts") || each.ends_with(".js")) && exists(each);
      });
      if (file != std::end(spellings)) found.push_back(*file);
    }
  }
  return found;
}

std::function<bool(const std::string&)> is_file_in(Path folder) {
  return [folder = std::move(folder)](const std::string& path) {
    std::error_code absent;
    return std::filesystem::is_regular_file(folder / path, absent);
  };
}

}  // namespace dw
