#pragma once

#include "authoring/assets/sandbox.h"
#include "content/compile.h"
#include "import/asset_format.h"

namespace dw {

/// The first argument that makes `darkwind` an importer's child.
inline constexpr std::string_view kImportWorkerCommand = "import-worker";

/// The `darkwind` in the folder of the running program.
Path darkwind_beside_this();

/// For `darkwind` itself, even once an upgrade has replaced its file.
inline constexpr std::string_view kThisProgram = "/proc/self/exe";

/// A hash of the sources that decide what an asset is cooked to.
std::string_view importer_id();

struct ImporterSettings {
  Path program = darkwind_beside_this();
  SandboxLimits limits;
  /// What another version has cooked is made again.
  Digest version = sha256(importer_id());
  /// Whether uploads are read even where system calls cannot be filtered.
  bool allows_unconfined = !kCanConfine;

  /// Fails if an upload would be read with no filter, and that is not allowed.
  Result<> check_uploads() const;
};

struct ImportedAsset {
  CookedAsset cooked;
  /// As Import::facts.
  std::string facts;
};

enum class ImportJob : char {
  /// A self-contained file that the server accepted before.
  Stored = 's',
  /// A new one, which must pass every check.
  SelfContained = 'c',
  /// A new one, which may name the other files.
  Loose = 'l',
  /// Only converts a model, whose materials are the file after it.
  Convert = 'v',
};

struct ImportOutcome {
  /// It leaves `cooked.source_bytes` to whoever has the source.
  ImportedAsset asset;
  /// In the order of `asset.cooked.derived`.
  std::vector<Bytes> derived;
  /// For ImportJob::Loose and Convert.
  Bytes packed;
};

/// Reads the assets among some files, each in a sandbox of its own. The server itself never parses them.
class Importer {
 public:
  /// The files must outlast it.
  static Result<Importer> open(const ImporterSettings& settings, std::span<const NamedFile> files);

  /// Adds to `used` the indices of the files that it names, even if it is refused.
  Result<ImportOutcome> run(AssetKind kind, ImportJob job, size_t file, std::set<size_t>& used) const;

 private:
  Importer(ImporterSettings settings, std::span<const NamedFile> files, Descriptor input)
      : settings_(std::move(settings)), files_(files), input_(std::move(input)) {}

  ImporterSettings settings_;
  std::span<const NamedFile> files_;
  Descriptor input_;
};

/// A ModelConverter for the commands.
Result<Bytes> convert_in_sandbox(ByteView model, ByteView materials);

/// Of a self-contained file, for the commands. It comes to the verdict that a server would.
Result<ImportedAsset> import_in_sandbox(AssetKind kind, ByteView source, Age age);

/// The child's side. It takes the arguments after kImportWorkerCommand.
[[noreturn]] void run_import_worker(std::span<char* const, 5> arguments);

}  // namespace dw
