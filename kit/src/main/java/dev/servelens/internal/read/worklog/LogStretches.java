package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.log.LogReaders;
import dev.servelens.internal.read.terminal.Gutter;
import dev.servelens.internal.source.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the lines of a document that a server or its traceback printed. */
final class LogStretches {
  /** Outside a fence, a log goes on past so many lines that do not look printed. */
  private static final int LONGEST_GAP = 8;

  private static final int SURELY_A_LOG = 12;
  private static final int MOST_WRAPPED = 10;

  /** How llama.cpp and Python begin a line, and no sentence does. */
  private static final Pattern PRINTED =
      Pattern.compile(
          "(?:[a-z]++(?:_[a-z\\d]++)++ ?|llama\\.cpp|load|init|generate|sampling|build|system info|CUDA error|(?:\\w++\\.)*+\\w*(?:Error|Exception)):|Memory access fault by"
              + "|(?:CUDA|cuBLAS) error \\d++ at |\\[gpu(?:_id)?=\\d++] |[\\w. ]{1,60}+: Traceback \\(|\\S{1,200}+ \\[\\d++] \\S++ NCCL WARN "
              + "|(?:prompt eval|eval|total|generation eval) time ++=|File \"|Traceback \\(|(?:Prefill|Decode) batch[.,]|Avg prompt throughput: |terminate called"
              + "|[\\w.]*Error\\s*+$|\\.*+GGML_ASSERT|\\S{1,200}?\\.(?:c|cpp|cu|m):\\d++: |Fatal Python error|Exception in |INFO: ++\\S{1,60}+ - \"POST |SYCL error|Aborted|Out of memory: Kill|Segmentation fault|(?:zsh|fish|libc\\+\\+abi): ");

  /** A row of {@code ollama ps}. */
  private static final Pattern PROCESS =
      Pattern.compile(".{0,200}? [\\da-f]{12}\\s++[\\d.]++ [GM]B\\s++[\\d%/]++ CPU");

  /** llama.cpp's command line answers one prompt, and this is its last line. */
  private static final Pattern END_OF_ANSWER =
      Pattern.compile(
          "(?:llama_print_timings|llama_perf_context_print|common_perf_print): ++total time");

  /** A bar leaves its line open, and the server goes on there. */
  private static final Pattern BAR = Pattern.compile("(?:it/s|s/it|toks/s)] ?");

  private static final Pattern FRAME = Pattern.compile("File \".*\", line \\d++, in \\S++$");
  private static final Pattern EPOCH = Pattern.compile("[>\\s]*+\\[\\d{10}] ");
  private static final Pattern QUOTED = Pattern.compile("^[>\\s]++");
  private static final Pattern INLINE_CODE =
      Pattern.compile("^([>\\s]*+)`{1,3}+([^`]++)`{0,3}+$|^([>\\s]*+)([^`]++)`{1,3}+$");

  /**
   * Lines that follow each other.
   *
   * @param whole whether all of them were printed, and not only those that look so
   */
  record Part(List<Line> lines, boolean whole) {
    Stream<Line> printed() {
      return lines.stream()
          .filter(
              line ->
                  whole
                      ? !isRow(line)
                      : isPrinted(line.text()) || LogReaders.isLogLine(line.text()));
    }

    private static boolean isRow(Line line) {
      return Gutter.without(line.text()).startsWith("|") && line.text().endsWith("|");
    }
  }

  private LogStretches() {}

