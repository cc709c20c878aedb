package dev.servelens.internal.read;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Parts a thread by its authors. Each has their own machine, models and commands, so nothing that
 * one of them says holds for another's results.
 */
public final class Posts {
  private static final int MOST_AUTHORS = 200;

  /** An author who is named within so many lines wrote the title too. */
  private static final int OPENING_LINES = 6;

  /** As GitHub's pages, its command line and archives of threads head a post. */
  private static final Pattern HEADER =
      Pattern.compile(
          "[^\\p{L}\\d]{0,12}+(?<name>[\\w-]{1,39}+)\\W{0,4}? (?:(?:commented|replied|submitted a review|opened)(?: this issue| during a code review)?"
              + " (?:(?:on (?:\\d\\d? )?[A-Z][a-z]{2} \\d|the \\W{0,2}20\\d\\d-).{0,200}+|(?:yesterday|last \\w++|\\w++ \\w++ ago)(?: •.*+)?)|left a comment)"
              + "|(?:author:\\t|\\| \\*\\*Author\\*\\* \\| `)(?<field>[\\w-]{1,39}+)(?:` \\|)?");

  private static final Pattern MARKS = Pattern.compile("[\\s>*`-]++");
  private static final Pattern QUOTED = Pattern.compile("^[> ]++");

  /**
   * What one author wrote, less what they quote of earlier posts.
   *
   * @param text the whole thread, with the others' lines empty and a heading over each later post
   * @param lines the numbers of the lines that are this author's
   */
  public record Voice(String author, String text, BitSet lines) {}

  private Posts() {}

  /** In the order in which they first wrote; none if the text is no thread. */
  public static List<Voice> in(String text) {
    if (Stream.of(" comment", " replied ", "author:\t").noneMatch(text::contains)) {
      return List.of();
    }
    String[] lines = text.split(text.contains("\n") ? "\n" : "\r", -1);
    Map<String, BitSet> written = new LinkedHashMap<>();
    BitSet open = new BitSet();
    BitSet quoted = new BitSet();
    int depth = 0;
    for (int at = 0; at < lines.length; at++) {
      Matcher header = HEADER.matcher(lines[at].stripTrailing());
      if (header.matches()) {
        String author = Objects.requireNonNullElse(header.group("name"), header.group("field"));
        if (!written.isEmpty() || at > OPENING_LINES) {
          written.putIfAbsent("", written.isEmpty() ? open : new BitSet());
          open = written.computeIfAbsent(author, any -> new BitSet());
          lines[at] = "## @" + author;
        } else {
          written.put(author, open);
        }
        depth = depthOf(header.group());
      } else if (depthOf(lines[at]) > depth) {
        quoted.set(at);
      }
      open.set(at + 1);
    }
    written.values().removeIf(BitSet::isEmpty);
    if (written.size() < 2 || written.size() > MOST_AUTHORS) {
      return List.of();
    }
    dropRepeated(lines, quoted);
    return written.entrySet().stream()
        .map(each -> new Voice(each.getKey(), only(each.getValue(), lines), each.getValue()))
        .toList();
  }

  /** Empties each quotation of which every line stands above it too. */
  private static void dropRepeated(String[] lines, BitSet quoted) {
    Set<String> seen = new HashSet<>(Set.of(""));
    for (int from = 0, to; from < lines.length; from = to) {
      to = quoted.get(from) ? quoted.nextClearBit(from) : from + 1;
      List<String> bare =
          Arrays.stream(lines, from, to).map(line -> MARKS.matcher(line).replaceAll("")).toList();
      if (!seen.addAll(bare) && quoted.get(from)) {
        Arrays.fill(lines, from, to, "");
      }
    }
  }

  private static int depthOf(String line) {
    Matcher marks = QUOTED.matcher(line);
    return marks.find() ? StringUtils.countMatches(marks.group(), '>') : 0;
  }

  private static String only(BitSet kept, String[] lines) {
    return IntStream.range(0, lines.length)
        .mapToObj(at -> kept.get(at + 1) ? lines[at] : "")
        .collect(Collectors.joining("\n"));
  }
}
