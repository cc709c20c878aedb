package dev.servelens.internal.render;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.progress.Update;
import dev.servelens.internal.progress.UpdateContent;
import dev.servelens.internal.progress.UpdateIndex;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Adds a study's next update to a folder, or amends the latest.
 *
 * @param sharing redacts a document, or leaves it as it is
 */
public record Updates(Path folder, List<Words> languages, UnaryOperator<Document> sharing) {
  private static final String PAGE = "update.html";
  private static final String INDEX_PAGE = "index.html";
  private static final String INDEX_TEXT = "index.md";

  /**
   * The latest update after a call.
   *
   * @param written whether that call wrote it
   * @param document the update if it was written, and else the index
   */
  public record Latest(
      StoredUpdate stored, boolean written, Path page, Document document, Document index) {}

  /** Adds nothing when the study holds nothing new, but mends an index that is out of date. */
  public Latest add(Dataset data) throws IOException {
    try (UpdateFolder updates = open()) {
      Update update =
          Update.next(data, updates.history(), updates.nextNumber(), now()).orElse(null);
      if (update == null) {
        return indexed(updates, data, Optional.empty());
      }
      UpdateContent content = update.content().shared(sharing);
      updates.add(update.number(), files(content));
      return indexed(updates, data, Optional.of(content.document()));
    }
  }

  /** Makes the latest update anew, and keeps it as it was. */
  public Latest amend(Dataset data) throws IOException {
    InputException none =
        new InputException(Message.of("progress.amend.none").with("folder", folder.toString()));
    if (!Files.isDirectory(folder)) {
      throw none;
    }
    try (UpdateFolder updates = open()) {
      List<StoredUpdate> history = updates.history();
      if (history.isEmpty()) {
        throw none;
      }
      Update update = Update.amending(data, history, now());
      UpdateContent content = update.content().shared(sharing);
      updates.replace(update.number(), files(content));
      return indexed(updates, data, Optional.of(content.document()));
    }
  }

  private UpdateFolder open() throws IOException {
    OwnFiles.requireReplaceable(List.of(folder.resolve(INDEX_PAGE), folder.resolve(INDEX_TEXT)));
    return UpdateFolder.open(folder);
  }

  private static Moment now() {
    return Moment.of(Instant.now().truncatedTo(ChronoUnit.SECONDS));
  }

  private Latest indexed(UpdateFolder updates, Dataset data, Optional<Document> written)
      throws IOException {
    List<StoredUpdate> history = updates.history();
    Document index = sharing.apply(UpdateIndex.of(history, data));
    updates.refresh(INDEX_PAGE, Html.page(index, languages));
    updates.refresh(INDEX_TEXT, Markdown.of(index, languages));
    StoredUpdate last = history.get(history.size() - 1);
    Path page = folder.resolve(StoredUpdate.folderOf(last.number())).resolve(PAGE);
    return new Latest(last, written.isPresent(), page, written.orElse(index), index);
  }

  private Map<String, AtomicFiles.Content> files(UpdateContent content) {
    Map<String, AtomicFiles.Content> files = new HashMap<>();
    files.put(PAGE, AtomicFiles.text(Html.page(content.document(), languages)));
    files.put("update.md", AtomicFiles.text(Markdown.of(content.document(), languages)));
    files.put(StoredUpdate.JSON, out -> StoredJson.write(content.stored(), out));
    content
        .others()
        .ifPresent(others -> files.put(StoredUpdate.OTHERS, out -> StoredJson.write(others, out)));
    files.replaceAll(OwnFiles::sealed);
    return files;
  }
}
