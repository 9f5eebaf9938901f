#include "worldfile/reconcile.h"

#include "authoring/drafting.h"
#include "base/secrets.h"
#include "merge/folding.h"
#include "worldfile/script_merge.h"

namespace dw {

Result<Reconciled> reconcile(const Stores& stores, const SentFile& file, Errand errand, MergePolicy policy) {
  Draft draft = DW_TRY(stores.drafts.latest());
  Result<Ancestor> found = find_ancestor(stores, file, errand);
  // A replacement needs no base, and so is the way on from one that is damaged.
  if (!found && policy.replace) found = Ancestor{draft.document, ""};
  Reconciled result{.draft = std::move(draft.stamp), .ancestor = DW_TRY(std::move(found)), .merged = file.document};
  if (draft.document == file.document.text) return result;
  const bool is_draft_unchanged = draft.document == result.ancestor.document;
  if (errand == Errand::Apply && (policy.replace || is_draft_unchanged)) return result;

  if (result.ancestor.document == file.document.text) {
    result.merged = DW_TRY(read_document(draft.document));
  } else if (!is_draft_unchanged) {
    Folding sides =
        DW_TRY(Folding::of({{{"", result.ancestor.document}, {"", file.document.text}, {"", draft.document}}}));
    DW_TRY(merge_scripts(stores.assets, sides.outline(0), sides.outline(1), sides.outline(2)));
    Merged merged = merge_worlds(sides.outline(0), sides.outline(1), sides.outline(2), {}, policy.preferred);
    result.merged = DW_TRY(within("merged with the draft", read_document(sides.unfold(merged.world))));
    result.clashes = std::move(merged.clashes);
  }
  Folding all = DW_TRY(Folding::of({{{"", result.merged.text}, {"", file.document.text}, {"", draft.document}}}));
  result.from_draft = list_changes(all.outline(1), all.outline(0));
  result.from_file = list_changes(all.outline(2), all.outline(0));
  return result;
}

Result<> prepare_apply(const Stores& stores, const SentFile& file, const Reconciled& reconciled) {
  for (const Document* each : {&file.document, &reconciled.merged}) {
    if (!DW_TRY(stores.saved.contains(each->hash))) DW_TRY(keep_in_history(stores.saved, each->text));
  }
  return {};
}

Result<> record_apply(const Stores& stores, const SentFile& file, const Reconciled& reconciled) {
  return stores.file_history.add(
      {.keeper = file.keeper, .pull = reconciled.ancestor.pull, .document = file.document.hash});
}

Result<std::string> record_pull(const Stores& stores, const FileKeeper& keeper, const Digest& save,
                                const Ancestor* earlier) {
  if (earlier) DW_TRY(keep_in_history(stores.saved, earlier->document));
  const FileEvent pull{.keeper = keeper,
                       .pull = random_hex(kSecretIdBytes),
                       .is_pull = true,
                       .earlier_pull = earlier ? earlier->pull : "",
                       .base = earlier ? sha256(earlier->document) : save,
                       .document = save};
  return stores.file_history.add(pull).transform([&] { return pull.pull; });
}

}  // namespace dw
