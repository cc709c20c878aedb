package dev.servelens.internal.render;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A document as Markdown: each language in full, one after the other. */
public final class Markdown {
  /** The most characters that GitHub takes in a pull request or a comment. */
  static final int PULL_REQUEST_LIMIT = 65_536;

  private static final String MARK = OwnOutput.MARK + "\n\n";
  private static final String BETWEEN_LANGUAGES = "\n\n---\n\n";
  private static final List<Integer> ROW_LIMITS = List.of(60, 40, 25, 15, 10, 5);
  private static final int ROOM_FOR_NOTE = 300;
  private static final int ROOM_FOR_SEAL = 40;

  /** Gives the relative path of a chart's picture; empty leaves the chart out. */
  @FunctionalInterface
  interface Pictures {
    Optional<String> path(Chart chart, Words words);
  }

  private Markdown() {}

  /** The whole document without its charts. A document that is one table gives just that table. */
  public static String of(Document document, List<Words> languages) {
    Optional<Rows> only = document.onlyTable();
    if (only.isPresent()) {
      ShownTable table = ShownTable.whole(only.get());
      return languages.stream()
          .map(words -> PipeTable.of(table, words))
          .collect(Collectors.joining("\n"));
    }
    return joined(
        languages,
        words ->
            new MarkdownWriter(words, Integer.MAX_VALUE, chart -> Optional.empty())
                .pieces(document));
  }

  /** Shortens the tables until the text fits a pull request, and failing that drops its end. */
  static String fitted(Document document, List<Words> languages, Pictures pictures) {
    for (int rows : ROW_LIMITS) {
      String text = joined(languages, words -> writer(words, rows, pictures).pieces(document));
      if (text.length() <= PULL_REQUEST_LIMIT - ROOM_FOR_SEAL) {
        return text;
      }
    }
    int fewest = ROW_LIMITS.get(ROW_LIMITS.size() - 1);
    int share = PULL_REQUEST_LIMIT / languages.size() - ROOM_FOR_NOTE;
    return joined(languages, words -> opening(writer(words, fewest, pictures), document, share));
  }

  private static MarkdownWriter writer(Words words, int rows, Pictures pictures) {
    return new MarkdownWriter(words, rows, chart -> pictures.path(chart, words));
  }

  private static List<String> opening(MarkdownWriter writer, Document document, int room) {
    List<String> kept = new ArrayList<>();
    int used = 0;
    for (String piece : writer.pieces(document)) {
      used += piece.length() + "\n\n".length();
      if (used > room) {
        kept.add(writer.note(Message.of("page.text_cut")));
        break;
      }
      kept.add(piece);
    }
    return kept;
  }

  private static String joined(List<Words> languages, Function<Words, List<String>> pieces) {
    return languages.stream()
        .map(words -> String.join("\n\n", pieces.apply(words)))
        .collect(Collectors.joining(BETWEEN_LANGUAGES, MARK, "\n"));
  }
}
