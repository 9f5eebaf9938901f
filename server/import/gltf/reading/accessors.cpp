#include "import/gltf/reading/accessors.h"

#include <algorithm>
#include <cmath>

#include "import/binary.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

constexpr std::string_view kTypes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
constexpr size_t kTypeWidths[] = {1, 2, 3, 4, 4, 9, 16};

/// Calls `use` with a zero of the component's C++ type.
template <class Use>
auto with_type(Component component, Use use) {
  if (component == Component::Int8) return use(int8_t{});
  if (component == Component::Uint8) return use(uint8_t{});
  if (component == Component::Int16) return use(int16_t{});
  if (component == Component::Uint16) return use(uint16_t{});
  if (component == Component::Uint32) return use(uint32_t{});
  return use(float{});
}

bool is_index(Component component) {
  return component == Component::Uint8 || component == Component::Uint16 || component == Component::Uint32;
}

Component read_component(const Field& field) {
  const auto component = static_cast<Component>(whole(field));
  if (is_index(component) || component == Component::Int8 || component == Component::Int16) return component;
  if (component != Component::Float) field.reject("is not a component type of glTF 2.0");
  return Component::Float;
}

template <class Number>
void load_numbers(Component component, ByteView bytes, std::span<Number> numbers) {
  with_type(component, [&]<class Stored>(Stored) {
    for (size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = static_cast<Number>(+load<Stored>(bytes, i * sizeof(Stored)));
  });
}

}  // namespace

size_t Format::element_bytes() const {
  return width * with_type(component, [](auto zero) { return sizeof zero; });
}

float Format::to_float(float stored) const {
  if (!normalized || component == Component::Float) return stored;
  const float largest =
      with_type(component, []<class Stored>(Stored) { return static_cast<float>(std::numeric_limits<Stored>::max()); });
  return std::max(stored / largest, -1.0F);
}

Accessors::Accessors(const Field& root, Buffers& buffers) : buffers_(buffers) {
  for (const Field& field : objects(root["accessors"], kMaxGltfEntries, "accessors")) {
    accessors_.push_back(read_accessor(field));
  }
}

Accessors::Accessor Accessors::read_accessor(const Field& field) {
  const Format format{.component = read_component(field["componentType"]),
                      .normalized = field["normalized"].flag(false),
                      .width = kTypeWidths[field["type"].choice("type", kTypes).value_or(0)]};
  const size_t count = whole(field["count"]);
  Accessor accessor{.format = format, .dense = {.count = count}};
  if (field["bufferView"]) {
    accessor.dense = locate(field, count, format.element_bytes());
  } else {
    buffers_.reserve(field, count * format.element_bytes());  // The renderer allocates it, even if we never do.
  }

  if (const Field sparse = field["sparse"]) {
    const size_t changes = whole(sparse["count"]);
    if (changes > count) sparse["count"].reject("is more than the accessor's count");
    const Format index_format{.component = read_component(sparse["indices"]["componentType"])};
    if (!is_index(index_format.component)) sparse["indices"].reject("must be unsigned integers");
    accessor.sparse_component = index_format.component;
    accessor.sparse_indices = locate(sparse["indices"], changes, index_format.element_bytes());
    accessor.sparse_values = locate(sparse["values"], changes, format.element_bytes());
  }
  return accessor;
}

Accessors::Elements Accessors::locate(const Field& source, size_t count, size_t element_bytes) const {
  const Buffers::View view = buffers_.view(source["bufferView"]);
  const size_t offset = whole(source["byteOffset"], 0);
  const size_t stride = view.stride == 0 ? element_bytes : view.stride;
  const size_t length = count == 0 ? 0 : (count - 1) * stride + element_bytes;
  if (stride < element_bytes) source.reject("its elements are longer than its buffer view's byteStride");
  if (!holds(view.bytes, offset, length)) source.reject("reaches past the end of its buffer view");
  return source.ok() ? Elements{view.bytes.subspan(offset, length), stride, count} : Elements{};
}

template <class Number>
std::vector<Number> Accessors::unpack(const Field& where, const Accessor& accessor) {
  const size_t width = accessor.format.width;
  if (!buffers_.reserve(where, accessor.dense.count * width * sizeof(Number))) return {};
  std::vector<Number> numbers(accessor.dense.count * width);
  const auto copy = [&](const Elements& from, size_t element, size_t to) {
    load_numbers(accessor.format.component, from.bytes.subspan(element * from.stride),
                 std::span(numbers).subspan(to * width, width));
  };

  if (!accessor.dense.bytes.empty()) {
    for (size_t i = 0; i < accessor.dense.count; ++i) copy(accessor.dense, i, i);
  }
  const Elements& changed = accessor.sparse_indices;
  for (size_t i = 0; i < changed.count; ++i) {
    uint32_t target = 0;
    load_numbers(accessor.sparse_component, changed.bytes.subspan(i * changed.stride), std::span(&target, 1));
    if (target >= accessor.dense.count) return where.reject("a sparse index is out of range"), std::vector<Number>();
    copy(accessor.sparse_values, i, target);
  }
  return numbers;
}

Floats Accessors::floats(const Field& index, size_t width) {
  const std::optional found = index_below(index, accessors_.size());
  if (!found) return {};
  Accessor& accessor = accessors_[*found];
  if (accessor.format.width != width) {
    return index.reject(concat("expected ", width, " numbers an element, not ", accessor.format.width)), Floats();
  }
  if (!accessor.floats) {
    std::vector<float> numbers = unpack<float>(index, accessor);
    for (float& number : numbers) number = accessor.format.to_float(number);
    accessor.floats = keep(index, std::move(numbers));
  }
  return *accessor.floats;
}

std::vector<uint32_t> Accessors::indices(const Field& index) {
  const Format stored = format(index);
  if (stored.width != 1 || !is_index(stored.component)) index.reject("indices must be single unsigned integers");
  return index.ok() ? unpack<uint32_t>(index, accessors_[whole(index)]) : std::vector<uint32_t>();
}

Format Accessors::format(const Field& index) const {
  const std::optional found = index_below(index, accessors_.size());
  return found ? accessors_[*found].format : Format{};
}

Floats Accessors::keep(const Field& where, std::vector<float> numbers) {
  if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
    where.reject("holds a number that is not finite");
  }
  return where.ok() ? kept_.emplace_back(std::move(numbers)) : Floats();
}

}  // namespace dw::gltf
