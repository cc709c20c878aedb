package dev.servelens.internal.read.worklog;

import java.util.BitSet;
import java.util.stream.Collectors;
import dev.servelens.internal.read.terminal.Gutter;
import java.io.IOException;
import dev.servelens.internal.source.Line;
import java.util.List;
import dev.servelens.internal.read.log.LogReaders;
import java.util.regex.Pattern;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.record.Start;
/** Finds the stretches of a server's log in a document, and has the reader of logs read each. */
final class PastedLogs {
  private static final int MOST = 200;

  /** Outside a fence, a log goes on past so many lines that no rule knows. */
  private static final int LONGEST_GAP = 3;

  /** How llama.cpp and Python begin a line, and no sentence does. */
  private static final Pattern PRINTED =
      Pattern.compile(
          "(?:[a-z]++(?:_[a-z\\d]++)++|llama\\.cpp|load|generate|sampling|build|system info|\\w++(?:\\.\\w++)*+(?:Error|Exception)):"
              + "|(?:prompt eval|eval|total) time ++=|File \"|Traceback \\(|(?:Prefill|Decode) batch[.,]|Avg prompt throughput: ");

  /** llama.cpp's command line answers one prompt, and this is its last line. */
  private static final Pattern END_OF_ANSWER =
      Pattern.compile("(?:llama_print_timings|llama_perf_context_print|common_perf_print): ++total time");

  private final Source source;
  private final List<Line> lines;
  private final ReadOptions options;
  private final Sink found = new Sink();
  private final BitSet taken = new BitSet();
  private int tried;

  /** The lines that were another tool's are blank. */
  PastedLogs(Source source, List<Line> lines, ReadOptions options) throws IOException {
    this.source = source;
    this.lines = lines;
    this.options = options;
    boolean fenced = false;
    int first = 0;
    int last = -1;
    for (int at = 0; at <= lines.size(); at++) {
      String text = at < lines.size() ? lines.get(at).text() : "```";
      String bare = Gutter.without(text);
      boolean fence = bare.startsWith("```") || bare.startsWith("~~~");
      if (fence || (!fenced && (at - last > LONGEST_GAP + 1 || bare.startsWith("#")))) {
        read(first, fenced ? at : last + 1, fenced);
        fenced ^= fence && bare.lastIndexOf(bare.substring(0, 3)) <= 3;
        first = fence ? at + 1 : at;
      }
      if (!fence && isPrinted(text)) {
        first = fenced || last >= first ? first : at;
        last = at;
        if (END_OF_ANSWER.matcher(text).find()) {
          read(first, at + 1, fenced);
          first = at + 1;
        }
      }
    }
  }

  /** The starts, runs and formats, each stretch's numbered by itself. */
  Sink found() {
    return found;
  }

  /** The numbers of the lines that are no person's text. */
  BitSet taken() {
    return taken;
  }

  private static boolean isPrinted(String line) {
    String bare = Gutter.without(line);
    return Texture.isStamped(line.replaceFirst("^[>\\s]++", "")) || Texture.isStamped(bare) || PRINTED.matcher(bare).lookingAt();
  }

  private void read(int from, int to, boolean fenced) throws IOException {
    if (from >= to || tried >= MOST) {
      return;
    }
    List<Line> stretch = lines.subList(from, to);
    List<Line> printed = stretch.stream().filter(line -> isPrinted(line.text())).toList();
    if (printed.isEmpty() || (fenced ? stretch : printed).stream().map(Line::text).noneMatch(LogReaders::isLogLine)) {
      return;
    }
    tried++;
    Sink sink = new Sink();
    String text = "\n".repeat(from) + stretch.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    LogReaders.ALL.get(0).read(source.excerpt(text), options, sink);
    if (sink.facts(Start.class).isEmpty()) {
      return;
    }
    sink.formats().forEach(found::format);
    sink.facts().forEach(found::add);
    // A few lines of a log may stand among a script's own results.
    boolean whole = fenced && printed.size() * 3L >= stretch.stream().filter(line -> !line.text().isBlank()).count();
    for (Line line : stretch) {
      if (isPrinted(line.text()) || (fenced && LogReaders.isLogLine(line.text())) || (whole && !line.text().contains("|"))) {
        taken.set(line.number());
      }
    }
  }
}
