#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "reflect/json.h"

namespace dw {
namespace {

LogFormat log_format = LogFormat::Text;

spdlog::logger& logger() {
  static spdlog::logger instance("darkwind", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return instance;
}

std::string json_text(std::string_view text) {
  return canonical_json(json::string(is_utf8(text) ? std::string(text) : quote(text)));
}

void write(spdlog::level::level_enum level, std::string_view message, LogFields fields) {
  const bool is_json = log_format == LogFormat::Json;
  std::string line = is_json ? json_text(message) : std::string(message);
  for (const auto& [name, value] : fields) {
    line += is_json ? concat(",\"", name, "\":", json_text(value)) : concat(' ', name, '=', json_text(value));
  }
  logger().log(level, spdlog::string_view_t(line.data(), line.size()));
}

}  // namespace

void set_log_format(LogFormat format) {
  log_format = format;
  if (format == LogFormat::Text) return;
  logger().set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})", spdlog::pattern_time_type::utc);
}

void log_info(std::string_view message, LogFields fields) { write(spdlog::level::info, message, fields); }
void log_warning(std::string_view message, LogFields fields) { write(spdlog::level::warn, message, fields); }
void log_error(std::string_view message, LogFields fields) { write(spdlog::level::err, message, fields); }

}  // namespace dw
