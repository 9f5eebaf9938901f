#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

namespace dw {

enum class LogFormat { Text, Json };

/// Before any other thread runs. The default is text.
void set_log_format(LogFormat format);

/// Names and values, to search by.
using LogFields = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// One line each, on standard error. Pass users' text in a message through quote(), and never a secret.

void log_info(std::string_view message, LogFields fields = {});
void log_warning(std::string_view message, LogFields fields = {});
void log_error(std::string_view message, LogFields fields = {});

}  // namespace dw
