// Who a player is on the site.

#include "accounts/accounts.h"

#include "hosting/oversight/bans.h"
#include "http/access.h"
#include "http/arguments.h"
#include "http/endpoints.h"
#include "http/transport/url.h"

namespace dw {
namespace {

constexpr std::string_view kCallbackPath = "/api/me/provider/callback";

using Typed = std::map<std::string_view, std::string>;
using Keys = std::initializer_list<std::string_view>;

/// A body of texts. An optional one that is absent is empty.
Result<Typed> read_typed(const Call& call, Keys required, Keys optional = {}) {
  const json::object body = DW_TRY(read_body(call.request, required, optional));
  Typed typed;
  for (const Keys& keys : {required, optional}) {
    for (const std::string_view key : keys) {
      const json::value* given = body.if_contains(key);
      if (given && !given->is_string()) return fail(ErrorCode::Invalid, key, ": expected text");
      typed[key] = given ? std::string(given->get_string()) : "";
    }
  }
  return typed;
}

Result<json::value> describe(const Services& services, const std::string& token, const Account& account) {
  const std::optional<TokenHolder> holder =
      DW_TRY(Identities(services.site.stores().sql).first_known(std::array{token}));
  return json::value{{"name", account.name},
                     {"hasPassword", account.password_hash.has_value()},
                     {"provider", account.has_provider},
                     {"recoveryCodes", account.recovery_codes},
                     {"moderator", holder && holder->is_moderator}};
}

json::array list_of(const std::vector<std::string>& codes) { return json::array(codes.begin(), codes.end()); }

Result<HttpResponse> welcome(const Services& services, Result<SignedIn> outcome) {
  const SignedIn signed_in = DW_TRY(std::move(outcome));
  json::object body{{"token", signed_in.token},
                    {"account", DW_TRY(describe(services, signed_in.token, signed_in.account))}};
  if (!signed_in.recovery_codes.empty()) body["recoveryCodes"] = list_of(signed_in.recovery_codes);
  return json_response(body);
}

Result<HttpResponse> get_me(const Services& services, const Call& call, const Visitor& visitor) {
  json::object me{
      {"guest", visitor.identity && !visitor.account}, {"account", nullptr}, {"provider", nullptr}, {"token", nullptr}};
  if (const auto& provider = services.settings.accounts.provider) me["provider"] = {{"name", provider->name}};
  if (!visitor.identity) return json_response(me);
  me["token"] = visitor.token;
  if (visitor.account) me["account"] = DW_TRY(describe(services, visitor.token, *visitor.account));
  return with_header(json_response(me), "set-cookie", cookie_for(call.request, visitor.token));
}

Result<HttpResponse> post_register(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {"name", "password"}));
  return welcome(services, services.accounts.create(visitor, typed["name"], typed["password"]));
}

Result<HttpResponse> post_sign_in(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {"name", "password"}));
  return welcome(services, services.accounts.sign_in(visitor, typed["name"], typed["password"]));
}

Result<HttpResponse> post_recover(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {"name", "code", "password"}));
  return welcome(services, services.accounts.recover(visitor, typed["name"], typed["code"], typed["password"]));
}

Result<HttpResponse> post_sign_out(const Services& services, const Call& call, const Visitor& visitor) {
  if (DW_TRY(read_flag(DW_TRY(read_body(call.request, {}, {"everywhere"})), "everywhere")).value_or(false)) {
    if (!visitor.account) return error_response(401, "you are not signed in");
    DW_TRY(services.accounts.sign_out_everywhere(visitor));
  }
  DW_TRY(services.accounts.sign_out(tokens_borne_by(call.request)));
  return json_response(json::object{});
}

Result<HttpResponse> post_password(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {"newPassword"}, {"password"}));
  return welcome(services, services.accounts.change_password(visitor, typed["password"], typed["newPassword"]));
}

Result<HttpResponse> post_recovery_codes(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {}, {"password"}));
  const std::vector<std::string> codes = DW_TRY(services.accounts.renew_recovery_codes(visitor, typed["password"]));
  return json_response(json::object{{"recoveryCodes", list_of(codes)}});
}

Result<HttpResponse> get_export(const Services& services, const Call&, const Visitor& visitor) {
  return with_header(json_response(DW_TRY(services.accounts.export_data(visitor))), "content-disposition",
                     R"(attachment; filename="darkwind-data.json")");
}

Result<HttpResponse> post_delete(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {}, {"password"}));
  DW_TRY(services.accounts.erase(visitor, typed["password"]));
  return json_response(json::object{});
}

