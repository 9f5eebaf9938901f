#include "http/downloads.h"

#include <future>

#include "base/gzip.h"
#include "program.h"

namespace dw {
namespace {

using Ranges = ServerTest;

TEST(Downloads, ALargeBodyIsCompressedOnceAndNotOnTheThreadThatAsks) {
  const Bytes plain(kMaxQuickCompressionBytes + 1, 'm');
  const Downloadable model{sha256("model"), kBinary, Caching::Forever, [&] { return share(plain); }};
  std::array<std::promise<HttpResponse>, 4> answers;
  std::thread::id first_thread;
  Downloads downloads;
  for (auto& answer : answers) {
    must(downloads.serve({.headers = {{"accept-encoding", "gzip"}}}, model, [&](HttpResponse response) {
      if (&answer == answers.data()) first_thread = std::this_thread::get_id();
      answer.set_value(std::move(response));
    }));
  }
  std::set<SharedBytes> bodies;
  for (auto& answer : answers) bodies.insert(answer.get_future().get().body);
  ASSERT_EQ(bodies.size(), 1U);
  EXPECT_EQ(must(gunzip(**bodies.begin(), plain.size())), plain);
  EXPECT_NE(first_thread, std::this_thread::get_id());
}

TEST_F(Ranges, ADownloadGoesOnFromAnyPlainByte) {
  serve_editor();
  folder.write("sail.gltf", triangle_model());
  ASSERT_EQ(apply(yard_with_sail("file", "sail.gltf")).code, 0);
  const std::string hash = read("/api/development/world", "/models/0/sha256");
  const std::string whole(get("/api/content/" + hash).text());
  for (const char* route : {"/api/content/", "/api/authoring/assets/"}) {
    const auto ask = [&](const std::string& range) {
      return get(route + hash,
                 {{"range", range}, {"accept-encoding", "gzip"}, {"authorization", concat("Bearer ", kKey)}});
    };
    const HttpResponse rest = ask("bytes=100-");
    EXPECT_EQ(rest.status, 206);
    EXPECT_EQ(rest.headers.get("content-range"), concat("bytes 100-", whole.size() - 1, '/', whole.size()));
    EXPECT_EQ(rest.text(), whole.substr(100));
    EXPECT_EQ(ask("bytes=0-0").text(), "g");
    EXPECT_EQ(ask("bytes=4-99999999").text(), whole.substr(4));
    EXPECT_EQ(ask("bytes=-7").text(), whole.substr(whole.size() - 7));
    EXPECT_EQ(ask(concat("bytes=", whole.size(), '-')).status, 416);
    for (const char* odd : {"bytes=9-1", "bytes=0-1,5-6", "lines=1-2", "bytes=-"})
      EXPECT_EQ(ask(odd).text(), whole) << odd;
  }
  EXPECT_EQ(get("/api/content/" + hash, {{"range", "bytes=100-"}, {"if-range", "\"other\""}}).text(), whole);
}

}  // namespace
}  // namespace dw
