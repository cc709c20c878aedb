package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.Posts;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.launch.Overviews;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Content;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Claims Markdown and plain text that people wrote, and leaves the reading to {@link Worklog}. */
final class WorklogReader implements FormatReader {
  private static final Set<String> MARKDOWN = Set.of("md", "markdown", "mdx");
  private static final Set<String> TEXT = Set.of("", "txt", "text", "rst", "org", "notes");

  private static final int LINES_JUDGED = 200;

  @Override
  public Claim claim(Source source) throws IOException {
    String name =
        source.fileName().toLowerCase(Locale.ROOT).replaceFirst("\\.(?:gz|xz|zst|bz2)$", "");
    String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    if (isPage(source)) {
      return OwnOutput.isMarked(source) || !WebPage.hasTable(source.headText())
          ? Claim.NO
          : Claim.MAYBE;
    }
    boolean markdown = MARKDOWN.contains(extension);
    if (!markdown && !TEXT.contains(extension) && !extension.equals("log")) {
      return Claim.NO;
    }
    String head = source.headText();
    if (OwnOutput.isMarked(source)
        || head.startsWith("#!")
        || head.stripLeading().startsWith("{")
        || Content.of(source) != Content.TEXT) {
      return Claim.NO;
    }
    Texture texture = Texture.of(head.lines().limit(LINES_JUDGED).toList());
    if (texture.isPrinted()
        && !(markdown && texture.headings() > 0 && source.head().length < Source.HEAD_BYTES)) {
      return Claim.NO;
    }
    if (markdown || texture.isMarkedUp()) {
      return Claim.SURE;
    }
    return extension.equals("log") ? Claim.NO : Claim.MAYBE;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    String text = WebPage.asMarkdown(source.text(), isPage(source));
    List<Posts.Voice> voices = Posts.in(text);
    if (!voices.isEmpty()) {
      Threads.read(source, voices, options, sink);
      return;
    }
    Worklog.read(source, text, options, sink);
    if (!sink.formats().isEmpty() && !isPage(source)) {
      Overviews.of(source).ifPresent(sink::add);
    }
  }

  private static boolean isPage(Source source) {
    return source.fileName().toLowerCase(Locale.ROOT).matches(".*\\.html?");
  }
}
