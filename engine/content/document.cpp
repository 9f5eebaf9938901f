#include "content/document.h"

#include <algorithm>

#include <boost/json/monotonic_resource.hpp>

#include "content/colliders.h"
#include "content/content.h"
#include "core/limits.h"
#include "reflect/field.h"

namespace dw {
namespace {

constexpr int kWorldFormat = 1;

void check_format(const Field& root) {
  if (!root.value().is_object()) return root.reject("expected a world: {\"format\": 1, …}");
  const Field format = root["format"];
  if (!format && root["asset"]) return root.reject("this is a glTF model, not a world");
  const float version = format.number({0, 1e6});
  if (version != kWorldFormat) {
    format.reject(concat("this version of Darkwind reads format ", kWorldFormat, ", not ", double{version}));
  }
}

Digest read_source(const Field& model, const ModelFileResolver& resolve) {
  model.with_keys({"id", "file", "sha256", "collision"});
  if (model["collision"]) model["collision"].choice("collision", kSolidities);
  const Field file = model["file"];
  const Field named = model["sha256"];
  if (!file && !named) model.reject("expected either \"file\" or \"sha256\"");
  const std::optional<Digest> expected = named ? Digest::from_hex(named.name()) : std::nullopt;
  if (named && !expected) named.reject("expected 64 lowercase hexadecimal digits");
  if (!file) return expected.value_or(Digest{});

  std::string path = file.name();
  if (!resolve) file.reject("the server cannot read your files; upload the model and give its \"sha256\" instead");
  if (!file.ok()) return {};
  const Result<Digest> digest = resolve({std::move(path), expected.has_value()});
  if (!digest) file.reject(digest.error().message);
  if (digest && expected && *digest != *expected) {
    named.reject("is not the hash of the \"file\"; keep either \"file\" or \"sha256\"");
  }
  return digest.value_or(Digest{});
}

Result<> check_size(size_t bytes) {
  if (bytes <= kMaxDocumentBytes) return {};
  return fail(ErrorCode::Limit, "the world has ", bytes, " bytes; the limit is ", kMaxDocumentBytes >> 20, " MiB");
}

}  // namespace

Result<Document> read_document(std::string_view text, const ModelFileResolver& resolve) {
  DW_TRY(check_size(text.size()));
  json::monotonic_resource arena;
  json::value world = DW_TRY(parse_json(text, &arena));

  Document document;
  Reading reading(world);
  check_format(reading.root());
  for (const Field& model : reading.root()["models"].elements(kMaxModels)) {
    document.models.push_back(read_source(model, resolve));
  }
  DW_TRY(reading.result());

  for (size_t i = 0; i < document.models.size(); ++i) {
    json::object& model = world.at("models").at(i).get_object();
    model.erase("file");
    model["sha256"] = document.models[i].hex();
  }
  std::ranges::sort(document.models);
  document.models.erase(std::ranges::unique(document.models).begin(), document.models.end());

  document.text = canonical_json(world);
  DW_TRY(check_size(document.text.size()));
  document.hash = sha256(document.text);
  return document;
}

}  // namespace dw
