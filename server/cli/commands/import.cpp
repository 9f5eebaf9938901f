#include "cli/commands/import.h"

#include <cmath>
#include <set>

#include "cli/commands/check.h"
#include "cli/commands/import_files.h"
#include "cli/console.h"
#include "cli/remote/authoring_client.h"
#include "storage/sql/worlds/asset_files.h"

namespace dw {
namespace {

/// Leaves room in an id for the number that tells an object from its namesake.
constexpr size_t kMaxNamedIdBytes = 120;
/// Against creators who save at the same moment.
constexpr int kMaxSaveAttempts = 5;

Result<std::vector<std::string>> choose_ids(std::span<const PackedFile> files, const std::string& given) {
  if (!given.empty() && files.size() > 1) return fail(ErrorCode::Invalid, "--id: expected a single model");
  std::map<std::pair<AssetKind, std::string_view>, size_t> stems;
  for (const PackedFile& file : files) ++stems[{file.kind, stem_of_file(file.path.native())}];
  std::vector<std::string> ids;
  std::set<std::pair<AssetKind, std::string>> taken;
  for (const auto& [kind, name, path, bytes] : files) {
    std::string id(stem_of_file(path.native()));
    // A kit may have a "scene.gltf" in each folder.
    if (stems[{kind, id}] > 1 && path.has_parent_path()) id = concat(path.parent_path().filename().native(), '-', id);
    id = given.empty() ? std::string(truncate_utf8(id, kMaxNamedIdBytes)) : given;
    if (!is_printable(id)) return fail(ErrorCode::Invalid, quote(id), " is not printable; choose an id with --id");
    if (!taken.emplace(kind, id).second) {
      return fail(ErrorCode::Invalid, "two files would be the ", type_of(kind).name, ' ', quote(id),
                  "; import one by itself, with --id");
    }
    ids.push_back(std::move(id));
  }
  return ids;
}

/// Gives the server's facts of it.
Result<json::value> upload(const AuthoringClient& authoring, const PackedFile& file) {
  const AssetRef asset{.kind = file.kind, .hash = sha256(file.bytes)};
  std::ignore = DW_TRY(authoring.upload(asset, file.bytes, in_folder_of(file.kind, file.path.native())));
  return authoring.facts_of(asset);
}

void print_cost(AssetKind kind, const json::value& facts) {
  const auto memory = [&] {
    return concat((facts.at("textureBytes").to_number<uint64_t>() + 1023) >> 10, " KiB of texture memory");
  };
  if (kind == AssetKind::Model) {
    print_line("  ", text_at(facts, "/triangles"), " triangles, ", text_at(facts, "/draws"), " draws, ",
               text_at(facts, "/jointCount"), " joints, ", memory());
  } else if (kind == AssetKind::Sound) {
    print_line("  ", text_at(facts, "/seconds"), " s");
  } else {
    print_line("  ", text_at(facts, "/width"), " × ", text_at(facts, "/height"), " px",
               kind == AssetKind::Image ? ", " + memory() : "");
  }
}

json::array& list_in(json::value& owner, std::string_view key) {
  json::value& list = owner.as_object()[key];
  return list.is_array() ? list.get_array() : list.emplace_array();
}

json::value* find_entry(json::array& list, std::string_view pointer, std::string_view text) {
  const auto found = std::ranges::find(list, text, [&](const json::value& entry) { return text_at(entry, pointer); });
  return found == list.end() ? nullptr : &*found;
}

/// Objects, templates and items share one set of ids.
std::string free_id(const json::value& world, const std::string& wanted) {
  std::set<std::string> taken;
  const auto take = [&](const json::value& owner, std::string_view key) {
    const json::value* list = owner.as_object().if_contains(key);
    if (!list) return;
    for (const json::value& entry : list->as_array()) taken.insert(text_at(entry, "/id"));
  };
  take(world, "items");
  for (const json::value& place : world.at("places").as_array()) {
    take(place, "objects");
    take(place, "templates");
  }
  std::string id = wanted;
  for (int number = 2; taken.contains(id); ++number) id = concat(wanted, '-', number);
  return id;
}

/// A model that the place shows already keeps its objects as they are.
Result<> place_model(json::value& world, const std::string& model, std::string_view collision,
                     const ImportOptions& options) {
  json::value* place = find_entry(list_in(world, "places"), "/id", options.place);
  if (!place) return fail(ErrorCode::NotFound, "--place: the draft has no place ", quote(options.place));
  json::array& objects = list_in(*place, "objects");
  if (find_entry(objects, "/model", model)) return {};

  const auto [x, y, z] = options.position;
  json::object object{{"id", free_id(world, model)}, {"model", model}, {"position", json::array{x, y, z}}};
  if (!collision.empty()) object["collision"] = collision;
  objects.push_back(std::move(object));
  return {};
}

/// Gives the revision that has the assets, and notes in each whether it took the place of another file.
Result<std::string> add_to_draft(const AuthoringClient& authoring, json::value& imported,
                                 const ImportOptions& options) {
  json::value draft = DW_TRY(authoring.call("GET", "draft"));
  json::value& world = draft.at("document");
  std::vector<std::string> ids;
  for (const AssetType& type : asset_types()) {
    for (json::value& asset : list_in(imported, type.list)) {
      const std::string& id = ids.emplace_back(text_at(asset, "/id"));
      json::value* namesake = find_entry(list_in(world, type.list), "/id", id);
      asset.as_object()["replaced"] = namesake && namesake->at("sha256") != asset.at("sha256");
      json::value& entry = namesake ? *namesake : list_in(world, type.list).emplace_back(json::object{{"id", id}});
      entry.get_object()["sha256"] = asset.at("sha256");
      const std::string collision = options.collision.empty() ? text_at(entry, "/collision") : options.collision;
      if (type.kind == AssetKind::Model && !options.place.empty()) DW_TRY(place_model(world, id, collision, options));
    }
  }

  if (sha256(canonical_json(world)).hex() == text_at(draft, "/hash")) return text_at(draft, "/revision");
  const bool are_models = ids.size() == imported.at("models").get_array().size();
  const std::string what = ids.size() == 1 ? ids[0] : concat(ids.size(), are_models ? " models" : " files");
  const json::object save{{"baseRevision", draft.at("revision")},
                          {"baseHash", draft.at("hash")},
                          {"note", "Import " + what},
                          {"document", world}};
  return text_at(DW_TRY(authoring.call("PUT", "draft", canonical_json(save))), "/revision");
}

}  // namespace

Result<> run_import(const ImportOptions& options) {
  if (!std::ranges::all_of(options.position, [](double metres) { return std::isfinite(metres); })) {
    return fail(ErrorCode::Invalid, "--position: expected 3 numbers");
  }
  const AssetType* chosen = find_asset_type(options.kind);
  const auto [files, unused] =
      DW_TRY(pack_for_import(options.files, chosen ? std::optional(chosen->kind) : std::nullopt));
  const std::vector<std::string> ids = DW_TRY(choose_ids(files, options.id));
  const AuthoringClient authoring = DW_TRY(AuthoringClient::open(options.remote));
  json::value imported = json::object{{"unused", json::array(unused.begin(), unused.end())}};
  for (size_t i = 0; i < ids.size(); ++i) {
    if (!options.json) print_line("Importing ", quote(ids[i]), " (", i + 1, " of ", ids.size(), ")");
    json::value& facts = list_in(imported, type_of(files[i].kind).list)
                             .emplace_back(DW_TRY(within(files[i].name, upload(authoring, files[i]))));
    facts.as_object()["id"] = ids[i];
    if (!options.json) print_cost(files[i].kind, facts);
    warn_of_losses(files[i].name, facts);
  }
  for (const std::string& file : unused) complain(concat("warning: ", quote(file), " is not imported"));

  Result<std::string> saved = add_to_draft(authoring, imported, options);
  for (int attempt = 1; attempt < kMaxSaveAttempts && !saved && saved.error().code == ErrorCode::Conflict; ++attempt) {
    saved = add_to_draft(authoring, imported, options);
  }
  const std::string revision = DW_TRY(within("the draft is unchanged", std::move(saved)));
  if (options.json) {
    imported.get_object().erase("scripts");
    imported.get_object()["revision"] = DW_TRY(parse_json(revision));
    print_line(canonical_json(imported));
  } else {
    print_line("Saved in revision ", revision, " of the draft. Players see it once that is applied.");
  }
  return {};
}

}  // namespace dw
