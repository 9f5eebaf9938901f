#include "editor/validator.h"

#include <algorithm>
#include <charconv>

#include "presentation/scene/budgets.h"
#include "reflect/json.h"

namespace dw::editor {
namespace {

constexpr std::string_view kKeyLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::string_view kPathEnd = ": ";

/// Of "places[1].objects[4].position: expected 3 numbers". A message that begins otherwise is about the whole world.
Fault fault_at_path(std::string_view message) {
  Fault fault;
  std::string_view rest = message;
  while (const size_t length = std::min(rest.find_first_not_of(kKeyLetters), rest.size())) {
    uint32_t index = 0;
    const bool is_index = rest.substr(length).starts_with(']');
    if (is_index) std::from_chars(rest.data(), rest.data() + length, index);
    if (is_index) fault.path.emplace_back(index);
    if (!is_index) fault.path.emplace_back(std::string(rest.substr(0, length)));
    rest.remove_prefix(std::min(rest.find_first_not_of("[].", length), rest.size()));
  }
  if (fault.path.empty() || !rest.starts_with(kPathEnd)) return {.cause = std::string(message)};
  fault.cause = rest.substr(kPathEnd.size());
  return fault;
}

/// A budget's error names its place by id.
Fault budget_fault(std::string_view message, const Document& document) {
  const json::value world = *parse_json(document.text);
  uint32_t index = 0;
  for (const json::value& place : world.at("places").get_array()) {
    const std::string context = concat("place ", quote(place.at("id").get_string()), kPathEnd);
    if (message.starts_with(context)) return {{"places", index}, std::string(message.substr(context.size()))};
    ++index;
  }
  return fault_at_path(message);
}

}  // namespace

std::vector<Digest> Validator::read(std::string_view text) {
  draft_ = read_document(text);
  if (!draft_) return {};
  std::erase_if(models_, [&](const auto& entry) {
    return !entry.second || !std::ranges::binary_search(draft_->models, entry.first);
  });
  std::vector<Digest> missing = draft_->models;
  std::erase_if(missing, [&](const Digest& source) { return models_.contains(source); });
  return missing;
}

void Validator::supply(const Digest& source, const Result<ByteView>& cooked) {
  models_.insert_or_assign(source, cooked.transform([](ByteView bytes) {
    return CookedModel{.bytes = share(to_bytes(bytes)), .hash = sha256(bytes)};
  }));
}

Result<CompiledWorld> Validator::compile() {
  const auto cook = [&](const Digest& source) -> Result<CookedModel> {
    const auto found = models_.find(source);
    return found == models_.end() ? fail(ErrorCode::NotFound, "its file was not supplied") : found->second;
  };
  return compile_world(DW_TRY(draft_), cook, cache_);
}

std::expected<CompiledWorld, Fault> Validator::judge() {
  Result<CompiledWorld> world = compile();
  if (!world) return std::unexpected(fault_at_path(world.error().message));
  const Result<> affordable = check_budgets(*world->content);
  if (!affordable) return std::unexpected(budget_fault(affordable.error().message, world->document));
  return *std::move(world);
}

}  // namespace dw::editor
