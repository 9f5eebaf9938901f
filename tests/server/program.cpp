#include "program.h"

namespace dw {

ServerTest::ServerTest() {
  folder.write("world.json", yard());
  folder.write("web/index.html", "<h1>Play</h1>");
}

Words ServerTest::serve_arguments(const Words& flags) const {
  Words arguments = {"serve",         "--world", folder / "world.json", "--web-dir", folder / "web", "--data-dir",
                     folder / "data", "--port",  concat(address.port)};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return arguments;
}

void ServerTest::serve(const Words& flags, Words environment) {
  if (address.port == 0) address.port = reserve_port();
  server.emplace(serve_arguments(flags), std::move(environment));
  address = server->await_address(std::ranges::contains(flags, "--editor") ? "Apply:" : "Play:");
  url = "http://" + address.authority;
}

void ServerTest::serve_public(const std::string& public_url, Words flags) {
  server.reset();
  if (address.port == 0) address = must(resolve_server(url = concat("http://127.0.0.1:", reserve_port())));
  flags.insert(flags.end(), {"--public-url", public_url, "--editor", "--editor-key", kKey, "--start-development"});
  server.emplace(serve_arguments(flags)).await_output("Apply:");
}

HttpResponse ServerTest::get(std::string target, Headers headers) const {
  return send({.target = std::move(target), .headers = std::move(headers)});
}

HttpResponse ServerTest::post(std::string target, Headers headers) const {
  return send({.method = "POST", .target = std::move(target), .headers = std::move(headers)});
}

HttpResponse ServerTest::author(std::string method, std::string_view route, std::string body) const {
  return send({std::move(method),
               concat("/api/authoring/", route),
               {{"authorization", concat("Bearer ", kKey)}},
               std::move(body)});
}

std::string ServerTest::read(std::string target, std::string_view pointer) const {
  return json_at(get(std::move(target)).text(), pointer);
}

std::string ServerTest::in_catalog(std::string_view manifest, std::string_view pointer) const {
  return read("/api/content/" + json_at(manifest, "/catalog/sha256"), pointer);
}

std::string ServerTest::at(std::string_view route, std::string_view pointer) const {
  return json_at(author("GET", route).text(), pointer);
}

std::string ServerTest::development(std::string_view pointer) const { return at("development", pointer); }

std::string ServerTest::open_session(std::string_view room) const {
  return json_at(post(concat("/api/rooms/", room, "/session")).text(), "/token");
}

std::string ServerTest::invitation() const { return json_at(author("POST", "development/invitation").text(), "/code"); }

std::string ServerTest::save(std::string_view world) const {
  const std::string base = json_at(author("GET", "draft").text(), "/revision");
  const HttpResponse saved =
      author("PUT", "draft", concat(R"({"baseRevision": )", base, R"(, "document": )", world, "}"));
  return concat(R"({"baseRevision": )", json_at(saved.text(), "/revision"), R"(, "baseHash": ")",
                json_at(saved.text(), "/hash"), "\"}");
}

Words ServerTest::apply_arguments(std::string_view world) const {
  return {"apply", folder.write("edited.json", world), "--url", url, "--editor-key", kKey, "--json"};
}

Exit ServerTest::apply(std::string_view world, const Words& flags) const {
  Words arguments = apply_arguments(world);
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return darkwind(arguments);
}

}  // namespace dw
