#pragma once

#include "http/transport/message.h"
#include "import/files/file_set.h"

namespace dw {

inline constexpr size_t kMaxFileNameBytes = 1024;

/// The files in a multipart/form-data body, as views into it. Their fields' names are ignored.
Result<std::vector<NamedFile>> read_form_files(const HttpRequest& request, size_t max_files);

}  // namespace dw
