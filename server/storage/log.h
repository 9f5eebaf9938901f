#pragma once

#include <string_view>

namespace dw {

// One line each, on standard error. Pass users' text through quote(), and never a secret.

void log_info(std::string_view line);
void log_warning(std::string_view line);
void log_error(std::string_view line);

}  // namespace dw
