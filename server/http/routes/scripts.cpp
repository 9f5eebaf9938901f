#include "http/arguments.h"
#include "http/responses.h"
#include "http/route.h"

namespace dw {

Result<HttpResponse> get_script_state(const Services& services, const Call& call) {
  return text_response("application/json", DW_TRY(DW_TRY(services.site.rooms().find(call.room))->script_state()));
}

Result<HttpResponse> get_script_log(const Services& services, const Call& call) {
  const uint64_t after = DW_TRY(read_whole(call.request, "after")).value_or(0);
  json::array lines;
  for (const LoggedLine& line : DW_TRY(services.site.rooms().find(call.room))->script_lines(after)) {
    lines.push_back(json::object{{"number", line.number},
                                 {"time", line.unix_time_ms},
                                 {"level", ScriptLine::kLevelNames[std::to_underlying(line.level)]},
                                 {"message", line.message},
                                 {"script", line.script},
                                 {"file", line.file},
                                 {"line", line.line == 0 ? json::value() : json::value(line.line)}});
  }
  return json_response(json::object{{"lines", std::move(lines)}});
}

}  // namespace dw
