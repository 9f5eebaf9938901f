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

  /// It leaves `cooked.source_bytes` to whoever has the source.
  static ImportedAsset from_pieces(ByteView cooked, ByteView facts) {
    return {CookedAsset::of(cooked, 0), std::string(as_text(facts))};
  }
};

enum class ImportJob : char {
  /// A self-contained file that the server accepted before.
  Stored = 's',
  /// A new one, which must pass every check.
  SelfContained = 'c',
  /// A new one, which may name the other files.
  Loose = 'l',
};

struct ImportOutcome {
  ImportedAsset asset;
  /// Only for ImportJob::Loose.
  PackedUpload packed;
};

/// Reads the assets among some files, each in a sandbox of its own. The server itself never parses them.
class Importer {
 public:
  /// The files must outlast it.
  static Result<Importer> open(const ImporterSettings& settings, std::span<const NamedFile> files);

  Result<ImportOutcome> run(AssetKind kind, ImportJob job, size_t file) const;

 private:
  Importer(ImporterSettings settings, std::span<const NamedFile> files, Descriptor input)
      : settings_(std::move(settings)), files_(files), input_(std::move(input)) {}

  ImporterSettings settings_;
  std::span<const NamedFile> files_;
  Descriptor input_;
};

/// The child's side. It takes the arguments after kImportWorkerCommand.
[[noreturn]] void run_import_worker(std::span<char* const, 5> arguments);

}  // namespace dw