  /** The parts that hold a line which the reader of logs knows. */
  static List<Part> of(List<Line> written) {
    List<Part> parts = new ArrayList<>();
    List<Line> open = new ArrayList<>();
    boolean fenced = false;
    boolean source = false;
    int gap = 0;
    for (Line saved : written) {
      String bare = Gutter.without(saved.text());
      boolean fence =
          (bare.startsWith("```") || bare.startsWith("~~~"))
              && bare.lastIndexOf(bare.substring(0, 3)) <= 3;
      // A log often begins on the line of its fence, or stands between single backticks.
      Line line =
          new Line(saved.number(), INLINE_CODE.matcher(saved.text()).replaceFirst("$1$2$3$4"));
      boolean prefixed = bare.length() < QUOTED.matcher(saved.text()).replaceFirst("").length();
      boolean printed =
          isPrinted(line.text())
              || ((prefixed || (!fenced && !open.isEmpty()))
                  && LogReaders.isEngineLine(line.text()));
      // A frame's line of source may have lost its indentation.
      boolean indented =
          source
              || Character.isWhitespace(
                  line.text().replaceFirst("^(?:> ?)++", "").concat("x").charAt(0));
      source = printed && FRAME.matcher(bare).lookingAt();
      gap = printed ? 0 : bare.isEmpty() || indented || bare.startsWith("|") ? gap : gap + 1;
      if (fence
          || (!fenced && (gap > LONGEST_GAP || bare.startsWith("# ") || bare.startsWith("##")))) {
        close(open, fenced, parts);
        fenced ^= fence;
      }
      if (printed || (fenced && !fence) || (!fence && indented && !open.isEmpty() && gap == 0)) {
        open.add(line);
      }
      if (printed && END_OF_ANSWER.matcher(bare).find()) {
        close(open, fenced, parts);
      }
    }
    close(open, fenced, parts);
    return parts;
  }

  /** A page that breaks long lines leaves no part of a server's line that can be read alone. */
  private static void unwrap(List<Line> lines) {
    for (int at = 0; at < lines.size(); at++) {
      Line first = lines.get(at);
      if (!isPrinted(first.text()) || LogReaders.isLogLine(first.text())) {
        continue;
      }
      int end = at + 1;
      while (end < Math.min(lines.size(), at + MOST_WRAPPED)
          && !isPrinted(lines.get(end).text())
          && !LogReaders.isLogLine(lines.get(end).text())) {
        end++;
      }
      List<Line> pieces = lines.subList(at, end);
      String whole =
          pieces.stream()
              .map(line -> line.text().strip())
              .filter(text -> !text.isEmpty())
              .collect(Collectors.joining(" "));
      if (pieces.size() > 1 && LogReaders.isEngineLine(whole)) {
        pieces.replaceAll(line -> new Line(line.number(), ""));
        lines.set(at, new Line(first.number(), whole));
      }
    }
  }

  private static void close(List<Line> open, boolean fenced, List<Part> into) {
    if (fenced) {
      unwrap(open);
    }
    List<Line> printed =
        fenced
            ? open.stream()
                .filter(line -> isPrinted(line.text()) || LogReaders.isEngineLine(line.text()))
                .toList()
            : List.copyOf(open);
    // Code quotes the errors that it raises, but not an engine's statistics.
    if (printed.stream().map(Line::text).anyMatch(LogReaders::isLogLine)) {
      // A few lines of a log may stand among a script's own results.
      long all = open.stream().filter(line -> !line.text().isBlank()).count();
      into.add(
          fenced
              ? new Part(
                  List.copyOf(open), printed.size() * 4L >= all || printed.size() >= SURELY_A_LOG)
              : new Part(printed, true));
    }
    open.clear();
  }

  private static boolean isPrinted(String line) {
    String bare = Gutter.without(line);
    return Texture.isStamped(
            QUOTED.matcher(line).replaceFirst("").replaceFirst("^[\\w.-]{0,60}+ *+\\| ", ""))
        || Texture.isStamped(bare)
        || EPOCH.matcher(line).lookingAt()
        || (bare.contains("%|") && BAR.splitAsStream(bare).skip(1).anyMatch(Texture::isStamped))
        || PRINTED.matcher(bare).lookingAt()
        || (bare.contains(" CPU") && PROCESS.matcher(bare).lookingAt());
  }
}