/// A Host header is the caller's to choose, so only loopback's is believed.
Result<std::string> callback_url(const Services& services, const HttpRequest& request) {
  const AccountSettings& settings = services.settings.accounts;
  if (!settings.public_url.empty() || !settings.provider) return concat(settings.public_url, kCallbackPath);
  const Result<SiteUrl> own = parse_site_url(request.headers.get("host"));
  if (own && looks_direct(request)) return concat(own->origin(), kCallbackPath);
  return fail(ErrorCode::Unavailable, "signing in with ", settings.provider->name,
              " from elsewhere needs the server to be given --public-url");
}

Result<HttpResponse> post_begin(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {}, {"password"}));
  const BegunAttempt begun =
      DW_TRY(services.accounts.begin_attempt(visitor, typed["password"], DW_TRY(callback_url(services, call.request))));
  return json_response(json::object{{"url", begun.url}, {"attempt", begun.attempt}});
}

/// The outcome goes in the fragment, which no server or log sees.
Result<HttpResponse> get_callback(const Services& services, const Call& call) {
  const HttpRequest& request = call.request;
  const Result<std::string> proof =
      services.accounts.take_return({request.query("state").value_or(""), request.query("code").value_or(""),
                                     request.query("error").value_or(""), request.query("iss")});
  std::string outcome = proof ? "proof=" + *proof : "error=failed";
  if (!proof && proof.error().code == ErrorCode::NotFound) outcome = "error=expired";
  if (!proof && proof.error().code == ErrorCode::Forbidden) outcome = "error=denied";
  return HttpResponse{.status = 303,
                      .headers = {{"location", concat(services.settings.root, "/signed-in.html#", outcome)},
                                  {"cache-control", "no-store"}}};
}

Result<HttpResponse> post_finish(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {"attempt", "proof"}, {"name"}));
  return welcome(services, services.accounts.finish_attempt(visitor, typed["attempt"], typed["proof"], typed["name"]));
}

Result<HttpResponse> post_unlink(const Services& services, const Call& call, const Visitor& visitor) {
  Typed typed = DW_TRY(read_typed(call, {}, {"password"}));
  const Account account = DW_TRY(services.accounts.unlink_provider(visitor, typed["password"]));
  return json_response(json::object{{"account", DW_TRY(describe(services, visitor.token, account))}});
}

enum class Who { Anyone, Player, Member };

/// Finds out who is asking, and turns away whoever is less than `Least`.
template <Who Least, Result<HttpResponse> (*Route)(const Services&, const Call&, const Visitor&)>
Result<HttpResponse> open_to(const Services& services, const Call& call) {
  const std::string& address = call.request.client;
  Visitor visitor = DW_TRY(services.accounts.identify(address, tokens_borne_by(call.request)));
  if (Least == Who::Member && !visitor.account) return error_response(401, "you are not signed in");
  if (Least == Who::Player && !visitor.identity) return error_response(401, "this site has nothing of yours");
  if (!visitor.identity) visitor.may_start_anew = check_not_banned(services.site.stores().sql, std::nullopt, address);

  Result<HttpResponse> response = Route(services, call, visitor);
  if (response || response.error().code != ErrorCode::Limit) return response;
  return with_header(error_response(429, response.error().message), "retry-after", concat(kTryWindowMs / 1000));
}

using enum Access;
constexpr auto kAccountRoutes = std::to_array<Endpoint>({
    {"GET", "/api/me", SameOrigin, Blocking{open_to<Who::Anyone, get_me>}},
    {"POST", "/api/me/register", SameOrigin, Hashing{open_to<Who::Anyone, post_register>}},
    {"POST", "/api/me/sign-in", SameOrigin, Hashing{open_to<Who::Anyone, post_sign_in>}},
    {"POST", "/api/me/recover", SameOrigin, Hashing{open_to<Who::Anyone, post_recover>}},
    {"POST", "/api/me/sign-out", SameOrigin, Blocking{open_to<Who::Anyone, post_sign_out>}},
    {"POST", "/api/me/password", SameOrigin, Hashing{open_to<Who::Member, post_password>}},
    {"POST", "/api/me/recovery-codes", SameOrigin, Hashing{open_to<Who::Member, post_recovery_codes>}},
    // It reads much, so it keeps off the workers that let players in.
    {"GET", "/api/me/export", SameOrigin, Hashing{open_to<Who::Player, get_export>}},
    {"POST", "/api/me/delete", SameOrigin, Hashing{open_to<Who::Player, post_delete>}},
    {"POST", "/api/me/provider/begin", SameOrigin, Hashing{open_to<Who::Anyone, post_begin>}},
    // The provider's page sends the browser here, and may name itself as the origin.
    {"GET", kCallbackPath, Public, Hashing{get_callback}},
    {"POST", "/api/me/provider/finish", SameOrigin, Blocking{open_to<Who::Anyone, post_finish>}},
    {"POST", "/api/me/provider/unlink", SameOrigin, Hashing{open_to<Who::Member, post_unlink>}},
});

}  // namespace

std::span<const Endpoint> account_endpoints() { return kAccountRoutes; }

}  // namespace dw
