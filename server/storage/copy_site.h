#pragma once

#include "storage/storage.h"

namespace dw {

/// Copies one moment of a site, which servers may be running, into storage that holds none. Its rooms and its draft
/// arrive last and together, so a copy that was cut short holds no site and can be made again.
Result<> copy_site(Storage& from, Storage& to);

}  // namespace dw
