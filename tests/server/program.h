#pragma once

#include <csignal>

#include "base/file_system.h"
#include "cli/remote/network.h"
#include "reflect/json.h"
#include "support/real_program.h"
#include "support/results.h"
#include "support/triangle_model.h"

namespace dw {

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P(ExitsWithError, text, concat("exits 1, with nothing on stdout and ", quote(text), " on stderr")) {
  *result_listener << "it exited " << arg.code << " with " << arg.out << arg.err;
  return arg.code == 1 && arg.out.empty() && arg.err.contains(text);
}

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P3(IsError, status, code, text, concat("is ", status, " ", code, " and mentions ", quote(text))) {
  *result_listener << "it is " << arg.status << " " << arg.text();
  return arg.status == status && json_at(arg.text(), "/error/code") == code &&
         json_at(arg.text(), "/error/message").contains(text);
}

/// `darkwind serve` on a loopback port, with a data folder, a world and pages of its own.
class ServerTest : public testing::Test {
 protected:
  static constexpr const char* kKey = "open sesame";

  ServerTest();

  Words serve_arguments(const Words& flags) const;
  /// Waits until it listens. A restart takes the same port.
  void serve(const Words& flags, Words environment = {});
  /// For a server whose links do not say where it listens.
  void serve_public(const std::string& public_url, Words flags);
  void serve_editor() { serve({"--editor", "--editor-key", kKey, "--start-development"}); }

  HttpResponse send(HttpRequest request) const { return must(fetch(address, std::move(request))); }
  HttpResponse get(std::string target, Headers headers = {}) const;
  HttpResponse post(std::string target, Headers headers = {}) const;
  /// With the key, under /api/authoring/.
  HttpResponse author(std::string method, std::string_view route, std::string body = {}) const;
  std::string read(std::string target, std::string_view pointer) const;
  /// Of the catalog that a manifest names.
  std::string in_catalog(std::string_view manifest, std::string_view pointer) const;
  /// Of an authoring route.
  std::string at(std::string_view route, std::string_view pointer) const;
  std::string development(std::string_view pointer) const;
  std::string open_session(std::string_view room) const;
  /// The code that the development room takes from elsewhere.
  std::string invitation() const;

  /// Saves it as the draft, and gives the body that applies it.
  std::string save(std::string_view world) const;
  Exit apply(std::string_view world, const Words& flags = {}) const;
  Words apply_arguments(std::string_view world) const;

  ScratchFolder folder;
  std::optional<RealProgram> server;
  std::string url;
  ServerAddress address;
};

/// As a proxy on this machine passes a stranger's request on.
inline Headers from(std::string client, Headers more = {}) {
  more["x-forwarded-for"] = std::move(client);
  return more;
}

inline std::string hash_of(std::string_view world) { return must(read_document(world)).hash.hex(); }

}  // namespace dw
