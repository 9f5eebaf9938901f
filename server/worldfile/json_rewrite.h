#pragma once

#include "reflect/json.h"

namespace dw {

/// Makes a JSON text say `wanted`, by changing as little as it can. Comments, the order of keys, spacing and the
/// spelling of numbers and colours stay, and what is new is written like its neighbours. Only the comments inside a
/// value that goes, or after it on its line, go with it.
Result<std::string> rewrite_json(std::string_view text, const json::value& wanted);

}  // namespace dw
