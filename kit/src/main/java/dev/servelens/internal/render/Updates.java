package dev.servelens.internal.render;

import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.progress.Step;
import dev.servelens.internal.progress.Steps;
import dev.servelens.internal.progress.UpdateContent;
import dev.servelens.internal.progress.UpdateIndex;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Adds a study's next update to a folder.
 *
 * @param sharing redacts a document, or leaves it as it is
 */
public record Updates(
    Path folder, Terms terms, List<Words> languages, UnaryOperator<Document> sharing) {
  private static final String PAGE = "update.html";
  private static final String INDEX_PAGE = "index.html";
  private static final String INDEX_TEXT = "index.md";

  /**
   * The latest update after a call.
   *
   * @param added whether that call wrote it
   * @param document the update if it was added, and else the index
   */
  public record Latest(
      int number, String verdict, boolean added, Path page, Document document, Document index) {}

  /** Adds nothing when the study holds nothing new, but mends an index that is out of date. */
  public Latest add(Dataset data) throws IOException {
    OwnFiles.requireReplaceable(List.of(folder.resolve(INDEX_PAGE), folder.resolve(INDEX_TEXT)));
    try (UpdateFolder updates = UpdateFolder.open(folder)) {
      List<StoredUpdate> history = updates.history();
      Optional<Step> step = Steps.next(data, history, terms);
      Document written = null;
      if (step.isPresent()) {
        int number = updates.nextNumber();
        Moment now = Moment.of(Instant.now().truncatedTo(ChronoUnit.SECONDS));
        UpdateContent content =
            UpdateContent.of(step.get(), data, history, number, now).shared(sharing);
        updates.add(number, files(content));
        history = updates.history();
        written = content.document();
      }
      Document index =
          sharing.apply(
              UpdateIndex.of(history, Message.of("progress.index").with("study", data.title())));
      updates.refresh(INDEX_PAGE, Html.page(index, languages));
      updates.refresh(INDEX_TEXT, Markdown.of(index, languages));
      StoredUpdate last = history.get(history.size() - 1);
      Path page = folder.resolve(StoredUpdate.folderOf(last.number())).resolve(PAGE);
      return new Latest(
          last.number(),
          last.verdict(),
          written != null,
          page,
          Objects.requireNonNullElse(written, index),
          index);
    }
  }

  private Map<String, AtomicFiles.Content> files(UpdateContent content) {
    return Map.of(
        PAGE,
        AtomicFiles.text(Html.page(content.document(), languages)),
        "update.md",
        AtomicFiles.text(Markdown.of(content.document(), languages)),
        UpdateContent.JSON,
        out -> StoredJson.write(content.stored(), out));
  }
}
