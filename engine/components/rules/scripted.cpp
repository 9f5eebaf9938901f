#include "components/rules/scripted.h"

#include "components/declaration.h"
#include "reflect/types.h"

namespace dw {

Declaration<Scripted> Scripted::declare() {
  const auto parse_props = [](const Field& field) {
    if (!field.value().is_object()) field.reject("expected an object: {…}");
    return canonical_json(field.value());
  };
  return {
      {.key = "script", .plural = "scripts", .limit_per_place = kMaxObjects, .fits_templates = true},
      record<Scripted>({
                           required(key("id", &Scripted::script, types::reference("script"), "Script",
                                        "One of the world's scripts.")),
                           key("props", &Scripted::props,
                               parsed_by(parse_props, {.keywords = {{"type", "object"}, {"x-kind", "props"}}}), "Props",
                               "Those that the script declares. What is left out has its default."),
                       })
          .titled("Script", "Gives it rules of its own. An object with nothing else is a game's manager."),
  };
}

}  // namespace dw
