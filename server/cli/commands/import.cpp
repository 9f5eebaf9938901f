#include "cli/commands/import.h"

#include <cmath>
#include <set>

#include "cli/console.h"
#include "cli/remote/authoring_client.h"
#include "import/import.h"
#include "storage/sql/worlds/asset_files.h"

namespace dw {
namespace {

/// Leaves room in an id for the number that tells an object from its namesake.
constexpr size_t kMaxNamedIdBytes = 120;
/// Against creators who save at the same moment.
constexpr int kMaxSaveAttempts = 5;

Result<std::vector<std::string>> choose_ids(const ImportOptions& options) {
  if (!options.id.empty() && options.files.size() > 1) return fail(ErrorCode::Invalid, "--id: expected a single model");
  std::vector<std::string> ids;
  for (const Path& file : options.files) {
    std::string id =
        options.id.empty() ? std::string(truncate_utf8(stem_of_file(file.native()), kMaxNamedIdBytes)) : options.id;
    if (!is_printable(id)) return fail(ErrorCode::Invalid, quote(id), " is not printable; choose an id with --id");
    if (std::ranges::contains(ids, id)) {
      return fail(ErrorCode::Invalid, "two files would be the model ", quote(id), "; import one by itself, with --id");
    }
    ids.push_back(std::move(id));
  }
  return ids;
}

/// Gives the server's facts of it.
Result<json::value> upload(const AuthoringClient& authoring, const Path& file) {
  const Bytes packed = DW_TRY(pack_model(file));
  const Digest hash = sha256(packed);
  std::ignore = DW_TRY(authoring.upload({.kind = AssetKind::Model, .hash = hash}, packed,
                                        in_folder_of(AssetKind::Model, file.filename().native())));
  return authoring.call("GET", concat("assets/", hash.hex(), "/facts"));
}

void print_cost(const json::value& model) {
  print_line("  ", text_at(model, "/triangles"), " triangles, ", text_at(model, "/draws"), " draws, ",
             text_at(model, "/jointCount"), " joints, ", (model.at("textureBytes").to_number<uint64_t>() + 1023) >> 10,
             " KiB of texture memory");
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

/// Gives the revision that has the models, and notes in each whether it took the place of another file.
Result<std::string> add_to_draft(const AuthoringClient& authoring, json::array& models, const ImportOptions& options) {
  json::value draft = DW_TRY(authoring.call("GET", "draft"));
  json::value& world = draft.at("document");
  for (json::value& model : models) {
    const std::string id = text_at(model, "/id");
    json::value* namesake = find_entry(list_in(world, "models"), "/id", id);
    model.as_object()["replaced"] = namesake && namesake->at("sha256") != model.at("sha256");
    json::value& entry = namesake ? *namesake : list_in(world, "models").emplace_back(json::object{{"id", id}});
    entry.get_object()["sha256"] = model.at("sha256");
    const std::string collision = options.collision.empty() ? text_at(entry, "/collision") : options.collision;
    if (!options.place.empty()) DW_TRY(place_model(world, id, collision, options));
  }

  if (sha256(canonical_json(world)).hex() == text_at(draft, "/hash")) return text_at(draft, "/revision");
  const std::string what = models.size() == 1 ? text_at(models[0], "/id") : concat(models.size(), " models");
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
  const std::vector<std::string> ids = DW_TRY(choose_ids(options));
  const AuthoringClient authoring = DW_TRY(AuthoringClient::open(options.remote));
  json::array models;
  for (size_t i = 0; i < ids.size(); ++i) {
    if (!options.json) print_line("Importing ", quote(ids[i]), " (", i + 1, " of ", ids.size(), ")");
    json::value& model =
        models.emplace_back(DW_TRY(within(options.files[i].native(), upload(authoring, options.files[i]))));
    model.as_object()["id"] = ids[i];
    if (!options.json) print_cost(model);
  }

  Result<std::string> saved = add_to_draft(authoring, models, options);
  for (int attempt = 1; attempt < kMaxSaveAttempts && !saved && saved.error().code == ErrorCode::Conflict; ++attempt) {
    saved = add_to_draft(authoring, models, options);
  }
  const std::string revision = DW_TRY(within("the draft is unchanged", std::move(saved)));
  if (options.json) {
    print_line(R"({"models":)", canonical_json(models), R"(,"revision":)", revision, '}');
  } else {
    print_line("Saved in revision ", revision, " of the draft. Players see it once that is applied.");
  }
  return {};
}

}  // namespace dw
