#include <regex>

#include "http/endpoints.h"
#include "program.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;
using EditorAccess = ServerTest;

/// A request for every route that is not listed here as public, so that a new one is tested unless it is added here:
/// either the moderators', or all the others.
std::vector<HttpRequest> private_requests(bool of_moderators = false) {
  const std::regex is_public(
      "/healthz|/readyz|/metrics|/api/site|/room/:room(/voice)?|/api/rooms/:room/.*|/api/(content|avatars)/:hash|"
      "/api/worlds(/:id)?|/api/me(/.*)?");
  std::vector<HttpRequest> requests;
  for (const Endpoint& route : all_endpoints()) {
    std::string path(route.path);
    if (std::regex_match(path, is_public) || path.starts_with("/api/moderation/") != of_moderators) continue;
    path = std::regex_replace(path, std::regex(":hash"), sha256("").hex());
    path = std::regex_replace(path, std::regex(":number|:id"), "1");
    path = std::regex_replace(path, std::regex(":room"), "default");
    requests.push_back({std::string(route.method), path, {{"authorization", "Bearer open sesame"}}, ""});
  }
  EXPECT_GE(requests.size(), 7U);
  return requests;
}

HttpRequest with_header(HttpRequest request, const std::string& name, const std::string& value) {
  request.headers[name] = value;
  return request;
}

TEST_F(EditorAccess, EveryAuthoringRouteTakesTheKeyAndRefusesAForeignOrigin) {
  serve_editor();
  for (const HttpRequest& request : private_requests()) {
    SCOPED_TRACE(request.method + ' ' + request.target);
    for (const char* credentials : {"", "Bearer", "Bearer open", "Bearer open sesame!", "Basic open sesame"}) {
      EXPECT_THAT(send(with_header(request, "authorization", credentials)), IsError(401, "unauthorized", "editor key"));
    }
    EXPECT_EQ(send({request.method, request.target + "?key=open%20sesame", {}, ""}).status, 401);
    EXPECT_THAT(send(with_header(request, "origin", "https://stranger.test")),
                IsError(403, "foreign_origin", "stranger.test"));
    EXPECT_THAT(send(with_header(request, "origin", url)).status, Not(testing::AnyOf(401, 403, 405)));
  }
  EXPECT_THAT(server->stop(SIGTERM).err, Not(HasSubstr("sesame")));
}

TEST_F(EditorAccess, AnotherWorldsCreatorGetsNoRouteButThoseAboutItself) {
  serve_editor();
  ASSERT_EQ(author("POST", "worlds", R"({"id": "two"})").status, 200);
  const std::string key = json_at(author("POST", "worlds/two/keys", R"({"name": "Bo"})").text(), "/key");
  std::vector<HttpRequest> requests = private_requests();
  requests.append_range(private_requests(true));
  std::set<std::string> answered;
  for (const HttpRequest& request : requests) {
    if (send(with_header(request, "authorization", "Bearer " + key)).status != 403)
      answered.insert(request.method + ' ' + request.target);
  }
  EXPECT_THAT(answered, testing::ElementsAre("GET /api/authoring/keyholder", "GET /api/authoring/worlds"));
}

TEST_F(EditorAccess, EveryModeratorsRouteRefusesAGuestAndAForeignOrigin) {
  serve_editor();
  const std::string guest = open_session("default");
  for (const HttpRequest& request : private_requests(true)) {
    SCOPED_TRACE(request.method + ' ' + request.target);
    EXPECT_THAT(send({request.method, request.target, {{std::string(kTokenHeader), guest}}, ""}),
                IsError(403, "forbidden", "moderator"));
    EXPECT_THAT(send(with_header(request, "origin", "https://stranger.test")),
                IsError(403, "foreign_origin", "stranger.test"));
  }
}

TEST_F(EditorAccess, WithoutTheEditorNoAuthoringRouteExists) {
  serve({"--editor-key", kKey});
  for (const HttpRequest& request : private_requests()) {
    EXPECT_THAT(send(request), IsError(404, "not_found", "--editor")) << request.target;
  }
}

TEST_F(EditorAccess, TheKeyOutlastsARestartAndStaysOutOfLogsAndReferrers) {
  folder.write("web/editor.html", "<h1>Edit</h1>");
  serve({"--editor"});
  const std::string key = folder.read("data/editor-key").substr(0, 48);
  serve({"--editor"});
  EXPECT_EQ(get("/api/authoring/draft", {{"authorization", "Bearer " + key}}).status, 200);
  // A browser sends no fragment, in a request or in a Referer.
  EXPECT_THAT(server->out(), HasSubstr("/editor.html#key=" + key));

  const HttpResponse page = get("/editor.html");
  EXPECT_EQ(page.headers.get("referrer-policy"), "same-origin");
  const std::string_view policy = page.headers.get("content-security-policy");
  EXPECT_THAT(split(policy, ';'),
              testing::IsSupersetOf({"default-src 'self'", "worker-src 'self' blob:", "img-src 'self' blob: data:"}));
  for (const char* opening : {"*", "http", "'unsafe-eval'"}) EXPECT_FALSE(policy.contains(opening)) << opening;
  EXPECT_THAT(server->stop(SIGTERM).err, Not(HasSubstr(key)));
}

}  // namespace
}  // namespace dw
