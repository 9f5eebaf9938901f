#include <algorithm>

#include "http/route.h"

namespace dw {
namespace {

constexpr size_t kMaxPageFileBytes = size_t{64} << 20;

/// The model loader decodes in blob: workers, and fetches embedded textures from blob: and data: URLs.
constexpr std::string_view kContentSecurityPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "connect-src 'self' blob: data:; img-src 'self' blob: data:; media-src 'self' blob: data:; font-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

std::string_view media_type(const Path& file) {
  static const std::map<std::string, std::string_view> types = {
      {".css", "text/css; charset=utf-8"},
      {".glb", "model/gltf-binary"},
      {".html", "text/html; charset=utf-8"},
      {".ico", "image/x-icon"},
      {".jpg", "image/jpeg"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".map", "application/json"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".webp", "image/webp"},
      {".woff2", "font/woff2"},
  };
  const auto found = types.find(file.extension());
  return found == types.end() ? "application/octet-stream" : found->second;
}

/// The regular file that a URL's path names, relative to `folder`. Neither ".." nor a link leads out of it.
std::optional<Path> locate(const Path& folder, std::string_view url_path) {
  const std::string name = url_path == "/" ? "/index.html" : percent_decode(url_path);
  if (!name.starts_with('/') || name.contains("/.") || !is_printable(name)) return std::nullopt;
  std::error_code error;
  const Path root = std::filesystem::canonical(folder, error);
  if (error) return std::nullopt;
  const Path file = std::filesystem::canonical(root.native() + name, error);
  if (error || !std::filesystem::is_regular_file(file, error)) return std::nullopt;
  const Path inside = file.lexically_relative(root);
  return *inside.begin() == ".." ? std::nullopt : std::optional(inside);
}

}  // namespace

Result<> get_page(const Services& services, const Call& call, const Reply& reply) {
  const std::optional<Path> name = locate(services.settings.pages, call.request.path());
  if (!name) return fail(ErrorCode::NotFound, "there is nothing at ", quote(call.request.path()));
  if (*name == "editor.html" && !services.settings.editor_key) {
    return fail(ErrorCode::NotFound, "the atelier is off; serve with --editor");
  }

  const Path file = services.settings.pages / *name;
  // The bundler puts a hash in the name of everything under assets/.
  const Caching caching = *name->begin() == "assets" ? Caching::Forever : Caching::Revalidate;
  const auto load = [&] { return read_named_file(file, kMaxPageFileBytes).transform(share); };
  const Reply with_policies = [reply](HttpResponse response) {
    response.headers.add("content-security-policy", kContentSecurityPolicy);
    // A playtest's address is its secret.
    response.headers.add("referrer-policy", "same-origin");
    reply(std::move(response));
  };
  return services.downloads.serve(call.request, {version_of_file(file), media_type(file), caching, load},
                                  with_policies);
}

}  // namespace dw
