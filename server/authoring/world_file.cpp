#include "authoring/world_file.h"

#include "content/limits.h"
#include "import/import.h"

namespace dw {

Result<WorldFile> read_world_file(const Path& file) {
  const Bytes text = DW_TRY(read_named_file(file, kMaxDocumentBytes));
  WorldFile world;
  const auto pack = [&](std::string_view relative) -> Result<Digest> {
    const SharedBytes packed = share(DW_TRY(pack_model(file.parent_path() / relative)));
    return world.models.emplace(sha256(*packed), packed).first->first;
  };
  world.document = DW_TRY(within(file.native(), read_document(as_text(text), pack)));
  return world;
}

}  // namespace dw
