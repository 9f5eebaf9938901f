#include "import/gltf/drawn_file.h"

#include "import/binary.h"
#include "import/gltf/levels.h"
#include "import/gltf/reading/accessors.h"
#include "import/gltf/reading/loose.h"
#include "import/gltf/textures.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

/// The buffers as one, without what only images lie in.
Bytes keep_geometry(json::value& root, const Buffers& buffers) {
  const size_t count = list_at(root, "/bufferViews").size();
  std::set<size_t> left_out;
  for (const json::value& image : list_at(root, "/images"))
    left_out.insert(index_at(image, "/bufferView", count).value_or(count));
  for (const json::value& accessor : list_at(root, "/accessors"))
    left_out.erase(index_at(accessor, "/bufferView", count).value_or(count));

  // Views may overlap, so each run of them is copied once.
  struct Range {
    size_t buffer, offset, length;
    json::object* owner;
  };
  std::vector<Range> ranges;
  const auto add = [&](json::value& owner) {
    const std::optional buffer = index_at(owner, "/buffer", buffers.buffers().size());
    if (!buffer || !buffers.buffers()[*buffer]) return;
    ranges.push_back({*buffer, index_at(owner, "/byteOffset", SIZE_MAX).value_or(0),
                      index_at(owner, "/byteLength", SIZE_MAX).value_or(0), &owner.get_object()});
  };
  for (size_t index = 0; index < count; ++index) {
    json::value& view = root.at("bufferViews").at(index);
    if (left_out.contains(index)) view = json::object();
    boost::system::error_code absent;
    json::value* compressed = nullptr;
    for (const std::string_view name : kMeshoptExtensions)
      compressed = compressed ? compressed : view.find_pointer(concat("/extensions/", name), absent);
    add(compressed ? *compressed : view);
  }
  std::ranges::sort(ranges, {}, [](const Range& range) { return std::pair(range.buffer, range.offset); });

  Bytes binary;
  Range run{.buffer = SIZE_MAX};
  for (const Range& range : ranges) {
    if (range.buffer != run.buffer || range.offset > run.offset + run.length) {
      pad_to_word(binary, 0);
      run = {range.buffer, range.offset / 4 * 4, 0, nullptr};
    }
    const size_t end = run.offset + run.length;
    const size_t more = std::max(range.offset + range.length, end) - end;
    binary.append_range(buffers.buffers()[range.buffer]->subspan(end, more));
    run.length += more;
    (*range.owner)["buffer"] = 0;
    (*range.owner)["byteOffset"] = binary.size() - run.length + (range.offset - run.offset);
  }
  return binary;
}

size_t append(json::value& root, std::string_view list, json::object entry) {
  json::array& entries = root.get_object().emplace(list, json::array()).first->value().get_array();
  entries.push_back(std::move(entry));
  return entries.size() - 1;
}

void add_levels(json::value& root, Bytes& binary, const PrimitiveLevels& levels) {
  const bool is_short = std::ranges::all_of(levels.indices, [](uint32_t index) { return index < UINT16_MAX; });
  const size_t width = is_short ? sizeof(uint16_t) : sizeof(uint32_t);
  pad_to_word(binary, 0);
  const size_t view =
      append(root, "bufferViews",
             {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", width * levels.indices.size()}});
  uint32_t before = 0;
  for (const uint32_t index : levels.indices) {
    const uint32_t step = index - std::exchange(before, index);
    for (size_t byte = 0; byte < width; ++byte) binary.push_back(static_cast<uint8_t>(step >> (8 * byte)));
  }
  const size_t accessor =
      append(root, "accessors",
             {{"bufferView", view},
              {"componentType", std::to_underlying(is_short ? Component::Uint16 : Component::Uint32)},
              {"type", "SCALAR"},
              {"count", levels.indices.size()}});
  root.at("meshes").at(levels.mesh).at("primitives").at(levels.primitive).get_object()["levels"] =
      json::object{{"steps", accessor}, {"counts", json::array(levels.counts.begin(), levels.counts.end())}};
}

}  // namespace

Result<> make_drawn_file(const Field& file, Buffers& buffers, Age age, ImportedModel& whole) {
  const json::value& root = file.value();
  json::value drawn = root;
  const bool has_images = !buffers.images().empty();
  if (has_images) drawn.get_object()["textures"] = DW_TRY(cook_textures(root, buffers, age, whole));
  const std::vector<PrimitiveLevels> levels = make_levels(file, buffers, whole.model);
  if (!has_images && levels.empty()) return {};

  Bytes binary = keep_geometry(drawn, buffers);
  for (const PrimitiveLevels& each : levels) add_levels(drawn, binary, each);
  drawn.get_object()["buffers"] = json::array{json::object{{"byteLength", binary.size()}}};
  drawn.get_object().erase("images");
  whole.model.drawn = whole.made.derive(write_glb(drawn, binary));
  return {};
}

}  // namespace dw::gltf
