#include <algorithm>

#include "http/route.h"

namespace dw {
namespace {

constexpr size_t kMaxPageFileBytes = size_t{64} << 20;

/// The model loader decodes in blob: workers, and fetches embedded textures from blob: and data: URLs.
constexpr std::string_view kContentSecurityPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "connect-src 'self' blob: data:; img-src 'self' blob: data:; media-src 'self' blob: data:; font-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors ";
/// The KTX2 transcoder makes functions of text, so its worker may, and can reach nothing.
constexpr std::string_view kTranscoderWorker = "assets/transcoder-";
constexpr std::string_view kTranscoderPolicy = "default-src 'none'; script-src 'unsafe-eval'";
constexpr std::string_view kGamePage = "index.html";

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
  const std::string name = percent_decode(url_path);
  if (!name.starts_with('/') || name.contains("/.") || !is_printable(name)) return std::nullopt;
  std::error_code error;
  const Path root = std::filesystem::canonical(folder, error);
  if (error) return std::nullopt;
  const Path file = std::filesystem::canonical(root.native() + name, error);
  if (error || !std::filesystem::is_regular_file(file, error)) return std::nullopt;
  const Path inside = file.lexically_relative(root);
  return *inside.begin() == ".." ? std::nullopt : std::optional(inside);
}

Result<bool> is_world(const Services& services, std::string_view id) {
  if (!check_world_id(id)) return false;
  const Result<WorldEntry> world = services.site.worlds().store().find(id);
  if (!world && world.error().code != ErrorCode::NotFound) return std::unexpected(world.error());
  return world.has_value();
}

/// Only the game may be framed: by the atelier, and by the sites that are listed.
std::string framers_of(const Path& page, const WebSettings& settings) {
  if (page != kGamePage) return "'none'";
  std::string framers = "'self'";
  for (const std::string& origin : settings.embed_origins) framers += concat(' ', origin);
  return framers;
}

}  // namespace

Result<> get_page(const Services& services, const Call& call, const Reply& reply) {
  std::string path(call.request.path());
  if (!path.starts_with('/')) return fail(ErrorCode::NotFound, "there is nothing at ", quote(path));
  // As people type it. The pages find their scripts by relative addresses, so only the plain form can serve them.
  if (const std::string plain = to_lower(path.substr(1, path.size() - (path.ends_with('/') ? 2 : 1)));
      path.substr(1) != plain && (plain == "worlds" || DW_TRY(is_world(services, plain)))) {
    const std::string query = call.request.target.substr(path.size());
    return reply({302, {{"location", concat(path.ends_with('/') ? "../" : "./", plain, query)}}, share(Bytes())}),
           Result<>();
  }
  if (path == "/worlds") path += ".html";
  if (path == "/" || DW_TRY(is_world(services, path.substr(1)))) path = concat('/', kGamePage);
  const std::optional<Path> name = locate(services.settings.pages, path);
  if (!name) return fail(ErrorCode::NotFound, "there is nothing at ", quote(call.request.path()));
  if (*name == "editor.html" && !services.settings.editor_key) {
    return fail(ErrorCode::NotFound, "the atelier is off; serve with --editor");
  }

  const Path file = services.settings.pages / *name;
  // The bundler puts a hash in the name of everything under assets/.
  const Caching caching = *name->begin() == "assets" ? Caching::Forever : Caching::Revalidate;
  const auto load = [&] { return read_named_file(file, kMaxPageFileBytes).transform(share); };
  const std::string policy = name->native().starts_with(kTranscoderWorker)
                                 ? std::string(kTranscoderPolicy)
                                 : concat(kContentSecurityPolicy, framers_of(*name, services.settings));
  const Reply with_policies = [reply, policy](HttpResponse response) {
    response.headers.add("content-security-policy", policy);
    // A playtest's address is its secret.
    response.headers.add("referrer-policy", "same-origin");
    reply(std::move(response));
  };
  return services.downloads.serve(call.request, {version_of_file(file), media_type(file), caching, load},
                                  with_policies);
}

}  // namespace dw
