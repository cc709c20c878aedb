package dev.servelens;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Text;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** The outcome of an analysis. As a notebook cell's last expression it shows itself. */
public class Result {
  private final Supplier<Document> source;
  private @Nullable Document document;

  Result(Document document) {
    this(() -> document);
  }

  /** A result whose document is made when it is first shown. */
  Result(Supplier<Document> source) {
    this.source = source;
  }

  /** The names that {@link #table} takes, the main table first. */
  public List<String> tableNames() {
    return document().tables().stream().map(Rows::name).toList();
  }

  /** A fresh copy of one of the tables behind this result. */
  public Table table(String name) {
    return ServelensException.guard(() -> Tablesaw.of(document().required(name)));
  }

  /** The result as the command line prints it. */
  public String toText(Language language) {
    return language.words().stream()
        .map(words -> Text.of(document(), words))
        .collect(Collectors.joining("\n"));
  }

  @Override
  public String toString() {
    return toText(Language.ENGLISH);
  }

  synchronized Document document() {
    if (document == null) {
      document = ServelensException.guard(source);
    }
    return document;
  }
}
