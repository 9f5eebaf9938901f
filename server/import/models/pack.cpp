#include "import/binary.h"
#include "import/gltf/reading/uri.h"
#include "import/gltf/support.h"
#include "import/images/image_header.h"
#include "import/limits.h"
#include "import/models/import.h"

namespace dw {
namespace {

std::unexpected<Error> too_large() {
  return fail(ErrorCode::Limit, "the model and its files come to more than ", kMaxAssetBytes >> 20, " MiB");
}

/// Rewrites a copy of a file's JSON, which Buffers has found sound, to use one binary chunk. Only buffers are
/// renumbered; buffer views are added at the end.
class Packer {
 public:
  Packer(const Field& root, const gltf::Buffers& buffers) : root_(root), buffers_(buffers), packed_(root.value()) {}

  Result<Bytes> pack() {
    DW_TRY(merge_buffers());
    redirect_views();
    DW_TRY(embed_images());
    if (!binary_.empty()) {
      new_buffers_[0] = json::object{{"byteLength", binary_.size()}};
      packed_.get_object()["buffers"] = new_buffers_;
    } else if (!buffers_.buffers().empty()) {
      return fail(ErrorCode::Invalid, "buffers: none of them has any data");
    }
    Bytes file = gltf::write_glb(packed_, binary_);
    if (file.size() > kMaxAssetBytes) return too_large();
    return file;
  }

 private:
  struct Place {
    size_t buffer = 0;
    size_t offset = 0;
  };

  /// Gives the offset. A file that is named twice is stored once.
  Result<size_t> append(ByteView bytes) {
    pad_to_word(binary_, 0);
    const auto [entry, is_new] = offsets_.try_emplace({bytes.data(), bytes.size()}, binary_.size());
    if (is_new && binary_.size() + bytes.size() > kMaxAssetBytes) return too_large();
    if (is_new) binary_.insert(binary_.end(), bytes.begin(), bytes.end());
    return entry->second;
  }

  Result<> merge_buffers() {
    for (const std::optional<ByteView>& bytes : buffers_.buffers()) {
      if (!bytes) new_buffers_.push_back(packed_.at("buffers").at(places_.size()));  // A meshopt fallback.
      places_.push_back(bytes ? Place{0, DW_TRY(append(*bytes))} : Place{new_buffers_.size() - 1, 0});
    }
    return {};
  }

  void redirect_views() {
    const std::vector<Field> views = root_["bufferViews"].elements(kMaxGltfEntries);
    for (size_t i = 0; i < views.size(); ++i) {
      json::value& packed = packed_.at("bufferViews").at(i);
      redirect(views[i], packed);
      for (const std::string_view name : gltf::kMeshoptExtensions) {
        if (const Field range = views[i]["extensions"][name]) redirect(range, packed.at("extensions").at(name));
      }
    }
  }

  void redirect(const Field& range, json::value& packed) const {
    const std::optional buffer = gltf::index_below(range["buffer"], places_.size());
    if (!buffer) return;
    packed.get_object()["buffer"] = places_[*buffer].buffer;
    packed.get_object()["byteOffset"] = places_[*buffer].offset + gltf::whole(range["byteOffset"], 0);
  }

  Result<> embed_images() {
    const std::vector<Field> images = root_["images"].elements(kMaxGltfEntries);
    for (size_t i = 0; i < images.size(); ++i) {
      if (!images[i]["uri"]) continue;
      const ByteView bytes = buffers_.images()[i];
      const size_t view = add_view(DW_TRY(append(bytes)), bytes.size());
      const std::string_view uri = gltf::text(images[i]["uri"]);
      const std::optional header = read_image_header(bytes);

      json::object& packed = packed_.at("images").at(i).get_object();
      packed.erase("uri");
      packed["bufferView"] = view;
      packed["mimeType"] = header ? header->mime_type : gltf::text(images[i]["mimeType"], "application/octet-stream");
      // So that a message about the texture can say which file it was.
      const std::string file = gltf::is_data_uri(uri) ? "" : percent_decode(uri);
      if (!file.empty() && is_utf8(file)) packed.emplace("name", file);
    }
    return {};
  }

  size_t add_view(size_t offset, size_t length) {
    json::array& views = packed_.get_object().emplace("bufferViews", json::array()).first->value().get_array();
    views.push_back(json::object{{"buffer", 0}, {"byteOffset", offset}, {"byteLength", length}});
    return views.size() - 1;
  }

  Field root_;
  const gltf::Buffers& buffers_;
  json::value packed_;
  json::array new_buffers_ = json::array(1);
  std::vector<Place> places_;
  Bytes binary_;
  std::map<std::pair<const uint8_t*, size_t>, size_t> offsets_;
};

}  // namespace

Result<Bytes> pack_model(ByteView file, const ReadExternal& read_external) {
  const gltf::Container container = DW_TRY(gltf::open_container(file));
  Reading reading(container.root);
  gltf::check_version_and_extensions(reading.root());

  bool names_files = false;
  const gltf::Buffers buffers(reading.root(), container.binary, [&](std::string_view uri) {
    names_files = true;
    return read_external(uri);
  });
  DW_TRY(reading.result());
  if (container.is_glb && !names_files) return to_bytes(file);

  Bytes packed = DW_TRY(Packer(reading.root(), buffers).pack());
  DW_TRY(reading.result());
  return packed;
}

Result<Bytes> pack_model(ByteView file, FileFinder& others) {
  const auto read = [&](const std::string& name) -> Result<Bytes> {
    return others.read(DW_TRY(gltf::to_relative_path(name)), name, FileFinder::Search::Near);
  };
  return pack_model(file, [&](std::string_view uri) {
    Result<Bytes> found = read(percent_decode(uri));
    if (found || found.error().code != ErrorCode::NotFound) return found;
    // Some exporters escape nothing, so "100%25.png" may be the file's very name.
    Result<Bytes> literal = read(std::string(uri));
    return literal ? literal : found;
  });
}

}  // namespace dw
