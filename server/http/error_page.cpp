#include "http/error_page.h"

#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "http/responses.h"
#include "reflect/json.h"

namespace dw {
namespace {

constexpr std::string_view kHead = R"(<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Darkwind</title>
<style>
body { max-width: 32rem; margin: 20vh auto; padding: 0 1.5rem; overflow-wrap: anywhere }
body { background: #101224; color: #f4efe6; font: 1rem / 1.5 system-ui, sans-serif }
p::first-letter { text-transform: uppercase }
a { color: #f4c276 }
</style>)";

std::string as_html(std::string_view text) {
  return boost::property_tree::xml_parser::encode_char_entities(std::string(text));
}

}  // namespace

HttpResponse as_page_if_wanted(const HttpRequest& request, HttpResponse response, std::string_view root) {
  const bool wants_page =
      request.headers.get("accept").starts_with("text/html") && !request.path().starts_with("/api/");
  if (response.status < 400 || !wants_page) return response;
  const Result<json::value> body = parse_json(response.text());
  if (!body) return response;

  const bool is_missing = response.status == 404;
  HttpResponse page =
      text_response("text/html; charset=utf-8",
                    concat(kHead, "<h1>", is_missing ? "There is no such page" : "This page cannot be shown",
                           "</h1><p>", as_html(body->at_pointer("/error/message").get_string()), ".</p>",
                           is_missing ? concat("<a href=\"", as_html(root), "/\">Go to the game</a>") : ""));
  page.status = response.status;
  return with_header(std::move(page), "content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
}

}  // namespace dw
