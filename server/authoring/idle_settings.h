#pragma once

#include "content/reading/document.h"

namespace dw {

constexpr size_t kMaxIdleSettingsListed = 20;

/// A warning, with its JSON path, for each key of a valid world that does nothing because another key is missing.
/// These are not errors, since stored worlds may hold them. Those past the limit are counted in a last warning.
std::vector<std::string> find_idle_settings(const Document& document);

}  // namespace dw
